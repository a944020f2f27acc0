EngineError-NoStudents = 其中没有学生的作业；请按“学生/题目名.扩展名”或“学生_题目名.扩展名”存放文件
EngineError-CannotWatch = 无法监视文件改动：{ $cause }
EngineError-NotAPartition = 请写成 K/N，其中 K 在 1 到 N 之间，如 2/4
EngineError-TooMuchSaved = 已保存的输出已达 { $most }；请单独重测这个测试点

EngineWarning-OutsideStudents = 多余的文件 { $path }：它不在任何学生的目录中
EngineWarning-StrayFile = 多余的文件 { $path }：{ $why }
Warning-NotJudged = { $student }，{ $problem }：{ $why }
EngineWarning-StudentRenamed = 有两个学生目录都显示为 { $shared }，因此目录 { $folder } 记作 { $name }；请给其中一个改名

Stray-NotASource = 它不是已知语言的源文件
Stray-Misnamed = 它不符合“题目名.扩展名”或“题目名/题目名.扩展名”的格式

NoFile-Missing = 未提交

BadSubmission-FolderIsLink = { $path }：是链接，不予评测；请改为复制该目录
BadSubmission-LinkLeavesFolder = { $path } 是指向该学生目录之外的链接，不予评测
BadSubmission-SeveralCandidates = 有 { $count } 个候选文件（{ $paths }），因此均未评测；请只保留一个

DerivedLimit-Measured = 时间限制为 { $limit }，由正确提交的最长用时（{ $slowest }）乘以 { $factor } 再向上取整得出{ $is_complete ->
        [false] ；部分测试点未能评测，因此它可能偏低
       *[true] {""}
    }
DerivedLimit-NothingToMeasure = 题目包没有给出时间限制，也没有可运行的正确提交可供推算；已采用 { $limit }，可用 --time-limit 另行指定

Unscored-Needs = 依赖子任务 { $subtask }
Unscored-CasesLeftOut = 只选了它的部分测试点

SkipReason-NeededSubtaskFailed = 所在子任务依赖的子任务未通过
SkipReason-FailFast = 因 --fail-fast 而未评测
SkipReason-Interrupted = 已中断

SavedOutput-At = { $path }
SavedOutput-NotSaved = 未保存：{ $cause }
