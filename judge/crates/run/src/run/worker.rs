//! What one thread needs to run programs, one case after another.

use std::path::PathBuf;

use judge_model::{Error, Result, RunError};
use judge_os::sys::{self, Cancel, Helper, OutputPipe, OutputPipes, Stdin, Stdout, Usage};

use super::scratch::Scratch;
use super::{Execution, Invocation, Output, Tail, WorkFolder};
use crate::compare::CHUNK;

pub struct Worker {
    pub cancel: Cancel,
    /// Other workers may be running programs at the same time.
    pub crowded: bool,
    /// A run has failed by a trouble of the machine's that may be over by now.
    pub disturbed: bool,
    /// [`sys::memory_kills`] when last looked at.
    pub(super) memory_kills: Option<u64>,
    /// [`sys::resumptions`] when the current run began.
    pub(super) resumptions: u64,
    /// For reading from pipes.
    pub(super) buffer: Vec<u8>,
    /// Created on first use, and again after anything went wrong.
    scratch: Option<Scratch>,
}

impl Worker {
    pub fn new(cancel: Cancel) -> Self {
        Self {
            cancel,
            crowded: false,
            disturbed: false,
            memory_kills: sys::memory_kills(),
            resumptions: 0,
            buffer: vec![0; CHUNK],
            scratch: None,
        }
    }

    pub(super) fn scratch(&mut self) -> Result<&mut Scratch> {
        match &mut self.scratch {
            Some(scratch) => Ok(scratch),
            absent => Ok(absent.insert(Scratch::create()?)),
        }
    }

    /// A path for a file of the judge's own, which no sandboxed program can reach unless it is granted.
    pub fn private_file(&mut self, name: &str) -> Result<PathBuf> {
        Ok(self.scratch()?.root().join(name))
    }

    /// Writes a [`Worker::private_file`].
    pub fn write_private(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let mut file = Output::new(self.private_file(name)?, None);
        file.push(bytes)?;
        Ok(file.materialize()?.to_owned())
    }

    pub fn work_folder(&mut self, which: WorkFolder) -> Result<PathBuf> {
        Ok(self.scratch()?.path(which).to_owned())
    }

    /// Empties a work folder, for a run that will find or leave files there.
    pub fn clear(&mut self, which: WorkFolder) -> Result<PathBuf> {
        Ok(self.scratch()?.clear(which)?.to_owned())
    }

    /// Gives up its folders and helpers, so that the next run starts afresh.
    pub fn reset(&mut self) {
        self.scratch = None;
    }

    /// Starts a program whose output comes to the judge.
    pub(super) fn start(&mut self, run: &Invocation, stdin: &Stdin) -> Result<OutputPipes> {
        let (stdout, their_stdout) = OutputPipe::new()?;
        let stderr = self.start_with(run, stdin, &their_stdout, None)?;
        Ok(OutputPipes { stdout, stderr })
    }

    /// Returns the program's stderr. `partner` is the other side of its interaction.
    pub(super) fn start_with(
        &mut self,
        run: &Invocation,
        stdin: &Stdin,
        stdout: &Stdout,
        partner: Option<&Invocation>,
    ) -> Result<OutputPipe> {
        self.fail_if_cancelled()?;
        if !run.needs_work_folder {
            self.scratch()?.clear(run.work_folder)?;
        }
        self.resumptions = sys::resumptions();

        let scratch = self.scratch()?;
        let partner = match partner {
            Some(partner) => Some(scratch.ensure_helper(partner)?.id()),
            None => None,
        };
        let launch = run.launch(scratch.path(run.work_folder), partner);
        Ok(scratch.ensure_helper(run)?.launch(launch, stdin, stdout)?)
    }

    pub(super) fn fail_if_cancelled(&self) -> Result<()> {
        if self.cancel.is_set() {
            return Err(Error::Interrupted);
        }
        Ok(())
    }

    /// The helper of a started run, to wait for.
    pub(super) fn helper(&self, run: &Invocation) -> Option<&Helper> {
        self.scratch.as_ref()?.helper(run)
    }

    /// Has a started run ended early.
    pub(super) fn stop(&mut self, run: &Invocation) -> Result<()> {
        Ok(self.helper_mut(run)?.stop()?)
    }

    /// Waits for a started run's end.
    pub(super) fn finish(&mut self, run: &Invocation) -> Result<Usage> {
        Ok(self.helper_mut(run)?.finish()?)
    }

    fn helper_mut(&mut self, run: &Invocation) -> Result<&mut Helper> {
        let helper = self.scratch()?.helper_mut(run);
        helper.ok_or_else(|| RunError::HelperGone.into())
    }

    /// Adds what a finished run left in its work folder.
    pub(super) fn execution(
        &mut self,
        run: &Invocation,
        usage: Usage,
        stdout_size: u64,
        stderr: Tail,
    ) -> Result<Execution> {
        Ok(Execution {
            usage,
            stdout_size,
            written: self.scratch()?.measure_written(run),
            stderr,
            sandboxed: run.program.sandboxed,
        })
    }

    /// Ends the programs that may still run after an error, and returns the error to report.
    pub(super) fn recover(&mut self, runs: &[&Invocation], mut error: Error) -> Error {
        if !matches!(error, Error::Interrupted) {
            // A deleted file is a likelier cause than what the failing call can tell.
            for run in runs {
                if let Err(deletion) = self.require_files(run.program) {
                    error = deletion;
                    break;
                }
            }
        }
        self.reset();
        error
    }
}
