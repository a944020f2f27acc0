//! Takes the place of `linux` on any other Unix, which cannot tell or do these things.

pub use std::env::current_exe as own_executable;
use std::fs::File;
use std::io::PipeReader;
use std::path::Path;

use rustix::net::RecvFlags;

#[cfg(target_os = "macos")]
pub use super::macos::group_members;
pub use super::{protections, runner};

/// The portable runner sets the flag itself.
pub const CLOSE_RECEIVED_ON_EXEC: RecvFlags = RecvFlags::empty();

pub fn physical_cores() -> Option<usize> {
    None
}

pub fn free_memory() -> Option<u64> {
    None
}

pub fn thread_count() -> Option<u64> {
    None
}

pub fn memory_kills() -> Option<u64> {
    None
}

/// Without a sandbox, a program can find the cases anyway.
pub fn nameless_copy(original: File) -> std::io::Result<File> {
    Ok(original)
}

pub fn thread_id() -> i32 {
    0
}

pub fn adopt_orphans() {}

pub fn kill_adopted(_helpers: &[u32]) {}

pub fn widen_pipe(_pipe: &PipeReader) {}

pub fn copy_access_list(_original: &Path, _draft: &File) {}

#[cfg(not(target_os = "macos"))]
pub fn group_members(_leader: i32) -> Vec<super::group::Member> {
    Vec::new()
}
