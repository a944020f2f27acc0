RunError-Deleted = { $path } was deleted during the run; judge again, and clear the cache or the temporary folder only between runs
RunError-FilesReplaced = its files were replaced during the run; judge again
RunError-MachineBusy = the machine is too busy: in { $wall }, the program got { $cpu } of CPU time; judge again with less load
RunError-JudgeStopped = the judge was stopped while the program ran; judge again
RunError-MachineOutOfMemory = the machine ran out of memory and killed the program; free some, or lower `-j`
RunError-CompilerKilled = something outside the judge killed the compiler; judge again
RunError-UnderHardLimit = { $who } failed under the hard limit { $limit }, which the judge inherited and cannot raise; start the judge from a shell without that limit
RunError-EmptyInputUnreadable = cannot read an empty input: { $cause }{ GIVEN($remedy) ->
    [yes] ; { $remedy }
   *[no] {""}
}
RunError-CannotStart = cannot start { $program }: { $cause }{ GIVEN($remedy) ->
    [yes] ; { $remedy }
   *[no] {""}
}
RunError-System = { $cause }{ GIVEN($remedy) ->
    [yes] ; { $remedy }
   *[no] {""}
}
RunError-NoRunner = the runner cannot be set up: { $cause }; see `judge doctor`
RunError-TooManyOpenFiles = too many files are open; raise `ulimit -n`
RunError-ProgramLost = the program was lost
RunError-HelperGone = the helper process is gone
RunError-HelperDied = the judge's helper process died ({ $status }); run the case again

FailedProgram-Compiler = the compiler
FailedProgram-Solution = the program
FailedProgram-Tool = one of the problem's programs

RunRemedy-EndProcesses = no more processes are allowed, so end some or raise `ulimit -u`
RunRemedy-FreeMemory = free some memory, or raise `ulimit -v`
RunRemedy-AllowOpenFiles = raise `ulimit -n`, or lower `-j`
RunRemedy-CheckInterpreter = check that it and the interpreter on its first line exist
RunRemedy-MakeExecutable = make it executable with `chmod +x`
RunRemedy-CheckFormat = it is no program for this machine, or a script without a `#!` line

RunnerFault-NoSandbox = this system has no sandbox

HardLimit-Stack = `ulimit -s` ({ $kib } KiB of stack)
HardLimit-AddressSpace = `ulimit -v` ({ $kib } KiB of address space)
HardLimit-Data = `ulimit -d` ({ $kib } KiB of data)
HardLimit-CpuTime = `ulimit -t` ({ $seconds } s of CPU time)
HardLimit-FileSize = `ulimit -f` ({ $kib } KiB in a file)
HardLimit-Processes = `ulimit -u` ({ $count } processes)
HardLimit-OpenFiles = `ulimit -n` ({ $count } open files)

SignalName-BadMemoryAccess = { $name } (invalid memory access)
SignalName-BadArithmetic = { $name } (division by zero or overflow)
SignalName-Abort = { $name } (abort, failed assertion or uncaught exception)
SignalName-BadInstruction = { $name } (often a missing `return`)
SignalName-Other = { $name }
SignalName-Unnamed = signal { $number }

Refusal-SharedMemory = the sandbox has no /dev/shm, which multiprocessing's pools, queues and locks need; use threads or pipes, or pass `--no-sandbox` if you trust the code
Refusal-Proc = the sandbox hides /proc; do without it, or pass `--no-sandbox` if you trust the code
Refusal-Socket = the sandbox allows no sockets; do without them, or pass `--no-sandbox` if you trust the code
Refusal-File = the sandbox lets a program read only its own files and write only in its working folder; keep to those, or pass `--no-sandbox` if you trust the code
Refusal-Change = the sandbox forbids changing a file's mode, owner or times, and reaching other processes; do without that, or pass `--no-sandbox` if you trust the code
Refusal-UnknownCall = the sandbox allows only the usual system calls; keep to those, or pass `--no-sandbox` if you trust the code

Protected-Files = files outside the scratch folder
Protected-Sockets = sockets and permissions
Protected-Processes = other processes
Protected-ProcessTree = limits on the whole process tree

ProtectionMeans-Landlock = Landlock, version { $version }
ProtectionMeans-Seccomp = seccomp
ProtectionMeans-LandlockAndSeccomp = Landlock and seccomp
ProtectionMeans-PidfdAndProc = pidfd and /proc

ProtectionGap-PortableRunner = the portable runner lacks it; use Linux, without JUDGE_PORTABLE
ProtectionGap-LandlockOff = Landlock is switched off; add `landlock` to the kernel's `lsm=` boot option
ProtectionGap-NoLandlock = Landlock is missing; use Linux 5.13 or later, and a container that allows its calls
ProtectionGap-UnknownProcessor = the filter knows only x86-64, AArch64 and RISC-V processors
ProtectionGap-NoSeccomp = seccomp is missing; use a kernel built with CONFIG_SECCOMP_FILTER
ProtectionGap-NoPidfd = use Linux 5.3 or later
ProtectionGap-ForeignProc = /proc does not show this container's processes; mount a new one, as `unshare --mount-proc` does

Objection-NotPlainFile = it is not a plain file
Objection-NotOwnFile = it is no file or folder of this user's
Objection-ControlledByOther = another user controls it
Objection-DidNotFinish = it did not finish
Objection-OutputLost = a part of the output was lost
