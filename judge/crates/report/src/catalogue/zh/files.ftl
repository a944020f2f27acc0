FileError-TooLarge = 超过了 { $limit } 的大小上限；请确认没有选错文件
FileError-NotText = 不是文本文件；请用 UTF-8 编码保存
FileError-AlreadyExists = 已存在，未作改动；请删除它，或换一个名字
FileError-NotOurs = { $path } 不是评测器创建的；请把它移走
FileError-CacheUnusable = 无法使用缓存：{ $error }。可以用 JUDGE_CACHE 另行指定缓存文件夹
