RunError-Deleted = { $path } 在运行期间被删除了；请重新评测，不要在评测期间清理缓存或临时目录
RunError-FilesReplaced = 程序的文件在运行期间被替换了；请重新评测
RunError-MachineBusy = 机器负载过高：程序在 { $wall } 内只得到 { $cpu } 的 CPU 时间；请在负载较低时重新评测
RunError-JudgeStopped = 程序运行期间评测机被暂停过；请重新评测
RunError-MachineOutOfMemory = 机器内存耗尽，程序被系统终止；请释放一些内存，或调低 `-j`
RunError-CompilerKilled = 编译器被评测机以外的进程终止了；请重新评测
RunError-UnderHardLimit = { $who }因硬限制 { $limit }而失败，该限制继承自 shell，评测机无法调高；请在没有该限制的 shell 中启动评测机
RunError-EmptyInputUnreadable = 无法读取空输入：{ $cause }{ GIVEN($remedy) ->
    [yes] ；{ $remedy }
   *[no] {""}
}
RunError-CannotStart = 无法启动 { $program }：{ $cause }{ GIVEN($remedy) ->
    [yes] ；{ $remedy }
   *[no] {""}
}
RunError-System = { $cause }{ GIVEN($remedy) ->
    [yes] ；{ $remedy }
   *[no] {""}
}
RunError-NoRunner = 无法初始化运行器：{ $cause }；请运行 `judge doctor` 查看
RunError-TooManyOpenFiles = 打开的文件过多；请调高 `ulimit -n`
RunError-ProgramLost = 找不到程序的进程
RunError-HelperGone = 辅助进程已不存在
RunError-HelperDied = 评测机的辅助进程意外退出（{ $status }）；请重新评测该测试点

FailedProgram-Compiler = 编译器
FailedProgram-Solution = 程序
FailedProgram-Tool = 题目自带的某个程序

RunRemedy-EndProcesses = 进程数已达上限，请结束一些进程，或调高 `ulimit -u`
RunRemedy-FreeMemory = 请释放一些内存，或调高 `ulimit -v`
RunRemedy-AllowOpenFiles = 请调高 `ulimit -n`，或调低 `-j`
RunRemedy-CheckInterpreter = 请检查它和它第一行指定的解释器是否存在
RunRemedy-MakeExecutable = 请用 `chmod +x` 给它加上执行权限
RunRemedy-CheckFormat = 它不是本机能运行的程序，或是缺少 `#!` 行的脚本

RunnerFault-NoSandbox = 本系统没有沙箱

HardLimit-Stack = `ulimit -s`（栈空间 { $kib } KiB）
HardLimit-AddressSpace = `ulimit -v`（地址空间 { $kib } KiB）
HardLimit-Data = `ulimit -d`（数据段 { $kib } KiB）
HardLimit-CpuTime = `ulimit -t`（CPU 时间 { $seconds } 秒）
HardLimit-FileSize = `ulimit -f`（单个文件 { $kib } KiB）
HardLimit-Processes = `ulimit -u`（{ $count } 个进程）
HardLimit-OpenFiles = `ulimit -n`（同时打开 { $count } 个文件）

SignalName-BadMemoryAccess = { $name }（非法内存访问）
SignalName-BadArithmetic = { $name }（除以零或溢出）
SignalName-Abort = { $name }（调用了 abort、断言失败或有未捕获的异常）
SignalName-BadInstruction = { $name }（常见原因是漏写 `return`）
SignalName-Other = { $name }
SignalName-Unnamed = 信号 { $number }

Refusal-SharedMemory = 沙箱中没有 /dev/shm，而 multiprocessing 的进程池、队列和锁需要它；请改用线程或管道，若信任该代码也可加上 `--no-sandbox`
Refusal-Proc = 沙箱中看不到 /proc；请不要使用它，若信任该代码也可加上 `--no-sandbox`
Refusal-Socket = 沙箱禁止使用套接字；请不要使用它，若信任该代码也可加上 `--no-sandbox`
Refusal-File = 沙箱只允许程序读取自己的文件、写入自己的工作目录；请不要访问其他位置，若信任该代码也可加上 `--no-sandbox`
Refusal-Change = 沙箱禁止修改文件的权限、所有者和时间，也禁止访问其他进程；请去掉这类操作，若信任该代码也可加上 `--no-sandbox`
Refusal-UnknownCall = 沙箱只允许常用的系统调用；请不要使用其他调用，若信任该代码也可加上 `--no-sandbox`

Protected-Files = 临时目录以外的文件
Protected-Sockets = 套接字和文件权限
Protected-Processes = 其他进程
Protected-ProcessTree = 对整个进程树的限制

ProtectionMeans-Landlock = Landlock，版本 { $version }
ProtectionMeans-Seccomp = 内核的 seccomp
ProtectionMeans-LandlockAndSeccomp = Landlock 和 seccomp
ProtectionMeans-PidfdAndProc = pidfd 和 /proc

ProtectionGap-PortableRunner = 通用运行器没有这项保护；请使用 Linux，且不要设置 JUDGE_PORTABLE
ProtectionGap-LandlockOff = Landlock 未启用；请在内核启动参数 `lsm=` 中加入 `landlock`
ProtectionGap-NoLandlock = 缺少 Landlock；请使用 Linux 5.13 或更新的版本，容器也须允许它的系统调用
ProtectionGap-UnknownProcessor = 系统调用过滤器只支持 x86-64、AArch64 和 RISC-V 处理器
ProtectionGap-NoSeccomp = 缺少 seccomp；请使用编译时启用了 CONFIG_SECCOMP_FILTER 的内核
ProtectionGap-NoPidfd = 请使用 Linux 5.3 或更新的版本
ProtectionGap-ForeignProc = /proc 中看不到本容器的进程；请重新挂载它，例如使用 `unshare --mount-proc`

Objection-NotPlainFile = 它不是普通文件
Objection-NotOwnFile = 它不是当前用户的文件或目录
Objection-ControlledByOther = 它由其他用户控制
Objection-DidNotFinish = 它没有运行完
Objection-OutputLost = 部分输出丢失了
