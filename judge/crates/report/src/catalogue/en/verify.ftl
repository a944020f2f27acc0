VerifyFault-NoCases = { $folder } has no cases; add NAME.in and NAME.out
VerifyFault-InvalidInput = { $input } is not valid input: { $objection }
VerifyFault-UnvalidatedInput = { $input } could not be validated: { $error }
VerifyFault-AnswerRejected = { $answer } does not pass the checker: { $reason }
VerifyFault-EmptyOutputUnjudged = an empty output cannot be judged on { $case }: { $error }
VerifyFault-EmptyOutputPasses = an empty output passes every case; check the expected outputs and the checker
VerifyFault-StaleAnswer = { $answer } is stale, or the reference is wrong: { $reason }; if the reference is right, { $remedy }
VerifyFault-IncomparableAnswer = { $answer } cannot be compared with the reference's output: { $reason }; if the reference is right, { $remedy }
VerifyFault-SavedCaseInNoSubtask = { $input } is in no subtask, so it scores nothing; list it under a subtask's `cases` in problem.toml
VerifyFault-FailedCaseInNoSubtask = { $input } is in no subtask, so it scores nothing, and { $submission } gets the full score despite its { $verdict }; list it under a subtask's `cases` in problem.toml
VerifyFault-InvalidInputAccepted = { $input } is meant to be invalid, but no validator rejects it
VerifyFault-OutputTestsInteractor = { $output } cannot test an interactor; remove it
VerifyFault-WrongOutputAccepted = { $output } is meant to be wrong, but is accepted; tighten the checker
VerifyFault-OutputMisjudged = { $output } gets { $verdict }: { $reason }
VerifyFault-NotAsClaimed = { $submission } { $breach }

StaleRemedy-UnpackFirst = unpack the problem and run `judge answer --force` on it
StaleRemedy-Run = run `{ $command }`

UnmetExpectation-CompilerError = does not compile: { $line }
UnmetExpectation-NotCompiled = does not compile: { $cause }
UnmetExpectation-Unjudged = cannot be judged: { $cause }
UnmetExpectation-CaseUnjudged = cannot be judged on { $case }: { $reason }
UnmetExpectation-ForbiddenVerdict = gets { $verdict } on { $case }, where only { $permitted } is allowed: { $reason }
UnmetExpectation-Undefeated = passes, but should get { $required }: the cases are weak; add one that it fails
UnmetExpectation-FailsOtherwise = gets { $required } on no case; move it to the folder of its verdict
UnmetExpectation-FullMarks = gets the full score, but should not: the cases are weak; add one that it fails
UnmetExpectation-NoPoints = gets no points, but should get some
UnmetExpectation-ScoreOutOfRange = scores { $score }, but should score from { $low } to { $high }
UnmetExpectation-MessageMissing = never gets the message `{ $words }`

AnyVerdictOf-One = { $verdict }
AnyVerdictOf-Several = { $first } or { $others }

VerifyWarning-ToolNotRun = the { $role } { $path } was not run: { $cause }
VerifyWarning-NoValidator = there is no validator, so the inputs were not checked
VerifyWarning-NoValidatorRan = no validator was run, so the inputs were not checked
VerifyWarning-InvalidInputsUntried = { COUNT($count, of: "invalid input") } went unchecked, since not every validator was run
VerifyWarning-DuplicateInputs = duplicate inputs: { $cases }
VerifyWarning-SubmissionsNotJudged = the submissions were not judged, since the problem cannot judge
VerifyWarning-AnswersUnchecked = { COUNT($count, of: "expected output") } went unchecked, since the reference gave no answer on { $cases }; an accepted submission can confirm them
VerifyWarning-TimeLimitUntested = no accepted submission was judged, so the time limit is untested; add one to submissions/accepted
VerifyWarning-ThinMargin = { $margin }; aim for { $wanted }x
Warning-BarelyTooSlow = { $submission } is only just too slow: it ends within { $factor }x the time limit, using { $time } of CPU time; add a harder case or lower the limit

VerifyNote-InputsValid = { COUNT($count, of: "input") } valid
VerifyNote-AnswersAccepted = { COUNT($count, of: "expected output") } accepted by the checker
VerifyNote-EmptyOutputFails = an empty output fails { $failed } of { COUNT($judged, of: "case") }
VerifyNote-ValidatorTestsPass = the validators pass { COUNT($count, of: "test") }
VerifyNote-ReferenceAgrees = the reference agrees with { COUNT($count, of: "expected output") }
VerifyNote-AnswersConfirmed = an accepted submission confirms { COUNT($count, of: "expected output") } that the reference did not answer within { $time }: { $cases }

TimeMargin-Closest = time margin { $ratio }x: the slowest accepted run takes { $time } of { $limit } ({ $submission } on { $case })
