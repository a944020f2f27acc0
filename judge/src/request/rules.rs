//! Limits and comparisons that override the problem's own.

use std::path::Path;

use judge_formats::load::{self, CaseFilter};
use judge_model::{
    Checker, Error, Layout, MIB, PointScale, Problem, Protocol, Result, Rules, StatedLimits,
    Suggestion, Tolerance, message, text,
};

#[derive(Clone, Copy, Default)]
pub struct RuleOverrides<'a> {
    pub limits: StatedLimits,
    /// It replaces a checker too.
    pub compare: Option<Layout>,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    /// A program, or the name of one of testlib's.
    pub checker: Option<&'a Path>,
}

impl RuleOverrides<'_> {
    pub fn apply(&self, problem: &mut Problem) -> Result<()> {
        problem.edit_rules(|rules| self.apply_to(rules));
        if let Some(typed) = self.checker {
            replace_checker(problem, typed)?;
        }
        if problem.rules.limits.stack.is_some() && judge_os::sys::IS_WINDOWS {
            problem
                .warnings
                .push(message!("CommandWarning-NoStackLimitHere").into());
        }
        if let (Some(rule), Some(_)) = (&mut problem.time_rule, self.limits.time) {
            rule.derive = false;
        }
        let is_about_comparing =
            self.compare.is_some() || self.tolerance.is_some() || self.ignore_case;
        if is_about_comparing && !problem.rules.compares() {
            let warning = message!("CommandWarning-FlagsDoNotApply", problem = problem.name);
            problem.warnings.push(warning.into());
        }
        problem.rules.comparison.check().map_err(Error::usage)
    }

    fn apply_to(&self, rules: &mut Rules) {
        rules.limits = self.limits.over(rules.limits);
        if let Some(layout) = self.compare
            && !rules.task.is_interactive()
        {
            rules.comparison = load::with_layout(layout, rules.comparison);
            rules.checkers.clear();
        }
        rules.comparison.tolerance = self.tolerance.or(rules.comparison.tolerance);
        rules.comparison.ignore_case |= self.ignore_case;
    }

    /// Each flag with a space before it.
    pub(super) fn as_typed(&self) -> String {
        let mut flags = String::new();
        if let Some(time) = self.limits.time {
            flags += &format!(" --time-limit {}s", time.as_secs_f64());
        }
        if let Some(bytes) = self.limits.memory {
            flags += &format!(" --memory-limit {}", exact_size(bytes));
        }
        if let Some(bytes) = self.limits.output {
            flags += &format!(" --output-limit {}", exact_size(bytes));
        }
        if let Some(bytes) = self.limits.stack {
            flags += &format!(" --stack-limit {}", exact_size(bytes));
        }
        if let Some(layout) = self.compare {
            flags += &format!(" --compare {}", layout.name());
        }
        if let Some(tolerance) = self.tolerance {
            flags += &format!(" --tolerance {:e}", tolerance.absolute);
        }
        if self.ignore_case {
            flags += " --ignore-case";
        }
        if let Some(typed) = self.checker {
            flags += &format!(" --checker {}", text::shell_path(typed));
        }
        flags
    }
}

fn replace_checker(problem: &mut Problem, typed: &Path) -> Result<()> {
    let stock = typed.to_str().and_then(load::stock_comparison);
    let stock = stock.filter(|_| !typed.exists());
    let mut checkers = Vec::new();
    if stock.is_none() {
        let protocol = Protocol::Testlib(PointScale::Fraction);
        checkers.push(Checker::new(super::program_by_flag(typed)?, protocol));
    }
    problem.edit_rules(|rules| {
        rules.checkers.clone_from(&checkers);
        rules.comparison = stock.unwrap_or(rules.comparison);
    });
    Ok(())
}

fn exact_size(bytes: u64) -> String {
    if bytes.is_multiple_of(MIB) {
        format!("{}MiB", bytes / MIB)
    } else {
        format!("{bytes}B")
    }
}

/// Applies `--case`. Every pattern must match something, so that a typo cannot pass.
pub fn choose_cases(problems: &mut [Problem], patterns: &[String]) -> Result<()> {
    if patterns.is_empty() {
        return Ok(());
    }
    let cases = problems.iter().flat_map(|problem| &problem.cases);
    let mut seen = std::collections::HashSet::new();
    let names = Vec::from_iter(
        cases
            .map(|case| case.name.as_str())
            .filter(|name| seen.insert(*name)),
    );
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
