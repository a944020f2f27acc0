help-grade-gradebook = Moodle's grading worksheet or a Canvas gradebook, to fill in; it is also the class list
help-grade-out = Where the filled-in gradebook goes
help-grade-column = The gradebook's column for these scores, where it has several assignments
help-grade-adjust = Your own scores, penalties and comments, as CSV or an Excel file
help-grade-weight = Multiply a problem's score in the total, like sum=2; may be repeated
help-grade-title = The course's or assignment's title, for the pages and the workbook
help-grade-xlsx = Also write the scores and statistics as an Excel workbook
help-merge-xlsx = Also write a class's scores as an Excel workbook
help-new-assignment = Make a problem with a model solution, and the files for grading a class on it
Heading-Id = id
Heading-Name = name
Heading-Group = class
Heading-Judged = { $subject } as judged
Workbook-Scores = Scores
Workbook-Statistics = Statistics
Statistic-FullScore = Full score
Statistic-Scored = Students with a score
Statistic-Blank = Students without one
Statistic-Mean = Mean
Statistic-Median = Median
Statistic-Highest = Highest
Statistic-Lowest = Lowest
Statistic-WithFullScore = Students with the full score
Statistic-Band = Students from { $least }% up to { $top }%
AdjustText-Judged = judged { $score }
AdjustText-Set = changed to { $score }
AdjustText-Penalty = penalty of { $points }
AdjustText-PercentPenalty = penalty of { $percent }%
AdjustText-Comment = “{ $comment }”
AdjustText-Separator = {", "}
MarkNote-Adjusted = { $subject }: { $told }{ $outdated ->
    [true] ; the submission has changed since
   *[false] {""}
}
MarkNote-Late = submitted late
page-from-teacher = From your teacher:
ClassNote-Late = late, according to Canvas: { $students }
ClassNote-GradebookFilled = gradebook: `{ $column }` is filled in for { COUNT($count, of: "student") }
ClassNote-GradebookLeft = gradebook: no grade was entered for { $students }, whose work could not be judged; see their rows above
ClassWarning-AdjustmentOutdated = { $path }, line { $line }: the submission of { $student } has changed since this adjustment was made; it still applies, so change or delete that line
ClassError-GradebookAndOut = --gradebook names the file from Moodle or Canvas, and --out its filled-in copy; give both
ClassError-RosterAndGradebook = has both `roster` and `gradebook`; the gradebook is also the class list, so remove `roster`
ClassError-WeightForm = write the problem and its weight, like sum=2
ClassError-WeightForNoProblem = `{ $problem }` has a weight, but is none of the problems being graded; { $suggestion }
ClassError-BadWeight = the weight of `{ $problem }` must be a number from 0 to a million
ClassError-NoWeight = every problem has the weight 0, so there is no total; give one of them a weight
TableFault-InSheet = sheet `{ $sheet }`: { $fault }
TableFault-Unreadable = this workbook is damaged or has a password; open it, and save it as .xlsx without a password
TableFault-TooLarge = this workbook holds more than { $most }; copy the list into a new one
GradebookFault-Workbook = is a workbook, which neither Moodle nor Canvas takes back; name the CSV file that you downloaded
GradebookFault-Unknown = is neither Moodle's grading worksheet nor a Canvas gradebook with students in it; in Moodle, choose “Download grading worksheet” in the assignment, and in Canvas, “Export” under Grades
GradebookFault-WhichColumn = it is not clear which column the scores belong in; give --column one of { $columns }
GradebookFault-NoAssignment = has no column for an assignment; publish the assignment in Canvas, and export the gradebook again
GradebookFault-NoMaximum = gives no maximum number of points for `{ $column }`; have the assignment graded in points, and download the file again
GradebookFault-Repeated = has two rows for `{ $number }`; download the file again
AdjustFault-NoHeadings = has no row of headings; start it with student,problem,score,penalty,comment
AdjustFault-AtLine = line { $line }: { $fault }
AdjustFault-UnknownColumn = line { $line } has something in column { $column }, whose heading `{ $heading }` is unknown or repeated; the headings are student, problem, score, penalty and comment
AdjustFault-NoStudent = no student is named; write the student's id or name
AdjustFault-BadScore = the score `{ $typed }` is not a number of points; write it like 80 or 7.5
AdjustFault-BadPenalty = the penalty `{ $typed }` is not understood; write what is taken off, like 5 or 10%, without a minus sign
AdjustFault-MayBePercent = in this kind of workbook, the penalty { $typed } may be points or a percentage; save the file as .xlsx
AdjustFault-AboveFull = the score is above the full score of { $full }; lower it
AdjustFault-Repeated = line { $first } is about the same student and problem; put both into one line
AdjustFault-UnknownProblem = `{ $typed }` is none of the problems being graded; { $suggestion }
Assignment-About = `judge grade { $name }.toml` grades the class with these settings. Paths start from this folder.
Assignment-Roster = With a class list, students who submitted nothing get a row too.
Assignment-Gradebook = Or name Moodle's grading worksheet or a Canvas gradebook, and upload the file at `out`.
Assignment-Outputs = The workbook and the class's page are for you, since that page shows the secret cases. Each student gets one of the pages.
Assignment-AdjustmentHeadings = student,problem,score,penalty,comment
AuthorNews-AssignmentCreated = created { $file }; next:
    1. write the model solution in { $model }
    2. type inputs into { $cases }/sample/1.in and { $cases }/secret/1.in, 2.in and so on, and run `{ $judge } answer { $name }`
    3. put the students' files, or the zip that you downloaded, into { $submissions }, and run `{ $judge } grade { $file }`
