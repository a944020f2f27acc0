//! Why a program was not built.

use std::path::PathBuf;
use std::time::Duration;

use super::*;
use crate::Verdict;

facts! {
    /// What the machine did to a compiler.
    #[derive(Copy)]
    pub enum CompilerTrouble {
        Memory,
        Disk,
        Processes,
        OpenFiles,
        Killed,
        Device,
    }

    /// One inherited limit or more.
    pub enum LimitsToLift {
        One { limit: HardLimit },
        Several { first: HardLimit, rest: Box<LimitsToLift> },
    }
}

facts! {
    pub enum Unbuilt {
        Rejected(Rejection),
        Unavailable(Unavailable),
        Foreign(Foreign),
        Missing(Breakdown),
    }

    /// Why a program does not compile.
    pub enum Rejection {
        Compiler(CompilerComplaint),
        NoTestlib { source: String, command: String, complaint: CompilerComplaint },
        NoGrader { language: String, graders: Listing },
        UnreadableOutputs { error: Error },
        /// The source names files that exist, but that its compiler may not see.
        OutOfSight { names: Listing, complaint: CompilerComplaint },
        /// The user's own source names an input or an expected output.
        IncludesCase { names: Listing, complaint: CompilerComplaint },
        OverCodeLimit { limit: Size },
        TooLarge { most_files: usize, most_bytes: Size },
        NoSuchEntryPoint { name: String },
    }

    /// How a compiler failed, where the machine was not at fault. The cache stores it.
    pub enum CompilerComplaint {
        /// `refusal` is given if its words show that the sandbox stood in its way.
        Said { words: String, refusal: Option<Refusal> },
        Silent { exit_code: i32 },
        OverMemory { limit: Size },
        OverTime { limit: Duration },
        OverProcessesOrOutput,
    }

    /// Why there is no way to build a program here.
    pub enum Unavailable {
        NoLanguage { source: Message, extensions: Vec<String> },
        /// A checker or the like, which may also be a ready executable.
        NeitherSourceNorExecutable { source: Message, extensions: Vec<String> },
        /// Either of those two, without its long remedy.
        NoLanguageInBrief { source: Message },
        NoMainSource,
        Toolchain { name: String, fault: Message, install: ToolchainToInstall },
        /// It is installed, but cannot get memory under a limit of the judge's shell.
        ToolchainUnderLimit { name: String, fault: Message, limits: LimitsToLift },
        CommandNotExecutable { name: String },
        CommandNeedsPath { name: String },
        CommandNotFound { name: String },
    }

    pub enum ToolchainToInstall {
        Rust,
        Linker,
        Gcc,
        GccForCpp,
        Python,
        Jdk,
        Node,
        PyPy,
        Go,
        FreePascal,
        Kotlin,
        MinGw,
        PythonForWindows,
        /// The words of `install` in a `judge.toml`, or else the tool's name.
        Described { words: String },
    }

    /// Its extension is one language's, and its content another's.
    pub enum Foreign {
        WrittenIn { language: String },
    }

    /// Why a build broke down, through no fault of the program.
    pub enum Breakdown {
        Error(Error),
        NoSuchFile { path: PathBuf },
        NoWorkspace { binary: String },
        NoSuchBinary { binary: String },
        AmbiguousBinary { binary: String },
        CargoFailed { said: String },
        /// The compiler refuses what `--std`, `--flag` or their keys in `judge.toml` gave it.
        BadOptions { options: String, said: String },
        NoCheckedBuild { said: String },
        CompilerBroken { name: String, complaint: CompilerComplaint },
    }
}

impl From<Error> for Unbuilt {
    fn from(error: Error) -> Self {
        Self::Missing(error.into())
    }
}

impl LimitsToLift {
    pub fn of(limits: &[HardLimit]) -> Option<Self> {
        let (&first, rest) = limits.split_first()?;
        match Self::of(rest).map(Box::new) {
            Some(rest) => Some(Self::Several { first, rest }),
            None => Some(Self::One { limit: first }),
        }
    }
}

impl Unbuilt {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Rejected(_) | Self::Foreign(_) => Verdict::CompileError,
            Self::Unavailable(_) | Self::Missing(_) => Verdict::JudgeError,
        }
    }

    /// Its language is unknown or not installed, so nothing can be said about the program.
    pub fn is_unsupported(&self) -> bool {
        matches!(self, Self::Unavailable(_) | Self::Foreign(_))
    }

    /// Without a long remedy, for a table's row.
    pub fn in_brief(&self) -> Self {
        match self {
            Self::Unavailable(
                Unavailable::NoLanguage { source, .. }
                | Unavailable::NeitherSourceNorExecutable { source, .. },
            ) => {
                let source = source.clone();
                Unavailable::NoLanguageInBrief { source }.into()
            }
            other => other.clone(),
        }
    }
}
