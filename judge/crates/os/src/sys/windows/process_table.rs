//! The system's list of all processes. It is slow to make, but nothing else counts threads.

use std::time::Duration;

use windows_sys::Wdk::System::SystemInformation::{
    NtQuerySystemInformation, SystemProcessInformation,
};
use windows_sys::Win32::Foundation::STATUS_INFO_LENGTH_MISMATCH;
use windows_sys::Win32::System::WindowsProgramming::SYSTEM_PROCESS_INFORMATION;

use super::job::NANOSECONDS_PER_TICK;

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
