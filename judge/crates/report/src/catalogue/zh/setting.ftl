Stage-Generating = 生成数据
Complaint-InSubtask = 作为子任务 { $subtask } 的测试点：{ $complaint }
SettingError-NoSuchStatement = 没有文件 { $path }；请把题面写在那里，或删去这一行
SettingError-BoundsWithoutValidator = `validator_args` 需要数据校验器；请在文件开头用 `validator = "文件"` 指定
GenerateTableError-BadName = `{ $name }` 不能用作测试点名；请使用题目目录内的路径，如 `secret/large`，不要带扩展名，也不要含 `in`、`submissions` 之类的目录
GenerateTableError-RepeatedCase = 前面的 [[generate]] 已经生成测试点 { $case }；请换一个名字
GenerateTableError-BadCount = `count` 至少为 1，且所有 [[generate]] 合计最多生成 { $most } 个测试点
GenerateTableError-BadCommand = `run` 应为程序及其参数，引号须成对；这里没有 shell，请去掉 `>` 和 `|`
GenerateTableError-ProgramNotFirst = `run` 应以数据生成器的文件开头，评测器会自行编译和启动它；请以 `{ $program }` 开头
GenerateTableError-UnknownPlaceholder = `{ $typed }` 不是占位符；请使用 `{"{"}seed{"}"}` 或 `{"{"}index{"}"}`
GenerateTableError-CasesAllAlike = 生成的测试点会完全相同；请把 `{"{"}seed{"}"}` 或 `{"{"}index{"}"}` 传给数据生成器
ExpectationError-UnknownSubmission = submissions/ 中没有 `{ $path }`；{ $suggestion }
ExpectationError-NothingExpected = [[submission]] 需要 `score` 或 `subtasks`
ExpectationError-ImpossibleScore = `score` 应在 0 到 { $most } 之间
ExpectationError-NoSubtasks = 这道题没有 [[subtask]]；请改用 `score`
ExpectationError-UnknownVerdict = `{ $typed }` 不是子任务的评测结果；请使用 AC、WA、TLE、MLE、OLE 或 RE
MakingError-OfGenerated = 无法生成 { $case }（`{ $command }`）：{ $cause }
MakingError-OfStored = 无法生成 { $case }：{ $cause }
MakingError-InvalidInput = 数据校验器不接受它的输入：{ $objection }
MakingError-NotDeterministic = 数据生成器的结果不确定：相同的参数生成了不同的输入；请用 `{"{"}seed{"}"}` 作随机种子，不要用时间
SettingNote-WithinBounds = { $count } 个子任务的测试点都符合各自的数据范围
SettingWarning-DiffersFromRecipe = 这些文件与数据生成器或标程现在的输出不同，但仍按原样使用：{ $files }；请删除这些测试点的文件后运行 `judge generate`，若要保留，请给测试点改名
MakingError-OfSeveral = { $first }（另有 { $others } 个测试点原因相同）
help-about-generate = 按题目的数据生成命令生成测试点
help-generate-problems = cases/ 下的题目名，或目录的路径 [默认：当前目录所属的题目，否则为全部]
help-generate-check = 不写入文件；已保存的文件与重新生成的不同时报错
help-generate-prune = 同时删除已没有数据生成命令、且未被改动过的生成文件
AnswerLine-Removed = 已删除 { $path }
Tally-Generate = 写入 { $written } 个，替换 { $replaced } 个，{ $kept } 个已是最新；{ $faults }
Tally-Export = { $faults }；导出前后各评测了 { $judged } 份提交
MakingError-NoRecipes = 没有可生成的内容；请在 problem.toml 中添加含 `name` 和 `run` 的 [[generate]] 表
MakingError-InArchive = 是压缩包，无法写入测试点；请先解压
MakingError-BadLedger = 第 { $line } 行不是“哈希值 文件名”的形式；请删去这一行
MakingError-EmptyInput = 数据生成器没有任何输出；它必须把输入数据写到标准输出。如果确实需要空输入，请直接保存为文件
MakingError-AnswerOfOtherInput = { $answer } 对应的是旧的输入，数据生成器现在生成的输入已经不同；请删除它并重新生成答案，或指定 `reference`
SettingWarning-NoReference = 没有生成标准答案；请在 problem.toml 中用 `reference` 指定标程
SettingWarning-Leftovers = 已没有数据生成命令生成这些文件：{ $files }；`judge generate --prune` 可删除它们，若要保留，请删去 generated.lock 中对应的行
SettingFault-Edited = { $path } 生成后被改动过，因此这个测试点保持原样；请删除该文件，或给测试点改名以保留它
SettingFault-Foreign = { $path } 不是生成的文件，且与生成的结果不同，因此这个测试点保持原样；请删除该文件，或给 [[generate]] 换个名字
SettingFault-Outdated = { $path } 与现在生成的结果不同；请运行 `judge generate`
SettingFault-AnswerWouldBeStale = { $path } 保持原样，否则 { $answer } 将与它不符；请删除后者，或用 `reference` 指定标程
help-examples-generate =
    示例：
      judge generate sum
      judge generate --check
