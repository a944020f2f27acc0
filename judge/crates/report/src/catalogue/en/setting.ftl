Stage-Generating = generating
Complaint-InSubtask = as a case of subtask { $subtask }: { $complaint }
SettingError-NoSuchStatement = there is no file { $path }; write the statement there, or remove this line
SettingError-BoundsWithoutValidator = `validator_args` needs a validator; name one with `validator = "FILE"` at the top
GenerateTableError-BadName = `{ $name }` cannot name a case; use a path within the problem, such as `secret/large`, without an extension or a folder like `in` or `submissions`
GenerateTableError-RepeatedCase = an earlier [[generate]] table makes the case { $case } too; give this one another name
GenerateTableError-BadCount = `count` must be at least 1, and all [[generate]] tables together may make { $most } cases
GenerateTableError-BadCommand = `run` must be a program and its arguments, with every quote closed; there is no shell, so leave out `>` and `|`
GenerateTableError-ProgramNotFirst = `run` must start with the generator's file, which the judge builds and starts by itself; start it with `{ $program }`
GenerateTableError-UnknownPlaceholder = `{ $typed }` is not a known placeholder; use `{"{"}seed{"}"}` or `{"{"}index{"}"}`
GenerateTableError-CasesAllAlike = all its cases would be the same; pass `{"{"}seed{"}"}` or `{"{"}index{"}"}` to the generator
ExpectationError-UnknownSubmission = there is no `{ $path }` in submissions/; { $suggestion }
ExpectationError-NothingExpected = a [[submission]] needs `score` or `subtasks`
ExpectationError-ImpossibleScore = `score` must be from 0 to { $most }
ExpectationError-NoSubtasks = the problem has no [[subtask]]; state a `score` instead
ExpectationError-UnknownVerdict = `{ $typed }` is no verdict of a subtask; use AC, WA, TLE, MLE, OLE or RE
MakingError-OfGenerated = cannot make { $case } (`{ $command }`): { $cause }
MakingError-OfStored = cannot make { $case }: { $cause }
MakingError-InvalidInput = the validator rejects its input: { $objection }
MakingError-NotDeterministic = the generator is not deterministic: the same arguments gave another input; seed it from `{"{"}seed{"}"}`, and never from the clock
SettingNote-WithinBounds = the cases keep to their subtask's bounds (subtasks checked: { $count })
SettingWarning-DiffersFromRecipe = these files were used as they are, although the generator or the reference now prints something else: { $files }; delete their cases' files and run `judge generate`, or rename the cases to keep them
MakingError-OfSeveral = { $first } (and { $others } more for the same reason)
help-about-generate = Make the cases that a problem's generator commands describe
help-generate-problems = A name under cases/, or the path of a folder [default: the one whose folder you are in, or else all]
help-generate-check = Write nothing, and fail if a stored file differs from what would be generated
help-generate-prune = Also remove the unedited files that no generator command makes any more
AnswerLine-Removed = removed { $path }
Tally-Generate = { $written } written, { $replaced } replaced, { $kept } up to date; { $faults }
Tally-Export = { $faults }; { COUNT($judged, of: "submission") } judged before and after the export
MakingError-NoRecipes = there is nothing to generate; add a [[generate]] table with `name` and `run` to problem.toml
MakingError-InArchive = is an archive, so no case can be written into it; unpack it first
MakingError-BadLedger = line { $line } is not a hash and a file's name; remove that line
MakingError-EmptyInput = the generator printed nothing; it must print the input to stdout. If an empty input is meant, save it as a file instead
MakingError-AnswerOfOtherInput = { $answer } was written for an input that the generator no longer makes; delete it and answer the case again, or name a `reference`
SettingWarning-NoReference = no expected outputs were made; name a `reference` in problem.toml
SettingWarning-Leftovers = no generator command makes these any more: { $files }; `judge generate --prune` removes them, or delete their lines in generated.lock to keep them
SettingFault-Edited = { $path } was edited since it was generated, so its case was left as it is; delete the file, or rename the case to keep it
SettingFault-Foreign = { $path } was not generated and differs from what would be, so its case was left as it is; delete the file, or give the [[generate]] table another name
SettingFault-Outdated = { $path } differs from what would be generated now; run `judge generate`
SettingFault-AnswerWouldBeStale = { $path } was left as it is, since { $answer } would no longer fit it; delete that, or name a `reference`
help-examples-generate =
    Examples:
      judge generate sum
      judge generate --check
