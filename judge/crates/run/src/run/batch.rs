//! Runs one program from an input file to its end.

use std::path::Path;

use judge_model::{Action, IoContext, OsError, Result, RunError};
use judge_os::sys::{self, Awaited, Stdin};

use super::capture::Capture;
use super::{Execution, Invocation, Output, WorkFolder, Worker};

impl Worker {
    /// Without `input`, stdin is empty. Without `output`, stdout is only counted.
    pub fn run(
        &mut self,
        run: &Invocation,
        input: Option<&Path>,
        output: Option<&mut Output>,
    ) -> Result<Execution> {
        let stdin = open_input(run, input)?;
        let result = self.run_to_end(run, &stdin, output);
        result.map_err(|error| self.recover(&[run], error))
    }

    fn run_to_end(
        &mut self,
        run: &Invocation,
        stdin: &Stdin,
        output: Option<&mut Output>,
    ) -> Result<Execution> {
        let mut capture = Capture::new(run, output);
        let mut pipes = self.start(run, stdin)?;
        loop {
            let awaited = Awaited {
                stdout: Some(&pipes.stdout),
                stderr: &pipes.stderr,
                helper: self.helper(run),
                stdin: None,
            };
            let ready = sys::wait_for_program(awaited, &self.cancel)?;
            self.fail_if_cancelled()?;
            if ready.has_ended {
                break;
            }
            capture.take(self, &mut pipes, ready)?;
        }
        let usage = self.finish(run)?;
        capture.conclude(self, &mut pipes, usage)
    }
}

fn open_input(run: &Invocation, input: Option<&Path>) -> Result<Stdin> {
    if let Some(path) = input {
        // The sandbox cannot hide a file's size, so the input's path would give away the answer's length.
        let opened = match run.program.sandboxed && run.work_folder == WorkFolder::Solution {
            true => Stdin::nameless_copy(path),
            false => Stdin::file(path),
        };
        return opened.during(Action::Read, path);
    }
    Stdin::empty().map_err(|cause| {
        let cause = OsError::from(cause);
        let remedy = cause.remedy();
        RunError::EmptyInputUnreadable { cause, remedy }.into()
    })
}
