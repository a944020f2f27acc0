//! Adds up a program's results over the tree of subtasks.

use std::collections::BTreeSet;

use super::{Aggregate, Group, Member, Needs, Passes};
use crate::{CaseResult, Credit, SkipReason, SubtaskResult, Unscored, Verdict};

/// What the cases share where there are no subtasks.
const FULL_MARKS: f64 = 100.0;

pub struct Scores {
    pub score: f64,
    pub max_score: f64,
    /// One for each named group, a group before those inside it.
    pub subtasks: Vec<SubtaskResult>,
}

/// Scores a problem's cases, of which those that were not judged here are absent. Cases that are
/// ruled out become SKIP.
pub fn score(scoring: Option<&Group>, cases: &mut [Option<&mut CaseResult>]) -> Scores {
    let Some(root) = scoring else {
        let mark = Earned::by_equal_shares(cases, FULL_MARKS).out_of(FULL_MARKS);
        return Scores {
            score: mark.score,
            max_score: mark.max_score,
            subtasks: Vec::new(),
        };
    };

    let needs = Needs::new(scoring, cases.len());
    let failed = failed_groups(&needs, cases);
    skip_ruled_out(&needs, &failed, cases);

    let mut tally = Tally {
        cases: cases.iter().map(|case| case.as_deref()).collect(),
        groups: root.groups(),
        needs,
        failed,
        next_group: 0,
        subtasks: Vec::new(),
    };
    let mark = tally.add_group(root).out_of(root.worth());
    Scores {
        score: mark.score,
        max_score: mark.max_score,
        subtasks: tally.subtasks,
    }
}

fn failed_groups(needs: &Needs, cases: &[Option<&mut CaseResult>]) -> BTreeSet<usize> {
    let mut failed = BTreeSet::new();
    for (position, case) in cases.iter().enumerate() {
        if let Some(case) = case
            && case.verdict.is_failure()
        {
            failed.extend(needs.failed_by(position));
        }
    }
    failed
}

fn skip_ruled_out(needs: &Needs, failed: &BTreeSet<usize>, cases: &mut [Option<&mut CaseResult>]) {
    for (position, case) in cases.iter_mut().enumerate() {
        if let Some(case) = case
            && needs.rules_out(position, failed)
        {
            let reason = SkipReason::NeededSubtaskFailed.into();
            **case = CaseResult::unrun(&case.name, Verdict::Skipped, Some(reason));
        }
    }
}

/// Walks the groups in the order of their numbers.
struct Tally<'a> {
    cases: Vec<Option<&'a CaseResult>>,
    groups: Vec<&'a Group>,
    needs: Needs,
    failed: BTreeSet<usize>,
    next_group: usize,
    subtasks: Vec<SubtaskResult>,
}

impl Tally<'_> {
    fn add_group(&mut self, group: &Group) -> Earned {
        let number = self.next_group;
        self.next_group += 1;
        let place = self.subtasks.len();

        let mut members = Vec::with_capacity(group.members.len());
        for member in &group.members {
            members.push(self.add_member(member));
        }

        let blocker = self.needs.blocker(number, &self.failed);
        let earned = Earned::by_group(group, &members, blocker.is_some());
        if !group.name.is_empty() {
            let result = self.result_of(group, earned, blocker);
            self.subtasks.insert(place, result);
        }
        earned
    }

    fn add_member(&mut self, member: &Member) -> Earned {
        match member {
            Member::Group(group) => self.add_group(group),
            Member::Case {
                position,
                worth,
                consolation,
            } => Earned::by_case(self.case(*position), *worth, *consolation),
        }
    }

    fn case(&self, position: Option<usize>) -> Option<&CaseResult> {
        self.cases[position?]
    }

    fn result_of(&self, group: &Group, earned: Earned, blocker: Option<usize>) -> SubtaskResult {
        // The verdict is that of the first case to fail.
        let mut positions = group.all_cases();
        positions.sort_unstable();
        let mut verdicts = Vec::with_capacity(positions.len());
        let mut reason = None;
        for position in positions {
            if let Some(case) = self.case(position) {
                verdicts.push(case.verdict);
            } else {
                verdicts.push(Verdict::Skipped);
                reason = Some(Unscored::CasesLeftOut);
            }
        }

        let mut verdict = Verdict::of_all(verdicts.iter().copied());
        if let Some(blocker) = blocker {
            let subtask = self.groups[blocker].name.clone();
            verdict = Verdict::Skipped;
            reason = Some(Unscored::Needs { subtask });
        }

        let mark = earned.out_of(group.worth());
        let accepted = verdicts.iter().filter(|&&one| one == Verdict::Accepted);
        SubtaskResult {
            name: group.name.clone(),
            verdict,
            score: mark.score,
            max_score: mark.max_score,
            accepted: accepted.count(),
            total: verdicts.len(),
            reason,
        }
    }
}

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
