//! Cases that are links to the same files, as those of nested subtasks often are, need only one run.

use std::collections::HashMap;

use judge_model::{Problem, Rules};
use judge_os::files;

/// For each case that has twins, the position of the first of them.
pub fn of(problem: &Problem) -> HashMap<usize, usize> {
    let mut first_with = HashMap::new();
    let mut twins = HashMap::new();
    for (position, case) in problem.cases.iter().enumerate() {
        let rules = Rules {
            validator_args: Default::default(),
            ..Rules::clone(&case.rules)
        };
        let real = [case.input.path(), &case.answer].map(files::destination);
        let first = *first_with
            .entry((real, format!("{rules:?}")))
            .or_insert(position);
        if first != position {
            twins.extend([(first, first), (position, first)]);
        }
    }
    twins
}
