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
Mistake-WrongFormat = `{ $format }` does not fit `{ $argument }`; use `%d` for `int`, `%lld` for `long long`, and `%lf` for `double`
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
Mistake-DebugOutput = this prints text that is not part of the answer, and without it the case passes; remove it, or print it to stderr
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
