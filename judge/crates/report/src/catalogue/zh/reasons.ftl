Reason-CheckerSaid = { $words }{ GIVEN($refusal) ->
    [yes] （{ $refusal }）
   *[no] {""}
}
Reason-RejectedSilently = { $role }判定答案错误
Reason-NoOutputFile = 没有写出名为 { $name } 的普通文件{ $used_stdout ->
    [true] ；写到标准输出的内容不算
   *[false] {""}
}
Reason-InteractorFlooded = 输出过多，交互器来不及读取

BadEnding-TooMuchMemory = 使用了 { $used } 内存；内存限制为 { $limit }
BadEnding-OutOfMemory = 内存耗尽（{ $crash }）；内存限制为 { $limit }
BadEnding-TooMuchStdout = 输出量超过了限制 { $limit }
BadEnding-TooMuchInFiles = 写入文件的数据量超过了限制 { $limit }
BadEnding-TooMuchOutputInAll = 写入标准输出、标准错误和文件的总量超过了限制 { $limit }
BadEnding-TooManyProcesses = 启动了超过 { $processes } 个进程或 { $threads } 个线程
BadEnding-TooSlow = 使用了 { $used } CPU 时间；时间限制为 { $limit }
BadEnding-StoppedAsTooSlow = 使用 { $used } CPU 时间后被终止；时间限制为 { $limit }
BadEnding-Idle = 空闲超时：实际时间已过 { $wall } 仍未结束，只使用了 { $cpu } CPU 时间

Crash-ExitCode = 退出码 { $code }
Crash-Signal = 异常终止：{ $signal }

WrongOutput-Differs = 第 { $line } 行{ $place }：应为{ $expected }，实为{ $actual }{ GIVEN($error) ->
    [yes] ；{ $error }
   *[no] {""}
}
WrongOutput-Empty = 第 { $line } 行{ $place }：应为{ $expected }，但输出为空
WrongOutput-Surplus = 第 { $line } 行：`{ $text }` 出现的次数多于标准答案
WrongOutput-Lacking = 输出缺少标准答案第 { $line } 行的 `{ $text }`

PlaceInLine-Start = 行首
PlaceInLine-Token = 第 { $number } 项
PlaceInLine-AfterToken = 第 { $number } 项之后

# A piece follows Chinese directly, so one that quotes the output brings its own space.
OutputPiece-Token = {" "}{ $text }
OutputPiece-Whitespace = {" "}"{ $text }"
OutputPiece-NoWhitespace = 无空白
OutputPiece-EmptyLine = 空行
OutputPiece-EndOfLine = 行末
OutputPiece-EndOfOutput = 输出末尾

NumericError-BeyondTolerance = 误差为 { $absolute }{ GIVEN($relative) ->
    [yes] （相对误差 { $relative }）
   *[no] {""}
}，允许的误差为 { $tolerance }

ErrorBound-Same = { $bound }
ErrorBound-Separate = { $absolute }（绝对）或 { $relative }（相对）
Reason-NotCompared = 已运行，但没有标准答案可供比较
