//! Keeps every process below the helper in reach, and ends them all.
//!
//! The helper is a subreaper, so a process that loses its parent becomes the helper's child and stays in sight.

use std::fs;

use judge_model::ProtectionGap;
use rustix::process::{PidfdFlags, getpid, pidfd_open, set_child_subreaper};

use super::procfs::{Stat, children, own_pid};
use crate::sys::unix::process::{Reaped, kill, kill_group, reap};

const ANY_CHILD: i32 = -1;

/// Whether a tree can be watched here.
pub fn available() -> Result<(), ProtectionGap> {
    if pidfd_open(getpid(), PidfdFlags::empty()).is_err() {
        return Err(ProtectionGap::NoPidfd);
    }
    // Another namespace's numbers would make us measure, and even kill, the wrong processes.
    let pid_in_proc = fs::read_link("/proc/self").unwrap_or_default();
    if pid_in_proc.as_os_str() != own_pid().to_string().as_str() {
        return Err(ProtectionGap::ForeignProc);
    }
    Ok(())
}

pub fn adopt_orphans() {
    let _ = set_child_subreaper(Some(getpid()));
}

/// Ends all that is left below the helper, and hands each process to `count`.
pub fn kill_and_reap_all(mut count: impl FnMut(&Reaped)) {
    // This fails once there is no child left.
    while let Ok(ended) = reap(ANY_CHILD, libc::WNOHANG | libc::__WALL) {
        if let Some(reaped) = ended {
            count(&reaped);
            continue;
        }

        // Only our own children are signalled: no one else can reap them, so their numbers cannot be reused.
        let orphans = children(own_pid());
        for &pid in &orphans {
            kill_group(pid);
        }
        let killed: Vec<i32> = orphans.iter().copied().filter(|&pid| kill(pid)).collect();
        // A setuid child of an unsandboxed program may be beyond us.
        if killed.is_empty() && !orphans.is_empty() {
            return;
        }

        for pid in killed {
            if let Ok(Some(reaped)) = reap(pid, libc::__WALL) {
                count(&reaped);
            }
        }
    }
}

/// Ends what a dead helper left to the judge: children in other sessions, but for living helpers.
pub fn kill_adopted(helpers: &[u32]) {
    if available().is_err() {
        return;
    }
    // Not rustix's `getsid`, which cannot return the 0 that a session has in a container.
    let session = |pid| Stat::of(pid).map(|stat| stat.session);
    let ours = session(own_pid());

    // Each death hands its children to us, for the next round.
    loop {
        let mut adopted = children(own_pid());
        adopted.retain(|&pid| !helpers.contains(&(pid as u32)) && session(pid) != ours);

        let mut has_ended_any = false;
        for pid in adopted {
            if kill(pid) && reap(pid, libc::__WALL).is_ok() {
                has_ended_any = true;
            }
        }
        if !has_ended_any {
            return;
        }
    }
}
