### The text of `--help`. `cli/help/texts.rs` tells how a command or a flag finds its message.

## The frame of every page

help-heading-usage = 用法：
help-heading-commands = 命令：
help-heading-arguments = 参数：
help-heading-options = 选项：
help-heading-rules = 评测规则（优先于题目自身的设置）：
help-heading-running = 运行：
help-heading-building = 编译待测程序：
help-heading-output = 输出：
UsageWord-Options = [选项]
UsageWord-Command = <命令>
UsageWord-OptionalCommand = [命令]
ValueNote-Default = [默认：{ $value }]
ValueNote-Choices = [可选值：{ $values }]

## Flags that mean the same in every command that has them

help-shared-help = 显示帮助
help-shared-version = 显示版本
help-shared-color = 何时使用颜色；遵循 NO_COLOR
help-shared-locale = 消息使用的语言；优先于 JUDGE_LOCALE [默认：在终端中跟随系统，否则为 en]
help-shared-problems = cases/ 下的题目名，或目录、zip 的路径 [默认：全部题目；在某道题的目录中则为该题]
help-shared-file = 你自己的源文件，用它代替工作区中的解题代码
help-shared-source = 使用这个源文件，它可以是别人写的：只能看到自己旁边的头文件
help-shared-command = 使用这条命令，启动时不经过 shell
help-shared-time-limit = 每个测试点的 CPU 时间限制，如 1s 或 500ms [默认：2s]
help-shared-memory-limit = 每个测试点的内存限制 [默认：256MiB]
help-shared-output-limit = 每个测试点的输出限制 [默认：64MiB]
help-shared-compare = 比较方式：exact、lines、tokens 或 unordered-lines；会取代 Special Judge [默认：lines]
help-shared-tolerance = 绝对误差或相对误差不超过此值的数都算正确，如 1e-6
help-shared-ignore-case = 不区分 ASCII 字母的大小写
help-shared-jobs = 同时运行的测试点数 [默认：由核心数和空闲内存决定]
help-shared-sandbox = 工作区的程序和命令也在沙箱中运行
help-shared-no-sandbox = 一律不用沙箱，程序将拥有你的全部权限
help-shared-language = 两种语言共用扩展名时使用哪一种，如用 pypy 运行 .py
help-shared-std = 编译时使用的语言标准，如 c++14 或 c11
help-shared-flag = 再给编译器加一个参数，如 -DLOCAL；可多次指定
help-shared-format = 标准输出的格式
help-shared-verbose = 列出每个测试点和每条警告
help-shared-html = 另外生成一个单文件的网页报告
help-shared-junit = 另外生成 JUnit XML 报告

## judge

help-about-judge = 本地评测工具。不写命令时直接评测：`judge` 就是 `judge run`
help-examples-judge =
    示例：
      judge                                评测本工作区的全部题目
      judge downloads/sum.zip --source sum.cpp
      judge tests -- python3 sum.py

    退出码：0 全部通过，1 有程序未通过，2 用法有误或没有可评测的内容，3 评测出错，130 被中断

## judge run

help-about-run = 用测试点评测程序
help-run-problems = cases/ 下的题目名或题号字母，或目录、zip 的路径；还可以给出你自己的源文件，只给源文件则使用它旁边的测试点 [默认：全部，或当前目录所属的题目]
help-run-case = 只评测叫这个名字、在这个目录中或与这个通配符匹配的测试点；可多次指定
help-run-fail-fast = 遇到第一个未通过的测试点就停止
help-run-watch = 源文件或测试点一有改动就重新评测
help-run-partition = 均分为 N 个分片，只评测第 K 个，之后用 `judge merge` 合并
help-examples-run =
    示例：
      judge run sum --case 'sample/*'
      judge run main.cpp --std c++17
      judge run sum.zip --source sum.cpp
      judge run tests -- python3 sum.py

## judge try

help-about-try = 用键入、管道或文件中的输入运行一次程序
help-try-problem = 使用这道题的解题代码和限制，也可以只给出你自己的源文件 [默认：当前目录所属的题目]
help-try-input = 从这个文件而不是标准输入读入；交互题则把它交给交互器
help-try-expect = 把输出与这个文件比较
help-try-save = 把输入保存为测试点，标准答案取自 --expect 或经你确认的输出
help-examples-try =
    示例：
      judge try main.cpp
      judge try sum --input big.in --expect big.out --save

## judge verify

help-about-verify = 验题：检查题目的输入、标准答案和附带的提交
help-examples-verify =
    示例：
      judge verify sum --html verify.html

## judge stress

