## Labels and figures that several reports share

Severity-Error = 错误
Severity-Warning = 警告
Severity-Fault = 问题
Separator-Colon = ：
Phrase-OfProblem = { $problem }：{ $text }
Heading-Rank = 排名
Heading-Student = 学生
Heading-Total = 总分
Heading-Notes = 备注
Stage-Building = 编译中
Stage-Judging = 评测中
Stage-Searching = 对拍中
Stage-Shrinking = 缩小中
Stage-Answering = 生成答案

## The last line

Tally-Run = { $lead }；{ $cases } 个测试点通过 { $accepted } 个{ GIVEN($not_run) ->
    [yes] ，{ $not_run } 个未运行
   *[no] {""}
}
Tally-Grade = { $students } 名学生，{ $problems } 道题；沿用了 { $reused } 个已有结果
Tally-Verify = { $faults }；评测了 { $judged } 份程序
Tally-Stress = { $problem }：{ $lead }，随机种子为 { $seed }
Tally-Answer = 新写入 { $written } 个，替换 { $replaced } 个，保留 { $kept } 个{ $can_force ->
    [true] （加 --force 可替换）
   *[false] {""}
}，失败 { $failed } 个
Tally-Interrupted = 已中断；{ $tally }
Tally-OfShard = 分片 { $index }/{ $count }：{ $tally }
RunLead-Interrupted = 已中断
RunLead-AllPassed = { $problems } 道题全部通过
RunLead-NothingJudged = 没有评测任何内容
RunLead-SomeFailed = { $problems } 道题中有 { $failed } 道未通过
FaultCount-None = 没有发现问题
FaultCount-NoneSoFar = 尚未检查完
FaultCount-Found = 发现 { $faults } 个问题
FaultCount-FoundSoFar = 目前已发现 { $faults } 个问题
StressLead-Found = 对拍 { $runs } 次后找到反例
StressLead-NotFound = 对拍 { $runs } 次，没有找到反例
StressLead-Interrupted = 对拍 { $runs } 次后被中断
StressLead-Stopped = 对拍 { $runs } 次后停止
Closing-Timed = { $summary }，用时 { $seconds } s
Closing-MoreFailures = ……另有 { $count } 处未通过；加 --verbose 可列出每个测试点
Closing-MoreWarnings = ……另有 { $count } 条警告；加 --verbose 可全部列出

## A failure. A label has nine columns at most.

Label-Input = 输入
Label-Output = 输出
Label-Dialogue = 交互
Label-Stderr = 标准错误
Label-Hint = 提示
Label-Saved = 完整输出
Label-Rerun = 重测
FailureText-EmptyInput = （空）
FailureText-DoesNotCompile = { $program } 编译错误
FailureText-MoreLines = ……另有 { $count } 行；--format json 中有全文

## Rows

RowText-Points = { $score } 分
RowText-PointsBut = { $score } 分；{ $reason }
RowText-Subtask = 子任务 { $name }
AnswerLine-Wrote = 已写入 { $path }
AnswerLine-Replaced = 已替换 { $path }
WatchNews-Changed = 有改动：{ $paths }
WatchNews-Ignored = 已忽略评测过程自己写的文件：{ $paths }
WatchNews-Watching = 正在监视文件改动；按 Ctrl-C 退出

## verify

VerifyText-About = { $format }，{ $cases } 个测试点
VerifyText-Ok = 正常
VerifyText-Fault = 不符
VerifyText-Submission = 程序
VerifyText-Gets = 结果
VerifyText-Slowest = 最慢
VerifyText-DefeatedBy = 卡掉它的测试点
VerifyText-InterruptedAfter = { $cases } 个测试点评测了 { $ran } 个后被中断
VerifyText-Points = （{ $score } 分）
VerifyText-Unclaimed = （所在目录没有声明预期结果）

## stress

StressLabel-Shrunk = 缩小
StressLabel-Original = 原始输入
StressLabel-Added = 已添加
StressLabel-Subtask = 子任务
StressText-TheSolution = 待测程序
StressText-Shrunk = 尝试 { $tries } 次，从 { $before } 缩小到 { $after }{ $out_of_budget ->
    [true] ；调大 --budget 可继续缩小
   *[false] {""}
}
StressText-NotShrunk = 没有找到更小的反例
StressText-NotValidated = 没有数据校验器，缩小后的输入可能不满足题面的约束
StressText-InNoSubtask = 它不属于任何子任务，因此不计分；请在 problem.toml 中把它加到某个子任务的 `cases` 里

## The spreadsheet

MarkNote-DoesNotCompile = { $problem }：编译错误
MarkNote-NotFinal = { $problem }：评测出错，此成绩不是最终成绩
MarkNote-NotFinished = { $problem }：未评测完
MarkNote-NotJudged = { $problem }：{ $reason }

## GitHub's step summary

StepSummary-Problem = 题目
StepSummary-Program = 程序
StepSummary-Verdict = 结果
StepSummary-Cases = 测试点
StepSummary-Score = 得分
StepSummary-Time = 用时
StepSummary-Memory = 内存
StepSummary-FirstFailure = 首个未通过的测试点
StepSummary-CutShort = 表格已被截断；JSON 报告中有全部内容。

## The web page. The template names those in lower case.

PageText-Warnings = 警告（{ $count } 条）
PageText-CasesAndPoints = { $cases } 个测试点 · { $score } 分
PageText-HiddenCases = 另有 { $count } 个测试点，见 JSON 报告。
PageText-UsedOfLimit = { $used }，上限 { $limit }
PageText-PictureOf = 测试点 { $case } 的输出示意图
PageText-AsClaimed = 符合预期
PageText-NotAsClaimed = 不符合预期
PageText-Unclaimed = 未声明预期
PageText-NotChecked = 未检查
page-faults = 发现的问题
page-checked = 已检查
page-rank = 排名
page-student = 学生
page-total = 总分
page-problem = 题目
page-program = 程序
page-verdict = 结果
page-cases = 测试点
page-score = 得分
page-slowest = 最长用时
page-peak-memory = 内存峰值
page-subtask = 子任务
page-hint = 提示：
page-input = 输入
page-empty = （空）
page-expected = 标准答案
page-output = 程序输出
page-dialogue = 交互记录的末尾
page-stderr = 标准错误的末尾
page-full-output = 完整输出
page-rerun = 重测
page-back = 返回表格
Tally-WithUncompared = { $tally }，{ $count } 个只显示输出、未比较
Stage-Running = 运行中
TryText-Usage = { $time }，{ $memory }
