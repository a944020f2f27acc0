//! The most memory that a run's processes have held together.

use std::fs;

use super::machine::kibibytes;
use super::procfs::threads;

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
