//! Finds the remedy for a system call that failed around a run.

use std::io;

use judge_model::{RunError, RunRemedy};
use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_BAD_EXE_FORMAT, ERROR_COMMITMENT_LIMIT,
    ERROR_EXE_MACHINE_TYPE_MISMATCH, ERROR_FILE_NOT_FOUND, ERROR_NOT_ENOUGH_MEMORY,
    ERROR_OUTOFMEMORY, ERROR_VIRUS_DELETED, ERROR_VIRUS_INFECTED,
};

use crate::sys::Launch;

/// What `GetLastError` said, or 0.
pub fn code_of(error: &io::Error) -> u32 {
    error.raw_os_error().unwrap_or(0) as u32
}

pub fn cannot_start(launch: &Launch, cause: io::Error) -> RunError {
    let remedy = match code_of(&cause) {
        ERROR_FILE_NOT_FOUND => Some(RunRemedy::CheckInterpreter),
        ERROR_BAD_EXE_FORMAT | ERROR_EXE_MACHINE_TYPE_MISMATCH => Some(RunRemedy::CheckFormat),
        ERROR_ACCESS_DENIED | ERROR_VIRUS_INFECTED | ERROR_VIRUS_DELETED => {
            Some(RunRemedy::CheckAntivirus)
        }
        _ => shortage_remedy(&cause),
    };
    RunError::CannotStart {
        program: launch.argv[0].to_string_lossy().into_owned(),
        cause: cause.into(),
        remedy,
    }
}

fn shortage_remedy(cause: &io::Error) -> Option<RunRemedy> {
    match code_of(cause) {
        ERROR_NOT_ENOUGH_MEMORY | ERROR_OUTOFMEMORY | ERROR_COMMITMENT_LIMIT => {
            Some(RunRemedy::CloseApplications)
        }
        _ => None,
    }
}
