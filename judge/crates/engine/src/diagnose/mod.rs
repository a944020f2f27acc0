//! Finds out why a program failed. It comes after the verdict, and never changes one.
//!
//! An `inquiry` runs the program again on one case, in whichever build shows most:
//!
//! | Verdict | What is tried, in order |
//! |---|---|
//! | WA, RE | `files`, `fixed_text`, a debug build (`sanitizer` or `traceback`, `warnings`, and `removals`), `experiments` on `leads`, then `printers` |
//! | TLE | `leads` about reading, then `time`, and a debug build if the program does not end |
//! | MLE | `memory` |
//! | CE | `compile_error`, which needs no build, or else `standard` |
//!
//! A wrong cause is worse than none, so each of these says nothing without evidence from a run.

mod checked;
pub mod compile_error;
mod experiments;
mod files;
mod fixed_text;
mod inquiry;
pub mod leads;
mod memory;
mod own_files;
mod printers;
mod probe;
mod removals;
mod sanitizer;
mod self_test;
mod several_tests;
mod standard;
mod suspect;
mod time;
mod traceback;
mod warnings;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use judge_model::{Case, Cause, Event, MIB, Problem, Result, Role, Stage, Verdict, message};
use judge_run::run::{Lease, Worker};
use serde::{Deserialize, Serialize};

use crate::build::Builder;
use crate::engine::{Identity, Session};
use crate::verdicts::{ToolChoice, Toolbox};
use inquiry::{Inquiry, Remembered};
pub use self_test::examine;
use suspect::Failure;
pub use suspect::Suspect;

/// What the pool sets aside for each inquiry: a compiler, or a checked run.
const MEMORY_PER_INQUIRY: u64 = 1024 * MIB;

