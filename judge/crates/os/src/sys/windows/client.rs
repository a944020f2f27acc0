//! Starts a program, and leaves a thread to watch it.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Instant;

use judge_model::{RunError, RunnerFault};

use super::errors::cannot_start;
use super::job::Job;
use super::pipes::{OutputPipe, Stdin, Stdout};
use super::poll::{Event, Want};
use super::spawn;
use super::watcher::Run;
use crate::sys::{Launch, Usage};

/// No process is a helper here.
pub fn serve_if_helper() -> Option<ExitCode> {
    None
}

/// Runs one program at a time. Dropping it ends that program, with all that it started.
pub struct Helper {
    signals: Arc<Signals>,
    watcher: Option<JoinHandle<Result<Usage, RunError>>>,
}

struct Signals {
    stop: Event,
    ended: Event,
}

/// Wakes the judge however the watcher ends.
struct EndNotice(Arc<Signals>);

impl Drop for EndNotice {
    fn drop(&mut self) {
        self.0.ended.set();
    }
}

impl Helper {
    /// If the judge is killed, the next run removes the scratch folder.
    pub fn start(sandboxed: bool, _scratch: &Path) -> Result<Self, RunError> {
        if sandboxed {
            let cause = RunnerFault::NoSandbox;
            return Err(RunError::NoRunner { cause });
        }
        let signals = Arc::new(Signals {
            stop: Event::new()?,
            ended: Event::new()?,
        });
        let watcher = None;
        Ok(Self { signals, watcher })
    }

    /// For [`Launch::partner`], which this runner does not follow.
    pub fn id(&self) -> i32 {
        0
    }

    /// Starts a program, and returns its stderr.
    pub fn launch(
        &mut self,
        launch: Launch,
        stdin: &Stdin,
        stdout: &Stdout,
    ) -> Result<OutputPipe, RunError> {
        let (stderr, their_stderr) = OutputPipe::new()?;
        let job = Job::for_run(&launch)?;
        let streams = [stdin.0.try_clone()?, stdout.0.try_clone()?, their_stderr.0];
        let child = spawn::command(&launch, streams)
            .and_then(|mut command| job.start(&mut command))
            .map_err(|cause| cannot_start(&launch, cause))?;
        // A virus scanner may hold up the start for seconds, which is not the program's doing.
        let started = Instant::now();

        self.signals.stop.reset();
        self.signals.ended.reset();
        let notice = EndNotice(self.signals.clone());
        let run = Run {
            launch,
            job,
            child,
            started,
        };
        let watch = move || {
            let notice = notice;
            run.watch(&notice.0.stop)
        };
        self.watcher = Some(thread::Builder::new().spawn(watch)?);
        Ok(stderr)
    }

    /// Ends the running program, if there still is one.
    pub fn stop(&mut self) -> Result<(), RunError> {
        self.signals.stop.set();
        Ok(())
    }

    /// Waits until the program and all that it started have gone.
    pub fn finish(&mut self) -> Result<Usage, RunError> {
        let watcher = self.watcher.take().ok_or(RunError::HelperGone)?;
        watcher.join().unwrap_or(Err(RunError::ProgramLost))
    }

    /// Ready once [`Helper::finish`] need not wait.
    pub(in crate::sys) fn want(&self) -> Want<'_> {
        self.signals.ended.want()
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.signals.stop.set();
        let _ = self.finish();
    }
}