Part-Grader = 这种交互库
Part-OutputOnly = 提交答案题
Part-Passes = 多轮运行
Part-Constants = 程序中的常量替换
Part-CheckerFiles = Special Judge 的附加文件或环境变量
Part-SeveralJudges = 多个 Special Judge 或交互器
Part-CaseExtras = 测试点自带的文件或参数
Part-RulesPerCase = 各测试点不同的检查方式
Part-NamedFiles = 这样的文件输入输出
Part-Scoring = 这种计分方式
Part-UnscoredBelowHundred = 总分不足 100 时不计分的测试点
Part-Requirements = 按总和计分的子任务上的 `requires`
Part-Protocol = Special Judge 或交互器的这种协议
Part-CheckerArguments = Special Judge 的 `args`
Part-PartialScores = 这个 Special Judge 的部分分
Part-OutputLimit = 输出限制
Part-LanguageFactors = 各语言的时空倍率
Part-Statement = 题面
Part-Latex = LaTeX 题面（将按文本显示其源码）
Part-Validator = 数据校验器
Part-Submissions = 附带的提交
help-about-export = 把题目导出为其他评测系统的数据包
help-export-problem = cases/ 下的题目名，或目录、zip 的路径 [默认：当前目录所属的题目]
help-export-out = 要写入的 zip 文件
help-export-force = 文件已存在时替换它
help-export-no-read-back = 直接写入 zip，不读回检查，也不用它评测附带的提交
help-examples-export =
    示例：
      judge export sum --to kattis --out sum.zip
      judge export sum --to luogu --out sum-luogu.zip
