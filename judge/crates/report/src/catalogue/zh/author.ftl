AuthorNews-WorkspaceCreated =
    已在 { $folder } 创建工作区
    下一步：在该目录中运行 `judge new NAME` 或 `judge listen`
AuthorNews-ProblemCreated =
    已创建 { $solution } 和 { $cases }
    下一步：添加 { $cases }/sample/1.in 和 1.out，编辑 { $source }，然后运行 `{ $command }`
AuthorNews-Listening = 正在监听 127.0.0.1:{ $port }；请在题目或比赛页面上点击 Competitive Companion 的绿色加号
AuthorNews-Received = { $problem }：已创建，含 { $samples } 个样例（{ $title }）
AuthorNews-ReceivedAgain = { $problem }：题目已存在；新增 { $new_samples } 个样例（{ $title }）

AuthorWarning-SettingLeftOut = { $problem }：已略去 `{ $key }`：{ $cause }
AuthorWarning-InputNamedByPattern = { $problem }：不支持用正则表达式指定输入文件名；样例将改从标准输入读入
AuthorWarning-InteractiveSamples = { $problem }：这是交互题，样例没有保存为测试点；请添加输入，并在 problem.toml 中设置 `interactor`

AuthorError-NoWorkspace = 当前目录及其上级目录中没有工作区；请先运行 `judge init`
AuthorError-BadName = `{ $name }` 不能用作题目名：{ $fault }；可以改用 `{ $better }`
AuthorError-NotAWorkspaceMember = 不会包含新建的 crate；请在 [workspace] 的 `members` 中加入 "solutions/*"
AuthorError-TemplateLacksName = 必须是合法的 TOML，且 [package] 下有 name = "{"{{name}}"}"
AuthorError-TemplateUnsuitable = 模板的 Cargo.toml 不适用于此工作区，因此没有创建任何文件。{ $cause }
AuthorError-CannotSaveCase = 是压缩包或其他评测系统的格式，--save 无法向其中添加测试点；请去掉该选项，自行复制显示的输入
AuthorError-CannotListen = 无法监听端口 { $port }：{ $cause }；浏览器扩展也会发往 1327、4244、6174、10042、10045 和 27121，请用 --port 指定其中一个
AuthorError-NotFromCompanion = 内容不是 Competitive Companion 发来的题目：{ $cause }
AuthorError-OversizedProblem = 样例超过 { $most_samples } 个，或名称与网址合计超过 { $longest_names }

NameFault-FirstCharacter = 必须以字母或汉字开头
NameFault-OtherCharacter = 只能包含字母、汉字、数字、`-` 和 `_`
NameFault-TooLong = 长度不能超过 { $most_bytes } 字节
NameFault-Reserved = 它是 Rust、Cargo 或 Windows 的保留名

BundleError-NoWorkspace = 这里没有工作区
BundleError-UnknownBinary = 工作区中没有名为 `{ $name }` 的解题代码或二进制目标；{ $suggestion }
BundleError-Unparsable = 第 { $line } 行：{ $cause }；请先让它通过编译
BundleError-TooDeep = 模块或头文件嵌套超过 { $most_depth } 层；请检查是否有文件包含了自身
BundleError-OutsideLibrary = 第 { $line } 行：`{ $package }` 不是本工作区的库，无法内联；如果目标评测系统提供它，请加上 `--keep { $package }`，否则把它复制到工作区中，并让 { $manifest } 指向该副本
BundleError-IncludesFile = 第 { $line } 行：`{ $macro_name }!` 无法内联；请直接粘贴文件的内容
BundleError-DoesNotCompile =
    合并后的代码在 2021 edition 下无法通过编译；请修改下面指出的地方：
    { $said }

