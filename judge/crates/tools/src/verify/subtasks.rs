//! Finds cases that are meant to cost points, but are in no subtask.

use std::collections::HashSet;

use judge_model::{Case, Problem, message};

use super::Findings;
use crate::author;

/// A case that `stress --save` added exists to defeat a program.
pub fn check_saved_cases(problem: &Problem, findings: &mut Findings) {
    for position in unscored_positions(problem) {
        let case = &problem.cases[position];
        if is_counterexample(case) {
            let input = case.input.path().to_owned();
            findings.fault(message!("VerifyFault-SavedCaseInNoSubtask", input));
        }
    }
}

/// A submission that fails only outside the subtasks loses nothing.
pub fn check_full_marks(problem: &Problem, findings: &mut Findings) {
    let mut unreported = unscored_positions(problem);
    unreported.retain(|&position| !is_counterexample(&problem.cases[position]));

    for outcome in &findings.submissions {
        if outcome.score < outcome.max_score {
            continue;
        }
        let is_failed = |position: &mut usize| {
            let result = outcome.cases.get(*position);
            result.is_some_and(|result| result.verdict.is_failure())
        };
        for position in unreported.extract_if(.., is_failed) {
            let fault = message!(
                "VerifyFault-FailedCaseInNoSubtask",
                input = problem.cases[position].input.path(),
                submission = outcome.program,
                verdict = outcome.cases[position].verdict
            );
            findings.faults.push(fault);
        }
    }
}

/// The positions of the cases that the subtasks leave out.
fn unscored_positions(problem: &Problem) -> Vec<usize> {
    let Some(root) = &problem.scoring else {
        return Vec::new();
    };
    // Other formats leave their samples out on purpose.
    if !problem.format.is_own() {
        return Vec::new();
    }
    let scored: HashSet<usize> = root.positions();
    let all = 0..problem.cases.len();
    all.filter(|position| !scored.contains(position)).collect()
}

fn is_counterexample(case: &Case) -> bool {
    let file = case.name.rsplit('/').next().unwrap_or_default();
    file.strip_prefix(author::STRESS_PREFIX)
        .is_some_and(|number| number.parse::<u64>().is_ok())
}
