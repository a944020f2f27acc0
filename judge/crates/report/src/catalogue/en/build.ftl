BuildError-CannotHide = the sandbox cannot hide { $secret }, because programs must be able to read { $readable }; move one of the two, or pass --no-sandbox
BuildError-SandboxIncomplete = the sandbox cannot protect these here:{ $gaps }
    To run the program without it, and so with all your rights, pass --no-sandbox
BuildError-BuiltInLanguagesInvalid = the built-in languages are invalid: { $said }
BuildError-CargoDoesNotStart = `cargo` does not start ({ $cause }); install Rust with rustup
BuildError-CargoCannotReadWorkspace = Cargo cannot read the workspace; fix this first:
    { $said }
BuildError-CargoKeepsStaleBuild = Cargo keeps a build that may be out of date; run `cargo clean`
    { $said }
BuildError-CacheRemoved = the cache at { $cache } was removed during the build; judge again
BuildError-DiskFull = the disk that holds { $folder } is full; free some space
BuildError-CompilerInTrouble = { $trouble }{ GIVEN($limits) ->
        [yes] , or lift { $limits }
       *[no] {""}
    }, and judge again
    { $said }

SandboxGap-Missing = {"  "}{ $protection }: { $gap }

CompilerTrouble-Memory = the compiler could not get memory; free some
CompilerTrouble-Disk = the disk that the compiler writes to is full; free some space
CompilerTrouble-Processes = the compiler could not start a process; end some others
CompilerTrouble-OpenFiles = the compiler could not open more files; close some programs
CompilerTrouble-Killed = the compiler was ended by a signal; check that memory is free
CompilerTrouble-Device = the compiler could not read or write a file; check the disk

CompilerEnd-Exited = { $said }
CompilerEnd-Signalled = { $signal }{ GIVEN($said) ->
    [yes] {"\u000A"}{ $said }
   *[no] {""}
}

LimitsToLift-One = { $limit }
LimitsToLift-Several = { $first } and { $rest }

SettingsFault-DoesNotMerge = { $said }
SettingsFault-NoFolder = `{ $key }` names { $typed }, which is no folder; create it or correct the path
SettingsFault-IncompleteLanguage = [language.{ $key }] needs `extensions` and `run`, like extensions = ["rb"] and run = ["ruby", "{"{dir}/{source}"}"]
SettingsFault-TimeFactorOutOfRange = [language.{ $key }] needs a `time_factor` from 0.01 to 100
SettingsFault-BadPattern = [language.{ $key }] { $said }

Rejection-NoTestlib = testlib.h is missing: put it beside { $source }, or fetch it with
    { $command }
    { $complaint }
Rejection-OutOfSight = { $names } is out of the compiler's sight: it sees only headers and modules in the source's own folder, and the `include` folders of judge.toml. A source of your own sees more if you name it without --source
    { $complaint }
Rejection-OverCodeLimit = the source is over the problem's limit of { $limit }
Rejection-TooLarge = a program may have at most { $most_files } files and { $most_bytes }
Rejection-NoSuchEntryPoint = its entry point `{ $name }` is none of its sources

CompilerComplaint-Said = { $words }{ GIVEN($refusal) ->
    [yes] {"\u000A"}note: { $refusal }
   *[no] {""}
}
CompilerComplaint-Silent = the compiler failed with exit code { $exit_code }
CompilerComplaint-OverMemory = compiling needs more than { $limit } of memory
CompilerComplaint-OverTime = compiling takes more than { $limit }
CompilerComplaint-OverProcessesOrOutput = compiling starts too many processes or writes too much

Unavailable-NoLanguage = no language is known for { $source }; judge.toml can add to { $extensions }
Unavailable-NeitherSourceNorExecutable = no language is known for { $source }; judge.toml can add to { $extensions }, or make it executable
Unavailable-NoLanguageInBrief = no language is known for { $source }
Unavailable-NoMainSource = it has several sources, and none is named `main`
Unavailable-Toolchain = `{ $name }` { $fault }; install { $install }
Unavailable-ToolchainUnderLimit = `{ $name }` { $fault }; lift { $limits }, which the judge inherited, and judge again
Unavailable-CommandNotExecutable = `{ $name }` is not executable; run `chmod +x` on it, or give a source file with --source
Unavailable-CommandNeedsPath = the command `{ $name }` was not found; write ./{ $name }
Unavailable-CommandNotFound = the command `{ $name }` was not found; check its name and the PATH

UnknownSource-Folder = the files in this folder
UnknownSource-NoExtension = a file without an extension
UnknownSource-Extension = `.{ $extension }`
UnknownSource-Language = `{ $key }`

ToolchainFault-NotOnPath = is not on the PATH
ToolchainFault-DoesNotStart = does not start ({ $cause })
ToolchainFault-DoesNotWork = does not work ({ $said })

ToolchainToInstall-Rust = Rust, with rustup
ToolchainToInstall-Linker = a C compiler, which Rust links with (Debian: apt install gcc)
ToolchainToInstall-Gcc = GCC (Debian: apt install gcc)
ToolchainToInstall-GccForCpp = GCC for C++ (Debian: apt install g++)
ToolchainToInstall-Python = Python 3 (Debian: apt install python3)
ToolchainToInstall-Jdk = a JDK (Debian: apt install default-jdk-headless)
ToolchainToInstall-Node = Node.js (Debian: apt install nodejs)
ToolchainToInstall-Described = { $words }

Foreign-WrittenIn = it is written in { $language }, which is not supported

Breakdown-NoSuchFile = { $path } does not exist
Breakdown-NoWorkspace = `{ $binary }` is no file, and there is no Cargo workspace here to have a binary of that name
Breakdown-NoSuchBinary = the workspace has no binary called `{ $binary }`; create it with `judge new { $binary }`, or name a program with --source
Breakdown-AmbiguousBinary = two packages have a binary called `{ $binary }`; rename one
Breakdown-CargoFailed = Cargo failed:
    { $said }
ToolchainToInstall-PyPy = PyPy 3 (Debian: apt install pypy3)
ToolchainToInstall-Go = Go (Debian: apt install golang-go)
ToolchainToInstall-FreePascal = Free Pascal (Debian: apt install fp-compiler)
ToolchainToInstall-Kotlin = Kotlin (Debian: apt install kotlin)
SettingsFault-UnknownDefault = `default_language` names `{ $typed }`, which is no language; { $suggestion }
SettingsFault-NotItsStandard = [language.{ $key }] has no standard `{ $typed }`; write it like c++17, gnu++20 or c11, or 2021 for Rust
BuildError-UnknownLanguage = there is no language `{ $typed }`; { $suggestion }
BuildError-UnknownStandard = no language has a standard `{ $typed }`; write it like c++17, gnu++20 or c11, or 2021 for Rust
Rejection-IncludesCase = { $names } belongs to a case, and no compiler may read those; move what the program needs to a header
    { $complaint }
Breakdown-BadOptions = the compiler does not take `{ $options }`; correct --std and --flag, or `std` and `flags` in judge.toml
    { $said }
BuildError-CargoTakesSourceForCrate = Cargo takes solutions/{ $name } for a crate; in `members`, write "solutions/*/src/.." in place of "solutions/*", which matches crates only
BuildError-SeveralSolutions = { $problem } has several solutions ({ $sources }); name one after the problem, or keep only one
Breakdown-NoCheckedBuild = the compiler cannot build with checks: { $said }; install its sanitizer libraries (libasan and libubsan), or leave out `--debug`
Breakdown-CompilerBroken = `{ $name }` cannot build even an empty program, so it is the compiler that is at fault; install it again
    { $complaint }
