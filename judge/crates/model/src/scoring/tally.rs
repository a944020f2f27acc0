//! Adds up a program's results over the tree of subtasks.

use std::collections::BTreeSet;

use super::earned::Earned;
use super::{Group, Member, Needs};
use crate::{CaseResult, SkipReason, SubtaskResult, Unscored, Verdict};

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
