//! Adds up what the processes of a job use.
//!
//! Memory is the working set, as on Linux: an array that is declared but never touched costs nothing.

use std::collections::BTreeMap;
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::process::Child;
use std::time::Duration;

use windows_sys::Wdk::System::SystemInformation::{
    NtQuerySystemInformation, SystemProcessInformation,
};
use windows_sys::Win32::Foundation::STATUS_INFO_LENGTH_MISMATCH;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SYNCHRONIZE, PROCESS_VM_READ,
};
use windows_sys::Win32::System::WindowsProgramming::SYSTEM_PROCESS_INFORMATION;

use super::calls::own;
use super::job::{Job, NANOSECONDS_PER_TICK};
use super::poll::{Want, wait_for};

/// A process that waits for a stuck driver cannot be ended.
const LONGEST_DEATH: Duration = Duration::from_secs(5);

pub struct Meter<'a> {
    job: &'a Job,
    /// Every process that was seen. An open handle keeps its number, and its peak, after its end.
    seen: BTreeMap<u32, Seen>,
    alive: Vec<u32>,
    table: ProcessTable,
    pub peak_memory: u64,
}

struct Seen {
    handle: OwnedHandle,
    cpu: Duration,
}

impl<'a> Meter<'a> {
    pub fn new(job: &'a Job, first: &Child) -> Self {
        let mut meter = Self {
            job,
            seen: BTreeMap::new(),
            alive: Vec::new(),
            table: ProcessTable::default(),
            peak_memory: 0,
        };
        meter.follow(first.id());
        meter
    }

    fn follow(&mut self, id: u32) {
        const ACCESS: u32 =
            PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
        if self.seen.contains_key(&id) {
            return;
        }
        // SAFETY: it takes no pointers, and the handle is new.
        if let Ok(handle) = unsafe { own(OpenProcess(ACCESS, 0, id)) } {
            let cpu = Duration::ZERO;
            self.seen.insert(id, Seen { handle, cpu });
        }
    }

    /// Measures memory, and tells how many processes there are.
    pub fn sample(&mut self) -> usize {
        self.alive = self.job.processes();
        let mut together = 0;
        for id in self.alive.clone() {
            self.follow(id);
            if let Some(process) = self.seen.get(&id) {
                let memory = process.memory();
                together += memory.WorkingSetSize as u64;
                self.peak_memory = self.peak_memory.max(memory.PeakWorkingSetSize as u64);
            }
        }
        self.peak_memory = self.peak_memory.max(together);
        self.alive.len()
    }

    /// Notes each process's CPU time, and tells how many threads they have.
    pub fn sample_closely(&mut self) -> usize {
        let mut threads = 0;
        for row in self.table.rows_of(&self.alive) {
            threads += row.threads;
            if let Some(process) = self.seen.get_mut(&row.id) {
                process.cpu = process.cpu.max(row.cpu);
            }
        }
        threads
    }

    /// The job's own count is exact on Windows, and always zero under Wine.
    pub fn cpu(&self) -> Duration {
        let accounts = self.job.accounts();
        let sampled = self.seen.values().map(|process| process.cpu).sum();
        time(accounts.TotalUserTime + accounts.TotalKernelTime).max(sampled)
    }

    pub fn kernel_cpu(&self) -> Duration {
        time(self.job.accounts().TotalKernelTime)
    }

    /// Ends what is left of the job, and waits until its files are closed.
    pub fn end_all(&mut self) {
        self.sample();
        self.job.terminate();
        for id in self.job.processes() {
            self.follow(id);
        }
        for process in self.seen.values() {
            let _ = wait_for(
                [Want::Handle(process.handle.as_handle())],
                Some(LONGEST_DEATH),
            );
            let peak = process.memory().PeakWorkingSetSize as u64;
            self.peak_memory = self.peak_memory.max(peak);
        }
    }
}

impl Seen {
    /// All zero if the system does not tell.
    fn memory(&self) -> PROCESS_MEMORY_COUNTERS {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the structure has that size.
        unsafe { K32GetProcessMemoryInfo(self.handle.as_raw_handle(), &mut counters, size) };
        counters
    }
}

fn time(ticks: i64) -> Duration {
    Duration::from_nanos(ticks as u64 * NANOSECONDS_PER_TICK)
}

const FIRST_SIZE: usize = 512 * 1024;
/// The times lie at the end of a field that the headers call reserved.
const USER_TIME: usize = 32;
const KERNEL_TIME: usize = 40;

pub struct Row {
    pub id: u32,
    pub threads: usize,
    pub cpu: Duration,
}

/// Keeps its buffer from one look to the next.
#[derive(Default)]
pub struct ProcessTable(Vec<u64>);

impl ProcessTable {
    /// There are none if the system refuses.
    pub fn rows_of(&mut self, ids: &[u32]) -> Vec<Row> {
        let mut rows = Vec::new();
        if !self.refresh() {
            return rows;
        }
        let mut offset = 0;
        while offset + size_of::<SYSTEM_PROCESS_INFORMATION>() <= self.size() {
            // SAFETY: the entry lies within the buffer, and any bytes are a valid one.
            let entry: SYSTEM_PROCESS_INFORMATION =
                unsafe { std::ptr::read_unaligned(self.0.as_ptr().byte_add(offset).cast()) };
            if ids.contains(&(entry.UniqueProcessId as u32)) {
                rows.push(Row::of(&entry));
            }
            match entry.NextEntryOffset {
                0 => break,
                step => offset += step as usize,
            }
        }
        rows
    }

    fn size(&self) -> usize {
        size_of_val(self.0.as_slice())
    }

    fn refresh(&mut self) -> bool {
        let mut size = self.size().max(FIRST_SIZE);
        loop {
            self.0.resize(size.div_ceil(size_of::<u64>()), 0);
            let (class, buffer, mut needed) = (SystemProcessInformation, self.0.as_mut_ptr(), 0);
            // SAFETY: the buffer has that size.
            match unsafe {
                NtQuerySystemInformation(class, buffer.cast(), size as u32, &mut needed)
            } {
                STATUS_INFO_LENGTH_MISMATCH => size = size.max(needed as usize) + FIRST_SIZE,
                status => return status >= 0,
            }
        }
    }
}

impl Row {
    fn of(entry: &SYSTEM_PROCESS_INFORMATION) -> Self {
        let time_at = |offset: usize| {
            let bytes = entry.Reserved1[offset..].first_chunk().copied();
            let ticks = u64::from_le_bytes(bytes.unwrap_or_default());
            Duration::from_nanos(ticks.saturating_mul(NANOSECONDS_PER_TICK))
        };
        Self {
            id: entry.UniqueProcessId as u32,
            threads: entry.NumberOfThreads as usize,
            cpu: time_at(USER_TIME) + time_at(KERNEL_TIME),
        }
    }
}