ListenLine-Refused = 已拒绝一个请求：{ $reason }
RequestFault-TooSlow = 耗时超过 { $most_seconds } 秒
RequestFault-EndedEarly = 请求没有发完就断开了
RequestFault-HeadTooLong = 请求头过长
RequestFault-NotHttp = 不是 HTTP 请求（{ $cause }）
RequestFault-FromWebPage = 它来自网页 { $origin }，而不是浏览器扩展
RequestFault-ForOtherHost = 它的目标主机是 `{ $host }`
RequestFault-NotPost = 不是 POST 请求
RequestFault-NotJson = 内容类型不是 application/json
RequestFault-TooLarge = 大小超过 { $limit }
RequestFault-NoLength = 没有声明内容长度
AuthorNews-LanguageRemembered = 此后新建的题目使用 { $language }，已记入 { $file }
AuthorWarning-LanguageNotRemembered = 设置文件 { $file } 在工作区之外，因此没有记住所选语言；请在其中加入 default_language = "{ $language }"
AuthorWarning-SettingsHidden = 工作区现在有了自己的 judge.toml，{ $file } 在其中不再生效；请把需要的设置复制过来
AuthorWarning-ExcludedFromCargo = 已把 solutions/{ $problem } 加入 { $manifest } 的 `exclude`，以免 Cargo 把它当成 crate
AuthorNews-TypeInput = 请键入输入数据；按 Ctrl-D 结束
AuthorNews-AsksToConfirm = 这个输出正确、可以保存为标准答案吗？[y/N]
AuthorNews-CaseSaved = 已保存为测试点 { $input }
AuthorNews-CaseKnown = 没有重复保存：它就是测试点 { $name }
AuthorNews-CaseNotSaved = 没有保存为测试点；输入留在 { $copy }，可配合 --input 和 --expect 使用
AuthorError-DialogueIsNoCase = 交互题的测试点是交互器的输入；要保存请用 --input 指定它
AuthorError-NobodyToConfirm = --save 在这里无法询问输出是否正确；请用 --expect FILE 给出标准答案
AuthorError-OtherAnswerSaved = 是同一输入的另一份标准答案，因此没有保存；如果它是错的，请修改或删除它
BundleError-TooLarge = 使合并后的代码超过了 { $limit }；请给重复包含的头文件加上 `#pragma once`
BundleError-CannotJoin = 用到了 { $files }，而只有 C、C++、Python 和 Rust 可以合并；请直接粘贴进来
Trouble-DoesNotBuildAlone = 合并后的代码无法单独通过编译；请修改下面指出的地方：
    { $cause }
BundleError-NotProven = 无法编译合并后的代码以作检查：{ $cause }
BundleError-FailsSample = 合并后的文件在 { $case } 上得到 { $verdict }，而原程序能通过；它可能按运行时算出的名字或路径加载了文件，请改为直接导入该文件
AuthorNews-HelperAdded = 已创建 { $path } 并写入 problem.toml；请按其中的注释修改
AuthorError-HasHelper = { $settings } 已经有 `{ $key }`；请修改那个程序，或先删去这一项
AuthorError-HelperForPackage = { $problem } 是压缩包或其他评测系统的题目包，有自己的程序配置；请按该格式的要求添加程序
Skeleton-Checker = Special Judge：答案不唯一时，由它判断输出是否正确。
    三个参数依次是输入文件、选手输出文件和标准答案文件。
    退出码 0 表示通过；退出码 1 表示答案错误，原因写到 stderr。
Skeleton-CheckerTask = 这里只是逐词比较。请改为根据输入检查选手的输出。
Skeleton-BruteForce = 暴力程序：可以很慢，但必须显然正确。输入输出与正常的解法相同。
    `judge stress` 和 `judge --thorough` 会在小数据上用它与你的解法对拍。
Skeleton-BruteForceTask = 请把下面的内容换成你的暴力解法。
Skeleton-Generator = 数据生成器：为 `judge stress` 输出一组随机输入。
    两个参数是随机种子和规模（从 1 增长到 100）。参数相同时必须输出相同的数据。
Skeleton-GeneratorTask = 这里输出 n 和 n 个数。请改为本题的输入格式。
Skeleton-Interactor = 交互器：读入选手程序的输出，并输出选手程序要读的内容。每次回答后都要刷新缓冲区。
    第一个参数是测试点的输入文件。
    退出码 0 表示通过；退出码 1 表示答案错误，原因写到 stderr。
Skeleton-InteractorTask = 这里是猜数游戏。请改为本题的交互过程。
CommandError-NoContests = 这里没有属于某场比赛的题目；请用 `judge listen` 导入比赛，或在各题的 problem.toml 中设置 `contest`
CommandError-WhichContest = 无法确定是哪场比赛；请在 --contest 后写出下列名称之一的一部分：{ $names }
SettingsFault-DifferBetweenSources = { $first } 和 { $second } 使用不同的 judge.toml；请分别评测
