//! The command that starts a program.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::process::Command;

use windows_sys::Win32::Foundation::ERROR_FILE_NOT_FOUND;

use super::paths::{is_too_long, short_path};
use super::programs::{interpreter_named_in, tool_candidates};
use crate::sys::Launch;

pub fn command(launch: &Launch, streams: [File; 3]) -> io::Result<Command> {
    let [stdin, stdout, stderr] = streams;
    let mut command = starter(Path::new(&launch.argv[0]))?;
    command
        .args(&launch.argv[1..])
        .current_dir(within_reach(Path::new(&launch.folder)))
        .env_clear()
        .envs(launch.env.iter().map(|variable| name_and_value(variable)))
        .stdin(stdin)
        .stdout(stdout)
        .stderr(stderr);
    Ok(command)
}

/// Windows does not read `#!` lines, so a script's interpreter is found here, by its bare name.
fn starter(program: &Path) -> io::Result<Command> {
    let Some(name) = interpreter_named_in(program) else {
        return Ok(Command::new(within_reach(program)));
    };
    let Some(interpreter) = tool_candidates(&name).into_iter().next() else {
        return Err(io::Error::from_raw_os_error(ERROR_FILE_NOT_FOUND as i32));
    };
    let mut command = Command::new(interpreter);
    command.arg(program);
    Ok(command)
}

/// No process can start in a folder with a long path.
fn within_reach(path: &Path) -> OsString {
    if is_too_long(path) {
        return short_path(path).into();
    }
    path.into()
}

fn name_and_value(variable: &OsStr) -> (OsString, OsString) {
    let mut units = variable.encode_wide();
    let name: Vec<u16> = units
        .by_ref()
        .take_while(|&unit| unit != u16::from(b'='))
        .collect();
    let value: Vec<u16> = units.collect();
    (OsString::from_wide(&name), OsString::from_wide(&value))
}
