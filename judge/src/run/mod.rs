//! Runs programs and records facts about them. Nothing here knows a verdict.

mod batch;
mod dialogue;
mod environment;
mod output;
mod pool;
mod tail;
mod worker;

pub use dialogue::{Conversation, Speaker};
pub use environment::{SYSTEM_PATH, system_folders};
pub use output::Output;
pub use pool::{Pool, Turn};
pub use tail::Tail;
pub use worker::{Desk, Invocation, Worker};

use crate::sys::Usage;

/// How one run went.
pub struct Execution {
    pub usage: Usage,
    pub stdout_size: u64,
    /// The bytes in the files that it left in its scratch folder.
    pub written: u64,
    pub stderr: Tail,
}
