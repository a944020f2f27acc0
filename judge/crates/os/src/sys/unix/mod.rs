//! What every Unix system shares.

pub mod access;
pub mod background;
pub mod cancel;
pub mod channel;
pub mod client;
pub mod command;
pub mod errors;
pub mod files;
pub mod folders;
pub mod helper;
pub mod keyboard;
pub mod limits;
pub mod paths;
pub mod pipes;
pub mod poll;
pub mod process;
pub mod programs;
pub mod protocol;
pub mod signals;
pub mod stamp;
pub mod system;
