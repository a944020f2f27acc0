//! Ends child processes, and collects what they used.

use std::io;
use std::time::Duration;

use rustix::process::{Pid, Signal};

/// A process that has ended, with all that it waited for.
pub struct Reaped {
    pub status: i32,
    pub cpu: Duration,
    pub kernel_cpu: Duration,
    pub peak_memory: u64,
    #[cfg_attr(
        not(target_os = "linux"),
        expect(dead_code, reason = "only Linux samples it")
    )]
    pub faults: u64,
}

/// `wait4`: `None` if the child still runs, and an error if there is no such child.
pub fn reap(pid: i32, flags: i32) -> io::Result<Option<Reaped>> {
    const BYTES_PER_RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, and both pointers are to live locals.
    let (found, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(pid, &mut status, flags, &mut usage), usage)
    };

    match found {
        ..0 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        _ => Ok(Some(Reaped {
            status,
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            kernel_cpu: duration(usage.ru_stime),
            peak_memory: usage.ru_maxrss as u64 * BYTES_PER_RSS_UNIT,
            faults: usage.ru_minflt as u64,
        })),
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}

/// Kills a child that leads a process group, and that group.
pub fn kill_group(leader: i32) {
    kill_members(leader);
    // It may have moved itself to another group.
    kill(leader);
}

pub fn kill_members(group: i32) {
    if let Some(group) = Pid::from_raw(group) {
        let _ = rustix::process::kill_process_group(group, Signal::KILL);
    }
}

/// Tells whether the signal could be sent.
pub fn kill(pid: i32) -> bool {
    Pid::from_raw(pid).is_some_and(|pid| rustix::process::kill_process(pid, Signal::KILL).is_ok())
}
