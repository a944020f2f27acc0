//! `--unscored`: cases that are judged and shown, but earn nothing.

use judge_formats::load::CaseFilter;
use judge_model::{
    Aggregate, Error, Group, Member, PointScale, Problem, Protocol, Result, ScoreFiles, Suggestion,
    message,
};

const FULL_MARKS: f64 = 100.0;

/// Every pattern must match something, so that a typo cannot pass.
pub fn leave_unscored(problems: &mut [Problem], patterns: &[String]) -> Result<()> {
    let cases = problems.iter().flat_map(|problem| &problem.cases);
    let names: Vec<&str> = cases.map(|case| case.name.as_str()).collect();
    let mut filters = Vec::new();
    for pattern in patterns {
        let filter = CaseFilter::new(pattern, names.iter().copied());
        if !names.iter().any(|name| filter.matches(name)) {
            return Err(Error::usage(message!(
                "ClassError-NoCaseToUnscore",
                pattern,
                suggestion = Suggestion::for_typo(pattern, &names)
            )));
        }
        filters.push(filter);
    }

    for problem in problems {
        let is_matched = |name: &str| filters.iter().any(|filter| filter.matches(name));
        let unscored: Vec<bool> = problem
            .cases
            .iter()
            .map(|it| is_matched(&it.name))
            .collect();
        if unscored.contains(&true) {
            rescore(problem, &unscored)?;
        }
    }
    Ok(())
}

fn rescore(problem: &mut Problem, unscored: &[bool]) -> Result<()> {
    let positions: Vec<usize> = (0..unscored.len()).collect();
    let equal_shares = || Group::subtask(String::new(), FULL_MARKS, Aggregate::Sum, &positions);
    let rescoring = Rescoring {
        unscored,
        may_share: problem.scoring.is_none() || !has_checker_that_gives_points(problem),
    };
    let mut root = problem.scoring.take().unwrap_or_else(equal_shares);
    if rescoring.has_only_unscored(&root) {
        return Err(Error::usage(message!(
            "ClassError-NothingScored",
            problem = problem.name
        )));
    }
    rescoring.apply(&mut root);
    problem.scoring = Some(root);
    Ok(())
}

/// Such a checker knows what each case is worth, so that must not change.
fn has_checker_that_gives_points(problem: &Problem) -> bool {
    let rules = problem.cases.iter().map(|case| &case.rules);
    let mut checkers = rules.flat_map(|rules| rules.checkers.iter().chain(rules.task.interactor()));
    checkers.any(|checker| match checker.protocol {
        Protocol::Testlib(scale) => scale == PointScale::Points,
        Protocol::Kattis(files) => !matches!(files, ScoreFiles::Ignored | ScoreFiles::Forbidden),
        _ => false,
    })
}

struct Rescoring<'a> {
    /// By position.
    unscored: &'a [bool],
    may_share: bool,
}

impl Rescoring<'_> {
    fn has_only_unscored(&self, group: &Group) -> bool {
        group.members.iter().all(|member| self.is_unscored(member))
    }

    fn is_unscored(&self, member: &Member) -> bool {
        match member {
            Member::Case { position, .. } => position.is_some_and(|it| self.unscored[it]),
            Member::Group(group) => self.has_only_unscored(group),
        }
    }

    fn apply(&self, group: &mut Group) {
        // It stays, since others may need it to pass.
        if self.has_only_unscored(group) {
            return make_worthless(group);
        }
        // Where the worst member counts, none earns anything by itself.
        if group.aggregate == Aggregate::Min {
            return;
        }

        let is_sum = group.aggregate == Aggregate::Sum;
        let shares = is_sum && self.may_share && has_equal_cases(group);
        let before = sum_of_members(group);
        let keeps = |member: &Member| is_sum && matches!(member, Member::Group(_));
        group
            .members
            .retain(|it| keeps(it) || !self.is_unscored(it));
        let count = group.members.len() as f64;
        for member in &mut group.members {
            match member {
                Member::Group(inner) => self.apply(inner),
                Member::Case { worth, .. } if shares => *worth = before / count,
                Member::Case { .. } => {}
            }
        }

        let lost = before - sum_of_members(group);
        if is_sum && !shares && lost > 0.0 {
            let after = before - lost;
            group.max_score = group.max_score.map(|stated| stated.min(after));
        }
    }
}

fn sum_of_members(group: &Group) -> f64 {
    group.members.iter().map(Member::worth).sum()
}

fn has_equal_cases(group: &Group) -> bool {
    let is_like_first = |member: &Member| {
        matches!(member, Member::Case { .. }) && member.worth() == group.members[0].worth()
    };
    group.members.iter().all(is_like_first)
}

fn make_worthless(group: &mut Group) {
    group.max_score = Some(0.0);
    for member in &mut group.members {
        match member {
            Member::Group(inner) => make_worthless(inner),
            Member::Case {
                worth, consolation, ..
            } => (*worth, *consolation) = (0.0, 0.0),
        }
    }
}
