//! The runner for Linux: limits on the whole process tree, Landlock and seccomp. It needs no privileges.

mod access_list;
mod clock;
mod deleted;
mod footprint;
mod group;
mod landlock;
mod machine;
mod memory;
mod meter;
mod procfs;
mod runner;
mod seccomp;
mod spawn;
mod tree;

use std::fs::File;
use std::io::{self, PipeReader};
use std::os::fd::AsRawFd;
use std::path::PathBuf;

pub use access_list::copy_access_list;
pub use group::group_members;
use judge_model::{Protected, ProtectionMeans};
pub use machine::{free_memory, memory_kills, physical_cores, thread_count};
pub use runner::runner;
use rustix::fs::{MemfdFlags, SealFlags};
use rustix::net::RecvFlags;
pub use tree::{adopt_orphans, kill_adopted};

use super::Protection;

pub const CLOSE_RECEIVED_ON_EXEC: RecvFlags = RecvFlags::CMSG_CLOEXEC;

/// Still works after Cargo has replaced the file.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub fn thread_id() -> i32 {
    rustix::thread::gettid().as_raw_nonzero().get()
}

pub fn widen_pipe(pipe: &PipeReader) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 512 * 1024);
}

/// A copy in memory that cannot be changed, and that is a regular file all the same.
pub fn nameless_copy(mut original: File) -> io::Result<File> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    let mut copy = File::from(rustix::fs::memfd_create("input", flags)?);
    io::copy(&mut original, &mut copy)?;
    rustix::fs::fcntl_add_seals(
        &copy,
        SealFlags::SHRINK | SealFlags::GROW | SealFlags::WRITE,
    )?;
    // Before Linux 6.7, only a descriptor that cannot write may map a sealed file as shared.
    File::open(format!("/proc/self/fd/{}", copy.as_raw_fd()))
}

pub fn protections() -> Vec<Protection> {
    let files = landlock::version().map(|version| ProtectionMeans::Landlock { version });
    let calls = seccomp::available().map(|()| ProtectionMeans::Seccomp);
    let processes = match (files, calls) {
        (Err(gap), _) | (_, Err(gap)) => Err(gap),
        _ => Ok(ProtectionMeans::LandlockAndSeccomp),
    };
    let tree = tree::available().map(|()| ProtectionMeans::PidfdAndProc);

    let needed = |name, state| Protection {
        name,
        state,
        sandbox_needs_it: true,
    };
    vec![
        needed(Protected::Files, files),
        needed(Protected::Sockets, calls),
        needed(Protected::Processes, processes),
        needed(Protected::ProcessTree, tree),
    ]
}
