//! Scores tests and subtasks as UOJ's built-in judger does.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use judge_model::{Aggregate, Case, Group, Member, Result};

use super::Conf;
use crate::load::subtasks::{FULL_SCORE, MOST_SUBTASKS};

/// What passes every test but an extra one.
const SCORE_IF_HACKED: f64 = 97.0;

/// The first `count` cases are the tests, and the others the extra tests.
pub fn whole(conf: &Conf, cases: &mut [Case], count: usize) -> Result<Group> {
    let subtask_count = conf.count("n_subtasks")?.unwrap_or(0);
    if subtask_count > MOST_SUBTASKS {
        return Err(conf.bad_value("n_subtasks", &subtask_count.to_string()));
    }
    let tests = &mut cases[..count];
    let mut whole = match subtask_count {
        0 => by_tests(conf, tests)?,
        1 if is_packed(conf, 1)? => all_of(count),
        _ => by_subtasks(conf, tests, subtask_count)?,
    };

    // To pass every test earns 100, even where three tests are worth 33 each.
    if whole.worth() < FULL_SCORE {
        whole = of_groups(Aggregate::Max, [whole, all_of(count)]);
    }
    if cases.len() > count {
        whole = of_groups(
            Aggregate::Min,
            [whole, cap_by_extra_tests(count, cases.len())],
        );
    }
    Ok(whole)
}

fn of_groups(aggregate: Aggregate, groups: [Group; 2]) -> Group {
    Group {
        aggregate,
        ..Group::sum_of(groups.into())
    }
}

fn all_of(count: usize) -> Group {
    Group {
        all_or_nothing: true,
        ..Group::subtask(
            String::new(),
            FULL_SCORE,
            Aggregate::Min,
            &Vec::from_iter(0..count),
        )
    }
}

/// It earns 97 if only extra tests fail, and 100 otherwise: they count only once all tests pass.
fn cap_by_extra_tests(count: usize, total: usize) -> Group {
    let group = |aggregate, positions: Range<usize>, worth, consolation| {
        let member = |position| Member::Case {
            position: Some(position),
            worth,
            consolation,
        };
        Group {
            aggregate,
            members: positions.map(member).collect(),
            ..Group::default()
        }
    };
    let extras_pass = group(Aggregate::Min, count..total, FULL_SCORE, SCORE_IF_HACKED);
    let a_test_fails = group(Aggregate::Max, 0..count, 0.0, FULL_SCORE);
    of_groups(Aggregate::Max, [extras_pass, a_test_fails])
}

fn by_tests(conf: &Conf, tests: &mut [Case]) -> Result<Group> {
    let share = 100 / tests.len().max(1);
    let has_whole_points = conf.has_whole_points()?;
    let mut group = Group::default();
    for (position, case) in tests.iter_mut().enumerate() {
        let worth = conf.score_for("point_score", position + 1, share)?;
        Arc::make_mut(&mut case.rules).worth = has_whole_points.then_some(worth);
        group.members.push(Member::case(position, worth));
    }
    Ok(group)
}

/// Unlike a key for a number, a bare `subtask_type` stands for no subtask.
fn is_packed(conf: &Conf, subtask: usize) -> Result<bool> {
    match conf.text(&format!("subtask_type_{subtask}")) {
        None | Some("packed") => Ok(true),
        Some("min") => Ok(false),
        Some(other) => Err(conf.bad_value("subtask_type", other)),
    }
}

struct Subtask {
    tests: Range<usize>,
    is_packed: bool,
    /// The earlier subtasks whose lowest share is the most that it can earn.
    capped_by: BTreeSet<usize>,
}

fn by_subtasks(conf: &Conf, tests: &mut [Case], count: usize) -> Result<Group> {
    let has_whole_points = conf.has_whole_points()?;
    let has_partial_scores = tests.iter().any(|case| !case.rules.compares());
    for case in tests.iter_mut() {
        // A checker's share becomes whole percent, and only a subtask makes points of that.
        Arc::make_mut(&mut case.rules).worth = has_whole_points.then_some(FULL_SCORE);
    }

    let mut groups = Vec::new();
    let mut earlier: Vec<Subtask> = Vec::new();
    for number in 1..=count {
        let start = earlier.last().map_or(0, |last| last.tests.end);
        let end = match number == count {
            true => tests.len(),
            false => conf.count_for("subtask_end", number)?.unwrap_or(0),
        };
        if end <= start || end > tests.len() {
            return Err(conf.bad_value(&format!("subtask_end_{number}"), &end.to_string()));
        }
        let mut subtask = Subtask {
            tests: start..end,
            is_packed: is_packed(conf, number)?,
            capped_by: BTreeSet::new(),
        };
        let mut requires = Vec::new();
        for needed in needs(conf, number)? {
            match earlier.get(needed - 1) {
                Some(other) if !subtask.is_packed => {
                    subtask.capped_by.insert(needed - 1);
                    subtask.capped_by.extend(&other.capped_by);
                }
                _ => requires.push(needed.to_string()),
            }
        }

        let score = conf.score_for("subtask_score", number, 100 / count)?;
        let mut members = Vec::new();
        for &index in &subtask.capped_by {
            members.extend(cap(&earlier[index], score, has_partial_scores));
        }
        members.extend((start..end).map(|position| Member::case(position, score)));
        groups.push(Group {
            members,
            requires,
            all_or_nothing: subtask.is_packed,
            rounds_down: has_whole_points,
            ..Group::subtask(number.to_string(), score, Aggregate::Min, &[])
        });
        earlier.push(subtask);
    }
    Ok(Group::sum_of(groups))
}

/// The tests of a subtask, as they count for one that needs it and is worth `score`.
fn cap(needed: &Subtask, score: f64, has_partial_scores: bool) -> Vec<Member> {
    let positions = Vec::from_iter(needed.tests.clone());
    let mut group = Group::subtask(String::new(), score, Aggregate::Min, &positions);
    if !(needed.is_packed && has_partial_scores) {
        return group.members;
    }
    // UOJ runs no test of a packed subtask after the first failure, so that one's share stands.
    group.stops_at_failure = true;
    vec![Member::Group(group)]
}

/// One number, or `many` and then a key for each.
fn needs(conf: &Conf, subtask: usize) -> Result<Vec<usize>> {
    let key = format!("subtask_dependence_{subtask}");
    let mut needs = Vec::new();
    match conf.text(&key) {
        None | Some("none") => {}
        Some("many") => {
            while let Some(needed @ 1..) = conf.count(&format!("{key}_{}", needs.len() + 1))? {
                needs.push(needed);
            }
        }
        Some(_) => needs.extend(conf.count(&key)?),
    }
    needs.retain(|&needed| needed != 0);
    Ok(needs)
}
