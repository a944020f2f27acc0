LoadError-NotAProblem = is not a folder of cases, a zip or a cargo-compete suite; name one of those, and give a solution with --source
LoadError-SeveralProblems = holds problems with rules of their own; name one of { $folders }
LoadError-SeveralProblemsInArchive = holds problems with rules of their own; unpack it and name one of { $folders }
Trouble-Unsupported = needs { $feature }, which this judge does not support; use the format's own tools
LoadError-SameCaseName = and { $other } would both be the case `{ $case }`; rename one

ArchiveError-Damaged = cannot be unpacked: { $said }; download it again, or unpack it yourself and name the folder
ArchiveError-EntryLargerThanStated = cannot be unpacked: an entry is larger than it says; download it again, or unpack it yourself and name the folder
ArchiveError-TooManyEntries = has { $count } entries, and the limit is { $limit }; unpack it yourself if you trust it
ArchiveError-TooLarge = unpacks to more than the limit of { $limit }; unpack it yourself if you trust it
ArchiveError-TooDeep = has an entry more than { $limit } folders deep or with too long a name; repack it
ArchiveError-EntryLeaves = has the entry `{ $name }`, which leaves the archive; do not trust it
ArchiveError-LinkLeaves = has the link { $link }, which leads out of the archive; do not trust it
ArchiveError-RepeatedEntry = has two entries for { $path }; repack it

PackageError-NotAPlainFile = is not a plain file; replace or remove it
PackageError-TooManyFiles = has more than { $most_files } files or { $most_links } links to folders; name the folder of one problem
Trouble-LinkLeaves = leads out of the problem, to { $target }; put a copy of the file in its place
PackageError-LinkToNothing = is a link to nothing; remove it or restore its target
PackageError-LinkLoop = is a link that makes a loop; remove it
Trouble-NamesOutside = names `{ $name }`, which is outside the problem; use a path within it
PackageError-NamesMissing = names the file `{ $name }`, which is missing; add it or correct the name

SubtaskError-TooMany = has more than the limit of { $limit } subtasks; join some
SubtaskError-NeedsUnknown = subtask `{ $subtask }` needs `{ $needed }`, which does not exist; { $suggestion }
SubtaskError-NeedsItself = subtask `{ $subtask }` needs itself, directly or through others; remove one of those needs
SubtaskError-BadScore = subtask `{ $subtask }` has the score { $score }; give it a number that is at least 0

LoadWarning-PartOfProblem = this folder is part of the problem in { $problem }, whose own rules were not applied; name that folder and use --case
LoadWarning-AnswersDiffer = { $chosen } is the expected output, and { $other } differs from it; remove one
LoadWarning-UnknownKey = { $file } has the key `{ $key }`, which we do not know and did not apply
LoadWarning-InNoSubtask = { $input } is in no subtask, so it was not judged
LoadWarning-LeftToOtherSources = not judged, because they are named after other sources in the folder: { $inputs }; rename any that belong to this one
LoadWarning-SubtasksGetLowest = config.yml cannot say how subtasks are scored; each gets the lowest of its cases' scores
LoadWarning-SubtasksGetSum = config.yml cannot say how subtasks are scored; each gets the sum of its cases' scores
LoadWarning-OneTestSet = only the test set `{ $name }` was judged
LoadWarning-LanguagesNotChecked = the package allows only { $languages }; that was not checked

Flaw-AnswerWithoutInput = { $answer } has no input, so it was not judged; add one or remove it
BesideError-NotOfCph = is not as cph writes it ({ $said }); save the cases in cph again, or delete it
BesideError-SeveralOfCph = cph has several files for it, none for where it lies now ({ $paths }); delete all but one
BesideError-NotOfCompetitest = is not as CompetiTest writes it; save the cases in CompetiTest again, or delete it
