//! Adds up what a process group uses, on a system that can list one.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::sys::{Cause, Launch, MOST_PROCESSES, native};

/// A living process of the group.
pub struct Member {
    pub pid: i32,
    pub cpu: Duration,
    /// Pages that members share count once in the sum.
    pub memory: u64,
}

#[derive(Default)]
pub struct GroupMeter {
    /// Each member's CPU time when last seen.
    last_seen: BTreeMap<i32, Duration>,
    pub peak_memory: u64,
}

impl GroupMeter {
    pub fn cpu(&self) -> Duration {
        self.last_seen.values().sum()
    }

    /// Looks at the group, and tells which limit it has broken.
    pub fn sample(&mut self, leader: i32, launch: &Launch) -> Option<Cause> {
        let members = native::group_members(leader);
        for member in &members {
            let seen = self.last_seen.entry(member.pid).or_default();
            *seen = member.cpu.max(*seen);
        }
        let memory = members.iter().map(|member| member.memory).sum();
        self.peak_memory = self.peak_memory.max(memory);

        if members.len() > MOST_PROCESSES {
            Some(Cause::Processes)
        } else if self.peak_memory > launch.memory {
            Some(Cause::Memory)
        } else if self.cpu() > launch.cpu {
            Some(Cause::Cpu)
        } else {
            None
        }
    }
}