Part-Grader = this grader
Part-OutputOnly = an output-only task
Part-Passes = several passes
Part-Constants = constants in programs
Part-CheckerFiles = a checker's extra files or variables
Part-SeveralJudges = more than one checker or interactor
Part-CaseExtras = a case's own files or arguments
Part-RulesPerCase = cases that are checked in different ways
Part-NamedFiles = these input and output files
Part-Scoring = this way of scoring
Part-UnscoredBelowHundred = cases without points, in a problem that is worth less than 100
Part-Requirements = `requires` on a subtask that adds up
Part-Protocol = this protocol of a checker or interactor
Part-CheckerArguments = a checker's `args`
Part-PartialScores = this checker's partial scores
Part-OutputLimit = the output limit
Part-LanguageFactors = the limits for each language
Part-Statement = the statement
Part-Latex = a statement in LaTeX (its source is shown as text)
Part-Validator = the validator
Part-Submissions = the submissions
help-about-export = Write a problem as a package for another judge
help-export-problem = A name under cases/, or the path of a folder or a zip [default: the one whose folder you are in]
help-export-out = The zip to write
help-export-force = Replace that file if it exists
help-export-no-read-back = Write the zip without reading it back and judging the submissions on it
help-examples-export =
    Examples:
      judge export sum --to kattis --out sum.zip
      judge export sum --to luogu --out sum-luogu.zip
