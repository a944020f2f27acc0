//! One side of an interaction, and the pipes that connect it.

use std::time::{Duration, Instant};

use judge_model::Result;
use judge_os::sys::{Awaited, InputPipe, OutputPipe, Stdin, Usage};

use super::LONGEST_PAUSE;
use crate::run::{Execution, Invocation, Tail, Worker};

pub struct Party<'a> {
    pub run: &'a Invocation<'a>,
    pub stdin: InputPipe,
    pub stdout: OutputPipe,
    pub stderr: OutputPipe,
    /// The bytes that it has printed.
    pub said: u64,
    /// When it closed its stdout.
    pub fell_silent: Option<Instant>,
    pub errors: Tail,
    is_stopped: bool,
    pub end: Option<End>,
}

#[derive(Clone, Copy)]
pub struct End {
    pub usage: Usage,
    pub when: Instant,
}

impl<'a> Party<'a> {
    pub fn start(worker: &mut Worker, run: &'a Invocation, partner: &Invocation) -> Result<Self> {
        let (their_stdin, stdin) = Stdin::pipe()?;
        let (stdout, their_stdout) = OutputPipe::new()?;
        let stderr = worker.start_with(run, &their_stdin, &their_stdout, Some(partner))?;
        Ok(Self {
            run,
            stdin,
            stdout,
            stderr,
            said: 0,
            fell_silent: None,
            errors: Tail::of(run.program),
            is_stopped: false,
            end: None,
        })
    }

    pub fn awaited<'b>(&'b self, worker: &'b Worker, is_heard: bool) -> Awaited<'b> {
        let mut awaited = Awaited {
            stdout: None,
            stderr: &self.stderr,
            helper: None,
            stdin: Some(&self.stdin),
        };
        if is_heard {
            awaited.stdout = Some(&self.stdout);
        }
        if self.end.is_none() {
            awaited.helper = worker.helper(self.run);
        }
        awaited
    }

    /// Whether it is reading, but more slowly than the other speaks.
    pub fn is_swamped(&self) -> bool {
        let last_read = self.stdin.read_while_behind();
        last_read.is_some_and(|when| when.elapsed() < LONGEST_PAUSE)
    }

    /// Closes its stdin once it has been given everything and `grace` has passed. Tells the grace that is left.
    pub fn end_input(&mut self, since: Instant, grace: Duration) -> Option<Duration> {
        let grace_left = grace.checked_sub(since.elapsed());
        if grace_left.is_none() && self.stdin.backlog() == 0 {
            self.stdin.close();
        }
        grace_left
    }

    pub fn stop(&mut self, worker: &mut Worker) -> Result<()> {
        if self.end.is_some() || self.is_stopped {
            return Ok(());
        }
        self.is_stopped = true;
        worker.stop(self.run)
    }

    pub fn finish(&mut self, worker: &mut Worker) -> Result<()> {
        let usage = worker.finish(self.run)?;
        let when = Instant::now();
        self.end = Some(End { usage, when });
        self.stdin.close();
        Ok(())
    }

    pub fn into_execution(self, worker: &mut Worker, usage: Usage) -> Result<Execution> {
        let execution = worker.execution(self.run, usage, self.said, self.errors)?;
        worker.rule_out_machine(self.run, &execution, None)?;
        Ok(execution)
    }
}
