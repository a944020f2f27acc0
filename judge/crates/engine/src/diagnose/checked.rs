//! Runs the debug build, and chooses between what it and its compiler report.

use std::time::Duration;

use judge_model::{Cause, Limits, Program, Result, Verdict};

use super::inquiry::{Inquiry, Replay};
use super::sanitizer::{self, Report};
use super::warnings::Warnings;
use super::{memory, traceback};
use crate::build::Profile;

pub fn find(inquiry: &mut Inquiry, verdict: Verdict) -> Result<Option<Cause>> {
    if let Some((program, replay)) = run(inquiry, inquiry.patience())? {
        if let Some(cause) = read(inquiry, &program, &replay)? {
            return Ok(Some(cause));
        }
        if verdict == Verdict::RuntimeError && has_overflowed_stack(&replay) {
            return memory::of_stack_overflow(inquiry, &replay);
        }
        if inquiry.language.preprocessed {
            return Warnings::of(inquiry, &program).borne_out(inquiry, &replay);
        }
    }
    if verdict != Verdict::RuntimeError || inquiry.language.preprocessed {
        return Ok(None);
    }
    let replay = inquiry.plain_replay()?;
    Ok(traceback::read(&inquiry.files, &replay.stderr))
}

/// A mistake that the debug build stops at within this time.
pub fn find_early(inquiry: &mut Inquiry, time: Duration) -> Result<Option<Cause>> {
    match run(inquiry, time)? {
        Some((program, replay)) => read(inquiry, &program, &replay),
        None => Ok(None),
    }
}

fn run(inquiry: &mut Inquiry, time: Duration) -> Result<Option<(Program, Replay)>> {
    if inquiry.language.checked.is_empty() {
        return Ok(None);
    }
    let mut program = inquiry.judged.clone();
    if !program.has_checks {
        let Some(checked) = inquiry.build(Profile::Checked)? else {
            return Ok(None);
        };
        program = checked;
    }
    let limits = Limits {
        time,
        ..inquiry.limits.with_room_for_checks()
    };
    let replay = inquiry.replay(&program, limits)?;
    Ok(Some((Program::clone(&program), replay)))
}

fn read(inquiry: &Inquiry, program: &Program, replay: &Replay) -> Result<Option<Cause>> {
    if replay.has_ended() {
        return Ok(None);
    }
    if !inquiry.language.preprocessed {
        return Ok(traceback::read(&inquiry.files, &replay.stderr));
    }
    let Some(report) = sanitizer::read(&inquiry.files, &replay.stderr) else {
        return Ok(None);
    };
    if let Some(cause) = Warnings::of(inquiry, program).behind(inquiry, &report) {
        return Ok(Some(cause));
    }
    let Report {
        place,
        mistake,
        sighting,
        ..
    } = report;
    let mut cause = inquiry.cause(place, mistake);
    cause.sighting = sighting;
    Ok(Some(cause))
}

fn has_overflowed_stack(replay: &Replay) -> bool {
    let signs = ["Sanitizer: stack-overflow", "has overflowed its stack"];
    replay.verdict == Verdict::MemoryLimit || signs.iter().any(|it| replay.stderr.contains(it))
}
