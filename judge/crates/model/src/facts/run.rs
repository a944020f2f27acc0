//! What can go wrong while a program is run, and what the sandbox can and cannot do.

use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, io};

use super::*;

facts! {
    /// Why a run tells nothing about its program.
    pub enum RunError {
        /// Something that the run needed is gone.
        Deleted { path: PathBuf },
        /// Something that the sandbox had granted was replaced, so the grant no longer held.
        FilesReplaced,
        MachineBusy { wall: Duration, cpu: Duration },
        JudgeStopped,
        MachineOutOfMemory,
        CompilerKilled,
        UnderHardLimit { who: FailedProgram, limit: HardLimit },
        EmptyInputUnreadable { cause: OsError, remedy: Option<OsRemedy> },
        CannotStart { program: String, cause: OsError, remedy: Option<RunRemedy> },
        /// A system call of the judge's own failed.
        System { cause: OsError, remedy: Option<RunRemedy> },
        NoRunner { cause: RunnerFault },
        /// The helper had no room for the program's standard streams.
        TooManyOpenFiles,
        ProgramLost,
        HelperGone,
        /// `status` is the system's own text.
        HelperDied { status: String },
        /// `status` is the name of what Windows' loader reported.
        LibraryMissing { program: String, status: String },
    }

    #[derive(Copy)]
    pub enum FailedProgram {
        Compiler,
        Solution,
        Tool,
    }

    /// What helps when a program cannot be started.
    #[derive(Copy)]
    pub enum RunRemedy {
        EndProcesses,
        FreeMemory,
        AllowOpenFiles,
        CheckInterpreter,
        MakeExecutable,
        CheckFormat,
        CheckAntivirus,
        CloseApplications,
    }

    /// Why a helper can run no program at all.
    pub enum RunnerFault {
        NoSandbox,
        Gap(ProtectionGap),
        System(OsError),
    }

    /// A limit that the judge got from its shell, and cannot lift for a program.
    #[derive(Copy)]
    pub enum HardLimit {
        Stack { kib: u64 },
        AddressSpace { kib: u64 },
        Data { kib: u64 },
        CpuTime { seconds: u64 },
        FileSize { kib: u64 },
        Processes { count: u64 },
        OpenFiles { count: u64 },
    }

    /// A signal's name, with its usual cause in a solution.
    pub enum SignalName {
        BadMemoryAccess { name: String },
        BadArithmetic { name: String },
        Abort { name: String },
        BadInstruction { name: String },
        Other { name: String },
        Unnamed { number: i32 },
        AccessViolation { name: String },
        StackOverflow { name: String },
        HeapCorruption { name: String },
    }

    /// What the sandbox refused a program.
    #[derive(Copy)]
    pub enum Refusal {
        SharedMemory,
        Proc,
        Socket,
        File,
        /// A call that is known and forbidden, such as `chmod`.
        Change,
        UnknownCall,
    }

    /// One thing that the runner or the sandbox looks after.
    #[derive(Copy)]
    pub enum Protected {
        Files,
        Sockets,
        Processes,
        ProcessTree,
    }

    /// The means by which a protection works.
    #[derive(Copy)]
    pub enum ProtectionMeans {
        Landlock { version: i32 },
        Seccomp,
        LandlockAndSeccomp,
        PidfdAndProc,
        JobObject,
    }

    /// Why this system lacks a protection.
    #[derive(Copy)]
    pub enum ProtectionGap {
        PortableRunner,
        LandlockOff,
        NoLandlock,
        UnknownProcessor,
        NoSeccomp,
        NoPidfd,
        /// `/proc` belongs to another namespace.
        ForeignProc,
        OnlyOnLinux,
    }

    /// Why the judge itself, and not the system, gave up an operation on a file or a command.
    #[derive(Copy)]
    pub enum Objection {
        NotPlainFile,
        NotOwnFile,
        ControlledByOther,
        DidNotFinish,
        OutputLost,
        OpenElsewhere,
        NoLinks,
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        Self::judge(error)
    }
}

/// Takes an [`Objection`] through functions that return an [`io::Error`], to where an [`OsError`] is made.
#[derive(Debug)]
struct CarriedObjection(Objection);

/// Only for `io::Error`'s sake: what the user reads comes from the objection itself.
impl fmt::Display for CarriedObjection {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:?}", self.0)
    }
}

impl std::error::Error for CarriedObjection {}

impl Objection {
    /// The objection that an error was made from, if any.
    pub fn within(error: &io::Error) -> Option<Self> {
        let carried = error.get_ref()?.downcast_ref::<CarriedObjection>()?;
        Some(carried.0)
    }
}

impl From<Objection> for io::Error {
    fn from(objection: Objection) -> Self {
        let kind = match objection {
            Objection::ControlledByOther => io::ErrorKind::PermissionDenied,
            Objection::DidNotFinish => io::ErrorKind::TimedOut,
            _ => io::ErrorKind::Other,
        };
        Self::new(kind, CarriedObjection(objection))
    }
}

impl RunRemedy {
    pub fn for_shortage(cause: &io::Error) -> Option<Self> {
        /// `EMFILE` on every Unix, for which there is no `ErrorKind`.
        const TOO_MANY_OPEN_FILES: i32 = 24;
        match cause.kind() {
            io::ErrorKind::WouldBlock => Some(Self::EndProcesses),
            io::ErrorKind::OutOfMemory => Some(Self::FreeMemory),
            _ => {
                (cause.raw_os_error() == Some(TOO_MANY_OPEN_FILES)).then_some(Self::AllowOpenFiles)
            }
        }
    }
}

impl From<io::Error> for RunError {
    fn from(cause: io::Error) -> Self {
        Self::System {
            remedy: RunRemedy::for_shortage(&cause),
            cause: cause.into(),
        }
    }
}

impl From<io::Error> for RunnerFault {
    fn from(cause: io::Error) -> Self {
        Self::System(cause.into())
    }
}
