//! Finds the remedy for a system call that failed around a run.

use std::io;

use judge_model::{RunError, RunRemedy};

use crate::sys::Launch;

pub fn cannot_start(launch: &Launch, cause: io::Error) -> RunError {
    let remedy = match cause.raw_os_error() {
        Some(libc::ENOENT) => Some(RunRemedy::CheckInterpreter),
        Some(libc::EACCES) => Some(RunRemedy::MakeExecutable),
        Some(libc::ENOEXEC) => Some(RunRemedy::CheckFormat),
        _ => RunRemedy::for_shortage(&cause),
    };
    RunError::CannotStart {
        program: launch.argv[0].to_string_lossy().into_owned(),
        cause: cause.into(),
        remedy,
    }
}
