//! Which failure of a program is looked into.

use std::collections::HashMap;
use std::sync::Arc;

use judge_model::{
    BadEnding, Case, CaseResult, Cause, FoundCause, Outcome, Problem, ProgramRef, Reason, Verdict,
};

use super::standard;
use crate::build::BuildRequest;
use crate::engine::Entry;

const MOST_PASSED_KEPT: usize = 12;
const MOST_FAILED_KEPT: usize = 4;

pub struct Suspect {
    pub problem: Arc<Problem>,
    pub request: BuildRequest,
    pub label: String,
    pub student: Option<String>,
    /// The cases that the program passes, the smallest first.
    pub(super) passed: Vec<Case>,
    /// Further cases that it fails in the same way.
    pub(super) also_failed: Vec<Case>,
    pub(super) failure: Failure,
}

pub(super) enum Failure {
    Case { case: Case, verdict: Verdict },
    Unbuilt { words: String },
}

impl Suspect {
    /// For each kind of failure, the smallest case that has it.
    pub fn of(entry: &Entry, outcome: &Outcome) -> Vec<Self> {
        if let Some(unjudged) = &outcome.unjudged {
            let words = unjudged.compilers_words().unwrap_or_default().to_owned();
            let is_worth_a_build =
                outcome.cause.is_none() && standard::older_one_for(&words).is_some();
            return Vec::from_iter(
                Self::new(entry, Failure::Unbuilt { words }).filter(|_| is_worth_a_build),
            );
        }
        let mut kinds = Vec::new();
        for result in outcome.failures() {
            if !kinds.contains(&result.verdict) {
                kinds.push(result.verdict);
            }
        }
        if kinds.is_empty() {
            return Vec::new();
        }

        let by_name: HashMap<&str, &Case> = entry
            .problem
            .cases
            .iter()
            .map(|case| (&*case.name, case))
            .collect();
        let results = outcome
            .cases
            .iter()
            .filter(|it| it.details.is_some() || it.verdict == Verdict::Accepted);
        let mut judged =
            Vec::from_iter(results.flat_map(|result| Some((*by_name.get(&*result.name)?, result))));
        judged.sort_by_cached_key(|(case, _)| {
            case.input.path().metadata().map_or(0, |file| file.len())
        });
        let with = |verdict| {
            judged
                .iter()
                .filter(move |(_, result)| result.verdict == verdict)
        };
        let suspect = |verdict| {
            let (case, result) = with(verdict).next()?;
            let passed = with(Verdict::Accepted).take(MOST_PASSED_KEPT);
            let passed = passed.map(|(case, _)| Case::clone(case)).collect();
            let also_failed = with(verdict).skip(1).take(MOST_FAILED_KEPT);
            Some(Self {
                passed,
                also_failed: also_failed.map(|(case, _)| Case::clone(case)).collect(),
                ..Self::on_case(entry, case, result)?
            })
        };
        kinds.into_iter().filter_map(suspect).collect()
    }

    /// The case that it fails, and how.
    pub fn failed_case(&self) -> Option<(&Case, Verdict)> {
        match &self.failure {
            Failure::Case { case, verdict } => Some((case, *verdict)),
            Failure::Unbuilt { .. } => None,
        }
    }

    pub fn is_same_program(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.problem, &other.problem)
            && (&self.label, &self.student) == (&other.label, &other.student)
    }

    /// For a case that need not be one of the problem's.
    pub fn on_case(entry: &Entry, case: &Case, result: &CaseResult) -> Option<Self> {
        let verdict = result.verdict;
        // No sample of CPU time falls on a program that waits.
        let was_idle = matches!(
            result.reason.as_deref(),
            Some(Reason::Ending(BadEnding::Idle { .. }))
        );
        if !verdict.is_failure() || verdict == Verdict::JudgeError || was_idle {
            return None;
        }
        let case = case.clone();
        Self::new(entry, Failure::Case { case, verdict })
    }

    fn new(entry: &Entry, failure: Failure) -> Option<Self> {
        let request = entry.program.as_ref().ok()?;
        if matches!(request.program, ProgramRef::Command(_)) {
            return None;
        }
        Some(Self {
            problem: entry.problem.clone(),
            request: request.clone(),
            label: entry.label.clone(),
            student: entry.student.clone(),
            passed: Vec::new(),
            also_failed: Vec::new(),
            failure,
        })
    }

    pub fn with(&self, cause: Cause) -> FoundCause {
        FoundCause {
            problem: self.problem.name.clone(),
            program: self.label.clone(),
            student: self.student.clone(),
            case: match &self.failure {
                Failure::Case { case, .. } => Some(case.name.clone()),
                Failure::Unbuilt { .. } => None,
            },
            cause,
        }
    }
}
