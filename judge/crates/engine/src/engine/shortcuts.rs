//! Spends less time on a program that has already run out of it, since that teaches little more.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use judge_model::{
    Aggregate, Case, CaseResult, Credit, Group, Member, Passes, Program, Reason, Result, Rules,
    SkipReason, Verdict,
};
use judge_run::run::Lease;

use crate::verdicts::{self, Audience, Job, Judged};

/// A brief try gets this part of the limit, but enough for the program to start.
const BRIEF_SHARE: u32 = 20;
const LEAST_BRIEF_TIME: Duration = Duration::from_millis(100);
const LEAST_BRIEF_TIME_ON_JVM: Duration = Duration::from_millis(500);

/// What must still be found out about an entry, once one of its cases has timed out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AfterTimeout {
    /// Everything.
    #[default]
    None,
    /// Its score. Only cases that can no longer change that are cut short.
    KeepsScore,
    /// Its score, and not even before a timeout the verdicts within a lost subtask.
    OnlyScore,
    /// Only whether it soon fails in another way too.
    OnlyQuickFailures,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    Full,
    Brief,
    /// All its subtasks are lost.
    None,
}

/// One entry's state, from the results that were released so far.
pub struct Shortcuts<'a> {
    after_timeout: AfterTimeout,
    groups: Vec<&'a Group>,
    /// Where each case is listed.
    places: HashMap<usize, Vec<Place>>,
    /// For a group that is lost, the first of its members that no longer counts.
    lost_from: HashMap<usize, usize>,
    has_timed_out: bool,
}

#[derive(Clone, Copy)]
struct Place {
    group: usize,
    member: usize,
}

impl<'a> Shortcuts<'a> {
    pub fn new(after_timeout: AfterTimeout, scoring: Option<&'a Group>) -> Self {
        let groups = match scoring {
            Some(whole) if after_timeout != AfterTimeout::None => whole.groups(),
            _ => Vec::new(),
        };
        let mut places: HashMap<usize, Vec<Place>> = HashMap::new();
        for (group, listing) in groups.iter().enumerate() {
            for (member, listed) in listing.members.iter().enumerate() {
                if let Member::Case {
                    position: Some(position),
                    ..
                } = listed
                {
                    places
                        .entry(*position)
                        .or_default()
                        .push(Place { group, member });
                }
            }
        }
        Self {
            after_timeout,
            groups,
            places,
            lost_from: HashMap::new(),
            has_timed_out: false,
        }
    }

    /// It never rises again.
    pub fn effort(&self, position: usize) -> Effort {
        let places = self.places(position);
        let is_lost = |place: &Place| {
            self.lost_from
                .get(&place.group)
                .is_some_and(|&from| place.member >= from)
        };
        let is_named = |place: &Place| !self.groups[place.group].name.is_empty();
        let is_worthless = !places.is_empty() && places.iter().all(is_lost);
        let is_in_lost_subtask = is_worthless && places.iter().any(is_named);

        match self.after_timeout {
            AfterTimeout::None => Effort::Full,
            AfterTimeout::OnlyScore if is_in_lost_subtask => Effort::None,
            _ if !self.has_timed_out => Effort::Full,
            _ if is_in_lost_subtask => Effort::None,
            AfterTimeout::OnlyQuickFailures => Effort::Brief,
            _ if is_worthless => Effort::Brief,
            _ => Effort::Full,
        }
    }

    pub fn note(&mut self, position: usize, result: &CaseResult) {
        self.has_timed_out |= result.verdict == Verdict::TimeLimit;
        let has_credit = matches!(result.credit, Some(Credit::Fraction(part) | Credit::Points(part)) if part > 0.0);
        if !result.verdict.is_failure() || result.verdict == Verdict::JudgeError || has_credit {
            return;
        }
        for place in self.places(position).to_vec() {
            if let Some(from) = first_worthless(self.groups[place.group], place.member) {
                let known = self.lost_from.entry(place.group).or_insert(from);
                *known = from.min(*known);
            }
        }
    }

    fn places(&self, position: usize) -> &[Place] {
        self.places.get(&position).map_or(&[], Vec::as_slice)
    }
}

