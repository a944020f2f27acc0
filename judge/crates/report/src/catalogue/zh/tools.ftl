ToolError-CannotBeBuilt = { $role }无法编译：{ $cause }
ToolError-NotBuilt = { $role }未编译
ToolError-Failed = { $role }运行失败：{ $complaint }
ToolError-NoPicture = 可视化程序必须输出不超过 { $most } 的 SVG

ToolError-InvalidGenerated = 数据生成器生成的输入未通过数据校验器：{ $objection }
ToolError-TrialUnjudged = { $reason }
ToolError-OnGeneratedInput = { $trouble }（输入来自 `generator { $seed } { $size }`）

ToolError-NoReferenceForAnswer = { $problem } 没有标程；请用 --reference、--source、`-- COMMAND` 或在 problem.toml 中指定
ToolError-NoInputs = { $folder } 中没有可生成答案的输入；请在其中添加 NAME.in
ToolError-NoAnswerFiles = 是压缩包、测试集或交互题，因此没有可写入的标准答案文件
ToolError-AnswerRejected = 标程的输出未通过 Special Judge：{ $reason }
ToolError-AnswerIsInput = 同时也是一份输入（{ $path }），因此未作改动；请给这个测试点单独建一个文件
ToolError-AnswerIsShared = 同时也是另一个测试点的标准答案（{ $path }），因此未作改动；请给这个测试点单独建一个文件
ToolError-AnswerIsSource = 同时也是某个程序的一部分（{ $path }），因此未作改动；请给这个测试点单独建一个文件

Complaint-Silent = { $ending }
Complaint-Spoken = { $ending }：{ $words }{ GIVEN($refusal) ->
    [yes] （{ $refusal }）
   *[no] {""}
}
