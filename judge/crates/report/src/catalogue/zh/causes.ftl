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
Mistake-ArrayTooSmall = 下标超出了 `{ $name }` 的末尾，把第 { $line } 行的数组开大后这个测试点就能通过；请开大数组，或检查循环边界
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
Mistake-Misspelt = 这段文字与标准答案中的写法不同；请照题面抄写，注意大小写和标点
Mistake-WrongSeparator = 这里输出的空格、换行或标点与标准答案不同；请严格按照题面的格式输出
Mistake-NumberFormat = 这里输出的数与标准答案的格式不同；{ GIVEN($decimals) ->
    [yes] 请保留 { $decimals } 位小数，例如用 `%.{ $decimals }f` 或 `fixed << setprecision({ $decimals })`
   *[no] 请按题面要求的格式输出，整数要用整数类型输出，补零可用 `%02d`
}
Mistake-PrintsNothing = 程序没有任何输出；请把答案输出到标准输出
Mistake-ReadFails = 格式串里有输入中没有的字符，所以读入失败；请只保留格式说明符，例如 `"%d %d"`
Mistake-ReadsLineBreak = `%c` 读到了紧接着的空格或换行；写成 `" %c"` 即可跳过
Mistake-MissesEndOfInput = 这个循环没有发现输入已经结束（此时 `scanf` 返回 -1）；请只在返回值等于读入个数时继续，例如 `== 1`
Mistake-WindowsInput = 输入文件带有 Windows 换行符或 BOM，去掉后这个测试点就能通过；请重新保存该文件，或让程序跳过这些字符
Mistake-AssignmentInCondition = 条件中的 `=` 是赋值；比较请写 `==`
Mistake-StraySemicolon = 括号后的 `;` 结束了这条语句，后面的代码不再属于它；请删去这个 `;`
Mistake-AccumulatesInInt = `accumulate` 按初始值的类型求和，这里是 `int`；请把初始值写成 `0LL`，小数则写成 `0.0`
Mistake-IntegerDivision = 这里的除法不是答案需要的那一种：C、C++ 和 Java 中两个整数相除会取整，应写成 `1.0 * a / b`；Python 中 `//` 取整而 `/` 不取整
Mistake-NegativeRemainder = 负数用 `%` 取模的结果是负数；请写成 `(a % m + m) % m`
Mistake-InexactPower = `pow` 的结果是浮点数，不精确，输出时也按浮点数输出；请改用整数循环相乘
Mistake-Narrowing = 有一个值存不进 `int`；请改用 `long long`
Mistake-NarrowingInJava = 有一个值存不进 `int`；请改用 `long`
Mistake-VoidMain = `main` 必须返回 `int`，否则退出码不确定；请写成 `int main`，并以 `return 0;` 结束
Mistake-GoesOnPrinting = 这里输出答案后，程序继续运行并输出了更多内容；请在这里用 `return` 或 `break` 结束，或把后面的代码放进 `else`
Mistake-ReachesNoPrint = 对于这个输入，程序没有任何输出就结束了；请检查每个分支，以及循环没有找到结果时，是否都会输出答案
Mistake-PrintsInvisible = 这里输出了看不见的字符，例如字符串末尾的 `'\0'` 或 `EOF`；请在它之前停止输出
Mistake-InputLeftUnread = 程序没有读完输入就结束了，所以缺少后面的输出；请检查是否处理了每一组数据或每一次询问，以及是否在处理完一组后就 `return` 了
Mistake-CommaInCondition = 条件中用逗号连接时，只有最后一部分起作用；请用 `&&` 连接
Mistake-ChainedComparison = `a < b < c` 是拿 `a < b` 的结果（0 或 1）与 `c` 比较；请写成 `a < b && b < c`
Mistake-BitsBindLoosely = 比较运算的优先级高于 `&`、`|` 和 `^`；请加上括号，例如 `(x & 1) == 0`
Mistake-ComparesAddresses = 这里比较的是两个字符串的地址，而不是内容；C 语言请用 `strcmp`，Java 请用 `equals`
Mistake-MissingBraces = 无论如何缩进，只有第一条语句属于这个 `if`、`else` 或循环；请用花括号把整个语句块括起来
Mistake-StartingValue = 求最小值或最大值时以这个值为初值，而答案超出了它；请以第一个元素为初值，或使用超出所有可能取值的初值
Mistake-ImpreciseFloat = `float` 只有约 7 位有效数字，改用 `double` 后这个测试点就能通过；请使用 `double`，并用 `%lf` 读入
Mistake-WideCharacter = `{ $found }` 是全角或特殊字符；请切换到英文输入法，改成 `{ $wanted }`
Mistake-InvisibleSpace = 这一行有特殊的空格，从网页复制的文字常会这样；请重新输入这一行的空格
Mistake-SwallowedByComment = `//` 之后的代码成了注释的一部分，复制时丢失换行就会这样；请在注释之后换行
Mistake-MissingHeader = `{ $name }` 需要头文件；请在开头加上 `#include <{ $header }>`
Mistake-MissingNamespace = `{ $name }` 属于标准库；请在头文件之后加上 `using namespace std;`，或写成 `std::{ $name }`
Mistake-NameClash = 标准库已经使用了 `{ $name }` 这个名字；请换一个名字
Mistake-Undeclared = `{ $name }` 在这里没有声明；请检查拼写，并在这一行之前声明它
Mistake-MissingSemicolon = 这里或上一行的末尾缺少 `;`；请补上
Mistake-BadIndentation = 这一行的缩进与同一代码块的其他行不一致；请使用相同数量的空格，不要用制表符
CauseWarning-Unrelated = { $place } 有一处错误，但没有证据表明它是这个测试点未通过的原因：{ $mistake }
NoFix-NotAsked = 没有找到原因。加上 --suggest 可以尝试寻找只改一行就能通过全部测试点的改法。
NoFix-NotFound = 没有找到只改一行就能通过全部测试点的改法。
NoFix-OutOfTime = 在限定时间内没有找到只改一行就能通过全部测试点的改法。
NoFix-NeedsMoreCases = 有些单行改法能通过全部测试点，但测试点太少，无法判断哪一种是对的。请再添加一些测试点。
NoFix-FailsStressTest = 有一种单行改法能通过全部测试点，但对拍时与标程不一致，因此不予显示。
NoFix-Unsupported = --suggest 需要单个 C、C++、Python、Java 或 Rust 源文件。
FixText-Heading = 对 { $place } 作如下修改后，{ $count } 个测试点全部通过。使用前请确认它是对的：
FixText-LineOnly = 稍微修改第 { $line } 行，这个程序就能通过全部测试点。
Stage-Suggesting = 尝试修改中
help-shared-suggest = 寻找只改一行就能通过全部测试点的改法，最多用时 10 s；不会修改文件
page-kind-misspelt-output = 输出拼写错误
page-kind-wrong-separator = 空格或换行有误
page-kind-number-format = 数的输出格式有误
page-kind-no-output = 没有输出
page-kind-missed-end-of-input = 未判断输入结束
page-kind-assignment-in-condition = 把 == 写成了 =
page-kind-stray-semicolon = 多余的分号
page-kind-narrowing = 数值超出类型范围
page-kind-integer-division = 整数除法
page-kind-negative-remainder = 负数取模
page-kind-inexact-power = 用 pow 计算整数
page-kind-void-main = main 没有返回 int
page-kind-extra-output = 答案之外还有多余输出
page-kind-unread-input = 输入没有读完
page-kind-misleading-condition = 条件的含义与本意不同
page-kind-missing-braces = 缺少花括号
page-kind-starting-value = 最值的初值不当
page-kind-stray-character = 全角或特殊字符
page-kind-swallowed-code = 代码被注释掉
page-kind-missing-header = 缺少头文件或命名空间
page-kind-name-clash = 与标准库重名
page-kind-undeclared-name = 未声明的名字
page-kind-syntax = 语法错误
Mistake-DebugOutput = 这里输出了不属于答案的内容；请删去，或改为输出到 stderr
Mistake-WrongFormat = `{ $format }` 与 `{ $argument }` 不匹配；`int` 用 `%d`，`long long` 用 `%lld`，`float` 用 `%f`，`double` 用 `%lf`，`long double` 用 `%Lf`
TestText-Heading = { $problem } 的 { $case } 共有 { $count } 组数据，第 { $index } 组出错：
TestText-PassesAlone = 这组数据单独运行能通过，说明前面的数据留下了残余状态。请在每组数据开始时清空全局变量。
Label-Expected = 标准答案