/// The first member that no longer counts, once the one at `failed` has earned nothing.
fn first_worthless(group: &Group, failed: usize) -> Option<usize> {
    let is_consoled =
        matches!(group.members[failed], Member::Case { consolation, .. } if consolation > 0.0);
    let takes_lowest = group.aggregate == Aggregate::Min && group.grader_args.is_none();
    if group.passes == Passes::All && !is_consoled && (takes_lowest || group.all_or_nothing) {
        return Some(0);
    }
    group.stops_at_failure.then_some(failed)
}

/// How long a brief try may take, before the program's language scales it.
pub fn brief_time(limit: Duration, program: &Program) -> Duration {
    let least = match program.language.as_deref() {
        Some("java" | "kotlin") => LEAST_BRIEF_TIME_ON_JVM,
        _ => LEAST_BRIEF_TIME,
    };
    (limit / BRIEF_SHARE).max(least)
}

/// None, if it did not end in that time.
pub fn judge_briefly(lease: &mut Lease, job: &Job) -> Result<Option<Judged>> {
    let mut rules = Rules::clone(&job.case.rules);
    rules.limits.time = brief_time(rules.limits.time, job.program);
    if rules.limits.time >= job.case.rules.limits.time {
        return verdicts::judge_with_retry(lease, job).map(Some);
    }

    let case = &Case {
        rules: Arc::new(rules),
        ..job.case.clone()
    };
    let mut judged =
        verdicts::judge_case(lease.worker, &Job { case, ..*job }, Audience::default())?;
    match judged.result.verdict {
        Verdict::TimeLimit => Ok(None),
        Verdict::Accepted => {
            judged.result.time_limit_ms = job.limits().time.as_secs_f64() * 1000.0;
            Ok(Some(judged))
        }
        // A failure is found again under the real limit, so that it is as certain as any other.
        _ => verdicts::judge_with_retry(lease, job).map(Some),
    }
}

pub fn is_cut_short(result: &CaseResult) -> bool {
    result.reason.as_deref() == Some(&Reason::Skipped(SkipReason::CutShort))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn efforts(after_timeout: AfterTimeout, aggregate: Aggregate, verdict: Verdict) -> [Effort; 2] {
        let whole = Group::sum_of(vec![
            Group::subtask("a".into(), 50.0, aggregate, &[0, 1]),
            Group::subtask("b".into(), 50.0, aggregate, &[2]),
        ]);
        let mut shortcuts = Shortcuts::new(after_timeout, Some(&whole));
        shortcuts.note(0, &CaseResult::unrun("0", verdict, None));
        [shortcuts.effort(1), shortcuts.effort(2)]
    }

    #[test]
    fn only_what_cannot_change_the_score_is_cut_where_the_score_matters() {
        use Effort::{Brief, Full};
        use Verdict::{TimeLimit, WrongAnswer};
        for (after_timeout, aggregate, verdict, expected) in [
            (AfterTimeout::None, Aggregate::Min, TimeLimit, [Full, Full]),
            (
                AfterTimeout::KeepsScore,
                Aggregate::Min,
                TimeLimit,
                [Effort::None, Full],
            ),
            (
                AfterTimeout::KeepsScore,
                Aggregate::Min,
                WrongAnswer,
                [Full, Full],
            ),
            (
                AfterTimeout::KeepsScore,
                Aggregate::Sum,
                TimeLimit,
                [Full, Full],
            ),
            (
                AfterTimeout::OnlyScore,
                Aggregate::Min,
                WrongAnswer,
                [Effort::None, Full],
            ),
            (
                AfterTimeout::OnlyQuickFailures,
                Aggregate::Min,
                TimeLimit,
                [Effort::None, Brief],
            ),
            (
                AfterTimeout::OnlyQuickFailures,
                Aggregate::Sum,
                TimeLimit,
                [Brief, Brief],
            ),
        ] {
            assert_eq!(
                efforts(after_timeout, aggregate, verdict),
                expected,
                "{after_timeout:?} {aggregate:?}"
            );
        }
    }
}
