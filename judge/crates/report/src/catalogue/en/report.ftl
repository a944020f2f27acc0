## Labels and figures that several reports share

Severity-Error = error
Severity-Warning = warning
Severity-Fault = fault
Separator-Colon = {": "}
Phrase-OfProblem = { $problem }: { $text }
Heading-Rank = rank
Heading-Student = student
Heading-Total = total
Heading-Notes = notes
Stage-Building = building
Stage-Judging = judging
Stage-Searching = searching
Stage-Shrinking = shrinking
Stage-Answering = answering

## The last line

Tally-Run = { $lead }; { $accepted } of { COUNT($cases, of: "case") } accepted{ GIVEN($not_run) ->
    [yes] {" "}and { $not_run } not run
   *[no] {""}
}
Tally-Grade = { COUNT($students, of: "student") } on { COUNT($problems, of: "problem") }; { COUNT($reused, of: "result") } reused
Tally-Verify = { $faults }; { COUNT($judged, of: "submission") } judged
Tally-Stress = { $problem }: { $lead } with seed { $seed }
Tally-Answer = { $written } written, { $replaced } replaced, { $kept } kept{ $can_force ->
    [true] {" "}(--force replaces them)
   *[false] {""}
}, { $failed } failed
Tally-Interrupted = interrupted; { $tally }
Tally-OfShard = shard { $index }/{ $count }: { $tally }
RunLead-Interrupted = interrupted
RunLead-AllPassed = { COUNT($problems, of: "problem") } passed
RunLead-NothingJudged = nothing was judged
RunLead-SomeFailed = { $failed } of { COUNT($problems, of: "problem") } failed
FaultCount-None = no faults found
FaultCount-NoneSoFar = not everything was checked
FaultCount-Found = { COUNT($faults, of: "fault") } found
FaultCount-FoundSoFar = { COUNT($faults, of: "fault") } found so far
StressLead-Found = counterexample found in { COUNT($runs, of: "run") }
StressLead-NotFound = no counterexample in { COUNT($runs, of: "run") }
StressLead-Interrupted = interrupted after { COUNT($runs, of: "run") }
StressLead-Stopped = stopped after { COUNT($runs, of: "run") }
Closing-Timed = { $summary } in { $seconds } s
Closing-MoreFailures = … and { COUNT($count, of: "more failure") }; --verbose lists every case
Closing-MoreWarnings = … and { COUNT($count, of: "more warning") }; --verbose lists them

## A failure. A label has nine columns at most.

Label-Input = input
Label-Output = output
Label-Dialogue = exchange
Label-Stderr = stderr
Label-Hint = hint
Label-Saved = saved
Label-Rerun = rerun
FailureText-EmptyInput = (empty)
FailureText-DoesNotCompile = { $program } does not compile
FailureText-MoreLines = … and { COUNT($count, of: "more line") }; --format json has them

## Rows

RowText-Points = { $score } points
RowText-PointsBut = { $score } points; { $reason }
RowText-Subtask = subtask { $name }
AnswerLine-Wrote = wrote { $path }
AnswerLine-Replaced = replaced { $path }
WatchNews-Changed = changed: { $paths }
WatchNews-Ignored = ignored, as written by the run itself: { $paths }
WatchNews-Watching = watching for changes; Ctrl-C stops

## verify

VerifyText-About = { $format }, { COUNT($cases, of: "case") }
VerifyText-Ok = ok
VerifyText-Fault = FAULT
VerifyText-Submission = submission
VerifyText-Gets = gets
VerifyText-Slowest = slowest
VerifyText-DefeatedBy = first fails
VerifyText-InterruptedAfter = interrupted after { $ran } of { COUNT($cases, of: "case") }
VerifyText-Points = {" "}({ $score } points)
VerifyText-Unclaimed = {" "}(its folder names no expected verdict)

## stress

StressLabel-Shrunk = shrunk
StressLabel-Original = original
StressLabel-Added = added
StressLabel-Subtask = subtask
StressText-TheSolution = the solution
StressText-Shrunk = from { $before } to { $after }, in { COUNT($tries, of: "try", many: "tries") }{ $out_of_budget ->
    [true] ; --budget allows more
   *[false] {""}
}
StressText-NotShrunk = no smaller input was found to fail
StressText-NotValidated = there is no validator, so the shrunk input may break the statement's constraints
StressText-InNoSubtask = it is in no subtask, so it scores nothing; list it under a subtask's `cases` in problem.toml

## The spreadsheet

MarkNote-DoesNotCompile = { $problem }: does not compile
MarkNote-NotFinal = { $problem }: judge error, so the score is not final
MarkNote-NotFinished = { $problem }: not judged to the end
MarkNote-NotJudged = { $problem }: { $reason }

## GitHub's step summary

StepSummary-Problem = Problem
StepSummary-Program = Program
StepSummary-Verdict = Verdict
StepSummary-Cases = Cases
StepSummary-Score = Score
StepSummary-Time = Time
StepSummary-Memory = Memory
StepSummary-FirstFailure = First failure
StepSummary-CutShort = The table was cut short; the JSON report has every row.

## The web page. The template names those in lower case.

PageText-Warnings = Warnings ({ $count })
PageText-CasesAndPoints = { $cases } cases · { $score } points
PageText-HiddenCases = { $count } more cases are in the JSON report.
PageText-UsedOfLimit = { $used } of { $limit }
PageText-PictureOf = The output for { $case }, drawn
PageText-AsClaimed = as expected
PageText-NotAsClaimed = not as expected
PageText-Unclaimed = no expected verdict
PageText-NotChecked = not checked
page-faults = Faults
page-checked = Checked
page-rank = Rank
page-student = Student
page-total = Total
page-problem = Problem
page-program = Program
page-verdict = Verdict
page-cases = Cases
page-score = Score
page-slowest = Slowest
page-peak-memory = Peak memory
page-subtask = Subtask
page-hint = Hint:
page-input = Input
page-empty = (empty)
page-expected = Expected
page-output = Output
page-dialogue = End of the interaction
page-stderr = End of stderr
page-full-output = Full output
page-rerun = Rerun
page-back = Back to the table
Tally-WithUncompared = { $tally }, and { $count } shown but not compared
Stage-Running = running
TryText-Usage = { $time }, { $memory }
