//! What the engine, `grade` and `--watch` have to tell.

mod class;

use std::path::PathBuf;
use std::time::Duration;

pub use class::*;

use super::*;
use crate::Verdict;

facts! {
    /// Why judging, or a part of it, could not go on.
    pub enum EngineError {
        NoStudents,
        CannotWatch { cause: OsError },
        NotAPartition,
        TooMuchSaved { most: Size },
        Class(ClassError),
    }

    /// What is odd about a class.
    pub enum EngineWarning {
        OutsideStudents { path: PathBuf },
        StrayFile { path: PathBuf, why: Stray },
        Unopened { why: NoFile },
        Class(ClassWarning),
        /// It is named after no problem, so no result tells of it.
        Refused(BadSubmission),
        NotJudged { student: String, problem: String, why: NoFile },
        /// `folder` is the folder's own name, as a shell would take it.
        StudentRenamed { shared: String, folder: String, name: String },
    }

    /// Why something in a student's folder is no submission.
    #[derive(Copy)]
    pub enum Stray {
        NotASource,
        Misnamed,
        /// Another of its name lies in a plainer place.
        Outranked,
    }

    /// Why a student has nothing to judge for a problem.
    pub enum NoFile {
        Missing,
        Refused(BadSubmission),
        /// We cannot tell what was handed in, which is not the student's fault.
        Unreadable(Error),
    }

    /// How a student broke the rules for handing in.
    pub enum BadSubmission {
        FolderIsLink { path: PathBuf },
        LinkLeavesFolder { path: PathBuf },
        SeveralCandidates { count: usize, paths: Listing },
        UnclearSubmission(UnclearSubmission),
    }

    /// How a time limit that nobody stated was chosen.
    pub enum DerivedLimit {
        Measured {
            limit: Duration,
            slowest: Duration,
            /// A number with all of its digits, which a decimal field would round.
            factor: String,
            /// Every run could be judged.
            is_complete: bool,
        },
        NothingToMeasure { limit: Duration },
        Class(ClassNote),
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

impl NoFile {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Missing | Self::Refused(_) => Verdict::Skipped,
            Self::Unreadable(_) => Verdict::JudgeError,
        }
    }
}
