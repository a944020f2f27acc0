//! What `grade` has to tell about a class and its submissions.

use std::path::PathBuf;

use super::*;
use crate::Verdict;

facts! {
    /// How the names of files and folders tell whose work is for which problem.
    #[derive(Copy)]
    pub enum SubmissionLayout {
        StudentFolders,
        StudentZips,
        FlatNames,
        ProblemFolders,
        Moodle,
        Canvas,
        LemonLime,
    }

    /// Why no file is taken for a problem, although the student may have meant one for it.
    pub enum UnclearSubmission {
        /// `wanted` is the name that would do.
        Misnamed { paths: Listing, wanted: String },
        Unassigned { paths: Listing, wanted: String },
        NotASource { paths: Listing, wanted: String },
        OtherArchive { path: PathBuf },
        NestedTooDeep { path: PathBuf, limit: usize },
        BadZip { cause: Error },
        UnclearOwner { path: PathBuf },
    }

    /// A mistake that is not in a program's logic.
    #[derive(Copy)]
    pub enum MinorMistake {
        FileName,
        InputOrOutputFile,
        Standard,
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
}

impl NoFile {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Missing | Self::Refused(_) => Verdict::Skipped,
            Self::Unreadable(_) => Verdict::JudgeError,
        }
    }
}

impl From<UnclearSubmission> for NoFile {
    fn from(unclear: UnclearSubmission) -> Self {
        Self::Refused(unclear.into())
    }
}
