//! The runner for Windows: one job object for each run. There is no sandbox.
//!
//! A new process shares nothing with its parent, so programs are started by the judge itself. A
//! "helper" here is a thread that watches a job.

pub mod access;
pub mod background;
mod calls;
pub mod cancel;
pub mod client;
pub mod command;
mod errors;
pub mod files;
pub mod folders;
mod job;
pub mod keyboard;
pub mod machine;
mod meter;
mod overlapped;
pub mod paths;
pub mod pipes;
pub mod poll;
pub mod programs;
pub mod signals;
pub mod stack;
pub mod stamp;
pub mod system;
mod watcher;
