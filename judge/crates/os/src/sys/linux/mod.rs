//! The runner for Linux: limits on the whole process tree, Landlock and seccomp. It needs no privileges.

mod clock;
mod footprint;
mod landlock;
mod machine;
mod meter;
mod procfs;
mod runner;
mod seccomp;
mod spawn;
mod tree;

use std::fs::{self, File};
use std::io::{self, PipeReader};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use judge_model::{Protected, ProtectionMeans};
use rustix::fs::{MemfdFlags, SealFlags, XattrFlags, fremovexattr, fsetxattr, getxattr};
use rustix::net::RecvFlags;
use rustix::process::{Pid, getpgid};

use super::portable::group::Member;
use super::{MOST_PROCESSES, Protection};
use machine::kibibytes;
pub use machine::{free_memory, memory_kills, physical_cores, thread_count};
use meter::cpu_clock;
pub use runner::runner;
pub use tree::{adopt_orphans, kill_adopted};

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

/// With an ACL, the mode's group bits are only a mask, and alone would open the file to its group.
pub fn copy_access_list(original: &Path, draft: &File) {
    const NAME: &str = "system.posix_acl_access";
    let mut list = [0u8; 8192];
    let _ = match getxattr(original, NAME, &mut list[..]) {
        Ok(length) => fsetxattr(draft, NAME, &list[..length], XattrFlags::empty()),
        // The draft may have inherited one from its folder.
        Err(_) => fremovexattr(draft, NAME),
    };
}

/// Those that descend from the leader. It stops once there are too many.
pub fn group_members(leader: i32) -> Vec<Member> {
    static IS_OUR_PROC: LazyLock<bool> = LazyLock::new(|| tree::available().is_ok());
    let mut members = Vec::new();
    let mut unvisited = vec![leader];
    while *IS_OUR_PROC
        && members.len() <= MOST_PROCESSES
        && let Some(pid) = unvisited.pop()
    {
        if getpgid(Pid::from_raw(pid)).ok() == Pid::from_raw(leader) {
            members.extend(member(pid));
            unvisited.extend(procfs::children(pid));
        }
    }
    members
}

fn member(pid: i32) -> Option<Member> {
    let table = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    Some(Member {
        pid,
        cpu: cpu_clock(pid)?,
        memory: kibibytes(&table, "Pss:")?,
    })
}
