//! Shows that a mistake matters, by running the program without it.

use judge_model::{Case, Cause, Input, MIB, Mistake, Program, Result, Sighting, Verdict, text};
use judge_os::files;

use super::inquiry::Inquiry;
use super::leads::{self, Symptom};
use crate::edits::{Edit, Editable, Switched};

/// Of the edits that need a build of their own.
const MOST_BUILDS: usize = 3;
const MOST_LEADS: usize = 200;

/// The first usual mistake without which the case passes, or its first wrong line is printed right.
pub fn by_leads(inquiry: &mut Inquiry, verdict: Verdict) -> Result<Option<Cause>> {
    let Some(source) = inquiry.source.clone() else {
        return Ok(None);
    };
    let mut output = String::new();
    if verdict == Verdict::WrongAnswer {
        output = String::from_utf8_lossy(&inquiry.plain_replay()?.output).into_owned();
    }
    let expected = inquiry.expected();
    let symptom = Symptom {
        verdict,
        expected: &expected,
        output: &output,
    };
    let mut leads = leads::of(&source, &symptom);
    leads.truncate(MOST_LEADS);

    let edits = Vec::from_iter(leads.iter().map(|lead| lead.edit.clone()));
    let (builder, request) = (inquiry.builder, &inquiry.suspect.request);
    let switched = Switched::build(builder, inquiry.worker, request, &source, &edits)?;
    let mut builds = 0;
    for (index, lead) in leads.into_iter().enumerate() {
        builds += usize::from(switched.needs_build(index));
        if switched.needs_build(index) && builds > MOST_BUILDS {
            continue;
        }
        let Some(program) = switched.program(builder, inquiry.worker, index)? else {
            continue;
        };
        let replay = inquiry.replay(&program, inquiry.limits)?;
        // Where nothing is compared, an edit can only be seen to end a crash or a loop.
        let passes = replay.verdict == Verdict::Accepted
            || replay.verdict == Verdict::Skipped && verdict != Verdict::WrongAnswer;
        // A program may well have another mistake further on.
        let is_about_form = matches!(
            lead.mistake,
            Mistake::NumberFormat { .. } | Mistake::WrongSeparator
        );
        let right_lines = |printed: &str| super::fixed_text::agreeing_lines(&expected, printed);
        let mends_line = is_about_form
            && inquiry.case.rules.compares()
            && right_lines(&String::from_utf8_lossy(&replay.output)) > right_lines(&output);
        if (passes || mends_line) && !breaks_another_case(inquiry, &program)? {
            let place = inquiry.main_place(lead.edit.line_in(&source.text));
            return Ok(Some(inquiry.cause(place, lead.mistake)));
        }
    }
    Ok(None)
}

fn breaks_another_case(inquiry: &mut Inquiry, edited: &Program) -> Result<bool> {
    let suspect = inquiry.suspect;
    for case in &suspect.passed {
        if inquiry.replay_case(edited, case, inquiry.limits)?.verdict != Verdict::Accepted {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the program, with this mistake removed, still prints just the same wrong answer.
pub fn is_beside_the_point(inquiry: &mut Inquiry, cause: &Cause) -> Result<bool> {
    let Some(source) = inquiry.source.clone() else {
        return Ok(false);
    };
    for edit in removals(&source, cause).unwrap_or_default() {
        let request = inquiry.suspect.request.with_text(&edit.apply(&source.text));
        let Ok(program) = inquiry.builder.prepare_with(inquiry.worker, &request)? else {
            return Ok(false);
        };
        let replay = inquiry.replay(&program, inquiry.limits.with_room_for_checks())?;
        if replay.verdict != Verdict::WrongAnswer || replay.output != inquiry.plain_replay()?.output
        {
            return Ok(false);
        }
    }
    Ok(removals(&source, cause).is_some())
}

/// None, if we know no way to remove it.
fn removals(source: &Editable, cause: &Cause) -> Option<Vec<Edit>> {
    match (&cause.mistake, &cause.sighting) {
        (Mistake::IntOverflow { .. }, _) => Some(vec![leads::widened(source)?]),
        // The value that it had may be one of these by chance.
        (Mistake::Unset { name: Some(name) }, _) => ["0", "1"]
            .into_iter()
            .map(|value| leads::initialised(source, name, value))
            .collect(),
        (Mistake::IndexOutOfRange, Some(Sighting::Index { index, size })) => {
            let excess = index.parse::<u64>().ok()?.checked_sub(size.parse().ok()?)?;
            Some(vec![
                leads::enlarged(source, cause.text.as_ref()?).filter(|_| excess < 64)?,
            ])
        }
        _ => None,
    }
}

/// An input that was saved on Windows, if the case passes once it is plain.
pub fn by_plain_input(inquiry: &mut Inquiry) -> Result<Option<Cause>> {
    let Ok(bytes) = files::read_limited(inquiry.case.input.path(), 16 * MIB) else {
        return Ok(None);
    };
    let is_from_windows = judge_run::compare::mark_of(&bytes).is_some() || bytes.contains(&b'\r');
    let Some(text) = text::decode(&bytes).filter(|_| is_from_windows) else {
        return Ok(None);
    };
    let scratch = files::scratch_folder()?;
    let path = scratch.path().join("input");
    files::write_new(&path, text.replace("\r\n", "\n").as_bytes())?;
    let case = Case {
        input: Input::Scratch(path),
        ..inquiry.case.clone()
    };
    let plain = inquiry.plain.clone();
    let passes = inquiry.replay_case(&plain, &case, inquiry.limits)?.verdict == Verdict::Accepted;
    Ok(passes.then(|| inquiry.cause(None, Mistake::WindowsInput)))
}
