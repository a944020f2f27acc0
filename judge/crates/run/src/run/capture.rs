//! Takes in what one running program prints.

use std::collections::VecDeque;
use std::path::Path;

use judge_model::{Action, IoContext, OsError, Program, Result, RunError, Stream};
use judge_os::sys::{self, Awaited, OutputPipe, OutputPipes, Ready, Stdin, Usage};

use super::{Execution, Invocation, Output, WorkFolder, Worker};
use crate::compare::CHUNK;

/// Counts all that a program prints, and keeps what is within its limit.
pub(super) struct Capture<'a> {
    run: &'a Invocation<'a>,
    output: Option<&'a mut Output>,
    size: u64,
    errors: Tail,
    is_stopped: bool,
}

impl<'a> Capture<'a> {
    pub fn new(run: &'a Invocation, output: Option<&'a mut Output>) -> Self {
        Self {
            run,
            output,
            size: 0,
            errors: Tail::of(run.program),
            is_stopped: false,
        }
    }

    /// Reads from the pipes that are ready, and stops a program that has printed too much.
    pub fn take(
        &mut self,
        worker: &mut Worker,
        pipes: &mut OutputPipes,
        ready: Ready,
    ) -> Result<()> {
        if ready.has_output {
            let was_large = self.is_large();
            self.push_output(pipes.stdout.read(&mut worker.buffer)?)?;
            if self.is_large() && !was_large {
                pipes.stdout.widen();
            }
        }
        if ready.has_errors {
            self.push_errors(pipes.stderr.read(&mut worker.buffer)?);
        }
        if self.size > self.run.limits.output && !self.is_stopped {
            self.is_stopped = true;
            worker.stop(self.run)?;
        }
        Ok(())
    }

    /// Takes what an ended program left in its pipes.
    pub fn conclude(
        mut self,
        worker: &mut Worker,
        pipes: &mut OutputPipes,
        usage: Usage,
    ) -> Result<Execution> {
        let buffer = &mut worker.buffer;
        pipes
            .stdout
            .drain(buffer, |bytes| self.push_output(bytes))?;
        pipes.stderr.drain(buffer, |bytes| {
            self.push_errors(bytes);
            Ok(())
        })?;

        let execution = worker.execution(self.run, usage, self.size, self.errors)?;
        worker.rule_out_machine(self.run, &execution, self.output.as_deref())?;
        Ok(execution)
    }

    fn push_output(&mut self, bytes: &[u8]) -> Result<()> {
        let kept = self.within_limit(self.size, bytes);
        self.size += bytes.len() as u64;
        self.show(Stream::Stdout, kept);
        match &mut self.output {
            Some(output) => output.push(kept),
            None => Ok(()),
        }
    }

    fn push_errors(&mut self, bytes: &[u8]) {
        self.show(Stream::Stderr, self.within_limit(self.errors.size, bytes));
        self.errors.push(bytes);
    }

    fn within_limit<'b>(&self, earlier: u64, bytes: &'b [u8]) -> &'b [u8] {
        let room = self.run.limits.output.saturating_sub(earlier);
        &bytes[..room.min(bytes.len() as u64) as usize]
    }

    fn show(&self, stream: Stream, bytes: &[u8]) {
        if let Some(show) = self.run.show
            && !bytes.is_empty()
        {
            show(stream, bytes);
        }
    }

    fn is_large(&self) -> bool {
        self.size >= CHUNK as u64
    }
}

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

/// The start and the end of a stream of any length.
pub struct Tail {
    /// The bytes kept at each end.
    kept: usize,
    start: Vec<u8>,
    end: VecDeque<u8>,
    pub size: u64,
    /// The start of the present line, where only those about errors are kept.
    line: Option<Vec<u8>>,
}

impl Default for Tail {
    fn default() -> Self {
        Self {
            kept: 8 * 1024,
            start: Vec::new(),
            end: VecDeque::new(),
            size: 0,
            line: None,
        }
    }
}

impl Tail {
    pub(super) fn of(program: &Program) -> Self {
        let mut tail = Self::default();
        if program.is_observed || program.has_checks || program.lists_errors {
            tail.kept *= 16;
        }
        tail.line = program.lists_errors.then(Vec::new);
        tail
    }

    /// All that was kept, once.
    pub fn kept(&self) -> Vec<u8> {
        let after_start = self.size - self.start.len() as u64;
        let repeated = (self.end.len() as u64).saturating_sub(after_start);
        let rest = self.end.iter().skip(repeated as usize);
        self.start.iter().chain(rest).copied().collect()
    }

    pub fn push(&mut self, bytes: &[u8]) {
        const LONGEST_LINE: usize = 200;
        const SIGNS: [&str; 4] = [
            "error",
            "required from here",
            "in expansion of",
            "undefined",
        ];
        let Some(mut line) = self.line.take() else {
            return self.keep(bytes);
        };
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            line.extend(piece.iter().take(LONGEST_LINE - line.len()));
            if piece.ends_with(b"\n") {
                if SIGNS
                    .iter()
                    .any(|it| memchr::memmem::find(&line, it.as_bytes()).is_some())
                {
                    self.keep(&[line.trim_ascii_end(), b"\n"].concat());
                }
                line.clear();
            }
        }
        self.line = Some(line);
    }

    fn keep(&mut self, bytes: &[u8]) {
        self.size += bytes.len() as u64;

        let room = self.kept - self.start.len();
        self.start.extend(bytes.iter().take(room));

        let last_bytes = &bytes[bytes.len().saturating_sub(self.kept)..];
        self.end.extend(last_bytes);
        let surplus = self.end.len().saturating_sub(self.kept);
        self.end.drain(..surplus);
    }

    /// Takes what an ended program left in its pipe.
    pub(super) fn drain(&mut self, pipe: &mut OutputPipe, buffer: &mut [u8]) -> Result<()> {
        pipe.drain(buffer, |bytes| {
            self.push(bytes);
            Ok(())
        })
    }

    pub fn start(&self) -> &[u8] {
        &self.start
    }

    pub fn end(&self) -> Vec<u8> {
        self.end.iter().copied().collect()
    }

    pub fn contains(&self, text: &str) -> bool {
        let is_in = |bytes: &[u8]| memchr::memmem::find(bytes, text.as_bytes()).is_some();
        is_in(self.start()) || is_in(&self.end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compilers_notes_do_not_push_its_errors_out() {
        let mut tail = Tail::of(&Program {
            lists_errors: true,
            ..Program::default()
        });
        let notes = "a.h:1: note: candidate\n".repeat(20_000);
        let said =
            format!("{notes}a:7: error: no match\n{notes}a:9:   required from here\n{notes}");
        said.as_bytes().chunks(7).for_each(|piece| tail.push(piece));
        assert_eq!(
            tail.start(),
            b"a:7: error: no match\na:9:   required from here\n"
        );
    }
}
