//! Finds subtasks that a program passes without reading its input.

use std::collections::HashSet;
use std::ops::ControlFlow;

use judge_engine::engine::Session;
use judge_engine::verdicts::{self, Toolbox};
use judge_model::{Case, Group, Limits, Member, Problem, Result, Verdict, message};
use judge_os::digest::Digest;
use judge_run::compare::{self, FileBytes};
use judge_run::run::{Lease, Worker};

use super::Findings;

/// A checker may accept one case's answer everywhere, and not another's. The shortest are the likeliest.
const MOST_TRIED_WITH_CHECKER: usize = 3;

pub fn check(
    session: &mut Session,
    problem: &Problem,
    tools: &Toolbox,
    findings: &mut Findings,
) -> Result<()> {
    if problem.rules.task.is_interactive() || problem.rules.passes.is_some() {
        return Ok(());
    }
    let mut subtasks = Vec::new();
    for group in problem.scoring.iter().flat_map(Group::groups) {
        let cases = scored_cases(group, problem);
        // Any single case has a constant answer.
        if !group.name.is_empty() && cases.len() > 1 {
            subtasks.push((&group.name, cases));
        }
    }

    let work = |lease: &mut Lease, index: usize| {
        let (_, cases) = &subtasks[index];
        let mut candidates = candidates(cases).into_iter();
        candidates.find(|candidate| passes_all(lease.worker, tools, candidate, cases))
    };
    let keep = |index: usize, found: Option<&Case>| {
        let (subtask, cases) = &subtasks[index];
        if let Some(case) = found {
            findings.warn(message!(
                "SettingWarning-ConstantOutputPasses",
                subtask = subtask.to_string(),
                count = cases.len(),
                case = case.name
            ));
        }
        ControlFlow::Continue(())
    };
    session
        .pool
        .run(subtasks.len(), Limits::TOOL.memory, work, keep);
    session.check_cancel()
}

/// The group's own cases that are worth something. None, if one of them was left out.
fn scored_cases<'a>(group: &Group, problem: &'a Problem) -> Vec<&'a Case> {
    let mut cases = Vec::new();
    for member in &group.members {
        match member {
            Member::Case { position: None, .. } => return Vec::new(),
            Member::Case {
                position: Some(at),
                worth,
                ..
            } if *worth > 0.0 => cases.push(&problem.cases[*at]),
            _ => {}
        }
    }
    cases
}

/// The cases whose expected outputs are worth a try.
fn candidates<'a>(cases: &[&'a Case]) -> Vec<&'a Case> {
    let mut answered: Vec<&Case> = cases.iter().copied().filter(|it| it.has_answer).collect();
    answered.sort_by_cached_key(|case| case.answer.metadata().map_or(0, |file| file.len()));
    let mut seen = HashSet::new();
    let is_new = |case: &&Case| seen.insert(Digest::default().add_file(&case.answer).finish());
    let most = if cases[0].rules.compares() {
        1
    } else {
        MOST_TRIED_WITH_CHECKER
    };
    answered.into_iter().filter(is_new).take(most).collect()
}

fn passes_all(worker: &mut Worker, tools: &Toolbox, candidate: &Case, cases: &[&Case]) -> bool {
    let Ok(stored) = FileBytes::open(&candidate.answer) else {
        return false;
    };
    let Ok(output) = compare::decoded(&stored) else {
        return false;
    };
    cases.iter().all(|case| {
        let ruling = verdicts::assess_stored(worker, case, tools, &*output);
        ruling.is_ok_and(|ruling| ruling.verdict == Verdict::Accepted && ruling.credit.is_none())
    })
}
