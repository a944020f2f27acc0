DoctorText-Languages = 编程语言
DoctorText-Protections = 防护措施
DoctorText-Setup = 当前配置
DoctorText-Present = 可用
DoctorText-Missing = 缺失
DoctorText-SourcesRefused = 本机不会评测源文件，除非加上 --no-sandbox。

Ability-Language = { $name }（{ $extensions }）
Ability-StartingSandbox = 在沙箱中启动程序
Provision-Tool = { $executable } { $version }
Provision-NoToolNeeded = {""}
Provision-ShellRan = /bin/sh 在沙箱中运行正常
Shortfall-ShellFailed = /bin/sh 异常结束（{ $ending }）；如果代码可信，可加 --no-sandbox

SetupLabel-Workspace = 工作区
SetupLabel-Settings = 配置文件
SetupLabel-Cache = 缓存
SetupLabel-Workers = 并行数
SetupValue-Workspace = { GIVEN($root) ->
    [yes] { $root }
   *[no] 无
}
SetupValue-Settings = { GIVEN($files) ->
    [yes] { $files }
   *[no] 没有 judge.toml
}
SetupValue-Cache = { $folder }
SetupValue-Workers = 最多 { $most } 个
DoctorText-Diagnosis = 诊断
Ability-CheckedBuild = { $language } 的调试编译
Ability-Sampling = 定位耗时和耗内存的行
Provision-CaughtOverflow = 发现了预设的溢出
Shortfall-MissedOverflow = 没有发现预设的溢出；请检查 judge.toml 中的 `compile` 和 `checked`
Shortfall-NoSampler = 需要带 glibc 的 Linux 和 `cc`