ExportTarget-Kattis = Kattis
ExportTarget-Hydro = Hydro
ExportTarget-Luogu = 洛谷
ExportError-NotAZip = --out 应为以 .zip 结尾的文件
ExportError-Exists = 已存在；请换个名字，或加上 --force 以替换它
ExportError-IsTheProblem = 就是题目本身；请给 --out 换个名字
ExportError-NoAnswer = 没有标准答案；请补上，或在 problem.toml 中用 `reference` 指定标程
ExportError-CannotExpress = 导出到{ $target }时无法表达{ $part }，缺了它评测结果会不同；请修改题目，或改用其他目标
ExportError-NoSingleSource = 这个{ $role }无法导出；请提供单个 C、C++、Python 或 Rust 源文件
ExportWarning-LeftOut = { $target }的数据无法表达，因此没有导出：{ $part }
ExportWarning-ValidatorLeftOut = 有一个数据校验器没有导出：{ $error }
ExportWarning-WholePoints = { $target }只计整数分，因此部分分值已取整
ExportWarning-NoStatement = 导出的题目没有题面；请在 problem.toml 中用 `statement` 指定 .md、.tex 或 .pdf 文件
ExportWarning-NoSamples = 导出的题目没有样例；请把样例放在 `sample` 目录中
ExportWarning-NoValidator = 该格式要求有数据校验器；请在 problem.toml 中用 `validator` 指定
ExportWarning-NoAcceptedSubmission = 该格式要求有一份正确的提交；请把它放在 submissions/accepted 中
ExportWarning-SampleNotShown = 样例 { $case } 太大、不是文本或缺少输出，因此没有写入题面
ExportWarning-UnusualText = 该格式要求使用 LF 换行且不带 BOM，但这些输入仍按原样导出：{ $cases }
ExportWarning-ChooseLowest = 洛谷的数据无法指定子任务的计分方式；请在题目页面把每个子任务设为“最小值”
ExportWarning-TagSpecialJudge = 请在洛谷上给题目加上 `Special Judge` 标签
ExportWarning-TagInteractive = 请在洛谷上给题目加上 `交互题` 标签
ExportWarning-Unconfirmed = { $submission } 在导出前就是 { $verdict }，无法用于确认；请运行 `judge verify`
ExportWarning-Borderline = { $submission } 的两次运行只有一次没有超时，因此没有比较它的得分
ExportWarning-Rounded = 由于取整，{ $submission } 的得分由 { $was } 变为 { $is }
ExportWarning-Unchecked = 没有读回这个 zip，因此无法确认它的评测结果与原题一致
ExportFault-OtherCases = 没有写入文件：导出了 { $written } 个测试点，读回的却是 { $read } 个
ExportFault-DoesNotRun = 没有写入文件：导出后{ $error }；如果只是本机缺少工具，可加上 --no-read-back
ExportFault-InvalidInput = 没有写入文件：导出后数据校验器不接受 { $case }：{ $objection }；请运行 `judge verify`
ExportFault-OutputJudgedOtherwise = 没有写入文件：在 { $case } 上，{ $is_empty ->
    [true] 空输出
   *[false] 标准答案
}的结果会由 { $was } 变为 { $is }
ExportFault-Unjudged = 没有写入文件：导出后无法评测 { $submission }：{ $cause }
ExportFault-OtherVerdict = 没有写入文件：{ $submission } 在 { $case } 上的结果会由 { $was } 变为 { $is }{ GIVEN($reason) ->
    [yes] ：{ $reason }
   *[no] {""}
}
ExportFault-OtherScore = 没有写入文件：{ $submission } 的得分会由 { $was } 变为 { $is }
SettingWarning-ConstantOutputPasses = 同一个固定输出（{ $case } 的答案）就能通过子任务 { $subtask } 的全部 { $count } 个测试点；请添加答案不同的测试点
SettingWarning-BoundsUnreached = 数据校验器允许、但没有测试点达到：{ $bounds }
SettingWarning-SubtaskBoundsUnreached = 数据校验器允许、但子任务 { $subtask } 没有测试点达到：{ $bounds }
SettingWarning-NoLimitFits = 没有能兼顾两边余量的时间限制：正确提交最慢用时 { $accepted }，而 { $submission } 只用了 { $slow }；请添加更强的测试点
Warning-Outdated = 这些文件写入之后，数据生成器或标程有改动，因此改用了重新生成的数据：{ $files }；请运行 `judge generate` 更新它们
SettingWarning-MayBeOutdated = 直接使用了 { $cases } 已保存的文件，没能确认它们是否最新，因为{ $cause }
SettingWarning-IdenticalInputs = 这些测试点的输入完全相同：{ $cases }；请让数据生成器使用随机种子，或减小 `count`
TestlibBound-Least = { $variable } 的下界{ GIVEN($value) ->
    [yes] （{ $value }）
   *[no] {""}
}
TestlibBound-Most = { $variable } 的上界{ GIVEN($value) ->
    [yes] （{ $value }）
   *[no] {""}
}
TestlibBound-Feature = 特征 { $name }
SettingNote-BoundsReached = 测试点达到了数据校验器给出的所有边界
SettingNote-ProposedLimit = 建议时间限制 { $limit }：正确的提交需要 { $accepted }{ GIVEN($slow) ->
    [yes] ，应超时的提交至少需要 { $slow }
   *[no] {""}
}
UnmetExpectation-OtherScore = 得了 { $score } 分，但应得 { $stated } 分
UnmetExpectation-InSubtask = 在子任务 { $subtask } 中{ $breach }
UnmetExpectation-Skipped = 没有被评测，因为它没有通过该子任务依赖的子任务
ExportTarget-Kattis2025 = Kattis 2025-09
help-export-to = 要导出到哪个评测系统；DOMjudge 请选 kattis，即旧版（legacy）格式
Part-LimitsPerCase = 各测试点不同的限制
Part-CheckerLanguage = 用这种语言写的 Special Judge 或交互器（可改用 C++14）
ExportError-NeedsNewerFormat = DOMjudge 所读的旧版 Kattis 格式无法表达{ $part }；如果你的评测系统支持新格式，请用 `--to kattis-2025`
ExportError-DoesNotBuildThere = { $target } 按 { $standard } 编译这个程序，请把它改成符合该标准的写法：{ $cause }
ExportError-TooManyCases = 导出后有 { $count } 个测试点（同一测试点在每个子任务中各算一次），而 { $target } 最多允许 { $most } 个；请删去一些测试点
ExportError-TooMuchTime = 各测试点的时间限制之和为 { $seconds } s，而 { $target } 最多允许 { $most } s；请降低时间限制，或删去一些测试点
ExportError-TooMuchMemory = 内存限制为 { $mib } MiB，而 { $target } 最多允许 { $most } MiB；请降低 `memory_limit`
ExportError-OutputTooLarge = { $case } 的标准输出超过了 { $target } 允许程序输出的 { $most } MiB；请缩小这个测试点
ExportError-DataTooLarge = { $is_zipped ->
    [true] 压缩包
   *[false] 解压后的数据
    }将有 { $megabytes } MB，而 { $target } 最多接受 { $most } MB；请删去一些大测试点
ExportWarning-TimeLimitDerived = DOMjudge 会读取题目包中的时间限制，Kattis 则根据正确程序自行推算；要沿用你的时限，请运行 `verifyproblem -t { $seconds }`
ExportWarning-SubmissionsLeftOut = 旧版格式没有与这些程序的评测结果对应的文件夹，因此没有导出它们：{ $submissions }
ExportError-NotConfirmed = 没有写出文件，因为无法编译 { $submission } 来检查导出结果：{ $cause }
ExportWarning-NewFormatUnread = Kattis 和 DOMjudge 8 不读取 2025-09 格式，DOMjudge 9 会忽略其中的时间限制；导出到它们请用 `--to kattis`
ExportWarning-ScoresUnread = DOMjudge 不读取分值，程序在那里只有通过和不通过两种结果；BAPCtools 无法加载带分值的题目
