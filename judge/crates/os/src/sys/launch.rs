//! What a runner is asked to do, and what it reports.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const MOST_PROCESSES: usize = 64;
pub const MOST_THREADS: usize = 512;

/// One run of a program, with its limits.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Launch {
    pub argv: Vec<OsString>,
    /// `NAME=value`
    pub env: Vec<OsString>,
    pub folder: OsString,
    /// The one folder that a sandboxed program may change.
    pub scratch: OsString,
    /// What a sandboxed program may read on every run.
    pub readable: Vec<OsString>,
    /// What it may read on this run only.
    pub readable_once: Vec<OsString>,
    /// More that it may read, of which there may be thousands.
    pub surroundings: Vec<OsString>,
    /// Folders whose names it may list.
    pub listable: Vec<OsString>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub stack: Option<u64>,
    /// The most bytes in one file.
    pub file_size: u64,
    /// The most bytes in all the files of the scratch folder.
    pub scratch_size: u64,
    /// A sandboxed build's changes to a file's mode, owner or times report success, and do nothing.
    pub is_build: bool,
    /// The exit codes that need no inquiry.
    pub good_exits: Vec<i32>,
    /// The thread that reads its output, for which it may have to wait.
    pub judge_thread: i32,
    /// The helper that runs the other side of its interaction, for which it may have to wait too.
    pub partner: Option<i32>,
    /// How often a runner that can looks at what it uses.
    pub sample_period: Duration,
}

/// How a program ended and what it used: facts, not a verdict.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Usage {
    pub ending: Ending,
    pub cpu: Duration,
    /// The part of the first process's CPU time that the kernel spent for it.
    pub kernel_cpu: Duration,
    pub wall: Duration,
    /// The part of the wall time for which the machine kept it waiting, if the runner can tell.
    pub excused: Option<Duration>,
    pub memory: u64,
    /// It failed, and something that the sandbox had granted it was deleted or replaced.
    pub lost_access: bool,
}

impl Usage {
    /// The wall time that counts against its limit.
    pub fn own_wall(&self) -> Duration {
        self.wall.saturating_sub(self.excused.unwrap_or_default())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
    /// The runner ended it.
    Killed(Cause),
}

impl Ending {
    pub fn is_exit_with(self, codes: &[i32]) -> bool {
        matches!(self, Self::Exit(code) if codes.contains(&code))
    }
}

/// Why the runner ended a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Cpu,
    Wall,
    /// The machine kept it waiting for many times its wall limit.
    Starved,
    Memory,
    Files,
    Processes,
    /// The judge asked for it.
    Stop,
}
