//! What macOS tells about running processes.

use std::sync::LazyLock;
use std::time::Duration;

use super::group::Member;
use crate::sys::MOST_PROCESSES;

#[repr(C)]
struct Timebase {
    numerator: u32,
    denominator: u32,
}

// The `libc` crate has deprecated its declaration of this, but not the system.
unsafe extern "C" {
    fn mach_timebase_info(timebase: *mut Timebase) -> i32;
}

/// It stops once there are too many.
pub fn group_members(leader: i32) -> Vec<Member> {
    let mut pids = [0; MOST_PROCESSES + 1];
    let size = size_of_val(&pids) as i32;
    // SAFETY: the list has that size in bytes.
    unsafe { libc::proc_listpgrppids(leader, pids.as_mut_ptr().cast(), size) };
    pids.into_iter()
        .filter(|&pid| pid > 0)
        .filter_map(member)
        .collect()
}

fn member(pid: i32) -> Option<Member> {
    // SAFETY: the structure is plain integers, and of the version that is asked for.
    let usage = unsafe {
        let mut usage: libc::rusage_info_v2 = std::mem::zeroed();
        if libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V2, (&raw mut usage).cast()) != 0 {
            return None;
        }
        usage
    };
    Some(Member {
        pid,
        cpu: from_ticks(usage.ri_user_time + usage.ri_system_time),
        // Unlike the resident size, it includes pages that the system has compressed.
        memory: usage.ri_phys_footprint,
    })
}

/// A tick is a nanosecond on Intel, and 125/3 of one on Apple's own processors.
fn from_ticks(ticks: u64) -> Duration {
    static TIMEBASE: LazyLock<Timebase> = LazyLock::new(|| {
        let mut timebase = Timebase {
            numerator: 1,
            denominator: 1,
        };
        // SAFETY: it only fills in the structure.
        unsafe { mach_timebase_info(&mut timebase) };
        timebase
    });
    Duration::from_nanos(ticks) * TIMEBASE.numerator / TIMEBASE.denominator
}
