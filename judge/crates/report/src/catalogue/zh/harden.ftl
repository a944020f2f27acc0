help-about-harden = 找出能通过现有测试点的错误程序
help-harden-problem = cases/ 下的名称，或文件夹、zip 的路径 [默认：当前所在文件夹对应的题目]
help-harden-source = 用来制造错误的正确解法 [默认：工作区中的解法、正确的提交或标程]
help-harden-budget = 查找多长时间
help-harden-seed = 重复之前某次查找的顺序 [默认：随机]
help-harden-save = 添加少量测试点，卡掉找到的所有错误程序
help-examples-harden =
    示例：
      judge harden sum
      judge harden sum --budget 5min --save
Change-Comparison = 改了一个比较符
Change-OffByOne = 边界差了一
Change-NarrowerType = 改用了更窄的类型
Change-DroppedStatement = 删掉了一条语句
Change-DroppedCase = 删掉了一个特判
HardenLabel-Input = 输入
HardenLabel-Added = 已添加
HardenLabel-Subtask = 子任务
HardenText-Passes = { $place }：{ $change }之后仍能通过所有测试点，但在下面的输入上得到 { $verdict }
HardenText-Everywhere = 全部 { $places } 处同时做了这一改动。
HardenError-NoSolution = { $problem } 没有用 C、C++、Rust 或 Python 写的正确解法；请用 --source 指定
HardenError-NothingValidates = 无法判断 { $problem } 的哪些输入是合法的；请在 problem.toml 中给出 `validator` 或 `shape`，`judge stress` 会给出推断的输入格式
HardenError-SolutionFails = { $program } 本身就得到 { $verdict }；请先修正，或用 --source 指定正确的解法
Tally-Harden = { $problem }：尝试了 { $tried } 个改动过的程序：{ $defeated } 个被现有测试点卡掉，{ $exposed } 个被证实有错，{ $undecided } 个未能判定{ GIVEN($untried) ->
    [yes] ；另有 { $untried } 个来不及尝试
   *[no] {""}
}；随机种子 { $seed }
HardenError-ReferenceDisagrees = 对于 { $input }，该程序与标程的答案不同，因此没有保存任何测试点；请先改正其中错误的一个
