BuildError-CannotHide = 沙箱无法隐藏 { $secret }，因为程序必须能读取 { $readable }；请把其中一个移走，或加上 --no-sandbox
BuildError-SandboxIncomplete = 沙箱在本机无法提供以下保护：{ $gaps }
    如果要不经沙箱、以你的全部权限运行程序，请加上 --no-sandbox
BuildError-BuiltInLanguagesInvalid = 内置的语言配置有误：{ $said }
BuildError-CargoDoesNotStart = `cargo` 无法启动（{ $cause }）；请用 rustup 安装 Rust
BuildError-CargoCannotReadWorkspace = Cargo 无法读取工作区；请先解决以下问题：
    { $said }
BuildError-CargoKeepsStaleBuild = Cargo 保留的编译结果可能已经过时；请运行 `cargo clean`
    { $said }
BuildError-CacheRemoved = 缓存目录 { $cache } 在编译期间被删除；请重新评测
BuildError-DiskFull = { $folder } 所在的磁盘已满；请清理磁盘
BuildError-CompilerInTrouble = { $trouble }{ GIVEN($limits) ->
        [yes] ，或解除 { $limits }的限制
       *[no] {""}
    }，然后重新评测
    { $said }

SandboxGap-Missing = {"  "}{ $protection }：{ $gap }

CompilerTrouble-Memory = 编译器申请不到内存；请释放一些内存
CompilerTrouble-Disk = 编译器要写入的磁盘已满；请清理磁盘
CompilerTrouble-Processes = 编译器无法创建进程；请结束一些进程
CompilerTrouble-OpenFiles = 编译器无法打开更多文件；请关闭一些程序
CompilerTrouble-Killed = 编译器被信号终止；请确认内存充足
CompilerTrouble-Device = 编译器读写文件失败；请检查磁盘

CompilerEnd-Exited = { $said }
CompilerEnd-Signalled = { $signal }{ GIVEN($said) ->
    [yes] {"\u000A"}{ $said }
   *[no] {""}
}

LimitsToLift-One = { $limit }
LimitsToLift-Several = { $first }和 { $rest }

SettingsFault-DoesNotMerge = { $said }
SettingsFault-NoFolder = `{ $key }` 指定的 { $typed } 不是目录；请创建它，或改正路径
SettingsFault-IncompleteLanguage = [language.{ $key }] 必须有 `extensions` 和 `run`，如 extensions = ["rb"] 和 run = ["ruby", "{"{dir}/{source}"}"]
SettingsFault-TimeFactorOutOfRange = [language.{ $key }] 的 `time_factor` 必须在 0.01 到 100 之间
SettingsFault-BadPattern = [language.{ $key }] 的正则表达式有误：{ $said }

Rejection-NoTestlib = 缺少 testlib.h：请把它放在 { $source } 所在的目录，或用这条命令下载：
    { $command }
    { $complaint }
Rejection-OutOfSight = 编译器看不到 { $names }：它只能看到源文件所在目录中的头文件和模块，以及 judge.toml 中的 `include` 目录。如果这是你自己的代码，不加 --source 直接写文件名即可看到更多
    { $complaint }
Rejection-OverCodeLimit = 源代码超过了本题 { $limit } 的长度限制
Rejection-TooLarge = 一个程序最多只能有 { $most_files } 个文件，总大小不超过 { $most_bytes }
Rejection-NoSuchEntryPoint = 入口 `{ $name }` 不是该程序的源文件

CompilerComplaint-Said = { $words }{ GIVEN($refusal) ->
    [yes] {"\u000A"}提示：{ $refusal }
   *[no] {""}
}
CompilerComplaint-Silent = 编译器运行失败，退出码为 { $exit_code }
CompilerComplaint-OverMemory = 编译所需的内存超过 { $limit }
CompilerComplaint-OverTime = 编译用时超过 { $limit }
CompilerComplaint-OverProcessesOrOutput = 编译时创建的进程过多，或写入的数据过多

