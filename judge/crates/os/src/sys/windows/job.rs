//! A job object: a process, and all that it starts.

use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::sync::Once;
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetCurrentProcess,
};

use super::calls::{check, own};
use crate::sys::{Launch, MOST_PROCESSES};

/// The system's own limits lie well past ours, and only cover the time between two samples. A
/// refused allocation or process would look like any crash.
const MOST_IN_JOB: usize = 2 * MOST_PROCESSES;
const SPARE_CPU: Duration = Duration::from_secs(2);
const SPARE_MEMORY: u64 = 2 << 30;

pub const NANOSECONDS_PER_TICK: u64 = 100;

// The standard library does not give out the thread of a new process, which `ResumeThread` needs.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> i32;
}

pub struct Job(OwnedHandle);

#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_IN_JOB],
}

impl Job {
    /// Its processes end when it is dropped, and when the judge is killed.
    pub fn for_run(launch: &Launch) -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        let basic = &mut limits.BasicLimitInformation;
        basic.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_ACTIVE_PROCESS
            | JOB_OBJECT_LIMIT_JOB_TIME
            | JOB_OBJECT_LIMIT_JOB_MEMORY;
        basic.ActiveProcessLimit = MOST_IN_JOB as u32;
        let cpu = launch.cpu.saturating_add(SPARE_CPU);
        let ticks = cpu.as_nanos() / u128::from(NANOSECONDS_PER_TICK);
        basic.PerJobUserTimeLimit = i64::try_from(ticks).unwrap_or(i64::MAX);
        // This one counts memory that is committed, whether or not it is touched.
        let memory = launch.memory.saturating_mul(4).saturating_add(SPARE_MEMORY);
        limits.JobMemoryLimit = usize::try_from(memory).unwrap_or(usize::MAX);
        Self::with(&limits)
    }

    pub fn without_limits() -> io::Result<Self> {
        Self::with(&JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default())
    }

    fn with(limits: &JOBOBJECT_EXTENDED_LIMIT_INFORMATION) -> io::Result<Self> {
        // SAFETY: both pointers may be null, and the handle is new.
        let job = Self(unsafe { own(CreateJobObjectW(null(), null())) }?);
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(limits));
        let limits = std::ptr::from_ref(limits).cast();
        // SAFETY: the structure is of that class and size.
        check(unsafe { SetInformationJobObject(job.handle(), class, limits, size as u32) })?;
        Ok(job)
    }

    fn handle(&self) -> HANDLE {
        self.0.as_raw_handle()
    }

    fn admit(&self, process: HANDLE) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe { AssignProcessToJobObject(self.handle(), process) })
    }

    /// The process is in the job before its first instruction. Ctrl-C reaches only the judge.
    pub fn start(&self, command: &mut Command) -> io::Result<Child> {
        prepare_judge();
        let flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP;
        let mut child = command.creation_flags(flags).spawn()?;
        let process = child.as_raw_handle();
        match self.admit(process).and_then(|()| resume(process)) {
            Ok(()) => Ok(child),
            Err(error) => {
                let _ = child.kill();
                Err(error)
            }
        }
    }

    /// Its processes may take a moment to go.
    pub fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle(), 1) };
    }

    /// Those that are alive.
    pub fn processes(&self) -> Vec<u32> {
        let mut list = ProcessList {
            assigned: 0,
            listed: 0,
            ids: [0; MOST_IN_JOB],
        };
        // A list that is too short is still filled.
        self.query(JobObjectBasicProcessIdList, &mut list);
        let listed = list.ids.iter().take(list.listed as usize);
        listed.map(|&id| id as u32).collect()
    }

    pub fn accounts(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        self.query(JobObjectBasicAccountingInformation, &mut accounts);
        accounts
    }

    fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let (answer, size) = (std::ptr::from_mut(answer).cast(), size_of::<T>() as u32);
        // SAFETY: at most `size` bytes are written, and both kinds of answer are plain integers.
        unsafe { QueryInformationJobObject(self.handle(), class, answer, size, null_mut()) };
    }
}

fn resume(process: HANDLE) -> io::Result<()> {
    // SAFETY: the handle is open.
    match unsafe { NtResumeProcess(process) } {
        ..0 => Err(io::ErrorKind::PermissionDenied.into()),
        _ => Ok(()),
    }
}

/// Sets what all of the judge's children inherit.
pub fn prepare_judge() {
    static PREPARED: Once = Once::new();
    PREPARED.call_once(|| {
        let no_dialogs = SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX;
        // SAFETY: it takes no pointers.
        unsafe { SetErrorMode(no_dialogs) };

        // Whoever reads our output would otherwise wait for every child too.
        let (stdin, stdout, stderr) = (io::stdin(), io::stdout(), io::stderr());
        for stream in [
            stdin.as_raw_handle(),
            stdout.as_raw_handle(),
            stderr.as_raw_handle(),
        ] {
            // SAFETY: a stream that is absent only makes the call fail.
            unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, 0) };
        }
        let _ = enclose_judge();
    });
}

/// A judge that is killed while it starts a program would leave it behind, suspended and in no job.
fn enclose_judge() -> io::Result<()> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_BREAKAWAY_OK;
    let job = Job::with(&limits)?;
    // SAFETY: it returns a constant.
    job.admit(unsafe { GetCurrentProcess() })?;
    // Closing it would end the judge too.
    std::mem::forget(job);
    Ok(())
}
