//! Finds the processes below the helper, and adds up what they use.

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use super::machine::kibibytes;
use super::procfs::{Stat, children, own_pid, threads};
use crate::sys::MOST_PROCESSES;
use crate::sys::unix::process::{Reaped, reap};

/// What one sample found.
#[derive(Default)]
pub struct ProcessCount {
    /// Those that are alive. The search stops once there are too many.
    pub processes: Vec<i32>,
    pub threads: usize,
    pub runnable_thread: Option<i32>,
    /// Many of its processes have ended without anyone's waiting for them.
    pub hides_children: bool,
}

/// A number alone may come to name another process.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ProcessId {
    pid: i32,
    start_time: u64,
}

/// What one run's processes have used so far.
#[derive(Default)]
pub struct Meter {
    /// The process that the helper started.
    first: i32,
    reaped_cpu: Duration,
    reaped_faults: u64,
    /// Each process's CPU time when last seen. Children of one that ignores SIGCHLD appear in no `rusage`.
    last_seen: BTreeMap<ProcessId, Duration>,
    /// The most that a sample has shown, with the time of children that came and went between samples.
    sampled_cpu: Duration,
    memory: PeakMemory,
}

impl Meter {
    pub fn new(first: i32) -> Self {
        Self {
            first,
            ..Self::default()
        }
    }

    /// Each of the three measures can miss some time, but none counts any twice.
    pub fn cpu(&self) -> Duration {
        let seen_cpu = self.last_seen.values().sum();
        self.reaped_cpu.max(self.sampled_cpu).max(seen_cpu)
    }

    pub fn peak_memory(&self) -> u64 {
        self.memory.bytes()
    }

    pub fn add(&mut self, reaped: &Reaped) {
        self.reaped_cpu += reaped.cpu;
        self.reaped_faults += reaped.faults;
        self.memory.raise_to(reaped.peak_memory);
    }

    pub fn sample(&mut self, memory_limit: u64) -> ProcessCount {
        let mut unvisited = children(own_pid());
        unvisited.retain(|&pid| !self.reap_if_ended_orphan(pid));

        let mut process_count = ProcessCount::default();
        let mut cpu = self.reaped_cpu;
        let mut waited_faults = self.reaped_faults;
        let mut seen = 0;
        // Parents are read before their children, so a child that is reaped meanwhile is not counted twice.
        while process_count.processes.len() <= MOST_PROCESSES
            && let Some(pid) = unvisited.pop()
        {
            let (Some(stat), Some(own_cpu)) = (Stat::of(pid), cpu_clock(pid)) else {
                continue;
            };
            let start_time = stat.start_time;
            self.last_seen
                .insert(ProcessId { pid, start_time }, own_cpu);
            cpu += own_cpu + stat.waited_cpu;
            waited_faults += stat.waited_faults;
            seen += 1;

            process_count.threads += stat.threads;
            if process_count.runnable_thread.is_none() {
                process_count.runnable_thread = stat.runnable_thread(pid);
            }
            if !stat.has_ended() {
                process_count.processes.push(pid);
                unvisited.extend(children(pid));
            }
        }

        // Every child causes page faults, which pass to whoever waits for it.
        let gone = self.last_seen.len().saturating_sub(seen) as u64;
        process_count.hides_children = gone > waited_faults + MOST_PROCESSES as u64;
        self.sampled_cpu = self.sampled_cpu.max(cpu);
        self.memory.sample(&process_count.processes, memory_limit);
        process_count
    }

    /// Tells whether it did.
    fn reap_if_ended_orphan(&mut self, pid: i32) -> bool {
        if pid == self.first {
            return false;
        }
        let Ok(Some(orphan)) = reap(pid, libc::WNOHANG | libc::__WALL) else {
            return false;
        };
        self.add(&orphan);
        true
    }
}

pub fn cpu_clock(pid: i32) -> Option<Duration> {
    // SAFETY: both calls only write to the locals that they are given.
    unsafe {
        let mut clock = 0;
        if libc::clock_getcpuclockid(pid, &mut clock) != 0 {
            return None;
        }
        let mut time: libc::timespec = std::mem::zeroed();
        if libc::clock_gettime(clock, &mut time) != 0 {
            return None;
        }
        Some(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

#[derive(Default)]
pub struct PeakMemory {
    peak: u64,
    samples: u64,
    /// The last sample's sum of [`resident`] memory.
    last_resident: u64,
    /// Its sum of [`proportional`] memory, or 0 if it needed none.
    last_proportional: u64,
}

impl PeakMemory {
    pub fn bytes(&self) -> u64 {
        self.peak
    }

    pub fn raise_to(&mut self, bytes: u64) {
        self.peak = self.peak.max(bytes);
    }

    pub fn sample(&mut self, processes: &[i32], limit: u64) {
        self.samples += 1;
        let resident_sum: u64 = processes.iter().map(|&pid| resident(pid)).sum();
        let mut proportional_sum = 0;

        if processes.len() <= 1 {
            self.raise_to(resident_sum);
        } else if resident_sum > self.peak {
            // That sum counts shared pages again and again.
            proportional_sum = if self.is_worth_dividing(resident_sum, limit) {
                processes.iter().map(|&pid| proportional(pid)).sum()
            } else {
                self.last_proportional
            };
            // Between `vfork` and `exec` two processes show the same pages, so a figure must last two samples.
            self.raise_to(proportional_sum.min(self.last_proportional));
        }

        self.last_resident = resident_sum;
        self.last_proportional = proportional_sum;
    }

    /// Dividing shared pages is slow, so without news it is done for only two samples in eight.
    fn is_worth_dividing(&self, resident_sum: u64, limit: u64) -> bool {
        let has_changed = resident_sum.abs_diff(self.last_resident) > resident_sum / 32;
        resident_sum > limit || has_changed || self.samples % 8 < 2
    }
}

fn resident(pid: i32) -> u64 {
    let pages = |statm: &str| statm.split(' ').nth(1)?.parse().ok();
    memory_figure(pid, "statm", pages).unwrap_or(0) * rustix::param::page_size() as u64
}

/// Resident memory with each shared page divided among its users. It takes a walk of the page tables.
fn proportional(pid: i32) -> u64 {
    let figure = memory_figure(pid, "smaps_rollup", |table| kibibytes(table, "Pss:"));
    figure.unwrap_or_else(|| resident(pid))
}

/// Reads a file about a process's memory.
fn memory_figure(pid: i32, file: &str, parse: impl Fn(&str) -> Option<u64>) -> Option<u64> {
    let read = |path: String| {
        let text = fs::read_to_string(path).ok()?;
        parse(&text).filter(|&figure| figure > 0)
    };
    if let Some(figure) = read(format!("/proc/{pid}/{file}")) {
        return Some(figure);
    }
    // If its first thread has ended, only the others' copies say anything.
    threads(pid).find_map(|thread| read(format!("/proc/{pid}/task/{thread}/{file}")))
}
