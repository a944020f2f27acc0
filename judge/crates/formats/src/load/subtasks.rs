//! What the subtasks of every format must keep to, and how they share points.

use judge_model::{Group, Member, Message, Needs, Problem, Suggestion, message};

pub const MOST_SUBTASKS: usize = 2000;
/// What a problem is worth unless it says otherwise.
pub const FULL_SCORE: f64 = 100.0;

/// The upper bound keeps every sum of scores finite.
pub fn is_valid_score(score: f64) -> bool {
    (0.0..=1e15).contains(&score)
}

/// Refuses subtasks that could not be scored.
pub fn check(problem: &Problem) -> Result<(), Message> {
    let Some(whole) = &problem.scoring else {
        return Ok(());
    };
    let groups = whole.groups();
    // The first group is the whole problem.
    if groups.len() > MOST_SUBTASKS + 1 {
        return Err(message!("SubtaskError-TooMany", limit = MOST_SUBTASKS));
    }

    let mut names: Vec<&str> = groups.iter().map(|group| group.name.as_str()).collect();
    names.retain(|name| !name.is_empty());
    for group in &groups {
        check_needs(group, &names)?;
        check_scores(group)?;
    }

    if let Some(index) = Needs::new(Some(whole), problem.cases.len()).circle() {
        let subtask = groups[index].name.clone();
        return Err(message!("SubtaskError-NeedsItself", subtask));
    }
    Ok(())
}

fn check_needs(group: &Group, names: &[&str]) -> Result<(), Message> {
    for needed in &group.requires {
        if !names.contains(&needed.as_str()) {
            return Err(message!(
                "SubtaskError-NeedsUnknown",
                subtask = group.name,
                needed,
                suggestion = Suggestion::for_typo(needed, names)
            ));
        }
    }
    Ok(())
}

fn check_scores(group: &Group) -> Result<(), Message> {
    let mut scores = Vec::new();
    for member in &group.members {
        if let Member::Case {
            worth, consolation, ..
        } = member
        {
            scores.extend([*worth, *consolation]);
        }
    }
    scores.extend(group.max_score);

    match scores.into_iter().find(|&score| !is_valid_score(score)) {
        Some(score) => Err(message!(
            "SubtaskError-BadScore",
            subtask = group.name,
            score = score.to_string()
        )),
        None => Ok(()),
    }
}

/// How points that do not divide evenly are shared.
#[derive(Clone, Copy)]
pub enum Shares {
    Equal,
    /// The last few get one point more than the others.
    WholePoints,
}

/// Fills in the scores that are not stated with shares of what is left of `total`.
pub fn share_out(stated: &[Option<f64>], total: f64, shares: Shares) -> Vec<f64> {
    let left = (total - stated.iter().flatten().sum::<f64>()).max(0.0);
    let unstated = stated.iter().filter(|score| score.is_none()).count() as f64;
    let (share, spare_points) = match shares {
        Shares::Equal => (left / unstated, 0.0),
        Shares::WholePoints => ((left / unstated).floor(), (left % unstated).floor()),
    };

    let mut scores = Vec::new();
    let mut to_come = unstated;
    for score in stated {
        if let Some(score) = score {
            scores.push(*score);
            continue;
        }
        let gets_spare = to_come <= spare_points;
        scores.push(if gets_spare { share + 1.0 } else { share });
        to_come -= 1.0;
    }
    scores
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unstated_scores_share_what_is_left() {
        let stated = [None, Some(25.0), None];
        assert_eq!(share_out(&stated, 100.0, Shares::Equal), [37.5, 25.0, 37.5]);
        assert_eq!(
            share_out(&stated, 100.0, Shares::WholePoints),
            [37.0, 25.0, 38.0]
        );
        assert_eq!(share_out(&stated, 10.0, Shares::Equal), [0.0, 25.0, 0.0]);
    }
}
