//! The arithmetic of points: what a case and a group earn, and how that is rounded.

use super::{Aggregate, Group, Passes};
use crate::{CaseResult, Credit, Verdict};

/// The least that two reported scores differ by.
const SMALLEST_STEP: f64 = 1e-6;
/// A checker that writes a case's full worth in decimals may miss it by this much.
const WRITING_ERROR: f64 = 1e-9;

/// What a case or a group earned.
#[derive(Clone, Copy)]
pub struct Earned {
    score: f64,
    /// What it would have earned with no case below its worth.
    best: f64,
    /// It lost something, if only an amount that adding up rounds away.
    is_short: bool,
    passed: bool,
}

/// A score as it is reported.
#[derive(Clone, Copy)]
pub struct Mark {
    pub score: f64,
    pub max_score: f64,
}

impl Earned {
    /// `case` is absent if it was left out.
    pub fn by_case(case: Option<&CaseResult>, worth: f64, consolation: f64) -> Self {
        let verdict = case.map_or(Verdict::Skipped, |case| case.verdict);
        let passed = verdict == Verdict::Accepted;
        let score = match case.and_then(|case| case.credit) {
            Some(Credit::Points(points)) => points,
            Some(Credit::Fraction(share)) => worth * share,
            None if passed => worth,
            None if verdict.is_failure() => consolation,
            None => 0.0,
        };
        let allowance = if passed { WRITING_ERROR } else { 0.0 };
        Self {
            score,
            best: worth.max(score),
            is_short: score < worth - allowance,
            passed,
        }
    }

    /// By cases that share `full` points equally.
    pub fn by_equal_shares(cases: &[Option<&mut CaseResult>], full: f64) -> Self {
        let worth = full / cases.len() as f64;
        let mut total = Self {
            score: 0.0,
            best: full,
            is_short: false,
            passed: true,
        };
        for case in cases {
            let case = Self::by_case(case.as_deref(), worth, 0.0);
            total.score = (total.score + case.score).min(full);
            total.is_short |= case.is_short;
        }
        total
    }

    /// `is_blocked` means that the group needs one that failed.
    pub fn by_group(group: &Group, members: &[Self], is_blocked: bool) -> Self {
        let counted = match members.iter().position(|member| !member.passed) {
            Some(failure) if group.stops_at_failure => &members[..=failure],
            _ => members,
        };
        let passed = !is_blocked && has_passed(group.passes, counted);
        let mut score = if is_blocked || (group.all_or_nothing && !passed) {
            0.0
        } else {
            group.aggregate.of(counted.iter().map(|one| one.score))
        };
        if group.rounds_down && !passed {
            score = (score + WRITING_ERROR).floor();
        }
        let best = group.aggregate.of(members.iter().map(|one| one.best));

        let bound = group.max_score.unwrap_or(f64::INFINITY);
        // Where the members are worth more than the group, full marks do not need them all.
        let has_enough = score >= bound && rounded(best) > rounded(bound);
        Self {
            score: score.min(bound),
            best: best.min(bound),
            is_short: is_short(group.aggregate, members, best) && !has_enough,
            passed,
        }
    }

    /// Rounds for a report, in a way that reaches neither full marks nor nothing.
    pub fn out_of(self, worth: f64) -> Mark {
        // Where scores have no bound, what the other cases earned may hide a failure.
        let hides_failure = !self.passed && self.score >= worth;
        let reached = if hides_failure { self.best } else { self.score };
        let max_score = rounded(worth.max(reached));

        let mut score = rounded(self.score);
        let looks_full = score >= max_score && rounded(self.best) <= max_score;
        if self.is_short && looks_full {
            // A step is lost on a huge number.
            let just_below = rounded(max_score - SMALLEST_STEP).min(max_score.next_down());
            score = just_below.max(0.0);
        }
        let looks_empty = score == 0.0 && self.score > 0.0;
        if looks_empty && max_score > SMALLEST_STEP {
            score = SMALLEST_STEP;
        }
        Mark { score, max_score }
    }
}

fn has_passed(rule: Passes, members: &[Earned]) -> bool {
    match rule {
        Passes::All => members.iter().all(|member| member.passed),
        Passes::Any => members.iter().any(|member| member.passed),
        Passes::Always => true,
    }
}

/// Whether what the members lost keeps their group from its `best`.
fn is_short(aggregate: Aggregate, members: &[Earned], best: f64) -> bool {
    match aggregate {
        Aggregate::Max => !members.iter().any(|one| !one.is_short && one.best >= best),
        Aggregate::Min => members.iter().any(|one| one.is_short && one.score < best),
        Aggregate::Sum | Aggregate::Average => members.iter().any(|one| one.is_short),
    }
}

/// Hides the error of adding up shares such as 100/3.
fn rounded(score: f64) -> f64 {
    if score.abs() < 1e9 {
        // Adding zero turns -0 into 0.
        (score * 1e6).round() / 1e6 + 0.0
    } else {
        // JSON has no infinity.
        score.clamp(f64::MIN, f64::MAX)
    }
}
