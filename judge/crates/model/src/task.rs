//! What kind of task a case is, and where its input comes from.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Checker;

/// How a solution gets its input and gives its answer.
#[derive(Clone, Debug)]
pub enum Task {
    /// It runs once on the input. Each stream may be replaced by a file in its folder.
    Batch {
        input_file: Option<String>,
        output_file: Option<String>,
    },
    /// It talks to this interactor, which reads the input.
    Interactive(Checker),
}

impl Default for Task {
    fn default() -> Self {
        Self::Batch {
            input_file: None,
            output_file: None,
        }
    }
}

impl Task {
    /// Interactive if there is an interactor, and otherwise a batch task on the streams.
    pub fn with_interactor(interactor: Option<Checker>) -> Self {
        match interactor {
            Some(interactor) => Self::Interactive(interactor),
            None => Self::default(),
        }
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self, Self::Interactive(_))
    }

    pub fn interactor(&self) -> Option<&Checker> {
        match self {
            Self::Interactive(interactor) => Some(interactor),
            Self::Batch { .. } => None,
        }
    }

    pub fn interactor_mut(&mut self) -> Option<&mut Checker> {
        match self {
            Self::Interactive(interactor) => Some(interactor),
            Self::Batch { .. } => None,
        }
    }

    pub fn input_file(&self) -> Option<&str> {
        match self {
            Self::Batch { input_file, .. } => input_file.as_deref(),
            Self::Interactive(_) => None,
        }
    }

    pub fn output_file(&self) -> Option<&str> {
        match self {
            Self::Batch { output_file, .. } => output_file.as_deref(),
            Self::Interactive(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Input {
    /// One of the problem's files.
    Stored(PathBuf),
    /// What the problem's generator prints. The toolbox must put it at `path` before it is read.
    Generated { args: Vec<OsString>, path: PathBuf },
    /// A file that the judge made, such as a candidate while shrinking.
    Scratch(PathBuf),
}

impl Input {
    pub fn path(&self) -> &Path {
        let (Self::Stored(path) | Self::Generated { path, .. } | Self::Scratch(path)) = self;
        path
    }

    /// Its path, if that is one that the user knows and that lasts.
    pub fn stored_at(&self) -> Option<&Path> {
        match self {
            Self::Stored(path) => Some(path),
            Self::Generated { .. } | Self::Scratch(_) => None,
        }
    }
}
