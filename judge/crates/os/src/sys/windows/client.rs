//! Starts a program, and leaves a thread to watch it.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Instant;

use judge_model::{RunError, RunnerFault};
use windows_sys::Win32::Foundation::ERROR_FILE_NOT_FOUND;

use super::errors::cannot_start;
use super::job::Job;
use super::paths::{is_too_long, short_path};
use super::pipes::{OutputPipe, Stdin, Stdout};
use super::poll::{Event, Want};
use super::programs::{interpreter_named_in, tool_candidates};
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
        let child = launch_command(&launch, streams)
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

pub fn launch_command(launch: &Launch, streams: [File; 3]) -> io::Result<Command> {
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
