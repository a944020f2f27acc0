//! Exceptions, which end a program on Windows as signals do elsewhere.

use judge_model::SignalName;
use windows_sys::Win32::Foundation::*;

use crate::sys::Ending;

/// What Microsoft's C++ runtime raises for a `throw`.
const UNCAUGHT_THROW: i32 = 0xE06D_7363_u32 as i32;

/// An exception's name, with its usual cause in a solution.
pub fn signal_name(status: i32) -> SignalName {
    use SignalName::*;
    let name = format!("{:#010X}", status as u32);
    match status {
        STATUS_ACCESS_VIOLATION | STATUS_IN_PAGE_ERROR => AccessViolation { name },
        STATUS_STACK_OVERFLOW => StackOverflow { name },
        STATUS_HEAP_CORRUPTION => HeapCorruption { name },
        STATUS_INTEGER_DIVIDE_BY_ZERO | STATUS_INTEGER_OVERFLOW | STATUS_FLOAT_DIVIDE_BY_ZERO => {
            BadArithmetic { name }
        }
        // The first is how a modern C library aborts, whatever its name says.
        STATUS_STACK_BUFFER_OVERRUN | STATUS_FATAL_APP_EXIT | UNCAUGHT_THROW => Abort { name },
        STATUS_ILLEGAL_INSTRUCTION | STATUS_PRIVILEGED_INSTRUCTION | STATUS_BREAKPOINT => {
            BadInstruction { name }
        }
        _ => Other { name },
    }
}

/// The status, if Windows could not even load the program.
pub(super) fn loader_fault(ending: Ending) -> Option<&'static str> {
    match ending {
        Ending::Signal(STATUS_DLL_NOT_FOUND) => Some("STATUS_DLL_NOT_FOUND"),
        Ending::Signal(STATUS_ENTRYPOINT_NOT_FOUND) => Some("STATUS_ENTRYPOINT_NOT_FOUND"),
        Ending::Signal(STATUS_INVALID_IMAGE_FORMAT) => Some("STATUS_INVALID_IMAGE_FORMAT"),
        _ => None,
    }
}

impl Ending {
    /// A process that another has ended looks like one that exited.
    pub fn is_foreign_kill(self) -> bool {
        false
    }

    pub fn is_memory_fault(self) -> bool {
        matches!(
            self,
            Self::Signal(STATUS_ACCESS_VIOLATION | STATUS_STACK_OVERFLOW)
        )
    }

    /// An exception becomes the exit code. `return -1` is none.
    pub(super) fn from_exit_code(code: i32) -> Self {
        let is_system_error = code as u32 >> 16 == 0xC000;
        if is_system_error
            || [STATUS_BREAKPOINT, STATUS_FATAL_APP_EXIT, UNCAUGHT_THROW].contains(&code)
        {
            return Self::Signal(code);
        }
        Self::Exit(code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exceptions_are_told_from_exit_codes() {
        assert_eq!(Ending::from_exit_code(-1), Ending::Exit(-1));
        let overflow = 0xC000_00FD_u32 as i32;
        assert_eq!(Ending::from_exit_code(overflow), Ending::Signal(overflow));
        let name = signal_name(overflow);
        assert!(matches!(name, SignalName::StackOverflow { name } if name == "0xC00000FD"));
    }
}
