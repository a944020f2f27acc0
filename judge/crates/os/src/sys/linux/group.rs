//! Lists a process group for the portable runner, so that what it does on macOS can be tested here.

use std::fs;
use std::sync::LazyLock;

use rustix::process::{Pid, getpgid};

use super::machine::kibibytes;
use super::meter::cpu_clock;
use super::{procfs, tree};
use crate::sys::MOST_PROCESSES;
use crate::sys::portable::group::Member;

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
