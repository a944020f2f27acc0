//! Signals: their names, their masks, and how they end a program.

use judge_model::SignalName;

use crate::sys::{Cause, Ending};

pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: with no new action, `sigaction` only fills in the zeroed struct.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Shields the helper, and gives its children every signal's default action.
pub fn block_all() {
    // SAFETY: the set is initialised before use, and the helper relies on no handler.
    unsafe {
        let mut all = std::mem::zeroed();
        libc::sigfillset(&mut all);
        libc::sigprocmask(libc::SIG_SETMASK, &all, std::ptr::null_mut());
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
}

/// Safe to call between `fork` and `exec`.
pub fn unblock_all() {
    // SAFETY: the set is initialised before use.
    unsafe {
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
}

/// A signal's name, with its usual cause in a solution.
pub fn signal_name(signal: i32) -> SignalName {
    let Some(name) = signal_hook::low_level::signal_name(signal) else {
        return SignalName::Unnamed { number: signal };
    };
    let name = name.to_owned();
    match signal {
        libc::SIGSEGV | libc::SIGBUS => SignalName::BadMemoryAccess { name },
        libc::SIGFPE => SignalName::BadArithmetic { name },
        libc::SIGABRT => SignalName::Abort { name },
        libc::SIGILL | libc::SIGTRAP => SignalName::BadInstruction { name },
        _ => SignalName::Other { name },
    }
}

impl Ending {
    /// Whether it ended by a SIGKILL that the runner did not send.
    pub fn is_foreign_kill(self) -> bool {
        self.is_by_signal(libc::SIGKILL)
    }

    pub fn is_memory_fault(self) -> bool {
        self.is_by_signal(libc::SIGSEGV) || self.is_by_signal(libc::SIGBUS)
    }

    /// A shell passes on its child's signal as an exit code.
    fn is_by_signal(self, signal: i32) -> bool {
        self == Self::Signal(signal) || self == Self::Exit(128 + signal)
    }

    pub(in crate::sys) fn from_wait_status(status: i32) -> Self {
        if libc::WIFEXITED(status) {
            return Self::Exit(libc::WEXITSTATUS(status));
        }
        match libc::WTERMSIG(status) {
            libc::SIGXFSZ => Self::Killed(Cause::Files),
            libc::SIGXCPU => Self::Killed(Cause::Cpu),
            signal => Self::Signal(signal),
        }
    }
}
