//! Waits until a running program needs the judge.

use std::time::Duration;

use judge_model::RunError;

use super::os::cancel::Cancel;
use super::os::client::Helper;
use super::os::keyboard::Keyboard;
use super::os::pipes::{InputPipe, OutputPipe};
use super::os::poll::{Want, wait_for};

/// The parts of one program to wait for. An absent or closed part is never ready.
pub struct Awaited<'a> {
    pub stdout: Option<&'a OutputPipe>,
    pub stderr: &'a OutputPipe,
    /// The helper that runs it, until it has ended.
    pub helper: Option<&'a Helper>,
    /// The wait also ends when this has both a backlog and room.
    pub stdin: Option<&'a InputPipe>,
}

/// What can be taken from a program without blocking.
#[derive(Clone, Copy)]
pub struct Ready {
    pub has_output: bool,
    pub has_errors: bool,
    pub has_ended: bool,
}

const WANTS_PER_PROGRAM: usize = 4;

impl<'a> Awaited<'a> {
    fn wants(&self) -> [Want<'a>; WANTS_PER_PROGRAM] {
        [
            self.stdout.map_or(Want::Nothing, OutputPipe::want),
            self.stderr.want(),
            self.helper.map_or(Want::Nothing, Helper::want),
            self.stdin.map_or(Want::Nothing, InputPipe::want),
        ]
    }
}

impl Ready {
    /// From the answers to [`Awaited::wants`].
    fn from_answers(answers: &[bool]) -> Self {
        Self {
            has_output: answers[0],
            has_errors: answers[1],
            has_ended: answers[2],
        }
    }
}

/// Also returns once `cancel` is set, and may return with nothing ready.
pub fn wait_for_program(program: Awaited, cancel: &Cancel) -> Result<Ready, RunError> {
    let [stdout, stderr, end, stdin] = program.wants();
    let [interrupt, own] = cancel.wants();
    let answers = wait_for([stdout, stderr, end, stdin, interrupt, own], None)?;
    Ok(Ready::from_answers(&answers))
}

/// [`wait_for_program`] that also tells whether the keyboard has something.
pub fn wait_for_typing(
    program: Awaited,
    keyboard: Option<&Keyboard>,
    cancel: &Cancel,
    timeout: Option<Duration>,
) -> Result<(Ready, bool), RunError> {
    let [stdout, stderr, end, stdin] = program.wants();
    let [interrupt, own] = cancel.wants();
    let keys = keyboard.map_or(Want::Nothing, Keyboard::want);
    let answers = wait_for([stdout, stderr, end, stdin, keys, interrupt, own], timeout)?;
    Ok((Ready::from_answers(&answers), answers[WANTS_PER_PROGRAM]))
}

/// [`wait_for_program`] for two at once.
pub fn wait_for_dialogue(
    programs: [Awaited; 2],
    cancel: &Cancel,
    timeout: Option<Duration>,
) -> Result<[Ready; 2], RunError> {
    let mut wants = [Want::Nothing; 2 * WANTS_PER_PROGRAM + 2];
    let (of_programs, of_cancel) = wants.split_at_mut(2 * WANTS_PER_PROGRAM);
    of_programs.copy_from_slice(programs.map(|program| program.wants()).as_flattened());
    of_cancel.copy_from_slice(&cancel.wants());

    let answers = wait_for(wants, timeout)?;
    let (first, second) = answers.split_at(WANTS_PER_PROGRAM);
    Ok([first, second].map(Ready::from_answers))
}
