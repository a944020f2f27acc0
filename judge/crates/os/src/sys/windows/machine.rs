//! What Windows tells about the machine, and what the runner can do on it.

use std::ptr::null_mut;

use judge_model::{Protected, ProtectionMeans};
use windows_sys::Win32::System::SystemInformation::{
    GetLogicalProcessorInformation, GlobalMemoryStatusEx, MEMORYSTATUSEX, RelationProcessorCore,
    SYSTEM_LOGICAL_PROCESSOR_INFORMATION,
};

use crate::sys::{InheritedLimit, Protection};

pub fn protections() -> Vec<Protection> {
    let mut protections = Protection::without_sandbox();
    protections.push(Protection {
        name: Protected::ProcessTree,
        state: Ok(ProtectionMeans::JobObject),
        sandbox_needs_it: false,
    });
    protections
}

pub fn physical_cores() -> Option<usize> {
    type Entry = SYSTEM_LOGICAL_PROCESSOR_INFORMATION;
    let mut size = 0;
    // SAFETY: with no buffer, it only tells the size.
    unsafe { GetLogicalProcessorInformation(null_mut(), &mut size) };
    let mut entries = vec![Entry::default(); (size as usize).div_ceil(size_of::<Entry>())];
    // SAFETY: the buffer has that size.
    if unsafe { GetLogicalProcessorInformation(entries.as_mut_ptr(), &mut size) } == 0 {
        return None;
    }
    entries.retain(|entry| entry.Relationship == RelationProcessorCore && entry.ProcessorMask != 0);
    Some(entries.len())
}

/// Bytes that programs can take without swapping.
pub fn free_memory() -> Option<u64> {
    let mut status = MEMORYSTATUSEX {
        dwLength: size_of::<MEMORYSTATUSEX>() as u32,
        ..MEMORYSTATUSEX::default()
    };
    // SAFETY: the structure states its own size.
    (unsafe { GlobalMemoryStatusEx(&mut status) } != 0).then_some(status.ullAvailPhys)
}

/// Windows refuses memory, and kills nothing for want of it.
pub fn memory_kills() -> Option<u64> {
    None
}

/// For [`Launch::judge_thread`](crate::sys::Launch), which this runner does not follow.
pub fn thread_id() -> i32 {
    0
}

/// No shell here has `ulimit`.
pub fn inherited_limits() -> Vec<InheritedLimit> {
    Vec::new()
}
