//! `--suggest`: looks for a change of one line with which a program passes every case.
//!
//! Many changes fit a few cases by chance. So those that pass are sorted by what they print on further inputs, and
//! one is shown only if its kind outweighs all the others, and the chance that the true fix was not tried.

mod candidates;
mod cases;
mod evidence;
mod search;

use judge_engine::diagnose::Suspect;
use judge_engine::edits::Editable;
use judge_engine::engine::Session;
use judge_model::{Event, Events, Fix, FoundFix, NoFix, Verdict};

/// Trouble on the way only means that there is none to tell of.
pub fn tell(session: &mut Session, events: &Events, suspect: &Suspect) -> Option<Fix> {
    let (case, verdict) = suspect.failed_case()?;
    let fix = match Editable::of(&session.builder.settings, &suspect.request) {
        Some(source) => search::run(session, suspect, &source, (case, verdict)).ok()?,
        None => Err(NoFix::Unsupported),
    };
    send(events, suspect, fix.clone());
    fix.ok()
}

/// Mentions the flag, for a wrong answer without a cause.
pub fn offer(session: &Session, suspect: &Suspect) {
    let is_wrong = matches!(suspect.failed_case(), Some((_, Verdict::WrongAnswer)));
    if is_wrong && Editable::of(&session.builder.settings, &suspect.request).is_some() {
        send(&session.events, suspect, Err(NoFix::NotAsked));
    }
}

fn send(events: &Events, suspect: &Suspect, fix: Result<Fix, NoFix>) {
    let case = suspect.failed_case().map(|(case, _)| case.name.clone());
    events.send(Event::Fix(Box::new(FoundFix {
        problem: suspect.problem.name.clone(),
        program: suspect.label.clone(),
        student: suspect.student.clone(),
        case: case.unwrap_or_default(),
        fix,
    })));
}
