//! Finds out why a program failed. It comes after the verdict, and never changes one.
//!
//! An `inquiry` runs the program again on one case, in whichever build shows most:
//!
//! | Verdict | What is tried, in order |
//! |---|---|
//! | WA, RE | `files`, `debug_output`, then a debug build: `sanitizer` or `traceback`, and `warnings` |
//! | TLE | `time`, and a debug build if the program does not end |
//! | MLE | `memory` |
//! | CE | `standard` |
//!
//! A wrong cause is worse than none, so each of these says nothing without evidence from a run.

mod checked;
mod debug_output;
mod expression;
mod files;
mod inquiry;
mod memory;
mod own_files;
mod probe;
mod remembered;
mod sanitizer;
mod self_test;
mod standard;
mod suspect;
mod time;
mod traceback;
mod warnings;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use inquiry::Inquiry;
use judge_model::{Case, Cause, Event, MIB, Problem, Result, Role, Stage, Verdict};
use judge_run::run::{Lease, Worker};
use remembered::Remembered;
pub use self_test::examine;
use suspect::Failure;
pub use suspect::Suspect;

use crate::build::Builder;
use crate::engine::{Identity, Session};
use crate::verdicts::{ToolChoice, Toolbox};

/// What the pool sets aside for each inquiry: a compiler, or a checked run.
const MEMORY_PER_INQUIRY: u64 = 1024 * MIB;

/// What all suspects that failed one case share.
struct SharedTools {
    tools: Toolbox,
    /// Without it, no cause is reused or stored.
    identity: Option<Identity>,
}

/// Tells of each cause that is found. Trouble on the way only means that there is none to tell.
pub fn explain(session: &mut Session, suspects: &[Suspect]) {
    if suspects.is_empty() || session.cancel.is_set() {
        return;
    }
    let events = session.events.clone();
    events.send(Event::stage_of(suspects.len(), Stage::Diagnosing));
    causes(session, suspects, |index, cause| {
        events.send(match cause {
            Some(cause) => Event::Cause(Box::new(suspects[index].with(cause))),
            None => Event::Step,
        });
    });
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
        found.ok().flatten()
    };
    let count = suspects.len();
    let accept = |index, cause| {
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
) -> Result<Option<Cause>> {
    let (case, verdict) = match &suspect.failure {
        Failure::Unbuilt { words } => return standard::find(builder, worker, suspect, words),
        Failure::Case { case, verdict } => (case, *verdict),
    };
    let Some(scene) = scene else {
        return Ok(None);
    };
    let Some(mut inquiry) = Inquiry::open(builder, worker, suspect, case, &scene.tools)? else {
        return Ok(None);
    };

    let memory = Remembered::of(&inquiry, scene.identity.as_ref(), verdict);
    if let Some(cause) = memory.recall(&mut inquiry)? {
        return Ok(cause);
    }
    let cause = find(&mut inquiry, verdict)?;
    memory.keep(&inquiry, &cause);
    Ok(cause)
}

fn find(inquiry: &mut Inquiry, verdict: Verdict) -> Result<Option<Cause>> {
    match verdict {
        Verdict::TimeLimit => return time::find(inquiry),
        Verdict::MemoryLimit => return memory::find(inquiry),
        _ => {}
    }
    if let Some(cause) = files::find(inquiry)? {
        return Ok(Some(cause));
    }
    if verdict == Verdict::WrongAnswer
        && let Some(cause) = debug_output::find(inquiry)?
    {
        return Ok(Some(cause));
    }
    checked::find(inquiry, verdict)
}
