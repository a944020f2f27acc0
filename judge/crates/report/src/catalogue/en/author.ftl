AuthorNews-WorkspaceCreated =
    created a workspace in { $folder }
    next, in that folder: `judge new NAME` or `judge listen`
AuthorNews-ProblemCreated =
    created { $solution } and { $cases }
    next: add { $cases }/sample/1.in and 1.out, edit { $source }, and run `{ $command }`
AuthorNews-Listening = listening on 127.0.0.1:{ $port }; click Competitive Companion's green plus on a problem or a contest
AuthorNews-Received = { $problem }: created with { COUNT($samples, of: "sample") } ({ $title })
AuthorNews-ReceivedAgain = { $problem }: known already; { COUNT($new_samples, of: "sample") } added ({ $title })

AuthorWarning-SettingLeftOut = { $problem }: `{ $key }` was left out: { $cause }
AuthorWarning-InputNamedByPattern = { $problem }: its input file is named by a pattern, which is not supported; the samples go to stdin
AuthorWarning-InteractiveSamples = { $problem }: it is interactive, so its samples were not saved as cases; add inputs, and an `interactor` in problem.toml

AuthorError-NoWorkspace = there is no workspace here or above; run `judge init` first
AuthorError-BadName = `{ $name }` cannot be a problem's name: { $fault }; try `{ $better }`
AuthorError-NotAWorkspaceMember = would not include the new crate; add "solutions/*" to `members` under [workspace]
AuthorError-TemplateLacksName = must be valid TOML with name = "{"{{name}}"}" under [package]
AuthorError-TemplateUnsuitable = nothing was created, because the template's Cargo.toml does not suit this workspace. { $cause }
AuthorError-CannotSaveCase = is an archive or in another judge's format, so --save cannot add to it; leave the flag out, and copy the input that is shown
AuthorError-CannotListen = cannot listen on port { $port }: { $cause }; the extension also sends to 1327, 4244, 6174, 10042, 10045 and 27121, so pass one of those to --port
AuthorError-NotFromCompanion = it is not a problem from Competitive Companion: { $cause }
AuthorError-OversizedProblem = it has more than { $most_samples } samples, or more than { $longest_names } of name and address

NameFault-FirstCharacter = it must start with a letter
NameFault-OtherCharacter = it may hold only letters, digits, `-` and `_`
NameFault-TooLong = it may be at most { $most_bytes } bytes long
NameFault-Reserved = Rust, Cargo or Windows reserves it

BundleError-NoWorkspace = there is no workspace here
BundleError-UnknownBinary = the workspace has no solution or binary `{ $name }`; { $suggestion }
BundleError-Unparsable = line { $line }: { $cause }; make it compile first
BundleError-TooDeep = is more than { $most_depth } modules deep, or as many headers; check for one that includes itself
BundleError-OutsideLibrary = line { $line }: `{ $package }` cannot be inlined, as it is no library of this workspace; pass `--keep { $package }` if the other judge has it, or copy it in and point { $manifest } at the copy
BundleError-IncludesFile = line { $line }: `{ $macro_name }!` cannot be inlined; paste the file's content instead
BundleError-DoesNotCompile =
    its bundle does not compile under edition 2021; change what this points at:
    { $said }

ListenLine-Refused = a request was refused: { $reason }
RequestFault-TooSlow = it took more than { $most_seconds } s
RequestFault-EndedEarly = it ended early
RequestFault-HeadTooLong = its head is too long
RequestFault-NotHttp = it is not HTTP ({ $cause })
RequestFault-FromWebPage = it came from the web page { $origin }, not from the extension
RequestFault-ForOtherHost = it was meant for the host `{ $host }`
RequestFault-NotPost = it is no POST
RequestFault-NotJson = it is not application/json
RequestFault-TooLarge = it is larger than { $limit }
RequestFault-NoLength = it does not state its length
AuthorNews-LanguageRemembered = new solutions are in { $language } from now on, as { $file } says
AuthorWarning-LanguageNotRemembered = the language was not remembered, because the settings are in { $file }, outside this workspace; add default_language = "{ $language }" there
AuthorWarning-SettingsHidden = the workspace has its own judge.toml now, so { $file } does not count in it; copy the settings that you need
AuthorWarning-ExcludedFromCargo = solutions/{ $problem } was added to `exclude` in { $manifest }, since Cargo would take it for a crate
AuthorNews-TypeInput = type the input; Ctrl-D ends it
AuthorNews-AsksToConfirm = is this output right, so that it can be saved as the expected one? [y/N]
AuthorNews-CaseSaved = saved as the case { $input }
AuthorNews-CaseKnown = not saved again: it is the case { $name }
AuthorNews-CaseNotSaved = not saved as a case; the input is in { $copy }, for --input with --expect
AuthorError-DialogueIsNoCase = a case of an interactive problem is its interactor's input; name that with --input to save it
AuthorError-NobodyToConfirm = --save cannot ask here whether the output is right; give the expected output with --expect FILE
AuthorError-OtherAnswerSaved = is another expected output for the same input, so nothing was saved; edit or delete it if it is wrong
BundleError-TooLarge = makes the bundle larger than { $limit }; give the headers that repeat a `#pragma once`
BundleError-CannotJoin = uses { $files }, and only C, C++, Python and Rust can be joined; paste that in
Trouble-DoesNotBuildAlone = its bundle does not build alone; change what this points at:
    { $cause }
BundleError-NotProven = the bundle could not be built to check it: { $cause }
BundleError-FailsSample = the joined file gets { $verdict } on { $case }, which your source passes; it may load a file by a computed name or path, so import that file directly
AuthorNews-HelperAdded = created { $path } and named it in problem.toml; edit it where its comments say
AuthorError-HasHelper = { $settings } already has a `{ $key }`; edit that program, or remove the key first
AuthorError-HelperForPackage = { $problem } is an archive or another judge's package, which names its own programs; add the program as that format asks
Skeleton-Checker = A checker: it decides whether an output is right, where several are.
    Its arguments are the files with the input, the program's output and the expected output.
    Exit code 0 accepts. Exit code 1 rejects, with the reason on stderr.
Skeleton-CheckerTask = This compares word by word. Check the output against the input here instead.
Skeleton-BruteForce = A brute force: slow, but plainly right. It reads and prints as a solution does.
    `judge stress` and `judge --thorough` compare your solution with it on small inputs.
Skeleton-BruteForceTask = Replace what follows with your brute force.
Skeleton-Generator = A generator: it prints one random input for `judge stress`.
    Its arguments are a seed, and a size that grows from 1 to 100. The same arguments must give the same input.
Skeleton-GeneratorTask = This prints n and then n numbers. Print this problem's input here instead.
Skeleton-Interactor = An interactor: it reads what the solution prints, and prints what the solution reads. Flush after each reply.
    Its first argument is the file with the case's input.
    Exit code 0 accepts. Exit code 1 rejects, with the reason on stderr.
Skeleton-InteractorTask = This plays guess-the-number. Play this problem's game here instead.
CommandError-NoContests = no problem here belongs to a contest; receive one with `judge listen`, or set `contest` in each problem.toml
CommandError-WhichContest = it is not clear which contest is meant; give --contest a part of one of these names: { $names }
SettingsFault-DifferBetweenSources = { $first } and { $second } have different judge.toml files; judge them one at a time