/// What all suspects that failed one case share.
struct SharedTools {
    tools: Toolbox,
    /// Without it, no cause is reused or stored.
    identity: Option<Identity>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Diagnosis {
    pub cause: Option<Cause>,
    /// A real mistake that does not explain the failure.
    unrelated: Option<Cause>,
    test: Option<judge_model::FailingTest>,
}

/// Returns which suspects got one. Tells of each cause that is found. Trouble on the way only means that there is none to tell.
pub fn explain(session: &mut Session, suspects: &[Suspect]) -> Vec<bool> {
    let mut is_explained = Vec::new();
    if suspects.is_empty() || session.cancel.is_set() {
        return is_explained;
    }
    let events = session.events.clone();
    events.send(Event::stage_of(suspects.len(), Stage::Diagnosing));
    causes(session, suspects, |index, cause| {
        is_explained.push(cause.is_some());
        events.send(match cause {
            Some(cause) => Event::Cause(Box::new(suspects[index].with(cause))),
            None => Event::Step,
        });
    });
    is_explained
}

/// Hands over each suspect's cause, in order.
pub fn causes(
    session: &mut Session,
    suspects: &[Suspect],
    mut accept: impl FnMut(usize, Option<Cause>) + Send,
) {
    let scenes = scenes_of(session, suspects);
    let builder = &session.builder;
    builder.expect_builds(suspects.len());
    let work = |lease: &mut Lease, index: usize| {
        let scene = scenes[index].as_deref();
        let found = investigate(builder, lease.worker, &suspects[index], scene);
        found.unwrap_or_default()
    };
    let count = suspects.len();
    let events = session.events.clone();
    let accept = |index: usize,
                  Diagnosis {
                      cause,
                      unrelated,
                      test,
                  }| {
        let suspect: &Suspect = &suspects[index];
        if let (Some(test), Some((case, _))) = (test, suspect.failed_case()) {
            events.send(Event::Test(Box::new(judge_model::FoundTest {
                problem: suspect.problem.name.clone(),
                program: suspect.label.clone(),
                student: suspect.student.clone(),
                case: case.name.clone(),
                test,
            })));
        }
        if let Some(Cause {
            mistake,
            file,
            line: Some(line),
            ..
        }) = unrelated
        {
            let place = format!("{file}:{line}");
            events.send(Event::finding(
                None,
                judge_model::Warning::from(message!("CauseWarning-Unrelated", place, mistake)),
            ));
        }
        accept(index, cause);
        ControlFlow::Continue(())
    };
    session.pool.run(count, MEMORY_PER_INQUIRY, work, accept);
}

fn scenes_of(session: &mut Session, suspects: &[Suspect]) -> Vec<Option<Arc<SharedTools>>> {
    let mut known = HashMap::new();
    let mut scenes = Vec::new();
    for suspect in suspects {
        let Failure::Case { case, .. } = &suspect.failure else {
            scenes.push(None);
            continue;
        };
        let key = (&suspect.problem.name, &case.name, case.input.path());
        let scene = known
            .entry(key)
            .or_insert_with(|| scene(session, &suspect.problem, case));
        scenes.push(scene.clone());
    }
    scenes
}

fn scene(session: &mut Session, problem: &Problem, case: &Case) -> Option<Arc<SharedTools>> {
    let roles = if case.rules.compares() {
        &[]
    } else {
        Role::JUDGES
    };
    let tools = session.toolbox(problem, &ToolChoice::of(roles)).ok()?;
    let of_one_case = Problem {
        cases: vec![case.clone()],
        ..problem.clone()
    };
    let identity = session.identity(&of_one_case, &tools);
    Some(Arc::new(SharedTools { tools, identity }))
}

fn investigate(
    builder: &Builder,
    worker: &mut Worker,
    suspect: &Suspect,
    scene: Option<&SharedTools>,
) -> Result<Diagnosis> {
    let (case, verdict) = match &suspect.failure {
        Failure::Unbuilt { words } => {
            let cause = standard::find(builder, worker, suspect, words)?;
            return Ok(Diagnosis {
                cause,
                ..Diagnosis::default()
            });
        }
        Failure::Case { case, verdict } => (case, *verdict),
    };
    let Some(scene) = scene else {
        return Ok(Diagnosis::default());
    };
    let Some(mut inquiry) = Inquiry::open(builder, worker, suspect, case, &scene.tools)? else {
        return Ok(Diagnosis::default());
    };

    let memory = Remembered::of(&inquiry, scene.identity.as_ref(), verdict);
    if let Some(diagnosis) = memory.recall(&mut inquiry)? {
        return Ok(diagnosis);
    }
    let mut unrelated = None;
    let cause = find(&mut inquiry, verdict, &mut unrelated)?;
    let mut test = None;
    if verdict == Verdict::WrongAnswer {
        test = several_tests::find(&mut inquiry)?;
    }
    let diagnosis = Diagnosis {
        cause,
        unrelated,
        test,
    };
    memory.keep(&inquiry, &diagnosis);
    Ok(diagnosis)
}

fn find(
    inquiry: &mut Inquiry,
    verdict: Verdict,
    unrelated: &mut Option<Cause>,
) -> Result<Option<Cause>> {
    type Way<'a> = &'a mut dyn FnMut(&mut Inquiry) -> Result<Option<Cause>>;
    let by_leads: Way = &mut |inquiry| experiments::by_leads(inquiry, verdict);
    let by_checks: Way = &mut |inquiry| {
        let found = checked::findings(inquiry, verdict)?;
        *unrelated = found.unrelated;
        // A report of a crash is its own proof. For a wrong answer, a lead that makes the case pass has more.
        if found.is_proved || found.cause.is_some() && verdict != Verdict::WrongAnswer {
            return Ok(found.cause);
        }
        Ok(experiments::by_leads(inquiry, verdict)?.or(found.cause))
    };
    let (by_input, by_files): (Way, Way) = (&mut experiments::by_plain_input, &mut files::find);
    let ways: &mut [Way] = match verdict {
        Verdict::MemoryLimit => &mut [&mut memory::find],
        Verdict::TimeLimit => &mut [by_input, by_leads, &mut time::find],
        Verdict::WrongAnswer => &mut [
            by_input,
            by_files,
            &mut fixed_text::find,
            by_checks,
            &mut experiments::by_unread_input,
            &mut printers::find,
        ],
        _ => &mut [by_input, by_files, by_checks],
    };
    for way in ways {
        if let Some(cause) = way(inquiry)? {
            return Ok(Some(cause));
        }
    }
    Ok(None)
}
