//! Runs one program on what the user types while it runs.

use std::time::{Duration, Instant};

use judge_model::{Action, IoContext, Result};
use judge_os::sys::{self, Awaited, Cause, Ending, InputPipe, Keyboard, Stdin};

use super::capture::Capture;
use super::{Execution, Invocation, Output, Worker};

/// A person may think for as long as they like.
const NO_WALL_LIMIT: Duration = Duration::from_secs(365 * 24 * 3600);

pub struct Typing {
    keyboard: Keyboard,
    /// What came from a terminal. A pipe might never end.
    pub typed: Vec<u8>,
}

impl Typing {
    pub fn on(keyboard: Keyboard) -> Self {
        let typed = Vec::new();
        Self { keyboard, typed }
    }

    fn pass_on(&mut self, worker: &mut Worker, stdin: &mut InputPipe) -> Result<()> {
        let read = self.keyboard.read(&mut worker.buffer, &worker.cancel);
        let bytes = read.during(Action::Read, "stdin".as_ref())?;
        if self.keyboard.is_terminal() {
            self.typed.extend(bytes);
        }
        stdin.queue(bytes);
        Ok(())
    }
}

impl Worker {
    /// The wall limit starts to count once the input has ended.
    pub fn run_typed(
        &mut self,
        run: &mut Invocation,
        typing: &mut Typing,
        output: Option<&mut Output>,
    ) -> Result<Execution> {
        let wall_limit = std::mem::replace(&mut run.wall, NO_WALL_LIMIT);
        let result = self.type_to_end(run, wall_limit, typing, output);
        result.map_err(|error| self.recover(&[run], error))
    }

    fn type_to_end(
        &mut self,
        run: &Invocation,
        wall_limit: Duration,
        typing: &mut Typing,
        output: Option<&mut Output>,
    ) -> Result<Execution> {
        let mut capture = Capture::new(run, output);
        let (their_stdin, mut stdin) = Stdin::pipe()?;
        let mut pipes = self.start(run, &their_stdin)?;
        drop(their_stdin);

        let mut deadline: Option<Instant> = None;
        let is_late = loop {
            let time_left = deadline.map(|end| end.saturating_duration_since(Instant::now()));
            if time_left == Some(Duration::ZERO) {
                self.stop(run)?;
                break true;
            }
            let awaited = Awaited {
                stdout: Some(&pipes.stdout),
                stderr: &pipes.stderr,
                helper: self.helper(run),
                stdin: Some(&stdin),
            };
            let keyboard = (stdin.backlog() == 0).then_some(&typing.keyboard);
            let (ready, has_keys) =
                sys::wait_for_typing(awaited, keyboard, &self.cancel, time_left)?;
            self.fail_if_cancelled()?;
            if ready.has_ended {
                break false;
            }

            capture.take(self, &mut pipes, ready)?;
            if has_keys {
                typing.pass_on(self, &mut stdin)?;
            }
            stdin.deliver();
            if typing.keyboard.has_ended() && deadline.is_none() {
                stdin.close();
                deadline = Some(Instant::now() + wall_limit);
            }
        };

        let mut usage = self.finish(run)?;
        if is_late && usage.ending == Ending::Killed(Cause::Stop) {
            usage.ending = Ending::Killed(Cause::Wall);
        }
        capture.conclude(self, &mut pipes, usage)
    }
}
