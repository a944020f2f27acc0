//! Which failure of a program is looked into.

use std::sync::Arc;

use judge_model::{
    BadEnding, Case, CaseResult, Cause, FoundCause, Outcome, Problem, ProgramRef, Reason, Verdict,
};

use super::standard;
use crate::build::BuildRequest;
use crate::engine::Entry;

pub struct Suspect {
    pub(super) problem: Arc<Problem>,
    pub(super) request: BuildRequest,
    pub(super) label: String,
    student: Option<String>,
    pub(super) failure: Failure,
}

pub(super) enum Failure {
    Case { case: Case, verdict: Verdict },
    Unbuilt { words: String },
}

impl Suspect {
    /// The smallest case among those that failed as the first one did. None, if nothing can be learnt.
    pub fn of(entry: &Entry, outcome: &Outcome) -> Option<Self> {
        if let Some(unjudged) = &outcome.unjudged {
            let words = unjudged.compilers_words()?.to_owned();
            standard::older_one_for(&words)?;
            return Self::new(entry, Failure::Unbuilt { words });
        }

        let first = outcome.failures().next()?;
        let mut failed = Vec::new();
        for result in outcome.failures() {
            if result.verdict == first.verdict && result.details.is_some() {
                let mut cases = entry.problem.cases.iter();
                failed.push((cases.find(|case| case.name == result.name)?, result));
            }
        }
        let size = |case: &Case| case.input.path().metadata().map_or(0, |file| file.len());
        let (case, result) = failed.into_iter().min_by_key(|(case, _)| size(case))?;
        Self::on_case(entry, case, result)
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
