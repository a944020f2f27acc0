//! Runs programs and records facts about them. Nothing here knows a verdict.

mod blame;
mod capture;
mod interaction;
mod invocation;
mod output;
mod pool;
mod scratch;
mod transcript;
mod typed;
mod ulimit;
mod worker;

use judge_model::Refusal;
use judge_os::sys::Usage;
pub use judge_os::sys::{SYSTEM_PATH, system_folders};

pub use capture::Tail;
pub use interaction::Conversation;
pub use invocation::{Invocation, Show, WorkFolder};
pub use output::Output;
pub use pool::{Lease, Pool};
pub use transcript::Speaker;
pub use typed::Typing;
pub use ulimit::tight_limits;
pub use worker::Worker;

/// How one run went.
pub struct Execution {
    pub usage: Usage,
    pub stdout_size: u64,
    /// The bytes in the files that it left in its work folder.
    pub written: u64,
    pub stderr: Tail,
    sandboxed: bool,
}

impl Execution {
    /// For an output that no program had to run for.
    pub fn of_nothing() -> Self {
        let usage = Usage {
            ending: judge_os::sys::Ending::Exit(0),
            cpu: Default::default(),
            kernel_cpu: Default::default(),
            wall: Default::default(),
            excused: None,
            memory: 0,
            lost_access: false,
        };
        Self {
            usage,
            stdout_size: 0,
            written: 0,
            stderr: Tail::default(),
            sandboxed: false,
        }
    }

    /// What the sandbox refused the program, if its stderr tells.
    pub fn refusal(&self) -> Option<Refusal> {
        if !self.sandboxed {
            return None;
        }
        blame::find_refusal(&self.stderr)
    }
}
