//! Which cases to judge.

use judge_formats::load::CaseFilter;
use judge_model::{Error, Problem, Result, Suggestion, message};

/// Applies `--case`. Every pattern must match something, so that a typo cannot pass.
pub fn choose_cases(problems: &mut [Problem], patterns: &[String]) -> Result<()> {
    if patterns.is_empty() {
        return Ok(());
    }
    let cases = problems.iter().flat_map(|problem| &problem.cases);
    let names: Vec<&str> = cases.map(|case| case.name.as_str()).collect();
    let mut filters = Vec::new();
    for pattern in patterns {
        let filter = CaseFilter::new(pattern, names.iter().copied());
        if !names.iter().any(|name| filter.matches(name)) {
            return Err(Error::usage(message!(
                "CommandError-NoCaseMatches",
                pattern,
                suggestion = suggestion(pattern, &names)
            )));
        }
        filters.push(filter);
    }
    for problem in problems {
        problem.retain_cases(|case| filters.iter().any(|filter| filter.matches(&case.name)));
    }
    Ok(())
}

/// People often leave out a case's folder.
fn suggestion(pattern: &str, names: &[&str]) -> Suggestion {
    let ending = format!("/{pattern}");
    match names.iter().find(|name| name.ends_with(&ending)) {
        Some(&name) => Suggestion::Nearest { name: name.into() },
        None => Suggestion::for_typo(pattern, names),
    }
}
