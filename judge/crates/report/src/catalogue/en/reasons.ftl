Reason-CheckerSaid = { $words }{ GIVEN($refusal) ->
    [yes] {" "}({ $refusal })
   *[no] {""}
}
Reason-RejectedSilently = the { $role } rejected it
Reason-NoOutputFile = it wrote no plain file called { $name }{ $used_stdout ->
    [true] ; what it printed on stdout does not count
   *[false] {""}
}
Reason-InteractorFlooded = printed more than the interactor could read in time

BadEnding-TooMuchMemory = used { $used } of memory; the limit is { $limit }
BadEnding-OutOfMemory = ran out of memory ({ $crash }); the limit is { $limit }
BadEnding-TooMuchStdout = printed more than the limit of { $limit }
BadEnding-TooMuchInFiles = wrote more to files than the limit of { $limit }
BadEnding-TooMuchOutputInAll = wrote more to stdout, stderr and files than the limit of { $limit }
BadEnding-TooManyProcesses = started more than { $processes } processes or { $threads } threads
BadEnding-TooSlow = used { $used } of CPU time; the limit is { $limit }
BadEnding-StoppedAsTooSlow = was stopped after { $used } of CPU time; the limit is { $limit }
BadEnding-Idle = idle: still running after { $wall } of wall time, having used { $cpu } of CPU time

Crash-ExitCode = exit code { $code }
Crash-Signal = killed by { $signal }

WrongOutput-Differs = line { $line }, { $place }: expected { $expected }, got { $actual }{ GIVEN($error) ->
    [yes] ; { $error }
   *[no] {""}
}
WrongOutput-Empty = line { $line }, { $place }: expected { $expected }, but the output is empty
WrongOutput-Surplus = line { $line }: got `{ $text }` more often than expected
WrongOutput-Lacking = the output lacks `{ $text }`, from line { $line } of the expected output

PlaceInLine-Start = at its start
PlaceInLine-Token = token { $number }
PlaceInLine-AfterToken = after token { $number }

OutputPiece-Token = { $text }
OutputPiece-Whitespace = "{ $text }"
OutputPiece-NoWhitespace = no whitespace
OutputPiece-EmptyLine = an empty line
OutputPiece-EndOfLine = the end of the line
OutputPiece-EndOfOutput = the end of the output

NumericError-BeyondTolerance = the error is { $absolute }{ GIVEN($relative) ->
    [yes] {" "}(relative { $relative })
   *[no] {""}
}, and the tolerance { $tolerance }

ErrorBound-Same = { $bound }
ErrorBound-Separate = { $absolute } absolute or { $relative } relative
Reason-NotCompared = it ran, but there is no expected output to compare with
