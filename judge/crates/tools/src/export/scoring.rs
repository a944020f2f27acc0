//! A problem's scoring, as the flat list of subtasks that every target has.

use std::collections::HashSet;

use judge_model::{Aggregate, Group, Member, Part, Passes, Result, message};

use super::Writer;

const FULL_SCORE: f64 = 100.0;
pub const LEAST_DIFFERENCE: f64 = 1e-6;

#[derive(Clone)]
pub struct Subtask {
    pub name: String,
    pub score: f64,
    /// Its cases share the score equally. Otherwise the lowest of them counts.
    pub adds_up: bool,
    /// Positions in the problem.
    pub cases: Vec<usize>,
    pub requires: Vec<String>,
}

impl Writer<'_> {
    /// Each after those that it requires. The cases that none has come first, and are worth nothing.
    pub(super) fn subtasks(&self) -> Result<Vec<Subtask>> {
        let all_cases = 0..self.problem.cases.len();
        let Some(whole) = &self.problem.scoring else {
            return Ok(vec![Subtask {
                name: String::new(),
                score: FULL_SCORE,
                adds_up: true,
                cases: all_cases.collect(),
                requires: Vec::new(),
            }]);
        };
        let subtasks = flattened(whole).and_then(in_order_of_needs);
        let mut subtasks = subtasks.ok_or_else(|| self.cannot_express(Part::Scoring))?;

        let scored = whole.positions();
        let unscored: Vec<usize> = all_cases.filter(|case| !scored.contains(case)).collect();
        if !unscored.is_empty() {
            let rest = Subtask {
                name: "unscored".into(),
                score: 0.0,
                adds_up: false,
                cases: unscored,
                requires: Vec::new(),
            };
            subtasks.insert(0, rest);
        }
        Ok(subtasks)
    }

    /// Rounds each score to whole points, and keeps their total.
    pub(super) fn round_scores(&mut self, subtasks: &mut [Subtask]) {
        let (mut exact_total, mut given, mut slack) = (0.0, 0.0, 0.0);
        for subtask in subtasks {
            exact_total += subtask.score;
            let whole = f64::round(exact_total) - given;
            slack += (whole - subtask.score).abs();
            given += whole;
            subtask.score = whole;
        }
        self.allow_for_rounding(slack);
    }

    /// The whole points of each case of a subtask that adds up. The last few get one more.
    pub(super) fn share_out(&mut self, subtask: &Subtask) -> Vec<f64> {
        let count = subtask.cases.len();
        let exact = subtask.score / count as f64;
        let mut shares = vec![exact.floor(); count];
        let spare_points = subtask.score as usize % count;
        shares[count - spare_points..].fill(exact.ceil());
        self.allow_for_rounding(shares.iter().map(|share| (share - exact).abs()).sum());
        shares
    }

    pub(super) fn allow_for_rounding(&mut self, slack: f64) {
        *self.draft.score_slack.get_or_insert(0.0) += slack;
        if slack > LEAST_DIFFERENCE {
            self.warn(message!("ExportWarning-WholePoints", target = self.target));
        }
    }
}

/// None, if the group is scored in a way that a list of subtasks cannot say.
fn flattened(group: &Group) -> Option<Vec<Subtask>> {
    let is_plain = group.passes == Passes::All && !group.stops_at_failure;
    let mut subtasks = Vec::new();
    let mut cases = Vec::new();
    for member in &group.members {
        match member {
            Member::Group(inner) => subtasks.extend(flattened(inner)?),
            Member::Case { consolation, .. } if *consolation != 0.0 => return None,
            Member::Case {
                position, worth, ..
            } => cases.push(((*position)?, *worth)),
        }
    }

    let adds_up = group.aggregate == Aggregate::Sum && is_plain && !group.all_or_nothing;
    if adds_up && group.rounds_down && cases.iter().any(|(_, worth)| worth.fract() != 0.0) {
        return None;
    }
    if cases.is_empty() {
        return (adds_up && group.requires.is_empty()).then_some(subtasks);
    }
    if !subtasks.is_empty() || !(adds_up || group.aggregate == Aggregate::Min) {
        return None;
    }
    let subtask = |cases: &[(usize, f64)], score: f64| Subtask {
        name: group.name.clone(),
        score,
        adds_up,
        cases: cases.iter().map(|(position, _)| *position).collect(),
        requires: group.requires.clone(),
    };
    if !adds_up {
        let lowest = cases.iter().map(|(_, worth)| *worth).reduce(f64::min)?;
        return Some(vec![subtask(&cases, lowest)]);
    }
    let of_equal_worth = cases.chunk_by(|(_, one), (_, other)| one == other);
    let share = |cases: &[(usize, f64)]| subtask(cases, cases[0].1 * cases.len() as f64);
    Some(of_equal_worth.map(share).collect())
}

/// None, if one requires a group that is no subtask of the list.
fn in_order_of_needs(mut waiting: Vec<Subtask>) -> Option<Vec<Subtask>> {
    let mut ordered = Vec::new();
    let mut placed = HashSet::new();
    while !waiting.is_empty() {
        let is_ready = |subtask: &Subtask| subtask.requires.iter().all(|it| placed.contains(it));
        let next = waiting.remove(waiting.iter().position(is_ready)?);
        // A group that was split is there only once its last part is.
        if waiting.iter().all(|other| other.name != next.name) {
            placed.insert(next.name.clone());
        }
        ordered.push(next);
    }
    Some(ordered)
}

/// The places in the list of the subtasks that one requires.
pub fn required_by(subtask: &Subtask, all: &[Subtask]) -> Vec<usize> {
    let is_required = |index: &usize| subtask.requires.contains(&all[*index].name);
    (0..all.len()).filter(is_required).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn subtask(name: &str, aggregate: Aggregate, requires: &[&str]) -> Group {
        Group {
            requires: requires.iter().map(ToString::to_string).collect(),
            ..Group::subtask(name.into(), 50.0, aggregate, &[0, 1])
        }
    }

    #[test]
    fn a_subtask_follows_those_that_it_requires() {
        let groups = vec![
            subtask("large", Aggregate::Min, &["small"]),
            subtask("small", Aggregate::Sum, &[]),
        ];
        let ordered = flattened(&Group::sum_of(groups))
            .and_then(in_order_of_needs)
            .unwrap();
        let told = Vec::from_iter(ordered.iter().map(|it| (&*it.name, it.score, it.adds_up)));
        assert_eq!(told, [("small", 50.0, true), ("large", 50.0, false)]);
        assert_eq!(required_by(&ordered[1], &ordered), [0]);
    }

    #[test]
    fn scoring_that_no_list_can_say_is_refused() {
        assert!(flattened(&subtask("best", Aggregate::Max, &[])).is_none());
        let needs_unknown = flattened(&subtask("a", Aggregate::Min, &["b"])).unwrap();
        assert!(in_order_of_needs(needs_unknown).is_none());
    }
}
