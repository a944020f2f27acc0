LoadError-NotAProblem = 不是测试点目录、zip 压缩包或 cargo-compete 测试集；请指定其中一种，并用 --source 给出待测程序
LoadError-SeveralProblems = 其中有自带评测规则的题目；请从 { $folders } 中指定一道
LoadError-SeveralProblemsInArchive = 其中有自带评测规则的题目；请先解压，再从 { $folders } 中指定一道
Trouble-Unsupported = 用到了本评测程序不支持的功能：{ $feature }；请使用该格式自己的工具
LoadError-SameCaseName = 与 { $other } 都会成为测试点 `{ $case }`；请给其中一个改名

ArchiveError-Damaged = 无法解压：{ $said }；请重新下载，或自行解压后指定目录
ArchiveError-EntryLargerThanStated = 无法解压：有条目的实际大小超过了它声明的大小；请重新下载，或自行解压后指定目录
ArchiveError-TooManyEntries = 有 { $count } 个条目，超过了 { $limit } 个的上限；如果信任它，请自行解压
ArchiveError-TooLarge = 解压后超过了 { $limit } 的上限；如果信任它，请自行解压
ArchiveError-TooDeep = 有条目的目录深度超过 { $limit } 层，或名字过长；请重新打包
ArchiveError-EntryLeaves = 条目 `{ $name }` 位于压缩包之外；请勿信任此压缩包
ArchiveError-LinkLeaves = 链接 { $link } 指向压缩包之外；请勿信任此压缩包
ArchiveError-RepeatedEntry = 有两个条目都是 { $path }；请重新打包

PackageError-NotAPlainFile = 不是普通文件；请替换或删除它
PackageError-TooManyFiles = 文件超过 { $most_files } 个，或指向目录的链接超过 { $most_links } 个；请指定单独一道题的目录
Trouble-LinkLeaves = 指向题目之外的 { $target }；请改为在此处放一份该文件的副本
PackageError-LinkToNothing = 是失效的链接；请删除它，或恢复它指向的文件
PackageError-LinkLoop = 是构成循环的链接；请删除它
Trouble-NamesOutside = 其中的 `{ $name }` 位于题目之外；请使用题目内部的路径
PackageError-NamesMissing = 其中提到的文件 `{ $name }` 不存在；请添加该文件或更正文件名

SubtaskError-TooMany = 子任务超过了 { $limit } 个的上限；请合并一些
SubtaskError-NeedsUnknown = 子任务 `{ $subtask }` 依赖的 `{ $needed }` 不存在；{ $suggestion }
SubtaskError-NeedsItself = 子任务 `{ $subtask }` 直接或间接地依赖自身；请去掉其中一条依赖
SubtaskError-BadScore = 子任务 `{ $subtask }` 的分值为 { $score }；请改为不小于 0 的数

LoadWarning-PartOfProblem = 此目录是题目 { $problem } 的一部分，本次未采用该题自己的规则；请指定该题的目录并使用 --case
LoadWarning-AnswersDiffer = 已将 { $chosen } 作为标准答案，但 { $other } 与它不同；请删除其中一个
LoadWarning-UnknownKey = { $file } 中的配置项 `{ $key }` 无法识别，未被采用
LoadWarning-InNoSubtask = { $input } 不属于任何子任务，因此未评测
LoadWarning-LeftToOtherSources = 以下输入与目录中的其他源文件同名，因此未评测：{ $inputs }；如果其中有属于本程序的测试点，请改名
LoadWarning-SubtasksGetLowest = config.yml 无法说明子任务的计分方式；每个子任务按其测试点得分的最小值计分
LoadWarning-SubtasksGetSum = config.yml 无法说明子任务的计分方式；每个子任务按其测试点得分之和计分
LoadWarning-OneTestSet = 只评测了测试集 `{ $name }`
LoadWarning-LanguagesNotChecked = 题目包只允许使用 { $languages }；本次未检查这一限制

Flaw-AnswerWithoutInput = { $answer } 没有对应的输入，因此未评测；请添加输入或删除它
BesideError-NotOfCph = 不是 cph 写出的格式（{ $said }）；请在 cph 中重新保存测试点，或删除该文件
BesideError-SeveralOfCph = cph 为它保存了多个文件，但都不对应它现在的位置（{ $paths }）；请只保留一个
BesideError-NotOfCompetitest = 不是 CompetiTest 写出的格式；请在 CompetiTest 中重新保存测试点，或删除该文件
