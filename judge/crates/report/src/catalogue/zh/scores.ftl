help-grade-gradebook = 要填入成绩的 Moodle 评分工作表或 Canvas 成绩册；它同时作为学生名单
help-grade-out = 填好的成绩册的保存位置
help-grade-column = 成绩册中有多项作业时，成绩要填入的那一列
help-grade-adjust = 教师手动给出的得分、扣分和评语，CSV 或 Excel 文件
help-grade-weight = 某道题计入总分时的权重，如 sum=2；可以重复使用
help-grade-title = 课程或作业的标题，显示在网页和工作簿中
help-grade-xlsx = 同时把成绩和统计写成 Excel 工作簿
help-merge-xlsx = 同时把全班成绩写成 Excel 工作簿
help-new-assignment = 创建一道带标程的题目，以及批改全班作业所需的文件
Heading-Id = 学号
Heading-Name = 姓名
Heading-Group = 班级
Heading-Judged = { $subject }（评测得分）
Workbook-Scores = 成绩
Workbook-Statistics = 统计
Statistic-FullScore = 满分
Statistic-Scored = 有成绩的人数
Statistic-Blank = 没有成绩的人数
Statistic-Mean = 平均分
Statistic-Median = 中位数
Statistic-Highest = 最高分
Statistic-Lowest = 最低分
Statistic-WithFullScore = 满分人数
Statistic-Band = 得分率 { $least }% 至 { $top }% 的人数
AdjustText-Judged = 评测得分 { $score }
AdjustText-Set = 改为 { $score }
AdjustText-Penalty = 扣 { $points } 分
AdjustText-PercentPenalty = 扣 { $percent }%
AdjustText-Comment = “{ $comment }”
AdjustText-Separator = ，
MarkNote-Adjusted = { $subject }：{ $told }{ $outdated ->
    [true] ；此后提交的文件有改动
   *[false] {""}
}
MarkNote-Late = 迟交
page-from-teacher = 老师的调整和评语：
ClassNote-Late = Canvas 标记为迟交：{ $students }
ClassNote-GradebookFilled = 成绩册：已在“{ $column }”一列填入 { $count } 名学生的成绩
ClassNote-GradebookLeft = 成绩册：{ $students } 的提交没能评测，因此没有填入成绩；原因见上表
ClassWarning-AdjustmentOutdated = { $path } 第 { $line } 行：做出这项调整之后，{ $student } 提交的文件有改动；调整仍然生效，请修改或删除这一行
ClassError-GradebookAndOut = --gradebook 指定从 Moodle 或 Canvas 下载的文件，--out 指定填好后的副本；请同时给出这两项
ClassError-RosterAndGradebook = 同时设置了 `roster` 和 `gradebook`；成绩册本身就是学生名单，请删除 `roster`
ClassError-WeightForm = 请写出题目和权重，如 sum=2
ClassError-WeightForNoProblem = `{ $problem }` 设置了权重，但不是本次批改的题目；{ $suggestion }
ClassError-BadWeight = `{ $problem }` 的权重必须是 0 到一百万之间的数
ClassError-NoWeight = 所有题目的权重都是 0，无法计算总分；请至少给一道题设置权重
TableFault-InSheet = 工作表“{ $sheet }”：{ $fault }
TableFault-Unreadable = 这个工作簿已损坏或设有密码；请打开它，去掉密码后另存为 .xlsx
TableFault-TooLarge = 这个工作簿的内容超过 { $most }；请把名单复制到新的工作簿中
GradebookFault-Workbook = 是工作簿文件，Moodle 和 Canvas 都无法导入；请指定下载得到的 CSV 文件
GradebookFault-Unknown = 既不是 Moodle 的评分工作表，也不是含有学生的 Canvas 成绩册；Moodle 请在作业中选择“下载评分工作表”，Canvas 请在“评分”页选择“导出”
GradebookFault-WhichColumn = 无法确定成绩应填入哪一列；请用 --column 指定以下之一：{ $columns }
GradebookFault-NoAssignment = 没有任何作业的列；请先在 Canvas 中发布作业，再重新导出成绩册
GradebookFault-NoMaximum = 没有给出“{ $column }”的满分；请把作业设为按分数评分，再重新下载
GradebookFault-Repeated = 中有两行都是 `{ $number }`；请重新下载
AdjustFault-NoHeadings = 没有表头；请在第一行写上：学生,题目,得分,扣分,评语
AdjustFault-AtLine = 第 { $line } 行：{ $fault }
AdjustFault-UnknownColumn = 第 { $line } 行的第 { $column } 列有内容，但表头“{ $heading }”无法识别或重复；可用的表头是学生、题目、得分、扣分和评语
AdjustFault-NoStudent = 没有写学生；请填写学号或姓名
AdjustFault-BadScore = 得分 `{ $typed }` 不是分数；请写成 80 或 7.5 这样的数
AdjustFault-BadPenalty = 无法识别扣分 `{ $typed }`；请写出要扣的分，如 5 或 10%，不带负号
AdjustFault-MayBePercent = 在这种工作簿中，无法区分扣分 { $typed } 是分数还是百分比；请另存为 .xlsx
AdjustFault-AboveFull = 得分超过了满分 { $full }；请改小
AdjustFault-Repeated = 与第 { $first } 行的学生和题目相同；请合并为一行
AdjustFault-UnknownProblem = `{ $typed }` 不是本次批改的题目；{ $suggestion }
Assignment-About = 运行 `judge grade { $name }.toml` 即按这些设置批改。路径从本文件所在的文件夹算起。
Assignment-Roster = 给出学生名单后，没有提交的学生也会列出。
Assignment-Gradebook = 也可以改用 Moodle 的评分工作表或 Canvas 成绩册，然后上传 `out` 指定的文件。
Assignment-Outputs = 工作簿和全班网页仅供教师使用，因为该网页含有保密测试点。每位学生各有一份反馈页。
Assignment-AdjustmentHeadings = 学生,题目,得分,扣分,评语
AuthorNews-AssignmentCreated = 已创建 { $file }；接下来：
    1. 在 { $model } 中编写标程
    2. 把输入写入 { $cases }/sample/1.in 和 { $cases }/secret/1.in、2.in 等文件，然后运行 `{ $judge } answer { $name }`
    3. 把学生的文件或下载的 zip 放进 { $submissions }，然后运行 `{ $judge } grade { $file }`
