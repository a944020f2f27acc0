//! Runs one of the user's own tools, such as Cargo, without limits.

use std::io;
use std::os::windows::io::AsHandle;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use judge_model::Objection;

use super::cancel::Cancel;
use super::job::Job;
use super::pipes::OutputPipe;
use super::poll::{Want, wait_for};

/// Collects a command's output. Cancelling or the timeout kills it, with all that it started.
pub fn capture(
    command: &mut Command,
    cancel: &Cancel,
    timeout: Option<Duration>,
) -> io::Result<Output> {
    let (mut stdout, their_stdout) = Captured::new()?;
    let (mut stderr, their_stderr) = Captured::new()?;
    let job = Job::without_limits()?;
    command
        .stdin(Stdio::null())
        .stdout(their_stdout)
        .stderr(their_stderr);
    let spawned = job.start(command);
    // The command keeps its copies of the pipes open until they are replaced.
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut process = spawned?;

    let started = Instant::now();
    // A daemon that it started, such as a compiler cache, may hold the pipes for ever.
    while process.try_wait()?.is_none() {
        let time_left = timeout.map(|timeout| timeout.saturating_sub(started.elapsed()));
        if cancel.is_set() || time_left == Some(Duration::ZERO) {
            job.terminate();
            process.wait()?;
            return Err(Objection::DidNotFinish.into());
        }
        let [interrupt, own] = cancel.wants();
        let end = Want::Handle(process.as_handle());
        wait_for(
            [stdout.pipe.want(), stderr.pipe.want(), end, interrupt, own],
            time_left,
        )?;
        stdout.read(false)?;
        stderr.read(false)?;
    }

    Ok(Output {
        status: process.wait()?,
        stdout: stdout.all()?,
        stderr: stderr.all()?,
    })
}

/// A pipe, and all that has come through it.
struct Captured {
    pipe: OutputPipe,
    bytes: Vec<u8>,
}

impl Captured {
    /// With the tool's end of the pipe.
    fn new() -> io::Result<(Self, Stdio)> {
        let (pipe, theirs) = OutputPipe::open()?;
        let bytes = Vec::new();
        Ok((Self { pipe, bytes }, theirs.0.into()))
    }

    fn read(&mut self, is_draining: bool) -> io::Result<()> {
        self.bytes
            .extend(self.pipe.take(&mut [0; 8192], is_draining)?);
        Ok(())
    }

    fn all(mut self) -> io::Result<Vec<u8>> {
        while !self.pipe.is_closed() {
            self.read(true)?;
        }
        Ok(self.bytes)
    }
}
