RunError-LibraryMissing = Windows 无法加载 { $program }：它需要的某个 DLL 不存在或版本不对（{ $status }）；请把其编译器的 `bin` 目录放到 PATH 的最前面，或用 `-static` 链接
RunRemedy-CheckAntivirus = 可能是杀毒软件或系统策略拦截了它；请允许运行该目录中的程序
RunRemedy-CloseApplications = 请关闭其他应用以释放内存，或调小 `-j`
SignalName-AccessViolation = { $name }（非法内存访问）
SignalName-StackOverflow = { $name }（栈溢出）
SignalName-HeapCorruption = { $name }（堆损坏，通常是越界写入）
ProtectionMeans-JobObject = 作业对象
ProtectionGap-OnlyOnLinux = 沙箱只在 Linux（包括 WSL 2）上可用
Objection-OpenElsewhere = 它已在其他程序中打开；请先关闭，再重试
Objection-NoLinks = 它是一个链接，在 Windows 上无法解开；请直接打包文件本身
CommandWarning-NoSandboxHere = 本系统没有沙箱，程序会受到各项限制，但以你的全部权限运行
DoctorText-NoSandbox = 你指定的源文件会以你的权限运行；他人的程序需要加 --no-sandbox。
AuthorNews-TypeInputOnWindows = 请键入输入数据；另起一行按 Ctrl-Z 再按回车结束
ToolchainToInstall-MinGw = MinGW-w64 的 GCC（可通过 MSYS2 或 Dev-C++ 安装），并把它的 `bin` 目录加入 PATH
ToolchainToInstall-PythonForWindows = Python 3（使用 python.org 的安装程序）
Hint-OnlyCrlfDiffers = 只有换行符（CRLF）不同：{ $is_in_output ->
    [true] 程序输出的是 CRLF，Windows 的文本模式会这样写
   *[false] 标准答案是用 CRLF 保存的
}；用 `--compare lines` 即可通过
