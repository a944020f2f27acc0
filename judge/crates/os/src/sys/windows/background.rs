//! Work that goes on after the judge has ended.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};

use windows_sys::Win32::System::Threading::{
    BELOW_NORMAL_PRIORITY_CLASS, CREATE_BREAKAWAY_FROM_JOB, CREATE_NO_WINDOW,
};

use super::job::prepare_judge;

/// Starts this executable at a low priority, apart from the console and from every stream of ours.
pub fn start_own_copy_in_background(arguments: &[&str]) -> io::Result<()> {
    prepare_judge();
    // Without a hidden console of its own, each compiler that it starts would open a window.
    let flags = CREATE_NO_WINDOW | CREATE_BREAKAWAY_FROM_JOB | BELOW_NORMAL_PRIORITY_CLASS;
    Command::new(std::env::current_exe()?)
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .creation_flags(flags)
        .spawn()?;
    Ok(())
}
