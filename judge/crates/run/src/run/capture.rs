//! Takes in what one running program prints.

use judge_model::{Result, Stream};
use judge_os::sys::{OutputPipes, Ready, Usage};

use super::{Execution, Invocation, Output, Tail, Worker};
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
