//! What `/proc` and `/sys` tell about the machine.

use std::collections::BTreeSet;
use std::fs;

use rustix::thread::{CpuSet, sched_getaffinity};

/// A container's limit on memory, under each version of cgroups.
const MEMORY_CEILINGS: [&str; 2] = [
    "/sys/fs/cgroup/memory.max",
    "/sys/fs/cgroup/memory/memory.limit_in_bytes",
];

pub fn physical_cores() -> Option<usize> {
    let allowed = sched_getaffinity(None).ok()?;
    // The hardware threads of one core all have the same list of siblings.
    let mut cores = BTreeSet::new();
    for cpu in 0..CpuSet::MAX_CPU {
        if allowed.is_set(cpu) {
            let path = format!("/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list");
            cores.insert(fs::read(path).ok()?);
        }
    }
    Some(cores.len())
}

/// Bytes that programs can take without swapping, within a container's limit if there is one.
pub fn free_memory() -> Option<u64> {
    let table = fs::read_to_string("/proc/meminfo").ok()?;
    let mut free = kibibytes(&table, "MemAvailable:")?;
    for path in MEMORY_CEILINGS {
        if let Ok(text) = fs::read_to_string(path)
            && let Ok(ceiling) = text.trim().parse()
        {
            free = free.min(ceiling);
        }
    }
    Some(free)
}

/// The bytes on a line such as `Pss:  120 kB`.
pub fn kibibytes(table: &str, label: &str) -> Option<u64> {
    Some(number_after(table, label)? * 1024)
}

fn number_after(table: &str, label: &str) -> Option<u64> {
    let rest = table.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

/// How many threads the whole machine has.
pub fn thread_count() -> Option<u64> {
    // It is the 180 in `0.10 0.20 0.30 2/180 4711`.
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    let (_, rest) = load.split_once('/')?;
    rest.split(' ').next()?.parse().ok()
}

/// How many processes the kernel has killed for want of memory, in the machine or in a container.
pub fn memory_kills() -> Option<u64> {
    let table = fs::read_to_string("/proc/vmstat").ok()?;
    number_after(&table, "oom_kill ")
}
