//! Runs the debug build, and chooses between what it and its compiler report.

use std::sync::Arc;
use std::time::Duration;

use judge_model::{Cause, Limits, Program, Result, Verdict};

use super::inquiry::{Inquiry, Replay};
use super::removals::{self, Effect};
use super::sanitizer::{self, Report};
use super::warnings::Warnings;
use super::{memory, traceback};
use crate::build::Profile;

const MOST_PASSED_CHECKED: usize = 4;

#[derive(Default)]
pub struct Findings {
    pub cause: Option<Cause>,
    /// Without that mistake the case passes.
    pub is_proved: bool,
    /// A real mistake that does not explain the failure.
    pub unrelated: Option<Cause>,
}

/// The first mistake that the debug build stops at, or the next one if that does not matter.
pub fn findings(inquiry: &mut Inquiry, verdict: Verdict) -> Result<Findings> {
    let checked = debug_build(inquiry)?;
    let mut cause = find(inquiry, checked.as_deref(), verdict)?;
    let source = inquiry
        .source
        .clone()
        .filter(|_| inquiry.language.preprocessed);
    let (Some(source), Some(checked), Some(first)) = (source, checked, cause.clone()) else {
        return Ok(Findings {
            cause,
            ..Findings::default()
        });
    };

    let mut unrelated = None;
    let mut effect = removals::effect(inquiry, &source, &first)?;
    if effect == Effect::Nothing
        || effect == Effect::Unknown && is_in_a_passed_case(inquiry, &checked, &first)?
    {
        let mut next = None;
        let path = inquiry
            .main_place(0)
            .and_then(|it| inquiry.files.spelling_of(it));
        if let Some(text) = path.and_then(|path| removals::bypass(&source, path, &first)) {
            let program = inquiry.build_edited(&text, Profile::Checked)?;
            next = find(inquiry, program.as_deref(), verdict)?;
        }
        // Where the edit did not remove it, the experiment has shown nothing.
        if !next.as_ref().is_some_and(|next| is_same(next, &first)) {
            if let Some(next) = &next {
                effect = removals::effect(inquiry, &source, next)?;
            }
            (cause, unrelated) = (next.filter(|_| effect != Effect::Nothing), Some(first));
        }
    }
    let is_proved = effect == Effect::Passes;
    if is_proved {
        cause = cause.map(|cause| removals::with_array_named(&source, cause));
    }
    Ok(Findings {
        cause,
        is_proved,
        unrelated,
    })
}

fn is_same(one: &Cause, other: &Cause) -> bool {
    (one.line, one.mistake.kind()) == (other.line, other.mistake.kind())
}

fn is_in_a_passed_case(inquiry: &mut Inquiry, checked: &Program, cause: &Cause) -> Result<bool> {
    let suspect = inquiry.suspect;
    for case in suspect.passed.iter().take(MOST_PASSED_CHECKED) {
        let replay = inquiry.replay_case(checked, case, inquiry.limits.with_room_for_checks())?;
        if read(inquiry, checked, &replay)?.is_some_and(|found| is_same(&found, cause)) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn find(
    inquiry: &mut Inquiry,
    checked: Option<&Program>,
    verdict: Verdict,
) -> Result<Option<Cause>> {
    if let Some(program) = checked {
        let replay = run(inquiry, program, inquiry.patience())?;
        if let Some(cause) = read(inquiry, program, &replay)? {
            return Ok(Some(cause));
        }
        if verdict == Verdict::RuntimeError && has_overflowed_stack(&replay) {
            return memory::of_stack_overflow(inquiry, &replay);
        }
        if inquiry.language.preprocessed {
            return Warnings::of(inquiry, program).borne_out(inquiry, &replay);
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
    let Some(program) = debug_build(inquiry)? else {
        return Ok(None);
    };
    let replay = run(inquiry, &program, time)?;
    read(inquiry, &program, &replay)
}

fn debug_build(inquiry: &mut Inquiry) -> Result<Option<Arc<Program>>> {
    if inquiry.language.checked.is_empty() {
        Ok(None)
    } else if inquiry.judged.has_checks {
        Ok(Some(inquiry.judged.clone()))
    } else {
        inquiry.build(Profile::Checked)
    }
}

fn run(inquiry: &mut Inquiry, checked: &Program, time: Duration) -> Result<Replay> {
    let limits = Limits {
        time,
        ..inquiry.limits.with_room_for_checks()
    };
    inquiry.replay(checked, limits)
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
