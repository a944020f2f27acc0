//! What the judge and its helpers tell each other.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const MOST_PROCESSES: usize = 64;
pub const MOST_THREADS: usize = 512;

#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    /// Comes with the program's three standard streams.
    Start(Launch),
    /// Ends the running program, if there still is one.
    Stop,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Launch {
    pub argv: Vec<OsString>,
    /// `NAME=value`
    pub env: Vec<OsString>,
    pub folder: OsString,
    /// The one folder that a sandboxed program may change.
    pub scratch: OsString,
    /// What a sandboxed program may read on every run, and what on this one only.
    pub readable: Vec<OsString>,
    pub readable_once: Vec<OsString>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub file_size: u64,
    pub scratch_size: u64,
}

pub(super) type Reply = Result<Usage, String>;

/// How a program ended and what it used: facts, not a verdict.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Usage {
    pub ending: Ending,
    pub cpu: Duration,
    /// The part of the first process's CPU time that the kernel spent for it.
    pub kernel_cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
    /// The runner ended it.
    Killed(Cause),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Cpu,
    Wall,
    Memory,
    Files,
    Processes,
    /// The judge asked for it.
    Stop,
}

impl Ending {
    pub(super) fn from_wait_status(status: i32) -> Self {
        if libc::WIFEXITED(status) {
            return Self::Exit(libc::WEXITSTATUS(status));
        }
        match libc::WTERMSIG(status) {
            libc::SIGXFSZ => Self::Killed(Cause::Files),
            libc::SIGXCPU => Self::Killed(Cause::Cpu),
            signal => Self::Signal(signal),
        }
    }
}
