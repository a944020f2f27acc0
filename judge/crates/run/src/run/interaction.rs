//! Runs a solution against an interactor.
//!
//! The judge relays what they say, and so decides when each learns that the other has gone. That
//! makes "who failed first" a matter of cause, not of which process the kernel ran first.

use std::time::{Duration, Instant};

use judge_model::Result;
use judge_os::sys::{self, Awaited, Ending, InputPipe, OutputPipe, Ready, Stdin, Usage};

use super::transcript::{Speaker, Transcript};
use super::{Execution, Invocation, Tail, Worker};

/// A speaker waits when this much of its talk is still unread.
const MOST_UNREAD: usize = 4 << 20;
/// How long one side has to end by itself before it can learn, or show, that the other has stopped talking.
const LAST_WORDS: Duration = Duration::from_millis(200);
/// One that has taken nothing from a full pipe for this long is not reading.
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

pub struct Conversation {
    pub solution: Execution,
    pub interactor: Execution,
    /// The interactor's input was closed before it ended, so its verdict may only echo the solution's end.
    pub interactor_saw_end: bool,
    /// The interactor was still working through the solution's words when it was ended.
    pub interactor_swamped: bool,
    /// The last few lines.
    pub transcript: Vec<(Speaker, Vec<u8>)>,
}

impl Worker {
    /// `is_final` tells from the interactor's end whether the solution need not be waited for.
    pub fn converse(
        &mut self,
        [solution, interactor]: [&Invocation; 2],
        is_final: impl Fn(Ending) -> bool,
    ) -> Result<Conversation> {
        let result = Dialogue::start(self, solution, interactor).and_then(|it| it.relay(is_final));
        result.map_err(|error| self.recover(&[solution, interactor], error))
    }
}

struct Dialogue<'a> {
    worker: &'a mut Worker,
    solution: Party<'a>,
    interactor: Party<'a>,
    transcript: Transcript,
    interactor_saw_end: bool,
    interactor_stopped_swamped: bool,
}

impl<'a> Dialogue<'a> {
    fn start(
        worker: &'a mut Worker,
        solution: &'a Invocation,
        interactor: &'a Invocation,
    ) -> Result<Self> {
        Ok(Self {
            interactor: Party::start(worker, interactor, solution)?,
            solution: Party::start(worker, solution, interactor)?,
            worker,
            transcript: Transcript::default(),
            interactor_saw_end: false,
            interactor_stopped_swamped: false,
        })
    }

    fn relay(mut self, is_final: impl Fn(Ending) -> bool) -> Result<Conversation> {
        loop {
            let timeout = match (self.solution.end, self.interactor.end) {
                (None, None) => self.while_both_run(),
                (Some(solution), None) => self.after_solution(solution)?,
                (None, Some(interactor)) if is_final(interactor.usage.ending) => {
                    self.solution.stop(self.worker)?;
                    None
                }
                (None, Some(interactor)) => {
                    self.solution.end_input(interactor.when, Duration::ZERO)
                }
                (Some(solution), Some(interactor)) => {
                    return self.conclude(solution.usage, interactor.usage);
                }
            };
            if self.solution.said > self.solution.run.limits.output {
                self.solution.stop(self.worker)?;
            }
            self.exchange(timeout)?;
        }
    }

    /// Passes on the end of the interactor's output. Tells how soon to look again.
    fn while_both_run(&mut self) -> Option<Duration> {
        let fell_silent = self.interactor.fell_silent?;
        self.solution.end_input(fell_silent, LAST_WORDS)
    }

    /// Lets the interactor learn that the solution has ended. Tells how soon to look again.
    fn after_solution(&mut self, end: End) -> Result<Option<Duration>> {
        let ending = end.usage.ending;
        // Nothing that it could find in the rest would beat a broken limit.
        if matches!(ending, Ending::Killed(_)) && self.interactor.is_swamped() {
            self.interactor_stopped_swamped = true;
            self.interactor.stop(self.worker)?;
            return Ok(None);
        }

        let grace = if ending == Ending::Exit(0) {
            Duration::ZERO
        } else if self.interactor.fell_silent.is_some() {
            // It may be on its way out with the rejection that made the solution fail.
            LONGEST_PAUSE
        } else {
            LAST_WORDS
        };
        let grace_left = self.interactor.end_input(end.when, grace);
        if grace_left.is_none() && self.interactor.stdin.backlog() == 0 {
            self.interactor_saw_end = true;
        }
        Ok(grace_left)
    }

    /// Waits for anything to happen, and passes it on.
    fn exchange(&mut self, timeout: Option<Duration>) -> Result<()> {
        let awaited = [
            self.solution
                .awaited(self.worker, self.interactor.stdin.backlog() < MOST_UNREAD),
            self.interactor
                .awaited(self.worker, self.solution.stdin.backlog() < MOST_UNREAD),
        ];
        let [solution, interactor] = sys::wait_for_dialogue(awaited, &self.worker.cancel, timeout)?;
        self.worker.fail_if_cancelled()?;

        self.hear(Speaker::Solution, solution)?;
        self.hear(Speaker::Interactor, interactor)?;
        self.solution.stdin.deliver();
        self.interactor.stdin.deliver();
        Ok(())
    }

    /// Takes what one side has ready, and queues its words for the other.
    fn hear(&mut self, speaker: Speaker, ready: Ready) -> Result<()> {
        let (party, listener) = match speaker {
            Speaker::Solution => (&mut self.solution, &mut self.interactor),
            Speaker::Interactor => (&mut self.interactor, &mut self.solution),
        };
        if ready.has_ended {
            party.finish(self.worker)?;
        }

        // What is said to an interactor that has gone would push the telling lines out.
        let is_recorded = speaker == Speaker::Interactor || listener.end.is_none();
        let mut pass_on = |bytes: &[u8]| {
            party.said += bytes.len() as u64;
            if is_recorded {
                self.transcript.record(speaker, bytes);
            }
            listener.stdin.queue(bytes);
            Ok(())
        };

        let buffer = &mut self.worker.buffer;
        if ready.has_ended {
            party.stdout.drain(buffer, pass_on)?;
            party.errors.drain(&mut party.stderr, buffer)?;
        } else if ready.has_output {
            pass_on(party.stdout.read(buffer)?)?;
        }
        if party.stdout.is_closed() && party.fell_silent.is_none() {
            party.fell_silent = Some(Instant::now());
        }
        if ready.has_errors {
            party.errors.push(party.stderr.read(buffer)?);
        }
        Ok(())
    }

    fn conclude(self, solution_usage: Usage, interactor_usage: Usage) -> Result<Conversation> {
        let interactor_swamped = self.interactor_stopped_swamped || self.interactor.is_swamped();
        let solution = self.solution.into_execution(self.worker, solution_usage)?;
        let mut interactor = self
            .interactor
            .into_execution(self.worker, interactor_usage)?;
        // What it says is the solution's input, which no output limit is meant for.
        interactor.stdout_size = 0;

        let lines = self.transcript.into_lines().into_iter();
        Ok(Conversation {
            solution,
            interactor,
            interactor_saw_end: self.interactor_saw_end,
            interactor_swamped,
            transcript: lines.map(|line| (line.speaker, line.bytes)).collect(),
        })
    }
}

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
