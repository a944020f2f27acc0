//! The `[[subtask]]` tables of `problem.toml`.

use std::collections::BTreeSet;
use std::sync::Arc;

use judge_model::{
    Aggregate, Case, Group, Problem, Result, Rules, StatedLimits, Suggestion, message, text,
};
use toml::Spanned;

use super::settings::{AggregateName, Subtask};
use crate::load::CaseFilter;
use crate::load::subtasks::{FULL_SCORE, Shares, is_valid_score, share_out};
use crate::toml_file::Source;

/// What the subtasks settle for one case.
#[derive(Clone, Copy, Default)]
struct CaseTerms {
    /// The tightest of its subtasks.
    limits: StatedLimits,
    /// In the last of its subtasks.
    worth: f64,
}

impl CaseTerms {
    fn join(&mut self, subtask: &Subtask, worth: f64) {
        self.limits.time = tighter(self.limits.time, subtask.time_limit);
        self.limits.memory = tighter(self.limits.memory, subtask.memory_limit);
        self.limits.output = tighter(self.limits.output, subtask.output_limit);
        self.worth = worth;
    }
}

fn tighter<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
    one.into_iter().chain(other).min()
}

/// Sets the problem's scoring, and each case's limits and worth.
pub fn add(source: &Source, entries: &[Spanned<Subtask>], problem: &mut Problem) -> Result<()> {
    let mut terms = vec![CaseTerms::default(); problem.cases.len()];
    if entries.is_empty() {
        let worth = FULL_SCORE / terms.len() as f64;
        terms.fill(CaseTerms {
            worth,
            ..CaseTerms::default()
        });
    } else {
        let groups = groups(source, entries, &problem.cases, &mut terms)?;
        problem.scoring = Some(Group::sum_of(groups));
    }
    apply_terms(&terms, problem);
    Ok(())
}

fn groups(
    source: &Source,
    entries: &[Spanned<Subtask>],
    cases: &[Case],
    terms: &mut [CaseTerms],
) -> Result<Vec<Group>> {
    let names = names(entries);
    let stated: Vec<Option<f64>> = entries.iter().map(|entry| entry.get_ref().score).collect();
    let scores = share_out(&stated, FULL_SCORE, Shares::Equal);

    let mut groups = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let subtask = entry.get_ref();
        let name = &names[index];
        let score = scores[index];
        let has_own_name = !name.is_empty() && !names[..index].contains(name);
        if !has_own_name || subtask.cases.is_empty() || !is_valid_score(score) {
            return Err(source.error_at(
                entry.span().start,
                message!("NativeError-IncompleteSubtask"),
            ));
        }
        let requires = needs(source, subtask, &names)?;
        let positions = positions(source, &subtask.cases, cases)?;

        let (aggregate, worth) = match subtask.aggregate {
            AggregateName::Min => (Aggregate::Min, score),
            AggregateName::Sum => (Aggregate::Sum, score / positions.len() as f64),
        };
        for &position in &positions {
            terms[position].join(subtask, worth);
        }
        groups.push(Group {
            requires,
            ..Group::subtask(name.clone(), score, aggregate, &positions)
        });
    }
    Ok(groups)
}

/// A subtask without a name is called by its number.
fn names(entries: &[Spanned<Subtask>]) -> Vec<String> {
    let mut names = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        names.push(match &entry.get_ref().name {
            Some(name) => text::printable(name),
            None => (index + 1).to_string(),
        });
    }
    names
}

fn needs(source: &Source, subtask: &Subtask, names: &[String]) -> Result<Vec<String>> {
    let mut needs = Vec::new();
    for needed in &subtask.requires {
        let name = needed.get_ref().clone();
        if !names.contains(&name) {
            let suggestion = Suggestion::for_typo(&name, names);
            let error = message!("NativeError-UnknownSubtask", name, suggestion);
            return Err(source.error_at(needed.span().start, error));
        }
        needs.push(name);
    }
    Ok(needs)
}

/// The cases that any of the patterns matches, in order.
fn positions(source: &Source, patterns: &[Spanned<String>], cases: &[Case]) -> Result<Vec<usize>> {
    let names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
    let mut positions = BTreeSet::new();
    for pattern in patterns {
        let filter = CaseFilter::new(pattern.get_ref(), names.iter().copied());
        let matching: Vec<usize> = (0..names.len())
            .filter(|&position| filter.matches(names[position]))
            .collect();
        if matching.is_empty() {
            let error = message!(
                "NativeError-NoCaseMatches",
                pattern = pattern.get_ref(),
                suggestion = Suggestion::for_typo(pattern.get_ref(), &names)
            );
            return Err(source.error_at(pattern.span().start, error));
        }
        positions.extend(matching);
    }
    Ok(positions.into_iter().collect())
}

/// Neighbours with the same terms share one set of rules.
fn apply_terms(terms: &[CaseTerms], problem: &mut Problem) {
    let mut shared = problem.rules.clone();
    for (case, terms) in problem.cases.iter_mut().zip(terms) {
        let limits = terms.limits.over(problem.rules.limits);
        // A checker's points need a scale, even on a case that is worth nothing.
        let worth = Some(if terms.worth > 0.0 {
            terms.worth
        } else {
            FULL_SCORE
        });
        if limits != shared.limits || worth != shared.worth {
            shared = Arc::new(Rules {
                limits,
                worth,
                ..Rules::clone(&problem.rules)
            });
        }
        case.rules = shared.clone();
    }
}
