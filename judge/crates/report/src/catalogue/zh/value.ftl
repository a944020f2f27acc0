ValueFault-NotATime = `{ $typed }` 不是 1ms 到 3600s 之间的时间；请写成 2s 或 500ms 的形式
ValueFault-NotASize = `{ $typed }` 不是 1B 到 1024GiB 之间的大小；请写成 256MiB 或 64KiB 的形式
ValueFault-NotATolerance = 允许误差必须不小于 0 且小于 1，`{ $typed }` 不符合；请写成 1e-6 的形式
ValueFault-NotAFileName = `{ $typed }` 必须是不含目录的文件名，如 sum.in
ValueFault-UnknownComparison = 未知的比较方式 `{ $typed }`；{ $suggestion }
ValueFault-ToleranceWithoutOrder = 允许误差不能与忽略顺序的比较方式同时使用；请改用 Special Judge
ValueFault-GlobTooLong = 通配符模式最长为 { $limit } 字节
ValueFault-BadGlob = 通配符模式有误：{ $said }
