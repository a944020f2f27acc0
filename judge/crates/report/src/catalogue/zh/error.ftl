Error-Usage = { $trouble }
Error-BadFile = { $path }：{ $trouble }
Error-Io = 无法{ $action } { $path }：{ $cause }{ GIVEN($remedy) ->
    [yes] ；{ $remedy }
   *[no] {""}
}
Error-Judge = { $trouble }
Error-Interrupted = 已中断

Trouble-Unreadable = 无法读取：{ $cause }{ GIVEN($remedy) ->
    [yes] ；{ $remedy }
   *[no] {""}
}

Action-Read = 读取
Action-Write = 写入
Action-WriteTo = 写入
Action-WriteIn = 写入目录
Action-Create = 创建
Action-CreateFolderIn = 创建子目录于
Action-CreateScratchFolderIn = 创建临时目录于
Action-Clear = 清空
Action-List = 列出目录
Action-Run = 运行
Action-Unpack = 解压
Action-CompareOutputWith = 比较输出与
Action-CopyInputTo = 把输入复制到
Action-KeepOutputIn = 把输出暂存到
