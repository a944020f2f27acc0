help-try-largest = 用输入格式所允许的最大规模输入测试耗时
NotationFault-Empty = 输入格式是空的；请为输入的每一行写一行，如 `n:1..100`
NotationFault-TooLarge = 输入格式最多 500 行、8 层 `repeat`，公式最长 200 个字符；请简化
NotationFault-NotAField = `{ $typed }` 不是字段；字段中不能有空格，请写成 `n:1..100`、`a[n]:0..1e9` 或 `"word"`
NotationFault-NotADomain = `{ $typed }` 不是取值范围；请写成 `1..n`、`0.0..9.5`、`[a-z]{"{"}1..n{"}"}` 或 `"L"|"R"`
NotationFault-NotAFormula = `{ $typed }` 不是数字或公式；其中不能有空格，请写成 `2e5`、`n-1` 或 `2*n`
NotationFault-UnknownName = `{ $typed }` 不是输入中位于它之前的数；{ $suggestion }
NotationFault-UnknownWord = `{ $typed }` 不是输入格式中的关键字；{ $suggestion }
NotationFault-MisplacedTrait = `{ $typed }` 不适用于这个字段；`sorted` 和 `distinct` 用于整数列表，`total<=N` 用于单个整数，`once=` 用于字符串
NotationFault-Backwards = `{ $typed }` 是空的；请把下界写在前面
NotationFault-RepeatsNothing = 这里没有要重复的内容；请缩进要重复的行
NotationFault-StrayIndent = 这一行有缩进，但前面没有 `repeat`；请与上一行对齐
NotationFault-AfterOpenRepeat = 带范围的 `repeat` 会一直读到输入末尾，因此必须在最后且在最外层；请给出确切的次数
NotationFault-AfterOpenList = 长度为范围的列表会一直读到行尾；请把它放在最后，或给出确切的长度
NotationFault-KindsAlike = 每一种行都必须以各自的词开头；请写成 `either "1" ...` 和 `or "2" ...`
NotationFault-NoEdges = 图只能重复一行，且这一行以两个整数开头；请写成 `u:1..n v:1..n`
Misfit-At = 第 { $line } 行：{ $kind }
MisfitKind-EndsEarly = 输入过早结束
MisfitKind-GoesOn = 输入本应已经结束
MisfitKind-Lacks = 缺少 `{ $field }` 所需的内容
MisfitKind-Surplus = { $token } 是多余的
MisfitKind-UnknownKind = 没有哪一种行以 { $token } 开头
MisfitKind-Outside = { $token } 不在 `{ $field }` 之内
MisfitKind-OverTotal = 总和超过了 `{ $field }`
MisfitKind-NotSorted = `{ $name }` 不是有序的
MisfitKind-NotDistinct = `{ $name }` 中有重复的值
MisfitKind-NotOnce = `{ $letter }` 不是恰好出现一次
MisfitKind-NotThatGraph = 从这里开始的边不构成所要求的图
Unreached-Low = 没有测试点达到 `{ $field }` 的下界；请添加一个
Unreached-High = 没有测试点达到 `{ $field }` 的上界；请添加一个
Unreached-Both = 没有测试点达到 `{ $field }` 的上界或下界；请添加
ShapeError-NothingToGoBy = { $problem } 没有数据生成器和输入格式，也没有可供推断的输入；请添加样例，或用 --generator 指定数据生成器
ShapeError-NoneFits = 无法从 { $problem } 的测试点推断出输入格式；请在 problem.toml 中写出 `shape`，或指定 --generator，或指定 --validator 以便改写样例
ShapeError-NoneFitsToTry = 不知道 { $problem } 的输入格式；请在 problem.toml 中写出 `shape`
ShapeError-AllowsNothing = 按这个输入格式生成不出不超过 1200 万项、120 MiB 的输入；请检查各个范围是否互相矛盾，或把范围改小
ShapeError-TooManyTokens = 数据项太多，无法在 1 GiB 内存内按 `shape` 检查；请改用数据校验器
ShapeError-NoFairInput = 生成的输入都无法评测；请修正 problem.toml 中的 `shape`，或指定 --generator。第一个输入的情况：{ $cause }
ShapeNews-Guessed = { $was_widened ->
    [true] 输入格式由 { $cases } 个测试点和数据校验器推断。
   *[false] 输入格式由 { $cases } 个测试点推断。
}如需给出真实的数据范围，请把下面的内容写入 problem.toml 并修改：{"\u000A"}shape = '''{ $lines }{"\u000A"}'''{"\u000A\u000A"}
ShapeNews-EditingSamples = 无法推断输入格式，因此改写样例，并只保留数据校验器接受的输入。
ShapeNews-Largest = { $is_guessed ->
    [true] 输入大小为 { $size }，规模不超过已有的测试点。
   *[false] 输入大小为 { $size }。
}
SearchWarning-GeneratorRepeats = 数据生成器运行 { $runs } 次只产生了 { $different } 种不同的输入；请用第一个命令行参数作随机种子，不要用时间
SearchWarning-InputsSkipped = 另有 { $count } 个输入无法评测，输入格式可能有误；请在 problem.toml 中修正。第一个输入的情况：{ $first }
SearchWarning-ReferenceTooSlow = 更大的输入标程跑不完，因此规模没有超过 { $size }；如需测试更大的输入，请不带标程再对拍一次
SearchWarning-NoReference = 没有标程，因此只能发现崩溃、未定义行为和超时；如需发现答案错误，请用 --reference 指定标程
ShapeFinding-InputsFit = { $count } 个输入都符合输入格式
ShapeFinding-InputMisfits = { $input } 不符合输入格式：{ $misfit }；请修正输入或 `shape`
StressText-LeavesRanges = 它超出了已有测试点的范围（{ $misfit }）；请确认题面允许这样的输入
ShapeNews-Understood = 理解到的输入格式与数据范围如下：{ $lines }{ GIVEN($unplaced) ->
    [yes] {"\u000A"}以下约束无法对应到输入上，生成的数据可能不满足它们：{ $unplaced }
   *[no] {""}
}{ GIVEN($unbounded) ->
    [yes] {"\u000A"}以下数据没有找到上界，因此沿用样例中的范围：{ $unbounded }
   *[no] {""}
}{"\u000A\u000A"}
ShapeError-LongConstraints = 数据范围的文字超过了 { $most }；请只粘贴题面中的输入格式和数据范围
ShapeNews-Checklist = {"\u000A"}{ $problem } 的检查结果：{ $lines }
ShapeNews-Checked = {"  "}{ $check }：{ $finding }
ShapeError-NoFormatForConstraints = 无法从 { $problem } 的测试点推断出输入格式，--constraints 无从应用；请添加样例，或在 problem.toml 中写出 `shape`
ThoroughCheck-Cases = 测试点
ThoroughCheck-Sanitizers = 调试编译下的测试点
ThoroughCheck-LargestInputs = 极限数据
ThoroughCheck-StressTest = 对拍
CheckFinding-Passed = 通过
CheckFinding-PassedWithin = 通过，最多用了 { $time } 和 { $memory }；没有比较输出{ $is_sure ->
    [true] {""}
   *[false] ，而且有些约束没能理解，这些数据未必是极限数据
}
CheckFinding-Failed = 未通过，在 { $case } 上得到 { $verdict }
CheckFinding-Doubtful = 无法确定：在 { $input } 上得到 { $verdict }，但这组数据可能不满足某条缺少的或未能对应的约束
CheckFinding-AfterFailure = 未检查，因为前面的检查没有通过
CheckFinding-NoSanitizers = 未检查，这种语言或编译器不支持
CheckFinding-NoConstraints = 未检查；请用 --constraints 给出题面中的数据范围
CheckFinding-NoReference = 未检查；请在源文件旁放一份名为 brute.cpp 或 brute.py 的暴力程序
help-shared-constraints = 题面中的数据范围，如 '1 ≤ n ≤ 2·10^5, 1 ≤ a_i ≤ 10^9'；输入一次即会记住
help-run-thorough = 提交前的全面检查：再加上调试编译、极限数据和与暴力程序对拍
help-try-case = 运行这个已有的测试点，并显示全部 stderr
help-shared-checker = 用这个 Special Judge 判定输出，也可以写 testlib 自带的名字，如 ncmp
