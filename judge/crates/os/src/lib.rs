//! The operating system: processes, the sandbox, files and their hashes.
//!
//! `sys` holds all `unsafe` and all platform code of the judge, in one folder per platform.

pub mod digest;
pub mod files;
pub mod sys;
