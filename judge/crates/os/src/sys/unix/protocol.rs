//! What the judge and its helpers tell each other.

use std::ffi::OsStr;

use judge_model::RunError;
use serde::{Deserialize, Serialize};

use crate::sys::{Launch, Usage, forced_portable};

/// A helper's command line is this, its [`Mode`], and the folder that it removes when it ends.
pub const HELPER_ARGUMENT: &str = "--internal-helper";

/// How a helper runs all of its programs.
#[derive(Clone, Copy)]
pub enum Mode {
    Sandboxed,
    Plain,
    Portable,
}

impl Mode {
    pub fn choose(sandboxed: bool) -> Self {
        if sandboxed {
            Self::Sandboxed
        } else if forced_portable() {
            Self::Portable
        } else {
            Self::Plain
        }
    }

    pub fn argument(self) -> &'static str {
        match self {
            Self::Sandboxed => "sandboxed",
            Self::Plain => "plain",
            Self::Portable => "portable",
        }
    }

    pub fn from_argument(argument: &OsStr) -> Option<Self> {
        let mut modes = [Self::Sandboxed, Self::Plain, Self::Portable].into_iter();
        modes.find(|mode| argument == mode.argument())
    }
}

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Comes with the program's three standard streams, and gets a [`Reply`].
    Start(Box<Launch>),
    /// Ends the running program, if there still is one.
    Stop,
}

pub type Reply = Result<Usage, RunError>;
