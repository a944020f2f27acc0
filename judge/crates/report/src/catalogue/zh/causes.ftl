CausePhrase-Seen = { $mistake }（{ $sighting }）
CauseHeading-Fails = { $problem } 未通过 { $case } 的原因：
CauseHeading-DoesNotCompile = { $program } 编译错误的原因：
Label-Cause = 原因
Stage-Diagnosing = 诊断中
page-cause = 原因：
page-cause-found-here = 上面的原因是在这个测试点上发现的。
Mistake-IntOverflow = { GIVEN($expression) ->
    [yes] `{ $expression }`
   *[no] 运算结果
} 超出了 `int` 的范围；请改用 `long long`
Mistake-LongOverflow = { GIVEN($expression) ->
    [yes] `{ $expression }`
   *[no] 运算结果
} 超出了 64 位整数的范围；请提前取模，或改用 `__int128`
Mistake-RustOverflow = 运算结果超出了类型的范围；请改用更宽的类型，如 `i64` 或 `i128`
Mistake-RustUnderflow = 减法超出了类型的范围（如 `usize` 小于 0）；请先比较大小，或改用有符号类型
Mistake-CastOverflow = 浮点数放不进接收它的整数；请改用 `long long`，并尽量使用整数运算
Mistake-BadShift = 移位的位数为负，或不小于类型的宽度；62 位以内请对 64 位整数移位，如 `1LL`
Mistake-IndexOutOfRange = 下标越界；请检查数组大小和循环边界
Mistake-MissingKey = 映射中没有这个键；请先判断，或给出默认值
Mistake-EmptyContainer = 容器是空的；请先判空
Mistake-BadIterator = 迭代器没有指向任何元素（如 `end()`，或空容器的 `begin()`）；请先判断
Mistake-Dangling = 引用、指针或迭代器指向的对象已失效（如 `push_back` 或 `erase` 之后）；请复制该值，或改存下标
Mistake-NullPointer = 使用了空指针或空值；请先赋值，或先判空
Mistake-BadAddress = 访问了不属于程序的内存；请检查这一行的下标和指针
Mistake-BadFree = 内存被重复释放，或从未分配；每块内存只能释放一次
Mistake-DivisionByZero = 除以零或对零取模；请特判这种情况
Mistake-BadOrdering = 比较函数认为一个值排在它自己之前；请用 `<`，不要用 `<=`
Mistake-BadArraySize = 数组的长度不是正数；请先读入长度，再定义数组
Mistake-MissingReturn = 函数结束时没有 `return`；请在每条路径上返回值，或改为 `void`
Mistake-Unset = { GIVEN($name) ->
    [yes] `{ $name }`
   *[no] 局部变量或数组
} 未初始化就被使用；请在定义时赋初值
Mistake-WrongFormat = `{ $format }` 与 `{ $argument }` 不匹配；`int` 用 `%d`，`long long` 用 `%lld`，`double` 用 `%lf`
Mistake-MissingArgument = `{ $format }` 没有对应的参数；每个格式符都需要一个参数
Mistake-MissingAmpersand = `{ $format }` 需要地址；请在变量前加 `&`
Mistake-SomeWrongFormat = `scanf` 或 `printf` 的格式与参数不匹配；请检查每个 `%` 和 `&`
Mistake-WindowsFormat = `%I64d` 只在 Windows 上有效；请改用 `%lld`
Mistake-AssertionFailed = 断言失败；请检查条件为何不成立
Mistake-EndOfInput = 读到了输入的末尾之后；请核对输入格式
Mistake-NotANumber = 输入与这一行的读法不符；请核对输入格式，一行有多个值时先拆分
Mistake-Uncaught = 程序在这里出错终止；请检查这一行用到的值
Mistake-Undefined = 这里有未定义行为；请检查这一行用到的值
Mistake-EndlessRecursion = { GIVEN($function) ->
    [yes] `{ $function }`
   *[no] 这个函数
} 的递归没有终止，或者深得过分；请检查递归边界和访问标记
Mistake-DeepRecursion = { GIVEN($function) ->
    [yes] `{ $function }`
   *[no] 这个函数
} 的递归能结束，但占用了 { $stack } 的栈；请改用循环，或减小局部变量
Mistake-RecursionLimit = { GIVEN($function) ->
    [yes] `{ $function }`
   *[no] 这个函数
} 的递归没有终止，或超过了语言允许的深度；请检查递归边界，否则改用循环，Python 可用 `sys.setrecursionlimit`
Mistake-LargeLocal = 这个函数的局部变量撑爆了栈；请把大数组改小，或改为全局变量
Mistake-Allocation = 最大的一次内存分配在这里：{ $size }；请少存一些，或改用更小的类型
Mistake-ImpossibleAllocation = 申请的大小为负数或过大；请检查这个大小
Mistake-Growth = 大部分内存是在这里分配的：至少 { $size }；请少存一些，并确认它不会无限增长
Mistake-OutOfMemory = 内存在这里耗尽；请少存一些
Mistake-StaticArrays = { GIVEN($name) ->
    [yes] 数组 `{ $name }`
   *[no] 全局数组
} 占用 { $size }；请减少元素个数，或改用更小的类型
Mistake-Slow = { $need }；请寻找更快的算法
Mistake-SlowLine = { $need }，其中 { $percent }% 的时间花在这一行；请减少它的执行次数，或确认循环会结束
Mistake-SlowIo = { $need }，其中 { $percent }% 的时间花在{ $habit }
Mistake-SlowByHabit = 大量时间花在{ $habit }
Mistake-WrongFiles = { $input }{ GIVEN($input) ->
    [yes] { GIVEN($output) ->
        [yes] ；另外，
       *[no] {""}
    }
   *[no] {""}
}{ $output }
Mistake-DebugOutput = 这里输出了答案以外的内容，去掉后即可通过该测试点；请删除它，或改为输出到标准错误
Mistake-OlderStandard = 它只能按较旧的标准编译；{ GIVEN($construct) ->
    [yes] { $construct }
   *[no] 请修改这一行
}，若评测机使用旧标准，也可加上 `--std { $standard }`
Mistake-Stored = { $message }
TimeNeed-Right = 它需要 { $time } 才能得出正确答案
TimeNeed-Wrong = 它需要 { $time }，而且之后仍然不能通过
TimeNeed-Ends = 它需要 { $time }
TimeNeed-MoreThan = 它运行 { $time } 后仍未结束
TimeNeed-OverLimit = 它需要的时间超过了时间限制
SlowHabit-Flushing = 刷新输出上；请用 '\n' 代替 `endl`
SlowHabit-TiedInput = 每次读入前刷新输出上；请在开头加上 `cin.tie(nullptr)`
SlowHabit-SynchronisedInput = 同步的 `cin` 读入上；请在开头加上 `ios::sync_with_stdio(false)`
SlowHabit-UnbufferedRust = 逐行输出上；请通过 `BufWriter` 输出
FileMistake-ReadsFile = 它读取 { GIVEN($name) ->
    [yes] { $name }
   *[no] 文件
}，但本题从标准输入读入，请删除 `freopen` 或 `open`
FileMistake-WritesFile = 它写入 { GIVEN($name) ->
    [yes] { $name }
   *[no] 文件
}，但本题应输出到标准输出，请删除 `freopen` 或 `open`
FileMistake-ReadsOther = 它读取 { GIVEN($name) ->
    [yes] { $name }
   *[no] 别的文件
}，但输入在 { $wanted } 中，请改用这个文件名
FileMistake-WritesOther = 它写入 { GIVEN($name) ->
    [yes] { $name }
   *[no] 别的文件
}，但输出应写入 { $wanted }，请改用这个文件名
FileMistake-ReadsStdin = 它读取标准输入，但输入在 { $wanted } 中，请打开这个文件
FileMistake-WritesStdout = 它输出到标准输出，但输出应写入 { $wanted }，请打开这个文件
OldConstruct-Gets = 请用 `fgets` 或 `getline` 代替 `gets`
OldConstruct-ReadingIntoPointer = 请读入到 `string`，或改用 `scanf("%s", s + 1)`
Sighting-Index = 下标为 { $index }，大小为 { $size }
Sighting-Words = { $words }
Sighting-Files = 它用到了 { $names }
CauseWarning-StaticArrays = { $program } 的全局数组共 { $size }，超过了 { $limit } 的限制；这里只计算实际用到的内存，但其他评测机可能直接判超限，请把数组改小
