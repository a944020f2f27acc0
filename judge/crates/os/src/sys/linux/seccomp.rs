//! seccomp: which system calls a sandboxed program may make.
//!
//! Calls are allowed by name, so one that a later kernel adds stays shut. The others fail with
//! ENOSYS, which makes C libraries fall back to older calls. The helper installs the filters once,
//! on itself, and every program inherits them.

use std::collections::BTreeMap;
use std::io;

use judge_model::ProtectionGap;
use libc::*;
use seccompiler::SeccompCmpArgLen::Dword;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
    TargetArch,
};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files, which Landlock confines.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_preadv2,
    SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstat, SYS_newfstatat,
    SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd,
    SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_ftruncate,
    SYS_fsync, SYS_fdatasync, SYS_flock, SYS_umask, SYS_copy_file_range, SYS_splice,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    // Processes and threads.
    SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_setpgid, SYS_setsid, SYS_getpid, SYS_getppid, SYS_gettid,
    SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid,
    SYS_getgroups, SYS_capget, SYS_getrusage, SYS_getpriority, SYS_times, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_max, SYS_sched_get_priority_min, SYS_getcpu,
    // `make` resets its children's ids. Without capabilities, a process can take none but its own.
    SYS_setuid, SYS_setgid, SYS_setresuid, SYS_setresgid,
    // Signals, which Landlock or `SignalFilter` confines.
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_rt_sigpending, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4, SYS_restart_syscall,
    // Time and waiting.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_getitimer,
    SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_getoverrun, SYS_timer_delete,
    SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime, SYS_ppoll, SYS_pselect6, SYS_epoll_create1,
    SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    // Socket pairs, which runtimes use as pipes, and the helper's own channel.
    SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt, SYS_setsockopt,
    SYS_getpeername,
    SYS_uname, SYS_sysinfo, SYS_getrandom,
    // The helper builds each program's ruleset. A program can only confine itself further.
    SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self, SYS_seccomp,
];

/// These would fail anyway, but "not permitted" tells a reader why.
#[rustfmt::skip]
const FORBIDDEN: &[c_long] = &[
    SYS_socket, SYS_connect, SYS_bind, SYS_truncate, SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev,
];

