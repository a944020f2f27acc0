//! Collects the cases of a format that lists them in any order.

use std::collections::HashMap;
use std::sync::Arc;

use judge_model::{Case, Format, Group, Problem, text};
use judge_os::files;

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

const SAMPLE_WORDS: [&str; 5] = ["sample", "samples", "example", "examples", "样例"];
const SECRET_WORDS: [&str; 4] = ["secret", "hidden", "private", "隐藏"];

/// Goes by the cases' names, unless the format has a marking of its own, which its reader has applied.
pub fn mark_samples(problem: &mut Problem) {
    if matches!(
        problem.format,
        Format::KattisLegacy | Format::Kattis2025 | Format::Polygon | Format::Uoj
    ) {
        return;
    }
    let own_names = [problem.name.clone(), files::file_name(&problem.root)];
    let own_names = own_names.map(|name| name.to_lowercase());
    for case in &mut problem.cases {
        case.is_sample = is_named_as_sample(&case.name.to_lowercase(), &own_names);
    }
}

/// `own_names` are the problem's and its folder's.
fn is_named_as_sample(case: &str, own_names: &[String]) -> bool {
    if let Some((folder, below)) = case.split_once('/') {
        let mut words = below.split(|end: char| !end.is_alphabetic());
        return SAMPLE_WORDS.contains(&folder) && !words.any(|word| SECRET_WORDS.contains(&word));
    }
    let unnumbered = case.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let word = unnumbered.trim_end_matches(['-', '_', '.', ' ']);
    // All the cases of a problem called `example` may be called `example1` and so on.
    let casts_doubt = |name: &String| name == word || SECRET_WORDS.contains(&name.as_str());
    SAMPLE_WORDS.contains(&word) && !own_names.iter().any(casts_doubt)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_leaves_any_doubt_is_secret() {
        let is_sample = |case, problem: &str| is_named_as_sample(case, &[problem.into()]);
        for case in [
            "sample/1",
            "examples/a/b",
            "样例/1",
            "样例2",
            "sample",
            "example_00",
        ] {
            assert!(is_sample(case, "sum"), "{case}");
        }
        for case in [
            "secret/sample1",
            "sampled-big",
            "example_hard",
            "sample_big/1",
            "sample1/2",
            "sample/hidden/1",
            "samples/secret-1",
            "1",
        ] {
            assert!(!is_sample(case, "sum"), "{case}");
        }
        assert!(!is_sample("example7", "example"));
        assert!(!is_sample("sample1", "secret"));
        assert!(is_sample("sample/1", "sample"));
    }
}
