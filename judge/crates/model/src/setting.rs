//! What a setter states beyond a problem's rules: how cases are made, and which bounds they keep.

use std::collections::{BTreeMap, BTreeSet};

use super::{Case, Problem, ProgramRef, Rules};

/// How to make one of a problem's cases, whose files need not exist.
///
/// The case's paths tell where `generate` stores it. Its expected output is the reference's.
#[derive(Clone, Debug)]
pub struct GeneratedCase {
    /// The name of the case.
    pub case: String,
    /// What prints the input. Without it, the input is a stored file.
    pub generator: Option<Call>,
}

/// A program with its arguments.
#[derive(Clone, Debug)]
pub struct Call {
    pub program: ProgramRef,
    pub args: Vec<String>,
}

/// How the validator is told to hold a subtask's cases to that subtask's bounds.
#[derive(Clone, Debug)]
pub struct SubtaskBounds {
    pub subtask: String,
    pub validator_args: Vec<String>,
    /// The names of the subtask's cases.
    pub cases: BTreeSet<String>,
}

impl SubtaskBounds {
    /// The rules under which every validator gets these arguments.
    pub fn applied_to(&self, rules: &Rules) -> Rules {
        Rules {
            validator_args: BTreeMap::from([(String::new(), self.validator_args.clone())]),
            ..rules.clone()
        }
    }
}

impl Problem {
    /// The bounds of the subtasks that a case is in.
    pub fn bounds_of(&self, case: &Case) -> Vec<&SubtaskBounds> {
        let all = self.subtask_bounds.iter();
        all.filter(|bounds| bounds.cases.contains(&case.name))
            .collect()
    }
}
