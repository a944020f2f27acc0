VerifyFault-NoCases = { $folder } 中没有测试点；请添加 NAME.in 和 NAME.out
VerifyFault-InvalidInput = { $input } 不是合法的输入：{ $objection }
VerifyFault-UnvalidatedInput = 无法校验 { $input }：{ $error }
VerifyFault-AnswerRejected = { $answer } 未通过 Special Judge：{ $reason }
VerifyFault-EmptyOutputUnjudged = 无法在 { $case } 上评测空输出：{ $error }
VerifyFault-EmptyOutputPasses = 空输出能通过所有测试点；请检查标准答案和 Special Judge
VerifyFault-StaleAnswer = { $answer } 已过时，或者标程有误：{ $reason }；如果标程无误，{ $remedy }
VerifyFault-IncomparableAnswer = { $answer } 无法与标程的输出比较：{ $reason }；如果标程无误，{ $remedy }
VerifyFault-SavedCaseInNoSubtask = { $input } 不属于任何子任务，因此不计分；请在 problem.toml 中把它列入某个子任务的 `cases`
VerifyFault-FailedCaseInNoSubtask = { $input } 不属于任何子任务，因此不计分，{ $submission } 在它上面 { $verdict } 却仍得满分；请在 problem.toml 中把它列入某个子任务的 `cases`
VerifyFault-InvalidInputAccepted = { $input } 本应不合法，却没有数据校验器拒绝它
VerifyFault-OutputTestsInteractor = { $output } 不能用来测试交互器；请删除它
VerifyFault-WrongOutputAccepted = { $output } 本应是错误的输出，却被判为通过；请把 Special Judge 写得更严格
VerifyFault-OutputMisjudged = { $output } 被判为 { $verdict }：{ $reason }
VerifyFault-NotAsClaimed = { $submission } { $breach }

StaleRemedy-UnpackFirst = 请先解压题目，再对它运行 `judge answer --force`
StaleRemedy-Run = 请运行 `{ $command }`

UnmetExpectation-CompilerError = 编译错误：{ $line }
UnmetExpectation-NotCompiled = 编译错误：{ $cause }
UnmetExpectation-Unjudged = 无法评测：{ $cause }
UnmetExpectation-CaseUnjudged = 在 { $case } 上无法评测：{ $reason }
UnmetExpectation-ForbiddenVerdict = 在 { $case } 上的结果是 { $verdict }，但只允许 { $permitted }：{ $reason }
UnmetExpectation-Undefeated = 本应 { $required } 却通过了：数据太弱；请添加能卡掉它的测试点
UnmetExpectation-FailsOtherwise = 没有在任何测试点上 { $required }；请把它移到与其结果对应的目录
UnmetExpectation-FullMarks = 不应得满分却得了满分：数据太弱；请添加能卡掉它的测试点
UnmetExpectation-NoPoints = 本应得部分分，却得了零分
UnmetExpectation-ScoreOutOfRange = 得了 { $score } 分，但应在 { $low } 到 { $high } 分之间
UnmetExpectation-MessageMissing = 没有在任何测试点上得到信息 `{ $words }`

AnyVerdictOf-One = { $verdict }
AnyVerdictOf-Several = { $first } 或 { $others }

VerifyWarning-ToolNotRun = { $role } { $path } 未运行：{ $cause }
VerifyWarning-NoValidator = 没有数据校验器，因此未校验输入
VerifyWarning-NoValidatorRan = 没有运行任何数据校验器，因此未校验输入
VerifyWarning-InvalidInputsUntried = 有数据校验器未运行，因此 { $count } 份不合法的输入未经检查
VerifyWarning-DuplicateInputs = 输入重复：{ $cases }
VerifyWarning-SubmissionsNotJudged = 这道题目前无法评测，因此未评测各份提交
VerifyWarning-AnswersUnchecked = 标程在 { $cases } 上没有给出答案，因此 { $count } 份标准答案未经核对；可以用一份正确的提交来确认
VerifyWarning-TimeLimitUntested = 没有评测任何正确的提交，因此时间限制未经检验；请在 submissions/accepted 中添加一份
VerifyWarning-ThinMargin = { $margin }；建议达到 { $wanted } 倍
Warning-BarelyTooSlow = { $submission } 只是略微超时：它能在时间限制的 { $factor } 倍以内结束，CPU 用时 { $time }；请添加更强的测试点，或缩短时间限制

VerifyNote-InputsValid = { $count } 份输入合法
VerifyNote-AnswersAccepted = { $count } 份标准答案通过了 Special Judge
VerifyNote-EmptyOutputFails = 空输出无法通过 { $judged } 个测试点中的 { $failed } 个
VerifyNote-ValidatorTestsPass = 数据校验器和 Special Judge 通过了 { $count } 项测试
VerifyNote-ReferenceAgrees = 标程与 { $count } 份标准答案一致
VerifyNote-AnswersConfirmed = 标程未能在 { $time } 内算出的 { $count } 份标准答案已由正确的提交确认：{ $cases }

TimeMargin-Closest = 时间余量 { $ratio } 倍：正确的提交最慢用时 { $time }，时间限制为 { $limit }（{ $submission }，测试点 { $case }）
