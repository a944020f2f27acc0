Feature-MultiPass = 多轮评测
Feature-ProblemType = 题目类型 `{ $name }`
Feature-CheckerProtocol = Special Judge 协议 `{ $name }`
Feature-CompeteInteractive = 没有交互器的交互式测试集
Feature-CompeteSuiteType = 测试集类型 `{ $name }`
Feature-CompeteExtendType = 类型为 `{ $name }` 的 `extend`
Feature-HustojTpj = HUSTOJ 的 `tpj` 协议
Feature-KattisVersion = 题目包格式版本 `{ $version }`
Feature-KattisStaticValidator = 静态校验器
Feature-KattisMinimising = `objective: min`
Feature-KattisDraftScoring = 2023 年草案中的 `scoring` 配置项
Feature-PolygonPointsPolicy = 计分方式 `{ $name }`

NativeError-Misnamed = 不会被读取；请把它改名为 problem.toml
NativeError-TooLarge = 超过了 { $limit } 的大小上限；可以用目录或 "large/*" 这样的通配符来写子任务的 `cases`，并用 `count` 让一条 [[generate]] 生成多个测试点
NativeError-NoProgramName = 缺少程序名；请写成 {"{ program = \"check.cpp\" }"} 的形式
NativeError-NoSuchProgram = { $path } 不存在；路径应从题目所在的目录写起
NativeError-InteractorOffStreams = 交互器只能通过标准输入输出，按 `testlib` 或 `kattis` 协议通信；请更改协议，或去掉输入输出文件名
NativeError-IncompleteSubtask = 子任务需要有不重复的 `name`、非空的 `cases` 和不小于 0 的 `score`
NativeError-UnknownSubtask = 没有名为 `{ $name }` 的子任务；{ $suggestion }
NativeError-NoCaseMatches = 没有测试点与 `{ $pattern }` 匹配；{ $suggestion }

CompeteError-SeveralSuites = 其中有多个 cargo-compete 测试集；请从 { $suites } 中指定一个
CompeteError-NoMatcher = 缺少 `match`；请添加，如 `match: Lines`

HydroError-BadIni = 应先写测试点个数，再为每个测试点写一行“输入文件|输出文件|秒数|分值”
HydroError-BadRate = `{ $language }` 的倍率必须在 0.01 到 100 之间
HydroError-NoChecker = 没有指定 `checker`；请添加该配置项
HydroError-NoInteractor = 没有指定 `interactor`；请添加该配置项
HydroError-UnknownSubtaskType = 子任务 { $subtask } 的类型为 `{ $typed }`；请从 min、max、sum 中选择
HydroError-CaseWithoutInput = 子任务 { $subtask } 中有测试点缺少 `input`；请指定它的输入文件

LuoguError-BadLimit = 测试点 { $case } 的配置中，{ $fault }
LuoguError-UnknownFile = 其中的 `{ $name }` 不是任何测试点的文件；请添加该测试点或更正文件名

PolygonError-NoTestSet = 没有包含 <testset> 的 <judging>；它不是 Polygon 题目包中的文件
PolygonError-NoTag = 测试集中缺少 <{ $tag }>；请重新下载题目包
PolygonError-NoSource = 没有给出 <{ $tag }> 的源文件；请重新下载题目包
PolygonError-NoChecker = 没有指定 Special Judge；请在 Polygon 中选择一个，再重新生成题目包
PolygonError-BadPoints = points="{ $typed }" 不是数字；请更正
PolygonError-BadTestCount = <test-count> 不是数字；请更正
PolygonError-BadPathPattern = <{ $tag }> 中缺少 %d；请更正
PolygonError-TestLeftOut = 不存在；标准版题目包不含生成的测试点，请下载 Linux 完整版

KattisError-NoMetadata = 看起来是 Kattis 题目包，但缺少 problem.yaml；请添加
KattisError-NoData = 同级目录下没有 `data` 目录；请下载完整的题目包
KattisError-BadTimeFactor = 时间倍数和余量必须在 0.01 到 1000 之间
KattisError-NoOutputValidator = 要求使用自定义 Special Judge，却没有提供；请下载完整的题目包
KattisError-NotOneInteractor = 交互题必须恰好有一个输出 Special Judge；请检查题目包
KattisError-UnknownValidatorFlag = 默认 Special Judge 没有 `{ $flag }` 选项；请更正，或添加自定义 Special Judge
KattisError-FlagNeedsNumber = `{ $flag }` 之后需要一个不小于 0 的数，如 1e-6
KattisError-RepeatedTolerance = `{ $flag }` 重复设置了允许误差；每种误差只能设置一次
KattisError-UnknownGraderFlag = 默认计分程序没有 `{ $flag }` 选项；请更正
KattisError-BadMaxScore = `max_score: { $typed }` 必须是数字或 `unbounded`
KattisError-UnknownAggregation = `score_aggregation: { $typed }` 必须是 pass-fail、sum 或 min
KattisError-PassFailWithoutScore = pass-fail 类型的子任务需要 `max_score`；请添加
KattisError-UnboundedWithoutValidator = 没有 `max_score` 的子任务需要能输出分数的 Special Judge；请添加两者之一
KattisError-GroupsBesideCases = data/secret 中既有子任务，又有其他测试点；请给每个目录添加 test_group.yaml，并把所有测试点移入这些目录
KattisError-BadClaim = 在 `{ $pattern }` 之下，{ $fault }

KattisExpectationFault-UnknownKey = `{ $key }` 既不是已知的配置项，也不与任何测试点匹配；请更正
KattisExpectationFault-UnknownVerdict = `{ $key }` 只能列出 AC、WA、TLE 和 RTE
KattisExpectationFault-BadScore = `score` 必须是一个数，或两个数组成的列表
KattisExpectationFault-BadTimeUse = `use_for_time_limit: { $typed }` 必须是 true、false、lower 或 upper
Feature-CphInteractive = 交互器（可以用 `judge try` 由你来扮演）
Feature-CphChecker = cph 式的 Special Judge （可以改用 problem.toml 中的 `checker`）
