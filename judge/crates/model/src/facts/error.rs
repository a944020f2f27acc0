//! Reasons why we could not judge. A failing solution is a result, never an error.

use std::io;
use std::path::{Path, PathBuf};

use super::*;

pub type Result<T, E = Error> = std::result::Result<T, E>;

facts! {
    /// The variant tells whose fault it is, and so the exit code.
    pub enum Error {
        /// The command line asks for something impossible.
        Usage { trouble: Box<Trouble> },
        /// A file of the user's is wrong.
        BadFile { path: PathBuf, trouble: Box<Trouble> },
        Io { action: Action, path: PathBuf, cause: OsError, remedy: Option<OsRemedy> },
        /// The judge, or a program that belongs to the problem, failed.
        Judge { trouble: Box<Trouble> },
        Interrupted,
    }

    /// What went wrong.
    pub enum Trouble {
        Parser(ParserFault),
        Run(RunError),
        Tool(ToolError),
        Trust(TrustError),
        Unavailable(Unavailable),
        Unreadable { cause: OsError, remedy: Option<OsRemedy> },
        Unsupported { feature: Feature },
        LinkLeaves { target: PathBuf },
        NamesOutside { name: String },
        /// A zip is damaged, or past a limit of its own.
        BadArchive(Message),
        OverSharedLimit { entries: usize, size: Size },
        DoesNotBuildAlone { cause: Unbuilt },
        Other(Message),
    }

    #[derive(Copy)]
    pub enum Action {
        Read,
        Write,
        WriteTo,
        WriteIn,
        Create,
        CreateFolderIn,
        CreateScratchFolderIn,
        Clear,
        List,
        Run,
        Unpack,
        CompareOutputWith,
        CopyInputTo,
        KeepOutputIn,
    }
}

impl Error {
    pub fn usage(trouble: impl Into<Trouble>) -> Self {
        let trouble = Box::new(trouble.into());
        Self::Usage { trouble }
    }

    pub fn judge(trouble: impl Into<Trouble>) -> Self {
        let trouble = Box::new(trouble.into());
        Self::Judge { trouble }
    }

    pub fn bad_file(path: &Path, trouble: impl Into<Trouble>) -> Self {
        Self::BadFile {
            path: path.to_owned(),
            trouble: Box::new(trouble.into()),
        }
    }

    /// A file that the user named or wrote cannot be read, which is theirs to fix.
    pub fn unreadable(path: &Path, cause: &io::Error) -> Self {
        let cause = OsError::from(cause);
        let remedy = cause.remedy();
        Self::bad_file(path, Trouble::Unreadable { cause, remedy })
    }

    pub fn io(action: Action, path: &Path, cause: &io::Error) -> Self {
        let cause = OsError::from(cause);
        Self::Io {
            action,
            path: path.to_owned(),
            remedy: cause.remedy(),
            cause,
        }
    }

    /// What is wrong with the user's file, if that is the error.
    pub fn in_file(&self) -> Option<&Trouble> {
        match self {
            Self::BadFile { trouble, .. } => Some(trouble),
            _ => None,
        }
    }

    pub fn exit(&self) -> Exit {
        match self {
            Self::Usage { .. } | Self::BadFile { .. } => Exit::Usage,
            Self::Io { .. } | Self::Judge { .. } => Exit::JudgeError,
            Self::Interrupted => Exit::Interrupted,
        }
    }
}

/// The process's exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    Failed = 1,
    Usage = 2,
    JudgeError = 3,
    Interrupted = 130,
}

/// Adds the action and the file to an I/O error.
pub trait IoContext<T> {
    fn during(self, action: Action, path: &Path) -> Result<T>;
}

impl<T> IoContext<T> for io::Result<T> {
    fn during(self, action: Action, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::io(action, path, &cause))
    }
}
