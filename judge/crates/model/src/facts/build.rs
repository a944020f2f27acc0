//! Why a program was not built.

use std::path::PathBuf;
use std::time::Duration;

use super::*;
use crate::Verdict;

facts! {
    /// Why nothing can be built.
    pub enum BuildError {
        /// The sandbox would let a program read expected outputs, or other people's submissions.
        CannotHide { secret: PathBuf, readable: PathBuf },
        SandboxIncomplete { gaps: Lines<SandboxGap> },
        BuiltInLanguagesInvalid { said: String },
        CargoDoesNotStart { cause: OsError },
        CargoCannotReadWorkspace { said: String },
        CargoTakesSourceForCrate { name: String },
        SeveralSolutions { problem: String, sources: Vec<PathBuf> },
        CargoKeepsStaleBuild { said: String },
        CacheRemoved { cache: PathBuf },
        DiskFull { folder: PathBuf },
        /// The machine spoiled a compiler's run, perhaps through the limits of the judge's shell.
        CompilerInTrouble { trouble: CompilerTrouble, limits: Option<LimitsToLift>, said: CompilerEnd },
        UnknownLanguage { typed: String, suggestion: Suggestion },
        UnknownStandard { typed: String },
        Settings(SettingsFault),
    }

    pub enum SandboxGap {
        Missing { protection: Protected, gap: ProtectionGap },
    }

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

    /// The last that was seen of a compiler in trouble.
    pub enum CompilerEnd {
        Exited { said: String },
        Signalled { signal: SignalName, said: String },
    }

    /// One inherited limit or more.
    pub enum LimitsToLift {
        One { limit: HardLimit },
        Several { first: HardLimit, rest: Box<LimitsToLift> },
    }

    /// What is wrong with a `judge.toml`.
    pub enum SettingsFault {
        DoesNotMerge { said: String },
        NoFolder { key: String, typed: String },
        IncompleteLanguage { key: String },
        TimeFactorOutOfRange { key: String },
        BadPattern { key: String, said: String },
        UnknownDefault { typed: String, suggestion: Suggestion },
        NotItsStandard { key: String, typed: String },
    }
}

wrapped_through!(SettingsFault => BuildError => Trouble);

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
        NoLanguage { source: UnknownSource, extensions: Vec<String> },
        /// A checker or the like, which may also be a ready executable.
        NeitherSourceNorExecutable { source: UnknownSource, extensions: Vec<String> },
        /// Either of those two, without its long remedy.
        NoLanguageInBrief { source: UnknownSource },
        NoMainSource,
        Toolchain { name: String, fault: ToolchainFault, install: ToolchainToInstall },
        /// It is installed, but cannot get memory under a limit of the judge's shell.
        ToolchainUnderLimit { name: String, fault: ToolchainFault, limits: LimitsToLift },
        CommandNotExecutable { name: String },
        CommandNeedsPath { name: String },
        CommandNotFound { name: String },
    }

    /// What no language is known for.
    pub enum UnknownSource {
        Folder,
        NoExtension,
        Extension { extension: String },
        /// The language that a package states for it.
        Language { key: String },
    }

    /// Why a compiler or an interpreter cannot be used.
    pub enum ToolchainFault {
        NotOnPath,
        DoesNotStart { cause: OsError },
        DoesNotWork { said: String },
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

wrapped_through!(Error => Breakdown => Unbuilt);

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
