CheckError-NoAnswer = { $input } 没有标准答案；请创建 { $answer }，或运行 `judge answer`；`judge try --input` 可以显示程序的输出
CheckError-DiskFull = { $folder } 所在的磁盘已满；请清理磁盘，或让 TMPDIR 指向另一块磁盘
CheckError-CheckerFailed = { $role }出错：{ $fault }
CheckError-CheckerFailedSaying = { $role }出错：{ $fault }；它的输出：{ $words }{ GIVEN($refusal) ->
    [yes] （{ $refusal }）
   *[no] {""}
}

CheckerFault-Stopped = 被终止
CheckerFault-UncaughtException = 发生崩溃
CheckerFault-KeptSolutionWaiting = 让待测程序一直等到实际时间耗尽
CheckerFault-UnknownCode = 退出码 { $code } 在它的协议中没有含义

CheckerFault-SaysProblemIsFaulty = 它报告题目本身有误
CheckerFault-CodeForFaultyProblem = 退出码 3 表示题目本身有误
CheckerFault-NoPoints = 给了部分分，却没有给出分数
CheckerFault-PointsForWorthlessCase = 给没有分值的测试点打了分
CheckerFault-TooManyPoints = { $points } 分超过了满分；除非题目格式另有规定，`points` 应为 0 到 1 之间的比例

CheckerFault-UnknownKattisCode = 退出码 { $code } 在它的协议中没有含义（42 表示通过，43 表示不通过）
CheckerFault-ScoreIsNoNumber = { $file } 的内容不是数字
CheckerFault-ScoreForRejectedCase = 判定测试点不通过，却写入了分数
CheckerFault-NoScore = 没有写入 score.txt
CheckerFault-NoScoreForUnboundedCase = 测试点没有最高分，却没有写入 score.txt
CheckerFault-TwoScores = 同时写入了 score.txt 和 score_multiplier.txt
CheckerFault-ScoreOutOfRange = 写入的分数超出了测试点的分值范围
CheckerFault-ScoreInWholeGroup = 给捆绑计分的测试组写入了分数
CheckError-ChecksDoNotStart = AddressSanitizer 无法在这里启动；请解除 `ulimit -v` 并安装 libasan，或去掉 `--debug`
