//! Work that goes on after the judge has ended.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::sys::native;

const NICENESS: i32 = 10;
/// Shells pass on only low numbers.
const DESCRIPTORS_CHECKED: i32 = 1024;

/// Starts this executable at a low priority, apart from the terminal and from every stream of ours.
pub fn start_own_copy_in_background(arguments: &[&str]) -> io::Result<()> {
    let mut command = Command::new(native::own_executable()?);
    command
        .arg0("judge")
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    // SAFETY: these calls take no pointers, and are safe between `fork` and `exec`.
    unsafe {
        command.pre_exec(|| {
            libc::setsid();
            libc::nice(NICENESS);
            // Whoever reads a pipe that we inherited would otherwise wait for this process too.
            for descriptor in libc::STDERR_FILENO + 1..DESCRIPTORS_CHECKED {
                libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
            }
            Ok(())
        });
    }

    let mut child = command.spawn()?;
    // Under `--watch` we outlive it.
    std::thread::Builder::new().spawn(move || child.wait())?;
    Ok(())
}
