DoctorText-Languages = Languages
DoctorText-Protections = Protections
DoctorText-Setup = Setup
DoctorText-Present = ok
DoctorText-Missing = missing
DoctorText-SourcesRefused = Source files are refused here unless you pass --no-sandbox.

Ability-Language = { $name } ({ $extensions })
Ability-StartingSandbox = starting a program in the sandbox
Provision-Tool = { $executable } { $version }
Provision-NoToolNeeded = {""}
Provision-ShellRan = /bin/sh ran in it
Shortfall-ShellFailed = /bin/sh ended with { $ending }; pass --no-sandbox for code that you trust

SetupLabel-Workspace = workspace
SetupLabel-Settings = settings
SetupLabel-Cache = cache
SetupLabel-Workers = workers
SetupValue-Workspace = { GIVEN($root) ->
    [yes] { $root }
   *[no] none
}
SetupValue-Settings = { GIVEN($files) ->
    [yes] { $files }
   *[no] no judge.toml
}
SetupValue-Cache = { $folder }
SetupValue-Workers = up to { $most }
DoctorText-Diagnosis = Finding causes
Ability-CheckedBuild = debug builds with sanitizers for { $language }
Ability-Sampling = lines for time and memory
Provision-CaughtOverflow = one caught a planted overflow
Shortfall-MissedOverflow = one missed a planted overflow; check `compile` and `checked` in judge.toml
Shortfall-NoSampler = this needs Linux with glibc, and `cc`
