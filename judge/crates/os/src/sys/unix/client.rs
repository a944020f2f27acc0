//! The judge's end of a helper.

use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use judge_model::RunError;

use super::channel::Channel;
use super::pipes::{OutputPipe, Stdin, Stdout};
use super::poll::Want;
use super::protocol::{HELPER_ARGUMENT, Mode, Order, Reply};
use crate::sys::{Launch, Usage, native};

/// Runs one program at a time. Dropping it ends that program, with all that it started.
pub struct Helper {
    process: Child,
    channel: Channel,
}

fn living_helpers() -> MutexGuard<'static, Vec<u32>> {
    static LIVING: Mutex<Vec<u32>> = Mutex::new(Vec::new());
    LIVING.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Helper {
    /// The helper removes `scratch` when it ends, so that happens even if the judge is killed.
    pub fn start(sandboxed: bool, scratch: &Path) -> Result<Self, RunError> {
        let (ours, theirs) = UnixStream::pair()?;
        native::adopt_orphans();
        let judges_variables =
            std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"JUDGE_"));

        // Locked first, or another thread could take the new process for an orphan.
        let mut living = living_helpers();
        let process = Command::new(native::own_executable()?)
            .arg0("judge")
            .args([HELPER_ARGUMENT, Mode::choose(sandboxed).argument()])
            .arg(scratch)
            .env_clear()
            .envs(judges_variables)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .spawn()?;
        living.push(process.id());

        let channel = Channel::new(ours);
        Ok(Self { process, channel })
    }

    /// For [`Launch::partner`].
    pub fn id(&self) -> i32 {
        self.process.id() as i32
    }

    /// Starts a program, and returns its stderr. If it does not start, [`Helper::finish`] tells.
    pub fn launch(
        &mut self,
        launch: Launch,
        stdin: &Stdin,
        stdout: &Stdout,
    ) -> Result<OutputPipe, RunError> {
        let (stderr, their_stderr) = OutputPipe::new()?;
        let streams = [stdin.0.as_fd(), stdout.0.as_fd(), their_stderr.0.as_fd()];

        let order = Order::Start(Box::new(launch));
        match self.channel.send(&order, &streams) {
            Ok(()) => Ok(stderr),
            Err(_) => Err(self.death()),
        }
    }

    /// Ends the running program, if there still is one.
    pub fn stop(&mut self) -> Result<(), RunError> {
        let sent = self.channel.send(&Order::Stop, &[]);
        sent.map_err(|_| self.death())
    }

    /// Waits until the program and all that it started have gone.
    pub fn finish(&mut self) -> Result<Usage, RunError> {
        match self.channel.receive::<Reply>() {
            Ok((reply, _)) => reply,
            Err(_) => Err(self.death()),
        }
    }

    /// Ready once [`Helper::finish`] need not wait.
    pub(in crate::sys) fn want(&self) -> Want<'_> {
        Want::Read(self.channel.as_fd())
    }

    fn death(&mut self) -> RunError {
        self.channel.close();
        let status = match self.process.wait() {
            Ok(status) => status.to_string(),
            Err(error) => error.to_string(),
        };
        RunError::HelperDied { status }
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.channel.close();
        let cleaned_up = self.process.wait().is_ok_and(|status| status.success());

        let mut living = living_helpers();
        living.retain(|&id| id != self.process.id());
        if !cleaned_up {
            native::kill_adopted(&living);
        }
    }
}
