//! Tests a problem's validators and checker on the cases that it keeps for that.

use std::ops::ControlFlow;

use super::Findings;
use crate::check::{self, Toolbox};
use crate::compare::FileBytes;
use crate::engine::Session;
use crate::error::{Error, Result};
use crate::model::{Limits, Problem, Trial, TrialKind, Validator, Verdict};
use crate::run::{Turn, Worker};
use crate::text;

/// `validators` are those that can run here.
pub fn check(
    session: &mut Session,
    problem: &Problem,
    validators: &[Validator],
    tools: &Toolbox,
    findings: &mut Findings,
) {
    // A validator that cannot run may be the one that would reject an input.
    let can_tell =
        |trial: &&Trial| trial.kind != TrialKind::InvalidInput || validators.len() == problem.validators.len();
    let (trials, untried): (Vec<&Trial>, Vec<&Trial>) = problem.trials.iter().partition(can_tell);
    if !untried.is_empty() {
        let untried = text::count(untried.len(), "invalid input");
        findings.warnings.push(format!("{untried} went unchecked, since not every validator was run"));
    }
    let work = |turn: &mut Turn, index: usize| {
        fault(turn.worker, trials[index], validators, tools).unwrap_or_else(|error| Some(error.to_string()))
    };
    let mut faults = Vec::new();
    session.pool.run(trials.len(), Limits::TOOL.memory, work, |_, fault| {
        faults.extend(fault);
        ControlFlow::Continue(())
    });
    if faults.is_empty() && !trials.is_empty() {
        findings.passed.push(format!("the validators pass {}", text::count(trials.len(), "test")));
    }
    findings.faults.extend(faults);
}

fn fault(worker: &mut Worker, trial: &Trial, validators: &[Validator], tools: &Toolbox) -> Result<Option<String>> {
    let (input, output) = (text::shown(&trial.case.input), text::shown(&trial.output));
    let objection = check::validate(worker, validators, tools, &trial.case.rules, &trial.case.input)?;
    if trial.kind == TrialKind::InvalidInput {
        return Ok(objection.is_none().then(|| format!("{input} is meant to be invalid, but no validator rejects it")));
    }
    if let Some(objection) = objection {
        return Ok(Some(format!("{input} is not valid input: {objection}")));
    }
    if trial.case.rules.interactor.is_some() {
        return Ok(Some(format!("{output} cannot test an interactor; remove it")));
    }
    let content = FileBytes::open(&trial.output).map_err(|cause| Error::unreadable(&trial.output, &cause))?;
    let ruling = check::assess_stored(worker, &trial.case, tools, &content)?;
    Ok(match (trial.kind, ruling.verdict) {
        (TrialKind::ValidOutput, Verdict::Accepted) | (TrialKind::InvalidOutput, Verdict::WrongAnswer) => None,
        (_, Verdict::Accepted) => Some(format!("{output} is meant to be wrong, but is accepted; tighten the checker")),
        (_, verdict) => Some(format!("{output} gets {verdict}: {}", ruling.message)),
    })
}
