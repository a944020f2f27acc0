//! The runner for any POSIX system: a process group, polling and `wait4`.
//!
//! It has no sandbox. On macOS it samples the group; where a system cannot list one, it learns CPU
//! time and memory only when the program ends.

pub mod group;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(target_os = "linux"))]
pub mod stand_ins;

use std::ffi::OsStr;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};

use judge_model::{Protected, ProtectionGap, RunError, RunnerFault};

use self::group::GroupMeter;
use super::unix::channel::Channel;
use super::unix::errors::cannot_start;
use super::unix::helper::Runner;
use super::unix::limits::{KernelLimits, lower_limit};
use super::unix::poll::{Want, wait_for};
use super::unix::process::{kill_group, kill_members, reap};
use super::unix::signals;
use super::{Cause, Ending, Launch, Protection, Usage};

const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(5);

struct Portable;

pub fn runner(sandboxed: bool) -> Result<Box<dyn Runner>, RunnerFault> {
    if sandboxed {
        return Err(RunnerFault::NoSandbox);
    }
    lower_limit(rustix::process::Resource::Core, 0, 0)?;
    Ok(Box::new(Portable))
}

impl Runner for Portable {
    fn run(
        &mut self,
        launch: &Launch,
        streams: [OwnedFd; 3],
        orders: &Channel,
    ) -> Result<Usage, RunError> {
        let started = Instant::now();
        let pid = spawn(launch, streams).map_err(|cause| cannot_start(launch, cause))?;

        let mut meter = GroupMeter::default();
        let mut last_sample = started;
        let mut killed = None;
        let reaped = loop {
            let flags = if killed.is_some() { 0 } else { libc::WNOHANG };
            if let Some(reaped) = reap(pid, flags)? {
                break reaped;
            }
            killed = pause_and_look(launch, orders, started)?;
            if killed.is_none() && last_sample.elapsed() >= launch.sample_period {
                killed = meter.sample(pid, launch);
                last_sample = Instant::now();
            }
            if killed.is_some() {
                kill_group(pid);
            }
        };
        let wall = started.elapsed();
        // A group's number is not given out again while it has members.
        kill_members(pid);

        let ending = match killed {
            Some(cause) => Ending::Killed(cause),
            None => Ending::from_wait_status(reaped.status),
        };
        Ok(Usage {
            ending,
            cpu: reaped.cpu.max(meter.cpu()),
            kernel_cpu: reaped.kernel_cpu,
            wall,
            excused: None,
            memory: reaped.peak_memory.max(meter.peak_memory),
            lost_access: false,
        })
    }
}

/// Waits a little, and tells why the program must be ended, if it must.
fn pause_and_look(
    launch: &Launch,
    orders: &Channel,
    started: Instant,
) -> io::Result<Option<Cause>> {
    // A pause delays seeing the end, so it stays a small share of the run.
    let pause = (started.elapsed() / 8).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
    let [has_orders] = wait_for([Want::Read(orders.as_fd())], Some(pause))?;
    if has_orders {
        Ok(Some(Cause::Stop))
    } else if started.elapsed() > launch.wall {
        Ok(Some(Cause::Wall))
    } else {
        Ok(None)
    }
}

fn spawn(launch: &Launch, streams: [OwnedFd; 3]) -> io::Result<i32> {
    for stream in &streams {
        rustix::io::fcntl_setfd(stream, rustix::io::FdFlags::CLOEXEC)?;
    }
    let [stdin, stdout, stderr] = streams;

    let mut command = Command::new(&launch.argv[0]);
    command
        .args(&launch.argv[1..])
        .current_dir(&launch.folder)
        .process_group(0)
        .env_clear()
        .envs(launch.env.iter().map(|variable| name_and_value(variable)))
        .stdin(stdin)
        .stdout(stdout)
        .stderr(stderr);

    let limits = KernelLimits::new(launch, 0);
    let prepare = move || {
        signals::unblock_all();
        limits.apply()
    };
    // SAFETY: `prepare` makes only system calls that are safe after `fork`.
    unsafe { command.pre_exec(prepare) };
    Ok(command.spawn()?.id() as i32)
}

fn name_and_value(variable: &OsStr) -> (&OsStr, &OsStr) {
    let mut parts = variable.as_bytes().splitn(2, |&byte| byte == b'=');
    let name = parts.next().unwrap_or_default();
    let value = parts.next().unwrap_or_default();
    (OsStr::from_bytes(name), OsStr::from_bytes(value))
}

pub fn protections() -> Vec<Protection> {
    let mut protections = Protection::without_sandbox();
    protections.push(Protection {
        name: Protected::ProcessTree,
        state: Err(ProtectionGap::PortableRunner),
        sandbox_needs_it: false,
    });
    protections
}