Unavailable-NoLanguage = 无法识别编程语言：{ $source }；目前支持 { $extensions }，可在 judge.toml 中添加其他语言
Unavailable-NeitherSourceNorExecutable = 无法识别编程语言：{ $source }；目前支持 { $extensions }，可在 judge.toml 中添加其他语言，或给该文件加上可执行权限
Unavailable-NoLanguageInBrief = 无法识别编程语言：{ $source }
Unavailable-NoMainSource = 该程序有多个源文件，但没有一个名为 `main`
Unavailable-Toolchain = `{ $name }` { $fault }；请安装 { $install }
Unavailable-ToolchainUnderLimit = `{ $name }` { $fault }；请解除从 shell 继承的限制 { $limits }，然后重新评测
Unavailable-CommandNotExecutable = `{ $name }` 不可执行；请对它运行 `chmod +x`，或用 --source 指定源文件
Unavailable-CommandNeedsPath = 找不到命令 `{ $name }`；请写成 ./{ $name }
Unavailable-CommandNotFound = 找不到命令 `{ $name }`；请检查命令名和 PATH

UnknownSource-Folder = 目录中没有已知类型的源文件
UnknownSource-NoExtension = 文件没有扩展名
UnknownSource-Extension = `.{ $extension }`
UnknownSource-Language = `{ $key }`

ToolchainFault-NotOnPath = 不在 PATH 中
ToolchainFault-DoesNotStart = 无法启动（{ $cause }）
ToolchainFault-DoesNotWork = 无法正常运行（{ $said }）

ToolchainToInstall-Rust = Rust（使用 rustup）
ToolchainToInstall-Linker = C 编译器，Rust 链接时要用到它（Debian 上运行 `apt install gcc`）
ToolchainToInstall-Gcc = GCC（Debian 上运行 `apt install gcc`）
ToolchainToInstall-GccForCpp = GCC 的 C++ 编译器（Debian 上运行 `apt install g++`）
ToolchainToInstall-Python = Python 3（Debian 上运行 `apt install python3`）
ToolchainToInstall-Jdk = JDK（Debian 上运行 `apt install default-jdk-headless`）
ToolchainToInstall-Node = Node.js（Debian 上运行 `apt install nodejs`）
ToolchainToInstall-Described = { $words }

Foreign-WrittenIn = 该程序是用 { $language } 写的，不支持这种语言

Breakdown-NoSuchFile = { $path } 不存在
Breakdown-NoWorkspace = `{ $binary }` 不是文件，这里也没有 Cargo 工作区来提供同名的可执行目标
Breakdown-NoSuchBinary = 工作区中没有名为 `{ $binary }` 的可执行目标；请用 `judge new { $binary }` 创建，或用 --source 指定程序
Breakdown-AmbiguousBinary = 有两个包都含有名为 `{ $binary }` 的可执行目标；请给其中一个改名
Breakdown-CargoFailed = Cargo 运行失败：
    { $said }
ToolchainToInstall-PyPy = PyPy 3（Debian 上运行 `apt install pypy3`）
ToolchainToInstall-Go = Go（Debian 上运行 `apt install golang-go`）
ToolchainToInstall-FreePascal = Free Pascal（Debian 上运行 `apt install fp-compiler`）
ToolchainToInstall-Kotlin = Kotlin（Debian 上运行 `apt install kotlin`）
SettingsFault-UnknownDefault = `default_language` 的值 `{ $typed }` 不是已知的语言；{ $suggestion }
SettingsFault-NotItsStandard = [language.{ $key }] 没有 `{ $typed }` 这个标准；请写成 c++17、gnu++20 或 c11 这样的形式，Rust 则写 2021
BuildError-UnknownLanguage = 没有 `{ $typed }` 这种语言；{ $suggestion }
BuildError-UnknownStandard = 没有哪种语言有 `{ $typed }` 这个标准；请写成 c++17、gnu++20 或 c11 这样的形式，Rust 则写 2021
Rejection-IncludesCase = { $names } 是测试点的文件，编译器不能读取；请把程序需要的内容移到头文件中
    { $complaint }
Breakdown-BadOptions = 编译器不接受 `{ $options }`；请修改 --std 和 --flag，或 judge.toml 中的 `std` 和 `flags`
    { $said }
BuildError-CargoTakesSourceForCrate = Cargo 把 solutions/{ $name } 当成了 crate；请把 `members` 中的 "solutions/*" 改为只匹配 crate 的 "solutions/*/src/.."
BuildError-SeveralSolutions = { $problem } 有多份解题代码（{ $sources }）；请在题目名之后指定其中一份，或只保留一份
Breakdown-NoCheckedBuild = 编译器无法进行调试编译：{ $said }；请安装它的 sanitizer 库（libasan 和 libubsan），或去掉 `--debug`
Breakdown-CompilerBroken = `{ $name }` 连空程序都无法编译，因此是编译器本身有问题；请重新安装它
    { $complaint }
