//! Collects the cases of a format that lists them in any order.

use std::collections::HashMap;
use std::sync::Arc;

use judge_model::{Case, Group, Problem, text};

#[derive(Default)]
pub struct CaseList {
    cases: Vec<Case>,
    by_name: HashMap<String, usize>,
}

impl CaseList {
    /// Returns a number for [`Group`]s to use. A case that is listed again keeps its tightest limits.
    pub fn add(&mut self, mut case: Case) -> usize {
        while let Some(&number) = self.by_name.get(&case.name) {
            let known = &mut self.cases[number];
            if known.input.path() == case.input.path() && known.answer == case.answer {
                let limits = &mut Arc::make_mut(&mut known.rules).limits;
                limits.time = limits.time.min(case.rules.limits.time);
                limits.memory = limits.memory.min(case.rules.limits.memory);
                return number;
            }
            // Another case has the name.
            case.name = format!("{}-{}", case.name, self.cases.len() + 1);
        }

        let number = self.cases.len();
        self.by_name.insert(case.name.clone(), number);
        self.cases.push(case);
        number
    }

    /// Puts the cases in natural order, and the scoring in step with them.
    pub fn finish(self, mut scoring: Option<Group>, problem: &mut Problem) {
        let mut cases = self.cases;
        cases.sort_by(|a, b| text::natural_order(&a.name, &b.name));

        if let Some(group) = &mut scoring {
            let mut moved = vec![None; cases.len()];
            for (position, case) in cases.iter().enumerate() {
                moved[self.by_name[&case.name]] = Some(position);
            }
            group.renumber(&moved);
        }
        problem.cases = cases;
        problem.scoring = scoring;
    }
}
