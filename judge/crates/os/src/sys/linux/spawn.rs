//! Starts a program without copying the helper's memory, as `posix_spawn` does.

use std::ffi::{CString, OsString, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;

use super::landlock::Ruleset;
use super::seccomp::{BuildFilter, SignalFilter};
use crate::sys::Launch;
use crate::sys::unix::limits::KernelLimits;
use crate::sys::unix::process::reap;
use crate::sys::unix::signals;

const STACK_WORDS: usize = 4096;

pub struct Child {
    pub pid: i32,
    /// Becomes readable when the process ends.
    pub pidfd: OwnedFd,
}

/// What confines one run, beyond the filters that it inherits. It must be kept until the run ends.
#[derive(Default)]
pub struct Confinement {
    pub ruleset: Option<Ruleset>,
    pub build_filter: Option<BuildFilter>,
}

pub struct Spawner {
    /// The child's stack, of words that give it the alignment that every processor needs.
    stack: Vec<u128>,
    signal_filter: Option<SignalFilter>,
}

/// All that the child needs. It shares our memory, so it must not allocate, and it reports through `error`.
struct Plan<'a> {
    argv: Vec<*const c_char>,
    env: Vec<*const c_char>,
    folder: CString,
    streams: [OwnedFd; 3],
    limits: KernelLimits,
    confinement: &'a Confinement,
    signal_filter: Option<&'a mut SignalFilter>,
    error: Option<io::Error>,
}

fn c_strings(strings: &[OsString]) -> io::Result<Vec<CString>> {
    strings
        .iter()
        .map(|string| Ok(CString::new(string.as_bytes())?))
        .collect()
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings
        .iter()
        .map(|string| string.as_ptr())
        .chain([std::ptr::null()])
        .collect()
}

impl Spawner {
    pub fn new(signal_filter: Option<SignalFilter>) -> Self {
        Self {
            stack: Vec::with_capacity(STACK_WORDS),
            signal_filter,
        }
    }

    pub fn spawn(
        &mut self,
        launch: &Launch,
        streams: [OwnedFd; 3],
        confinement: &Confinement,
    ) -> io::Result<Child> {
        let argv = c_strings(&launch.argv)?;
        let env = c_strings(&launch.env)?;
        let mut plan = Plan {
            argv: pointers(&argv),
            env: pointers(&env),
            folder: CString::new(launch.folder.as_bytes())?,
            streams,
            limits: KernelLimits::new(launch, 1),
            confinement,
            signal_filter: self.signal_filter.as_mut(),
            error: None,
        };

        let mut pidfd: c_int = -1;
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PIDFD | libc::SIGCHLD;
        // SAFETY: the child gets a stack of its own, and this thread sleeps until the child has
        // called `exec` or ended, so it alone uses `plan`. No signal handler is installed.
        let pid = unsafe {
            let stack_top = self.stack.as_mut_ptr().add(STACK_WORDS);
            libc::clone(
                child_main,
                stack_top.cast(),
                flags,
                (&raw mut plan).cast(),
                &raw mut pidfd,
            )
        };
        if pid < 0 {
            return Err(io::Error::last_os_error());
        }

        // SAFETY: `CLONE_PIDFD` stored a new descriptor there.
        let pidfd = unsafe { OwnedFd::from_raw_fd(pidfd) };
        if let Some(error) = plan.error {
            reap(pid, 0)?;
            return Err(error);
        }
        Ok(Child { pid, pidfd })
    }
}

extern "C" fn child_main(plan: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `Plan` and does not touch it meanwhile.
    let plan = unsafe { &mut *plan.cast::<Plan>() };
    let Err(error) = become_program(plan);
    plan.error = Some(error);
    127
}

fn become_program(plan: &mut Plan) -> io::Result<std::convert::Infallible> {
    rustix::process::setpgid(None, None)?;
    // Covers the case that the helper is killed together with the judge.
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;

    for (target, stream) in (0..).zip(&plan.streams) {
        // SAFETY: the child has its own table of descriptors, and the sources are all above 2.
        if unsafe { libc::dup2(stream.as_raw_fd(), target) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    rustix::process::chdir(plan.folder.as_c_str())?;

    plan.limits.apply()?;
    if let Some(ruleset) = &plan.confinement.ruleset {
        super::landlock::enter(ruleset)?;
    }
    if let Some(filter) = &plan.confinement.build_filter {
        filter.install()?;
    }
    if let Some(filter) = &mut plan.signal_filter {
        filter.install()?;
    }

    signals::unblock_all();
    // SAFETY: both arrays end in a null pointer, and `spawn` keeps their strings alive.
    unsafe { libc::execve(plan.argv[0], plan.argv.as_ptr(), plan.env.as_ptr()) };
    Err(io::Error::last_os_error())
}
