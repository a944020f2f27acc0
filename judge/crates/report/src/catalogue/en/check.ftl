CheckError-NoAnswer = { $input } has no expected output; create { $answer }, or run `judge answer`; `judge try --input` shows the output
CheckError-DiskFull = the disk that holds { $folder } is full; free some space, or point TMPDIR at another disk
CheckError-CheckerFailed = the { $role } failed: { $fault }
CheckError-CheckerFailedSaying = the { $role } failed: { $fault }; it said: { $words }{ GIVEN($refusal) ->
    [yes] {" "}({ $refusal })
   *[no] {""}
}

CheckerFault-Stopped = was stopped
CheckerFault-UncaughtException = it crashed
CheckerFault-KeptSolutionWaiting = it kept the solution waiting for its whole wall limit
CheckerFault-UnknownCode = exit code { $code } means nothing in its protocol

CheckerFault-SaysProblemIsFaulty = it reports a fault in the problem
CheckerFault-CodeForFaultyProblem = exit code 3 reports a fault in the problem
CheckerFault-NoPoints = it gave partial credit without a number of points
CheckerFault-PointsForWorthlessCase = it gave points for a test that is worth none
CheckerFault-TooManyPoints = { $points } points are more than the full score; `points` takes a share from 0 to 1 unless the format says otherwise

CheckerFault-UnknownKattisCode = exit code { $code } means nothing in its protocol, where 42 accepts and 43 rejects
CheckerFault-ScoreIsNoNumber = { $file } holds no number
CheckerFault-ScoreForRejectedCase = it wrote a score for a case that it rejected
CheckerFault-NoScore = it wrote no score.txt
CheckerFault-NoScoreForUnboundedCase = it wrote no score.txt for a case without a highest score
CheckerFault-TwoScores = it wrote both score.txt and score_multiplier.txt
CheckerFault-ScoreOutOfRange = it wrote a score outside the case's range
CheckerFault-ScoreInWholeGroup = it wrote a score for a group that is scored as a whole
CheckError-ChecksDoNotStart = AddressSanitizer cannot start here; lift any `ulimit -v` and install libasan, or leave out `--debug`
