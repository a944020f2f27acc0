help-try-largest = Time it on an input of the largest size that the problem's constraints allow
NotationFault-Empty = `shape` has no lines; write one for each line of the input, like `n:1..100`
NotationFault-TooLarge = `shape` may have 500 lines, 8 levels of `repeat` and formulas of 200 characters; make it simpler
NotationFault-NotAField = `{ $typed }` is no field; write one without spaces, like `n:1..100`, `a[n]:0..1e9` or `"word"`
NotationFault-NotADomain = `{ $typed }` is no range; write one like `1..n`, `0.0..9.5`, `[a-z]{"{"}1..n{"}"}` or `"L"|"R"`
NotationFault-NotAFormula = `{ $typed }` is no number or formula; write one without spaces, like `2e5`, `n-1` or `2*n`
NotationFault-UnknownName = `{ $typed }` is no number from earlier in the input; { $suggestion }
NotationFault-UnknownWord = `{ $typed }` is not a word of the notation; { $suggestion }
NotationFault-MisplacedTrait = `{ $typed }` does not fit this field; `sorted` and `distinct` are for lists of integers, `total<=N` for one integer, and `once=` for text
NotationFault-Backwards = `{ $typed }` is empty; put the lower bound first
NotationFault-RepeatsNothing = this repeats nothing; indent the lines that it repeats
NotationFault-StrayIndent = this line is indented, but follows no `repeat`; align it with the line above
NotationFault-AfterOpenRepeat = a `repeat` with a range runs to the end of the input, so it must be last and outermost; give it a count
NotationFault-AfterOpenList = a list whose length is a range runs to the end of its line; put it last, or give it a count
NotationFault-KindsAlike = each kind of line must start with a word of its own; write `either "1" ...` and `or "2" ...`
NotationFault-NoEdges = a graph repeats one line that starts with two integers; write it like `u:1..n v:1..n`
Misfit-At = line { $line }: { $kind }
MisfitKind-EndsEarly = the input ends too early
MisfitKind-GoesOn = the input should have ended
MisfitKind-Lacks = it has too few tokens for `{ $field }`
MisfitKind-Surplus = { $token } is one token too many
MisfitKind-UnknownKind = no kind of line starts with { $token }
MisfitKind-Outside = { $token } is outside `{ $field }`
MisfitKind-OverTotal = the sum passes that of `{ $field }`
MisfitKind-NotSorted = `{ $name }` is not sorted
MisfitKind-NotDistinct = `{ $name }` has a value twice
MisfitKind-NotOnce = `{ $letter }` does not appear exactly once
MisfitKind-NotThatGraph = the edges from here on are not that kind of graph
Unreached-Low = no case reaches the lower bound of `{ $field }`; add one that does
Unreached-High = no case reaches the upper bound of `{ $field }`; add one that does
Unreached-Both = no case reaches either bound of `{ $field }`; add some that do
ShapeError-NothingToGoBy = { $problem } has no generator, no `shape` and no input from which to learn the input format; add a sample, or name a generator with --generator
ShapeError-NoneFits = no input format could be found for the cases of { $problem }; write a `shape` in problem.toml, name a --generator, or name a --validator so that the samples can be edited
ShapeError-NoneFitsToTry = the input format of { $problem } is not known; write a `shape` in problem.toml
ShapeError-AllowsNothing = no input of at most 12 million items and 120 MiB could be made from `shape`; check that its bounds agree with each other, or lower them
ShapeError-TooManyTokens = it has too many tokens to be held against the `shape` in 1 GiB of memory; use a validator instead
ShapeError-NoFairInput = no input that was made could be judged; correct the `shape` in problem.toml, or name a --generator. The first: { $cause }
ShapeNews-Guessed = { $was_widened ->
    [true] Inputs are guessed from { COUNT($cases, of: "case") } and the validator.
   *[false] Inputs are guessed from { COUNT($cases, of: "case") }.
} To give the real bounds, put this in problem.toml and correct it:{"\u000A"}shape = '''{ $lines }{"\u000A"}'''{"\u000A\u000A"}
ShapeNews-EditingSamples = No input format could be found for the cases, so inputs are edits of them that the validator accepts.
ShapeNews-Largest = { $is_guessed ->
    [true] The input has { $size }, and is only as large as the cases show.
   *[false] The input has { $size }.
}
SearchWarning-GeneratorRepeats = the generator made only { COUNT($different, of: "different input") } in { $runs } runs; seed it from its first argument, not from the time
SearchWarning-InputsSkipped = { COUNT($count, of: "more input") } could not be judged, so the input format or its constraints may be wrong; correct it in problem.toml. The first: { $first }
SearchWarning-ReferenceTooSlow = larger inputs were too much for the reference, so no count went beyond { $size }; to try them, search again without it
SearchWarning-NoReference = there is no reference, so only crashes, undefined behaviour and time-outs count; to find wrong answers, name one with --reference
ShapeFinding-InputsFit = the input format and constraints hold for { COUNT($count, of: "input") }
ShapeFinding-InputMisfits = { $input } breaks the input format or its constraints: { $misfit }; correct the input or the `shape`
StressText-LeavesRanges = it goes beyond what the cases show ({ $misfit }); check that the statement allows it
ShapeNews-Understood = The input format and its constraints were understood as:{ $lines }{ GIVEN($unplaced) ->
    [yes] {"\u000A"}These constraints could not be placed, so inputs may break them:{ $unplaced }
   *[no] {""}
}{ GIVEN($unbounded) ->
    [yes] {"\u000A"}No upper bound was found for these, so they keep the range of the samples:{ $unbounded }
   *[no] {""}
}{"\u000A\u000A"}
ShapeError-LongConstraints = the constraints are longer than { $most }; paste only the statement's input format and constraints
ShapeNews-Checklist = {"\u000A"}What was checked for { $problem }:{ $lines }
ShapeNews-Checked = {"  "}{ $check }: { $finding }
ShapeError-NoFormatForConstraints = no input format could be found for the cases of { $problem }, so --constraints has nothing to apply to; add a sample, or write a `shape` in problem.toml
ThoroughCheck-Cases = the cases
ThoroughCheck-Sanitizers = the cases under sanitizers
ThoroughCheck-LargestInputs = the largest inputs
ThoroughCheck-StressTest = the stress test
CheckFinding-Passed = passed
CheckFinding-PassedWithin = passed, in at most { $time } and { $memory }; their outputs were not compared{ $is_sure ->
    [true] {""}
   *[false] , and they may not be the largest, since not every constraint was understood
}
CheckFinding-Failed = FAILED, with { $verdict } on { $case }
CheckFinding-Doubtful = not settled: it gets { $verdict } on { $input }, which may break a constraint that is missing or could not be placed
CheckFinding-AfterFailure = not checked, since an earlier check failed
CheckFinding-NoSanitizers = not checked, since this language or compiler has none
CheckFinding-NoConstraints = not checked; give the statement's bounds with --constraints
CheckFinding-NoReference = not checked; put a brute force called brute.cpp or brute.py beside the source
help-shared-constraints = The bounds as the statement writes them, like '1 ≤ n ≤ 2·10^5, 1 ≤ a_i ≤ 10^9'; they are remembered
help-run-thorough = Before submitting, also check under sanitizers, on the largest inputs, and against a brute force
help-try-case = Run this stored case, and show all of its stderr
help-shared-checker = Judge outputs with this checker, or with one of testlib's, such as ncmp
