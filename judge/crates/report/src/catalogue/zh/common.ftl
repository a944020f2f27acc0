Listing-All = { $names }
Listing-Cut = { $names } 等（另有 { $more } 个）

Suggestion-Nearest = 是不是想写 `{ $name }`？
Suggestion-Choices = 可选的有 { $choices }
Suggestion-NoChoices = 目前没有可选的

OsError-NotFound = 文件或目录不存在
OsError-WrongKindOfFile = 把文件当成了目录，或把目录当成了文件
OsError-Denied = 没有权限
OsError-ReadOnly = 文件系统是只读的
OsError-DiskFull = 磁盘空间不足
OsError-FileTooLarge = 文件过大
OsError-Other = { $said }

OsRemedy-CheckPath = 请检查路径
OsRemedy-CheckPermissions = 请检查它的权限
OsRemedy-RaiseFileLimit = 请调高文件大小限制（`ulimit -f`）

Quoted-Words = { $words }

Amount-Bytes = { $count } 字节
Punctuation-BetweenItems = 、
OsRemedy-FreeSpace = 请在该磁盘上腾出一些空间
