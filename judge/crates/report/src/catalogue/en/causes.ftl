CausePhrase-Seen = { $mistake } ({ $sighting })
CauseHeading-Fails = Why { $problem } fails { $case }:
CauseHeading-DoesNotCompile = Why { $program } does not compile:
Label-Cause = cause
Stage-Diagnosing = diagnosing
page-cause = Cause:
page-cause-found-here = The cause above was found on this case.
Mistake-IntOverflow = { GIVEN($expression) ->
    [yes] `{ $expression }`
   *[no] a result
} overflows `int`; use `long long`
Mistake-LongOverflow = { GIVEN($expression) ->
    [yes] `{ $expression }`
   *[no] a result
} overflows even 64 bits; take the remainder earlier, or use `__int128`
Mistake-RustOverflow = a result overflows its type; use a wider one, such as `i64` or `i128`
Mistake-RustUnderflow = a subtraction leaves its type's range, as `usize` does below 0; compare first, or use a signed type
Mistake-CastOverflow = a floating-point value does not fit the integer that takes it; use `long long`, and integer arithmetic where you can
Mistake-BadShift = the shift is negative, or as wide as the type; for up to 62 bits, shift a 64-bit value such as `1LL`
Mistake-IndexOutOfRange = an index is out of range; check the size and the bounds of the loop
Mistake-ArrayTooSmall = an index is past the end of `{ $name }`, and with a larger size on line { $line } the case passes; enlarge it, or check the bounds of the loop
Mistake-MissingKey = the key is not in the map; test for it first, or give a default
Mistake-EmptyContainer = the container is empty; test for that first
Mistake-BadIterator = the iterator points at no element, as `end()` does, or `begin()` of an empty container; test for that first
Mistake-Dangling = a reference, pointer or iterator outlives what it points at, as after `push_back` or `erase`; copy the value, or keep an index
Mistake-NullPointer = a null or missing value is used; give it a value, or test for that first
Mistake-BadAddress = it reaches memory that is not the program's; check each index and pointer on this line
Mistake-BadFree = memory is freed twice, or was never allocated; free each block once
Mistake-DivisionByZero = division or remainder by zero; handle that case separately
Mistake-BadOrdering = the comparison says that a value comes before itself; use `<`, not `<=`
Mistake-BadArraySize = the array's size is not positive; read the size before the array is declared
Mistake-MissingReturn = the function ends without `return`; return a value on every path, or make it `void`
Mistake-Unset = { GIVEN($name) ->
    [yes] `{ $name }`
   *[no] a local variable or array
} is used before it has a value; give it one where it is declared
Mistake-MissingArgument = `{ $format }` has no argument; pass one for each
Mistake-MissingAmpersand = `{ $format }` needs an address; put `&` before the variable
Mistake-SomeWrongFormat = a format of `scanf` or `printf` does not fit its arguments; check each `%` and each `&`
Mistake-WindowsFormat = `%I64d` works only on Windows; use `%lld`
Mistake-AssertionFailed = the assertion fails; find out why its condition does not hold
Mistake-EndOfInput = it reads past the end of the input; check the input's format
Mistake-NotANumber = the input is not laid out as this line reads it; check the input's format, and split a line that holds several values
Mistake-Uncaught = the program stops here with an error; check the values that this line uses
Mistake-Undefined = the behaviour here is undefined; check the values that this line uses
Mistake-EndlessRecursion = the recursion of { GIVEN($function) ->
    [yes] `{ $function }`
   *[no] this function
} does not end, or is far too deep; check its base case, and what it has visited
Mistake-DeepRecursion = the recursion of { GIVEN($function) ->
    [yes] `{ $function }`
   *[no] this function
} ends, but takes { $stack } of stack; use a loop, or smaller local variables
Mistake-RecursionLimit = the recursion of { GIVEN($function) ->
    [yes] `{ $function }`
   *[no] this function
} is endless, or deeper than the language allows; check its base case, and else use a loop or, in Python, `sys.setrecursionlimit`
Mistake-LargeLocal = the local variables of this function overflow the stack; make large arrays smaller, or global
Mistake-Allocation = the largest allocation is here: { $size } at once; store less, or use a smaller type
Mistake-ImpossibleAllocation = it asks for a negative or enormous size; check that size
Mistake-Growth = most of the memory is taken here: { $size } or more; store less, and check that it stops growing
Mistake-OutOfMemory = memory runs out here; store less
Mistake-StaticArrays = { GIVEN($name) ->
    [yes] the array `{ $name }` takes
   *[no] the global arrays take
} { $size }; use fewer or smaller elements
Mistake-Slow = { $need }; look for a faster algorithm
Mistake-SlowLine = { $need }, and { $percent }% of the time goes to this line; run it less often, or check that its loop ends
Mistake-SlowIo = { $need }, and { $percent }% of the time goes to { $habit }
Mistake-SlowByHabit = much of the time goes to { $habit }
Mistake-WrongFiles = { $input }{ GIVEN($input) ->
    [yes] { GIVEN($output) ->
        [yes] ;{" "}
       *[no] {""}
    }
   *[no] {""}
}{ $output }
Mistake-OlderStandard = it compiles only by an older standard; { GIVEN($construct) ->
    [yes] { $construct }
   *[no] change this line
}, or pass `--std { $standard }` if your judge uses that
Mistake-Stored = { $message }
TimeNeed-Right = it needs { $time } for the right answer
TimeNeed-Wrong = it needs { $time } and then still fails
TimeNeed-Ends = it needs { $time }
TimeNeed-MoreThan = it still runs after { $time }
TimeNeed-OverLimit = it needs more than the time limit
SlowHabit-Flushing = flushing the output; print '\n' in place of `endl`
SlowHabit-TiedInput = flushing the output before each read; start with `cin.tie(nullptr)`
SlowHabit-SynchronisedInput = reading through a synchronised `cin`; start with `ios::sync_with_stdio(false)`
SlowHabit-UnbufferedRust = writing each line by itself; write through a `BufWriter`
FileMistake-ReadsFile = it reads { GIVEN($name) ->
    [yes] { $name }
   *[no] a file
}, but this problem's input is on stdin, so remove the `freopen` or `open`
FileMistake-WritesFile = it writes { GIVEN($name) ->
    [yes] { $name }
   *[no] a file
}, but this problem's output goes to stdout, so remove the `freopen` or `open`
FileMistake-ReadsOther = it reads { GIVEN($name) ->
    [yes] { $name }
   *[no] another file
}, but the input is in { $wanted }, so use that name
FileMistake-WritesOther = it writes { GIVEN($name) ->
    [yes] { $name }
   *[no] another file
}, but the output belongs in { $wanted }, so use that name
FileMistake-ReadsStdin = it reads stdin, but the input is in { $wanted }, so open that file
FileMistake-WritesStdout = it writes to stdout, but the output belongs in { $wanted }, so open that file
OldConstruct-Gets = use `fgets` or `getline` in place of `gets`
OldConstruct-ReadingIntoPointer = read into a `string`, or with `scanf("%s", s + 1)`
Sighting-Index = index { $index }, size { $size }
Sighting-Words = { $words }
Sighting-Files = it used { $names }
CauseWarning-StaticArrays = the global arrays of { $program } take { $size }, over the limit of { $limit }; only touched memory counts here, but another judge may refuse them, so make them smaller
Mistake-Misspelt = this text is spelt differently in the expected output; copy it from the statement, with its capitals and punctuation
Mistake-WrongSeparator = the spaces, line breaks or punctuation printed here differ from those in the expected output; print just what the statement shows
Mistake-NumberFormat = this prints a number in another form than the expected output has; { GIVEN($decimals) ->
    [yes] print { $decimals } decimals, as `%.{ $decimals }f` or `fixed << setprecision({ $decimals })` does
   *[no] print the form that the statement asks for: a whole number as an integer type, and leading zeros with `%02d`
}
Mistake-PrintsNothing = the program prints nothing; print the answer to stdout
Mistake-ReadFails = the format has characters that are not in the input, so the read fails; leave only the conversions, as in `"%d %d"`
Mistake-ReadsLineBreak = `%c` reads the space or line break that comes next; write `" %c"` to skip it
Mistake-MissesEndOfInput = this loop does not notice the end of the input, where `scanf` returns -1; go on only while it returns the number of values, as in `== 1`
Mistake-WindowsInput = the input file has Windows line ends or a byte-order mark, and without them the case passes; save it without them, or have the program skip them
Mistake-AssignmentInCondition = `=` in this condition assigns a value; write `==` to compare
Mistake-StraySemicolon = the `;` after the bracket ends this statement, so what follows is not part of it; remove that `;`
Mistake-AccumulatesInInt = `accumulate` adds in the type of its starting value, which is `int` here; start from `0LL`, or from `0.0` for decimals
Mistake-IntegerDivision = this division is not of the kind that the answer needs: in C, C++ and Java two integers give a whole number, so write `1.0 * a / b`, and in Python `//` does and `/` does not
Mistake-NegativeRemainder = `%` gives a negative result for a negative number; write `(a % m + m) % m`
Mistake-InexactPower = `pow` gives a floating-point number, which is inexact and is printed as one; multiply integers in a loop instead
Mistake-Narrowing = a value does not fit the `int` that stores it; use `long long`
Mistake-NarrowingInJava = a value does not fit the `int` that stores it; use `long`
Mistake-VoidMain = `main` must return an `int`, or the exit code is arbitrary; write `int main`, and end it with `return 0;`
Mistake-GoesOnPrinting = after this prints the answer, the program goes on and prints more; stop here with `return` or `break`, or put the rest under `else`
Mistake-ReachesNoPrint = on this input the program ends without printing anything; check that every branch, and a loop that finds nothing, prints an answer
Mistake-PrintsInvisible = this prints a character that cannot be seen, such as the `'\0'` after a string or `EOF`; stop before it
Mistake-InputLeftUnread = the program ends before it has read all the input, so the rest of the output is missing; check that it goes through every test or query, and does not `return` after one
Mistake-CommaInCondition = with commas in a condition, only the last part counts; join the parts with `&&`
Mistake-ChainedComparison = `a < b < c` compares the result of `a < b`, which is 0 or 1, with `c`; write `a < b && b < c`
Mistake-BitsBindLoosely = a comparison is worked out before `&`, `|` and `^`; add brackets, as in `(x & 1) == 0`
Mistake-ComparesAddresses = this compares where two strings are stored, not their text; use `strcmp` in C, or `equals` in Java
Mistake-MissingBraces = only the first statement belongs to this `if`, `else` or loop, whatever the indentation; put braces around the whole body
Mistake-StartingValue = the search for a minimum or maximum starts from this value, and the answer lies beyond it; start from the first element, or from a value beyond every possible one
Mistake-ImpreciseFloat = `float` keeps only about 7 digits, and with `double` the case passes; use `double`, and read it with `%lf`
Mistake-WideCharacter = `{ $found }` is not the plain character that the language needs; type `{ $wanted }` in its place, with the English keyboard
Mistake-InvisibleSpace = this line has a special space, as text copied from a web page does; type its spaces again
Mistake-SwallowedByComment = the code after `//` is part of the comment, as when line breaks are lost in copying; start a new line after the comment
Mistake-MissingHeader = `{ $name }` needs a header; add `#include <{ $header }>` at the top
Mistake-MissingNamespace = `{ $name }` belongs to the standard library; add `using namespace std;` below the includes, or write `std::{ $name }`
Mistake-NameClash = the library already uses the name `{ $name }`; give yours another name
Mistake-Undeclared = `{ $name }` is not declared here; check its spelling, and declare it before this line
Mistake-MissingSemicolon = a `;` is missing here, or at the end of the line above; add it
Mistake-BadIndentation = this line is not indented like the others of its block; use the same number of spaces, and no tabs
CauseWarning-Unrelated = { $place } has a mistake, though no run showed it to be why the case fails: { $mistake }
NoFix-NotAsked = No cause was found. Add --suggest to look for a one-line change that passes every case.
NoFix-NotFound = No change of one line was found that passes every case.
NoFix-OutOfTime = No change of one line that passes every case was found in the time allowed.
NoFix-NeedsMoreCases = Some changes of one line pass every case, but the cases are too few to tell which is right. Add more cases.
NoFix-FailsStressTest = A change of one line passes every case, but differs from the reference solution on another input, so it is not shown.
NoFix-Unsupported = --suggest needs a single source file in C, C++, Python, Java or Rust.
FixText-Heading = With this change to { $place }, { PLURAL($count) ->
    [one] the case passes
   *[other] all { $count } cases pass
}. Check that it is right before you use it:
FixText-LineOnly = A small change to line { $line } makes this program pass every case.
Stage-Suggesting = trying changes
help-shared-suggest = Look for a one-line change that passes every case, for up to 10 s. The file is not changed
page-kind-misspelt-output = misspelt output
page-kind-wrong-separator = wrong spaces or line breaks
page-kind-number-format = wrong form of a number
page-kind-no-output = no output
page-kind-missed-end-of-input = end of input not noticed
page-kind-assignment-in-condition = = in place of ==
page-kind-stray-semicolon = stray semicolon
page-kind-narrowing = value too large for its type
page-kind-integer-division = integer division
page-kind-negative-remainder = negative remainder
page-kind-inexact-power = pow for integers
page-kind-void-main = main that returns no int
page-kind-extra-output = more output than the answer
page-kind-unread-input = input left unread
page-kind-misleading-condition = condition that means something else
page-kind-missing-braces = missing braces
page-kind-starting-value = wrong starting value of a minimum or maximum
page-kind-stray-character = full-width or special character
page-kind-swallowed-code = code inside a comment
page-kind-missing-header = missing header or namespace
page-kind-name-clash = name that the library uses
page-kind-undeclared-name = undeclared name
page-kind-syntax = syntax error
Mistake-DebugOutput = this prints text that is not part of the answer; remove it, or print it to stderr
Mistake-WrongFormat = `{ $format }` does not fit `{ $argument }`; use `%d` for `int`, `%lld` for `long long`, `%f` for `float`, `%lf` for `double`, and `%Lf` for `long double`
TestText-Heading = In { $problem } { $case }, test { $index } of { $count } is wrong:
TestText-PassesAlone = It passes when it runs alone, so something is left over from an earlier test. Reset your global variables at the start of each test.
Label-Expected = expected
