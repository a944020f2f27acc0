//! Runs one of the user's own tools, such as Cargo, without limits.

use std::io::{self, PipeReader, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use judge_model::Objection;

use super::cancel::Cancel;
use super::limits::raise_soft_limits;
use super::poll::{Want, never_block, wait_for};
use super::process::kill_group;

const POLL_PERIOD: Duration = Duration::from_millis(200);

/// Collects a command's output. Cancelling or the timeout kills it, with all that it started.
pub fn capture(
    command: &mut Command,
    cancel: &Cancel,
    timeout: Option<Duration>,
) -> io::Result<Output> {
    raise_soft_limits();
    let mut waited = Duration::ZERO;
    let mut last_look = Instant::now();
    let mut tool = Tool::start(command)?;

    while tool.stdout.is_open() || tool.stderr.is_open() {
        // A longer gap means that the judge was stopped, which is not the tool's slowness.
        waited += last_look.elapsed().min(2 * POLL_PERIOD);
        last_look = Instant::now();

        if cancel.is_set() || timeout.is_some_and(|timeout| waited > timeout) {
            kill_group(tool.process.id() as i32);
            tool.process.wait()?;
            return Err(Objection::DidNotFinish.into());
        }
        tool.listen(cancel)?;
    }

    Ok(Output {
        status: tool.process.wait()?,
        stdout: tool.stdout.bytes,
        stderr: tool.stderr.bytes,
    })
}

struct Tool {
    process: Child,
    stdout: Captured,
    stderr: Captured,
}

impl Tool {
    fn start(command: &mut Command) -> io::Result<Self> {
        let (stdout, their_stdout) = io::pipe()?;
        let (stderr, their_stderr) = io::pipe()?;
        let spawned = command
            .stdin(Stdio::null())
            .stdout(their_stdout)
            .stderr(their_stderr)
            .process_group(0)
            .spawn();
        // The command keeps its copies of the pipes open until they are replaced.
        command.stdout(Stdio::null()).stderr(Stdio::null());

        Ok(Self {
            process: spawned?,
            stdout: Captured::new(stdout),
            stderr: Captured::new(stderr),
        })
    }

    /// Takes what it prints next, waiting at most [`POLL_PERIOD`].
    fn listen(&mut self, cancel: &Cancel) -> io::Result<()> {
        let [interrupt, own] = cancel.wants();
        let wants = [self.stdout.want(), self.stderr.want(), interrupt, own];
        let ready = wait_for(wants, Some(POLL_PERIOD))?;

        // A daemon that it started, such as a compiler cache, may hold the pipes for ever.
        if !ready.contains(&true) && self.process.try_wait()?.is_some() {
            self.stdout.read_the_rest()?;
            return self.stderr.read_the_rest();
        }

        let [has_output, has_errors, ..] = ready;
        if has_output {
            self.stdout.read_once()?;
        }
        if has_errors {
            self.stderr.read_once()?;
        }
        Ok(())
    }
}

/// A pipe, and all that has come through it.
struct Captured {
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
}

impl Captured {
    fn new(pipe: PipeReader) -> Self {
        Self {
            pipe: Some(pipe),
            bytes: Vec::new(),
        }
    }

    fn is_open(&self) -> bool {
        self.pipe.is_some()
    }

    fn want(&self) -> Want<'_> {
        Want::read(self.pipe.as_ref())
    }

    fn read_once(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else {
            return Ok(());
        };
        let mut buffer = [0; 8192];
        match pipe.read(&mut buffer)? {
            0 => self.pipe = None,
            length => self.bytes.extend(&buffer[..length]),
        }
        Ok(())
    }

    /// Takes what is in the pipe now, and closes it.
    fn read_the_rest(&mut self) -> io::Result<()> {
        if let Some(mut pipe) = self.pipe.take() {
            never_block(&pipe)?;
            // It fails with `WouldBlock` once it has read all that there is.
            let _ = pipe.read_to_end(&mut self.bytes);
        }
        Ok(())
    }
}