ExportTarget-Kattis = Kattis
ExportTarget-Hydro = Hydro
ExportTarget-Luogu = Luogu
ExportError-NotAZip = --out must name a file that ends in .zip
ExportError-Exists = exists already; choose another name, or pass --force to replace it
ExportError-IsTheProblem = is the problem itself; choose another name for --out
ExportError-NoAnswer = has no expected output; write one, or name a `reference` in problem.toml
ExportError-CannotExpress = an export for { $target } cannot express { $part }, and would judge otherwise without it; change that, or choose another target
ExportError-NoSingleSource = this { $role } cannot be exported; give it as one source in C, C++, Python or Rust
ExportWarning-LeftOut = left out, since { $target }'s data cannot express it: { $part }
ExportWarning-ValidatorLeftOut = a validator is left out: { $error }
ExportWarning-WholePoints = { $target } counts whole points, so some scores are rounded
ExportWarning-NoStatement = the export has no statement; name a .md, .tex or .pdf file with `statement` in problem.toml
ExportWarning-NoSamples = the export has no sample; put one in the folder `sample`
ExportWarning-NoValidator = the format asks for an input validator; name one with `validator` in problem.toml
ExportWarning-NoAcceptedSubmission = the format asks for an accepted submission; put one in submissions/accepted
ExportWarning-SampleNotShown = the sample { $case } is not shown in the statement, since it is too large, is no text or lacks its output
ExportWarning-UnusualText = the format asks for plain line ends and no byte-order mark, but these inputs are exported as they are: { $cases }
ExportWarning-ChooseLowest = Luogu's data cannot say how a subtask is scored; set each to its minimum on the problem's page
ExportWarning-TagSpecialJudge = on Luogu, give the problem the tag `Special Judge`
ExportWarning-TagInteractive = on Luogu, give the problem the tag `交互题`
ExportWarning-Unconfirmed = { $submission } gets { $verdict } here already, so it confirms nothing; see `judge verify`
ExportWarning-Borderline = { $submission } ended in time on only one of two runs, so its score was not compared
ExportWarning-Rounded = { $submission } scores { $is } instead of { $was }, by rounding
ExportWarning-Unchecked = the zip was not read back, so nothing confirms that it judges as the problem does
ExportFault-OtherCases = nothing was written: of { $written } cases, { $read } are read back
ExportFault-DoesNotRun = nothing was written: in the export, { $error }; if only this machine lacks something, pass --no-read-back
ExportFault-InvalidInput = nothing was written: in the export, the validator rejects { $case }: { $objection }; see `judge verify`
ExportFault-OutputJudgedOtherwise = nothing was written: on { $case }, { $is_empty ->
    [true] an empty output
   *[false] the expected output
} would get { $is } instead of { $was }
ExportFault-Unjudged = nothing was written: { $submission } could not be judged on the export: { $cause }
ExportFault-OtherVerdict = nothing was written: { $submission } would get { $is } instead of { $was } on { $case }{ GIVEN($reason) ->
    [yes] : { $reason }
   *[no] {""}
}
ExportFault-OtherScore = nothing was written: { $submission } would score { $is } instead of { $was }
SettingWarning-ConstantOutputPasses = one constant output, that of { $case }, passes all { $count } cases of subtask { $subtask }; add a case with another answer
SettingWarning-BoundsUnreached = the validator allows what no case has: { $bounds }
SettingWarning-SubtaskBoundsUnreached = the validator allows what no case of subtask { $subtask } has: { $bounds }
SettingWarning-NoLimitFits = no time limit keeps both margins: the slowest accepted run takes { $accepted }, and { $submission } only { $slow }; add a harder case
Warning-Outdated = the generator or the reference has changed since these files were written, so new ones were used in their place: { $files }; run `judge generate` to update them
SettingWarning-MayBeOutdated = the stored files of { $cases } were used without checking that they are up to date, since { $cause }
SettingWarning-IdenticalInputs = these cases have identical inputs: { $cases }; make the generator use its seed, or lower `count`
TestlibBound-Least = the least { $variable }{ GIVEN($value) ->
    [yes] {" "}({ $value })
   *[no] {""}
}
TestlibBound-Most = the largest { $variable }{ GIVEN($value) ->
    [yes] {" "}({ $value })
   *[no] {""}
}
TestlibBound-Feature = the feature { $name }
SettingNote-BoundsReached = the cases reach every bound that the validator names
SettingNote-ProposedLimit = proposed time limit { $limit }: the accepted submissions need { $accepted }{ GIVEN($slow) ->
    [yes] , and the slow ones at least { $slow }
   *[no] {""}
}
UnmetExpectation-OtherScore = scores { $score }, but should score { $stated }
UnmetExpectation-InSubtask = in subtask { $subtask }, { $breach }
UnmetExpectation-Skipped = is not judged, since it fails a subtask that this one requires
ExportTarget-Kattis2025 = Kattis 2025-09
help-export-to = The judge to write for; DOMjudge takes kattis, which is the legacy format
Part-LimitsPerCase = limits that differ between cases
Part-CheckerLanguage = a checker or an interactor in this language (C++14 will do)
ExportError-NeedsNewerFormat = the legacy Kattis format, as DOMjudge reads it, cannot express { $part }; use `--to kattis-2025` if your judge reads that format
ExportError-DoesNotBuildThere = { $target } builds this program as { $standard }, so change it to fit that standard: { $cause }
ExportError-TooManyCases = the export would have { $count } cases, counting a case once in each of its subtasks, and { $target } refuses more than { $most }; remove some cases
ExportError-TooMuchTime = the time limits of the cases add up to { $seconds } s, and { $target } refuses more than { $most } s; lower the time limit, or remove some cases
ExportError-TooMuchMemory = the memory limit is { $mib } MiB, and { $target } refuses more than { $most } MiB; lower `memory_limit`
ExportError-OutputTooLarge = the expected output of { $case } is larger than the { $most } MiB that { $target } lets a program print; make that case smaller
ExportError-DataTooLarge = { $is_zipped ->
    [true] the zip
   *[false] the unpacked data
    } would have { $megabytes } MB, and { $target } takes at most { $most } MB; remove some large cases
ExportWarning-TimeLimitDerived = DOMjudge reads the time limit from the package, but Kattis derives its own from the accepted submissions; to keep yours, run `verifyproblem -t { $seconds }`
ExportWarning-SubmissionsLeftOut = the legacy format has no folder for the verdict of these submissions, so they are left out: { $submissions }
ExportError-NotConfirmed = nothing was written, since { $submission } could not be built to check the export: { $cause }
ExportWarning-NewFormatUnread = Kattis and DOMjudge 8 do not read the 2025-09 format, and DOMjudge 9 ignores its time limit; for them, use `--to kattis`
ExportWarning-ScoresUnread = DOMjudge reads no points, so there a program only passes or fails; BAPCtools loads no problem with points
