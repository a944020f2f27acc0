//! Why a case has its verdict.

use std::path::PathBuf;
use std::time::Duration;

use super::*;

facts! {
    pub enum Reason {
        Ending(BadEnding),
        Output(WrongOutput),
        /// What a checker or an interactor said, with what the sandbox refused it.
        CheckerSaid { words: String, refusal: Option<Refusal> },
        RejectedSilently { role: Role },
        NoOutputFile { name: String, used_stdout: bool },
        NotHandedIn { name: String },
        InPass { pass: usize, reason: Box<Reason> },
        InteractorFlooded,
        /// It ran well, but there is no expected output.
        NotCompared,
        Skipped(SkipReason),
        Error(Error),
        /// A sentence from a stored report.
        Quoted(Quoted),
    }

    /// How a program failed, whatever it printed.
    pub enum BadEnding {
        TooMuchMemory { used: Size, limit: Size },
        /// It crashed with its language's own message for this.
        OutOfMemory { crash: Crash, limit: Size },
        TooMuchStdout { limit: Size },
        TooMuchInFiles { limit: Size },
        TooMuchOutputInAll { limit: Size },
        TooManyProcesses { processes: usize, threads: usize },
        /// It ended by itself, but too late.
        TooSlow { used: Duration, limit: Duration },
        StoppedAsTooSlow { used: Duration, limit: Duration },
        Idle { wall: Duration, cpu: Duration },
        Crash(Crash),
    }

    pub enum Crash {
        ExitCode { code: i32 },
        Signal { signal: SignalName },
    }

    /// What a built-in comparison found. Quoted text is already escaped and clipped.
    pub enum WrongOutput {
        Differs {
            line: u64,
            place: Message,
            expected: Message,
            actual: Message,
            error: Option<Message>,
        },
        Empty { line: u64, place: Message, expected: Message },
        /// Where order is ignored, the output has this line or token too often.
        Surplus { line: u64, text: String },
        /// Where order is ignored, the output has this line or token too seldom.
        Lacking { line: u64, text: String },
    }

    /// Why a subtask could not score.
    pub enum Unscored {
        Needs { subtask: String },
        CasesLeftOut,
        /// From a stored report.
        Quoted(Quoted),
    }

    /// Why a case was not run.
    #[derive(Copy)]
    pub enum SkipReason {
        NeededSubtaskFailed,
        /// It did not end within the brief time that `verify` gives after a timeout.
        CutShort,
        SubtaskLost,
        FailFast,
        Interrupted,
    }

    /// Where a failed case's output is.
    pub enum SavedOutput {
        At { path: PathBuf },
        NotSaved { cause: Error },
        /// From a stored report.
        Quoted(Quoted),
    }
}

impl Reason {
    /// What a checker or an interactor said of the case.
    pub fn checkers_words(&self) -> Option<&str> {
        match self {
            Self::CheckerSaid { words, .. } => Some(words),
            Self::InPass { reason, .. } => reason.checkers_words(),
            // A stored report does not tell whose words they are.
            Self::Quoted(Quoted::Words { words }) => Some(words),
            _ => None,
        }
    }
}
