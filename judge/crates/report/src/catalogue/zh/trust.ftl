TrustError-Needed = { $privilege }
    { GIVEN($changed) ->
        [yes] 在你信任该目录之后，{ $changed } 被修改过。
       *[no] {""}
    }如果你清楚这些文件的来源，请运行 `judge trust { $typed }`，或设置 JUDGE_TRUST=1 只信任这一次。
TrustError-NotAFolder = 不是目录；请指定 judge.toml、工作区或题目所在的目录
TrustError-NoPlace = 没有可以保存信任记录的目录；请设置 HOME 或 XDG_CONFIG_HOME，或设置 JUDGE_TRUST=1 只信任这一次

Privilege-Settings = { $file } 中的以下设置能以你的权限运行命令或读取文件：{ $entries }
Privilege-SettingsAmongSubmissions = { $file } 位于学生的提交之中，可能是学生写的，而它会改变评测方式。
Privilege-Cargo = 这需要用到 Cargo，它会以你的权限运行工作区 { $manifest } 中的代码。
Privilege-FileOutsideProblem = { $error }。
    只有受信任目录中的题目才能使用题目之外的文件。
Privilege-ProgramsWithoutSandbox = { $problem } 自带 Special Judge 等程序，而本系统没有沙箱。它们会以你的权限运行，与 --no-sandbox 相同。

TrustNews-Question = 是否从现在起信任 { $folder }？[y/N]
TrustNews-Granted = 已信任 { $folder }；可用 `judge trust --revoke` 撤销{ GIVEN($entries) ->
        [yes] 。以下设置现已生效：{ $entries }
       *[no] {""}
    }
TrustNews-Revoked = 已不再信任 { $folder }
TrustNews-WasNotTrusted = { $folder } 原本就未被信任，因此没有任何改变
