//! What is to be judged, and how.

use std::collections::HashMap;
use std::sync::Arc;

use judge_model::{CaseResult, Needs, Problem, Role, Unjudged, Warning, text};

use super::AfterTimeout;
use crate::build::BuildRequest;

/// One program on one problem.
pub struct Entry {
    pub problem: Arc<Problem>,
    pub label: String,
    pub student: Option<String>,
    /// The program, or why there is none to judge.
    pub program: Result<BuildRequest, Unjudged>,
    /// The positions of the cases to judge, in the order to start them.
    pub order: Vec<usize>,
    pub rerun: Option<Rerun>,
    /// Its place in the whole run, if this is a shard.
    pub position: Option<usize>,
    pub after_timeout: AfterTimeout,
    /// For a student's row.
    pub warnings: Vec<Warning>,
    /// Results that this run has found already, by their cases' names.
    pub known: HashMap<String, CaseResult>,
}

impl Entry {
    /// It judges every case, each after those that its subtask needs.
    pub fn new(
        problem: Arc<Problem>,
        label: String,
        program: Result<BuildRequest, Unjudged>,
    ) -> Self {
        let mut order = Vec::new();
        if program.is_ok() {
            let needs = Needs::new(problem.scoring.as_ref(), problem.cases.len());
            order = (0..problem.cases.len()).collect();
            order.sort_by_key(|&position| needs.stage(position));
        }
        Self {
            problem,
            label,
            student: None,
            program,
            order,
            rerun: None,
            position: None,
            after_timeout: AfterTimeout::None,
            warnings: Vec::new(),
            known: HashMap::new(),
        }
    }
}

/// The command that reruns a case, around the flag that names it.
pub struct Rerun {
    pub before_case: String,
    pub after_case: String,
}

impl Rerun {
    pub(super) fn command_for(&self, case: &str) -> String {
        let case = text::shell_word(case);
        format!("{} --case {case}{}", self.before_case, self.after_case)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub fail_fast: bool,
    /// After an entry's first TLE, its other cases are skipped.
    pub stops_at_timeout: bool,
    /// Cases that are links to the same files share one run.
    pub runs_twins_once: bool,
    pub save_outputs: bool,
    pub pictures: Pictures,
    pub reuse: Reuse,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pictures {
    #[default]
    None,
    OfFailures,
    /// Of each problem's first cases too.
    OfFailuresAndSamples,
}

impl Pictures {
    /// The programs that judging needs.
    pub fn roles(self) -> &'static [Role] {
        match self {
            Self::None => Role::JUDGES,
            _ => &[Role::Interactor, Role::Checker, Role::Visualizer],
        }
    }
}

/// Whether results are kept between runs.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Reuse {
    #[default]
    Never,
    /// They are stored, but none is taken.
    Fresh,
    Always,
}
