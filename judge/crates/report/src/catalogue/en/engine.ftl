EngineError-NoStudents = holds no student's work; lay the files out as STUDENT/PROBLEM.ext or STUDENT_PROBLEM.ext
EngineError-CannotWatch = cannot watch for changes: { $cause }
EngineError-NotAPartition = write it as K/N with K from 1 to N, like 2/4
EngineError-TooMuchSaved = { $most } of outputs were saved already; rerun this case

EngineWarning-OutsideStudents = stray file { $path }: it is in no student's folder
EngineWarning-StrayFile = stray file { $path }: { $why }
Warning-NotJudged = { $student }, { $problem }: { $why }
EngineWarning-StudentRenamed = two students' folders read as { $shared }, so the folder { $folder } is listed as { $name }; rename one

Stray-NotASource = it is not a source file in a known language
Stray-Misnamed = it is not PROBLEM.ext or PROBLEM/PROBLEM.ext

NoFile-Missing = no submission

BadSubmission-FolderIsLink = { $path }: is a link, and was refused; copy the folder instead
BadSubmission-LinkLeavesFolder = { $path } is a link that leaves the student's folder, and was refused
BadSubmission-SeveralCandidates = { $count } candidates ({ $paths }), so none was judged; keep one

DerivedLimit-Measured = time limit { $limit }, derived from the slowest accepted run ({ $slowest }) times { $factor }, rounded up{ $is_complete ->
        [false] ; some runs could not be judged, so it may be too low
       *[true] {""}
    }
DerivedLimit-NothingToMeasure = the package states no time limit, and has no working accepted submission to derive one from; { $limit } was used, and --time-limit sets another

Unscored-Needs = needs { $subtask }
Unscored-CasesLeftOut = not all of its cases were chosen

SkipReason-NeededSubtaskFailed = its subtask needs one that failed
SkipReason-FailFast = not judged, because of --fail-fast
SkipReason-Interrupted = interrupted

SavedOutput-At = { $path }
SavedOutput-NotSaved = not saved: { $cause }