/// Changes to a file's mode, owner and times. Landlock does not confine them, so they are forbidden too.
#[rustfmt::skip]
const METADATA: &[c_long] = &[SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod legacy {
    use libc::*;
    pub const ALLOWED: &[c_long] = &[
        SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_rmdir, SYS_unlink,
        SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_pipe, SYS_dup2, SYS_poll, SYS_select, SYS_pause,
        SYS_alarm, SYS_time, SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit,
        SYS_epoll_create, SYS_epoll_wait, SYS_eventfd, SYS_sendfile, SYS_fadvise64,
    ];
    pub const METADATA: &[c_long] = &[SYS_chmod, SYS_chown, SYS_lchown];
    pub const OPEN: Option<c_long> = Some(SYS_open);
}

#[cfg(not(target_arch = "x86_64"))]
mod legacy {
    /// `renameat`, `sendfile`, `getrlimit`, `setrlimit` and `fadvise64` in the generic table.
    pub const ALLOWED: &[libc::c_long] = &[38, 71, 163, 164, 223];
    pub const METADATA: &[libc::c_long] = &[];
    pub const OPEN: Option<libc::c_long> = None;
}

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

/// One rule for each value that the argument may have.
fn argument(index: u8, test: SeccompCmpOp, values: &[u64]) -> io::Result<Vec<SeccompRule>> {
    let mut rules = Vec::new();
    for &value in values {
        let condition = SeccompCondition::new(index, Dword, test.clone(), value);
        let condition = condition.map_err(io::Error::other)?;
        rules.push(SeccompRule::new(vec![condition]).map_err(io::Error::other)?);
    }
    Ok(rules)
}

/// [`argument`] for the bits of a mask only.
fn masked(index: u8, mask: c_int, values: &[c_int]) -> io::Result<Vec<SeccompRule>> {
    let values: Vec<u64> = values.iter().map(|&value| value as u64).collect();
    argument(index, SeccompCmpOp::MaskedEq(mask as u64), &values)
}

/// Rules that match these calls, whatever their arguments.
fn always(lists: &[&[c_long]]) -> Rules {
    let calls = lists.concat().into_iter();
    calls.map(|call| (call, Vec::new())).collect()
}

fn allowed_calls() -> io::Result<Rules> {
    let mut rules = always(&[ALLOWED, legacy::ALLOWED]);
    allow_some_process_calls(&mut rules)?;
    allow_some_file_calls(&mut rules)?;
    Ok(rules)
}

fn allow_some_process_calls(rules: &mut Rules) -> io::Result<()> {
    const OWN_PROCESS: u64 = 0;
    let namespaces = CLONE_NEWUSER
        | CLONE_NEWNS
        | CLONE_NEWPID
        | CLONE_NEWNET
        | CLONE_NEWIPC
        | CLONE_NEWUTS
        | CLONE_NEWCGROUP;
    rules.insert(SYS_clone, masked(0, namespaces, &[0])?);

    for call in [SYS_prlimit64, SYS_sched_setaffinity] {
        rules.insert(call, argument(0, SeccompCmpOp::Eq, &[OWN_PROCESS])?);
    }
    Ok(())
}

fn allow_some_file_calls(rules: &mut Rules) -> io::Result<()> {
    const SOCKET_TYPE: c_int = 0xf;
    const ACCESS_MODE: c_int = 3;

    // A datagram socket could send to any address.
    let connected = [SOCK_STREAM, SOCK_SEQPACKET];
    rules.insert(SYS_socketpair, masked(1, SOCKET_TYPE, &connected)?);

    let named_pipe = [S_IFIFO as c_int];
    rules.insert(SYS_mknodat, masked(2, S_IFMT as c_int, &named_pipe)?);

    // Other requests change a file's attributes, or have signals sent to another process.
    let requests = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(u64::from);
    rules.insert(SYS_ioctl, argument(1, SeccompCmpOp::Eq, &requests)?);
    let commands = [
        F_DUPFD,
        F_DUPFD_CLOEXEC,
        F_GETFD,
        F_SETFD,
        F_GETFL,
        F_SETFL,
        F_GETLK,
        F_SETLK,
        F_SETLKW,
    ];
    rules.insert(SYS_fcntl, masked(1, c_int::MAX, &commands)?);

    // Before its version 3, Landlock lets a file that may be read be opened with O_TRUNC.
    let modes = [
        O_RDONLY,
        O_WRONLY,
        O_RDWR,
        O_WRONLY | O_TRUNC,
        O_RDWR | O_TRUNC,
    ];
    rules.insert(SYS_openat, masked(2, ACCESS_MODE | O_TRUNC, &modes)?);
    if let Some(open) = legacy::OPEN {
        rules.insert(open, masked(1, ACCESS_MODE | O_TRUNC, &modes)?);
    }
    Ok(())
}

fn architecture() -> io::Result<TargetArch> {
    std::env::consts::ARCH.try_into().map_err(io::Error::other)
}

fn compile(
    rules: Rules,
    otherwise: SeccompAction,
    on_match: SeccompAction,
) -> io::Result<BpfProgram> {
    let filter = SeccompFilter::new(rules, otherwise, on_match, architecture()?);
    let filter = filter.map_err(io::Error::other)?;
    filter.try_into().map_err(io::Error::other)
}

/// A filter under which the matching calls do nothing and return this error, or success for 0.
fn answer_with(error: c_int, rules: Rules) -> io::Result<BpfProgram> {
    compile(
        rules,
        SeccompAction::Allow,
        SeccompAction::Errno(error as u32),
    )
}

pub fn install() -> io::Result<()> {
    let unknown = SeccompAction::Errno(ENOSYS as u32);
    let allowed = compile(allowed_calls()?, unknown, SeccompAction::Allow)?;
    let forbidden = answer_with(EPERM, always(&[FORBIDDEN, METADATA, legacy::METADATA]))?;
    // `fallocate` could fill a disk between two samples. Linkers and C libraries take this answer,
    // which some file systems give too, as the cue to write the bytes instead.
    let unsupported = answer_with(EOPNOTSUPP, always(&[&[SYS_fallocate]]))?;

    // Of two errors, the one from the later filter is returned.
    for filter in [allowed, forbidden, unsupported] {
        seccompiler::apply_filter(&filter).map_err(io::Error::other)?;
    }
    Ok(())
}

pub fn available() -> Result<(), ProtectionGap> {
    architecture().map_err(|_| ProtectionGap::UnknownProcessor)?;
    let action: u32 = SECCOMP_RET_ERRNO;
    // SAFETY: this operation only reads the number that it is pointed at.
    match unsafe { syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0u32, &action) } {
        0 => Ok(()),
        _ => Err(ProtectionGap::NoSeccomp),
    }
}

/// Makes changes to a file's mode, owner and times report success and do nothing, because build
/// scripts stop when `chmod +x`, `cp -p` or `tar` fails. The judge makes the built files executable.
///
/// It also forbids named pipes, since the judge reads what a build leaves and could wait for ever.
pub struct BuildFilter([BpfProgram; 2]);

impl BuildFilter {
    pub fn new() -> io::Result<Self> {
        let metadata = answer_with(0, always(&[METADATA, legacy::METADATA]))?;
        let pipes = answer_with(ENOSYS, always(&[&[SYS_mknodat]]))?;
        Ok(Self([metadata, pipes]))
    }

    /// Safe to call between `vfork` and `exec`.
    pub fn install(&self) -> io::Result<()> {
        for program in &self.0 {
            seccompiler::apply_filter(program).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }
}

/// Before its version 6, Landlock does not confine signals. This lets only the first process be signalled.
pub struct SignalFilter {
    program: BpfProgram,
    /// The instructions that hold that process's number.
    places: Vec<usize>,
}

impl SignalFilter {
    pub fn new() -> io::Result<Self> {
        const PLACEHOLDER: u32 = 0x5eed_f00d;
        let others = || argument(0, SeccompCmpOp::Ne, &[PLACEHOLDER.into()]);
        let rules = Rules::from([
            (SYS_kill, others()?),
            (SYS_tkill, others()?),
            (SYS_tgkill, others()?),
        ]);
        let program = answer_with(EPERM, rules)?;
        let places = (0..program.len())
            .filter(|&place| program[place].k == PLACEHOLDER)
            .collect();
        Ok(Self { program, places })
    }

    /// Safe to call between `vfork` and `exec`.
    pub fn install(&mut self) -> io::Result<()> {
        for &place in &self.places {
            self.program[place].k = rustix::process::getpid().as_raw_nonzero().get() as u32;
        }
        seccompiler::apply_filter(&self.program).map_err(|_| io::Error::last_os_error())
    }
}