help-about-stress = 对拍：找出一个让程序出错的小输入
help-stress-problem = cases/ 下的题目名，或目录、zip 的路径 [默认：当前目录所属的题目]
help-stress-generator = 数据生成器：以 `P SEED SIZE` 的形式运行，也可以自带参数，随机种子加在最后 [默认：按测试点的输入格式生成]
help-stress-reference = 标程：可以很慢，但要显然正确
help-stress-validator = 数据校验器：读入一组数据，合法则以 0 或 42 退出
help-stress-seed = 随机种子，用于重现之前的对拍 [默认：随机选取]
help-stress-runs = 对拍的次数
help-stress-budget = 缩小反例时最多尝试的次数
help-stress-save = 把反例保存为新的测试点
help-examples-stress =
    示例：
      judge stress a.cpp --reference brute.cpp

## judge answer

help-about-answer = 生成缺少的标准答案
help-answer-problem = cases/ 下的题目名，或目录的路径 [默认：当前目录所属的题目]
help-answer-reference = 用这个工作区程序、源文件或可执行文件代替题目的标程
help-answer-case = 只处理叫这个名字、在这个目录中或与这个通配符匹配的测试点；可多次指定
help-answer-force = 已有的标准答案也一并替换
help-examples-answer =
    示例：
      judge answer sum --reference slow.py

## judge grade

help-about-grade = 批改全班作业：评测每名学生的每道题
help-grade-folder = 存放学生提交的文件夹或 zip，保持收到时的样子即可；也可以是作业的 .toml 文件
help-grade-problems = cases/ 下的题目名，或目录、zip 的路径 [默认：全部题目]
help-grade-fresh = 全部重测，不沿用之前的结果
help-grade-partition = 均分为 N 个分片，只批改第 K 个，之后用 `judge merge` 合并
help-grade-csv = 另外生成可用电子表格打开的成绩表
help-examples-grade =
    示例：
      judge grade class --csv marks.csv --html marks.html
      judge grade class.zip --roster list.csv --feedback pages --unscored 'sample/*'
      judge grade class.zip --roster list.csv --student 2023001

## judge merge

help-about-merge = 合并 --partition 各分片的 JSON 报告
help-merge-reports = 所有分片的报告，或一次完整评测的报告
help-merge-csv = 另外生成可用电子表格打开的全班成绩表
help-examples-merge =
    示例：
      judge merge 1.json 2.json --junit junit.xml

## judge init

help-about-init = 把目录初始化为工作区
help-init-folder = 目标目录，不存在则自动创建
help-init-language = 新建题目所用的语言，如 cpp 或 python [默认：rust]
help-examples-init =
    示例：
      judge init contest --language cpp

## judge new

help-about-new = 新建一道题：解题代码和测试点目录
help-new-name = 题目名，也是解题代码目录的名字
help-new-add = 给已有的题目添加这种程序的带注释框架
help-run-contest = 评测最近导入的那场比赛的题目，或名称中含有 NAME 的那场
help-new-language = 解题所用的语言，如 cpp 或 python；会被记住 [默认：上次的语言，或 rust]
help-examples-new =
    示例：
      judge new sum

## judge listen

help-about-listen = 接收浏览器插件 Competitive Companion 发来的题目
help-listen-port = 插件会发往的端口之一；0 表示任选一个空闲端口
help-listen-once = 收到一道题或一整场比赛后退出
help-listen-language = 解题所用的语言，如 cpp 或 python；会被记住 [默认：上次的语言，或 rust]
help-examples-listen =
    示例：
      judge listen --once

## judge bundle

help-about-bundle = 把解题代码合并成一个可直接提交的文件并输出
help-bundle-problem = 工作区中的一道题或一个程序，或你自己的源文件 [默认：当前目录所属的题目]
help-bundle-keep = 目标评测系统已提供这个 crate、头文件目录或模块，因此不内联；可以重复
help-examples-bundle =
    示例：
      judge bundle main.cpp > submit.cpp
      judge bundle sum --keep proconio > submit.rs

## judge trust

help-about-trust = 允许某个目录中的设置和程序以你的权限运行
help-trust-folder = 工作区、题目或含有 judge.toml 的目录 [默认：当前所在的目录]
help-trust-revoke = 撤销信任
help-examples-trust =
    示例：
      judge trust
      judge trust contest --revoke

## judge doctor

help-about-doctor = 列出本机可用的编程语言和防护措施
help-examples-doctor =
    示例：
      judge doctor

## judge completions

help-about-completions = 输出 shell 的自动补全脚本
help-completions-shell = 你使用的 shell
help-completions-problems = 改为列出工作区中的题目，补全脚本用它来提供候选
help-examples-completions =
    示例：
      judge completions bash > ~/.local/share/bash-completion/completions/judge

## judge help

help-about-help = 显示总的帮助，或指定命令的帮助
help-examples-help =
    示例：
      judge help stress
help-shared-debug = 用调试编译评测，且不定义 ONLINE_JUDGE，未定义行为记为 RE
help-shared-no-diagnose = 不诊断失败的原因
help-run-list = 只列出测试点，不评测
help-try-for-debugger = 不加优化地编译，并输出启动程序的命令，供 gdb 或 lldb 使用
