//! Proposes a time limit that keeps its margin from both the accepted and the slow submissions.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use judge_engine::engine::{Entry, Options, Session};
use judge_model::{
    CaseResult, Expectation, Message, Outcome, Problem, Result, Standing, Submission, TimeRule,
    Verdict, Warning, message,
};

use super::Findings;

/// In seconds. The roundest limit that fits is proposed.
const STEPS: [f64; 3] = [1.0, 0.5, 0.1];

/// What a submission that should get TLE needs for its slowest case.
struct Need {
    submission: String,
    time: Duration,
    /// Otherwise it was stopped at that time.
    has_ended: bool,
}

/// It follows the other checks of time. Without a slow submission, a limit with room to spare needs no other.
pub fn propose(session: &mut Session, problem: &Problem, findings: &mut Findings) -> Result<()> {
    let rule = problem.time_rule.unwrap_or_default();
    let stated = problem.cases[0].rules.limits.time;
    let mut limits = problem.cases.iter().map(|case| case.rules.limits.time);
    if rule.derive || limits.any(|limit| limit != stated) {
        return Ok(());
    }
    let timer = Timer { problem, stated };
    let Some(accepted) = timer.slowest_accepted(session, &findings.submissions)? else {
        return Ok(());
    };
    let limits = STEPS.map(|resolution| TimeRule { resolution, ..rule }.limit_for(accepted));
    let fits = |limit: Duration, need: &Need| limit.mul_f64(rule.slow_factor) <= need.time;

    let mut needs = Vec::new();
    for (submission, outcome) in problem.submissions.iter().zip(&findings.submissions) {
        if !submission.claims.iter().any(Expectation::caps_time_limit) || outcome.unjudged.is_some()
        {
            continue;
        }
        let mut need = timer.known_need(outcome, rule, &findings.warnings);
        if !need.has_ended && !fits(limits[0], &need) && limits[STEPS.len() - 1] > stated {
            let most = limits[0].mul_f64(rule.slow_factor);
            need = timer.measure(session, submission, outcome, most)?;
        }
        needs.push(need);
    }

    let Some(least) = needs.into_iter().min_by_key(|need| need.time) else {
        if accepted.mul_f64(rule.multiplier) > stated {
            findings.pass(message!(
                "SettingNote-ProposedLimit",
                limit = limits[0],
                accepted,
                slow = None::<Message>
            ));
        }
        return Ok(());
    };
    match limits.into_iter().find(|&limit| fits(limit, &least)) {
        Some(limit) => {
            let slow = Some(least.time);
            findings.pass(message!("SettingNote-ProposedLimit", limit, accepted, slow));
        }
        None => findings.warn(message!(
            "SettingWarning-NoLimitFits",
            accepted,
            slow = least.time,
            submission = least.submission
        )),
    }
    Ok(())
}

/// Takes times as they count against the problem's limit, whatever a language's factor.
struct Timer<'a> {
    problem: &'a Problem,
    stated: Duration,
}

impl Timer<'_> {
    /// How much more than the limit an accepted submission may take to be measured.
    const ROOM_FOR_ACCEPTED: u32 = 5;

    /// None, if no submission is accepted, or one does not end.
    fn slowest_accepted(
        &self,
        session: &mut Session,
        outcomes: &[Outcome],
    ) -> Result<Option<Duration>> {
        let mut slowest = None;
        for (submission, outcome) in self.problem.submissions.iter().zip(outcomes) {
            if !submission.is_correct() || outcome.unjudged.is_some() {
                continue;
            }
            let mut need = need_of(outcome, self.stated);
            if !need.has_ended {
                let most = self.stated * Self::ROOM_FOR_ACCEPTED;
                need = self.measure(session, submission, outcome, most)?;
            }
            if !need.has_ended {
                return Ok(None);
            }
            slowest = slowest.max(Some(need.time));
        }
        Ok(slowest)
    }

    /// One that got TLE has been run again with more time, and has a warning if that was enough.
    fn known_need(&self, outcome: &Outcome, rule: TimeRule, warnings: &[Warning]) -> Need {
        let mut need = need_of(outcome, self.stated);
        if need.has_ended || outcome.standing != Some(Standing::AsClaimed) {
            return need;
        }
        need.time = self.stated.mul_f64(rule.slow_factor);
        for warning in warnings {
            if let Warning::BarelyTooSlow {
                submission, time, ..
            } = warning
                && *submission == need.submission
            {
                need.time = need.time.min(*time);
                need.has_ended = true;
            }
        }
        need
    }

    /// Runs the cases that ran out of time again, the largest first, until one takes `most`.
    fn measure(
        &self,
        session: &mut Session,
        submission: &Submission,
        outcome: &Outcome,
        most: Duration,
    ) -> Result<Need> {
        let mut generous = self.problem.clone();
        generous.scoring = None;
        generous.edit_rules(|rules| rules.limits.time = most);
        let request = session.builder.submission(submission, self.problem);
        let mut entry = Entry::new(Arc::new(generous), submission.name.clone(), Ok(request));
        let is_open = |at: &usize| {
            matches!(
                outcome.cases[*at].verdict,
                Verdict::TimeLimit | Verdict::Skipped
            )
        };
        entry.order.retain(is_open);
        let size = |at: &usize| {
            self.problem.cases[*at]
                .input
                .path()
                .metadata()
                .map_or(0, |it| it.len())
        };
        entry.order.sort_by_cached_key(|at| Reverse(size(at)));

        let options = Options {
            stops_at_timeout: true,
            ..Options::default()
        };
        let outcomes = session.outcomes(&[entry], options)?;
        Ok(need_of(&outcomes[0], most))
    }
}

/// `limit` is the problem's limit in that run.
fn need_of(outcome: &Outcome, limit: Duration) -> Need {
    let has_ended = outcome
        .cases
        .iter()
        .all(|it| it.verdict != Verdict::TimeLimit);
    let share = |case: &CaseResult| case.cpu_ms / case.time_limit_ms.max(1.0);
    let most_used = outcome.cases.iter().map(share).fold(0.0, f64::max);
    Need {
        submission: outcome.program.clone(),
        time: if has_ended {
            limit.mul_f64(most_used)
        } else {
            limit
        },
        has_ended,
    }
}
