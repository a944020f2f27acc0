//! How far the submissions stay from the time limit, on either side.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use judge_engine::engine::{Entry, Options, Reuse, Session};
use judge_model::{
    Case, CaseResult, Expectation, Outcome, Problem, Result, Standing, Tenths, Unrounded, Verdict,
    Warning, message,
};

use super::Findings;
use super::submissions::was_left_out;

/// A right solution's result on one case.
struct AcceptedRun<'a> {
    submission: &'a str,
    case: &'a CaseResult,
}

impl AcceptedRun<'_> {
    /// How many times its time fits into the limit.
    fn margin(&self) -> f64 {
        // Windows counts in steps, so a quick run takes no time there.
        const SHORTEST_MS: f64 = 0.1;
        self.case.time_limit_ms / self.case.cpu_ms.max(SHORTEST_MS)
    }
}

/// How close the right solutions come to the time limit.
pub fn note_accepted(problem: &Problem, findings: &mut Findings) {
    let runs = accepted_runs(problem, &findings.submissions).into_iter();
    let Some(closest) = runs.min_by(|a, b| a.margin().total_cmp(&b.margin())) else {
        findings.warn(message!("VerifyWarning-TimeLimitUntested"));
        return;
    };
    let ratio = closest.margin();
    let margin = message!(
        "TimeMargin-Closest",
        ratio = Tenths(ratio),
        time = from_milliseconds(closest.case.cpu_ms),
        limit = from_milliseconds(closest.case.time_limit_ms),
        submission = closest.submission,
        case = closest.case.name
    );

    let rule = problem.time_rule.unwrap_or_default();
    if ratio < rule.multiplier && !rule.derive {
        let wanted = Unrounded(rule.multiplier);
        findings.warn(message!("VerifyWarning-ThinMargin", margin, wanted));
    } else {
        findings.pass(margin);
    }
}

fn accepted_runs<'a>(problem: &'a Problem, outcomes: &'a [Outcome]) -> Vec<AcceptedRun<'a>> {
    let mut runs = Vec::new();
    for (submission, outcome) in problem.submissions.iter().zip(outcomes) {
        if !submission.is_correct() {
            continue;
        }
        for case in &outcome.cases {
            if case.verdict == Verdict::Accepted {
                let submission = &submission.name;
                runs.push(AcceptedRun { submission, case });
            }
        }
    }
    runs
}

/// Runs the slow submissions again with more time, since one that only just fails passes on a faster machine.
pub fn note_slow(
    session: &mut Session,
    problem: &Problem,
    reuse: Reuse,
    findings: &mut Findings,
) -> Result<()> {
    let factor = problem.time_rule.unwrap_or_default().slow_factor;
    let entries = slow_entries(session, problem, factor, &findings.submissions);
    let options = Options {
        stops_at_timeout: true,
        runs_twins_once: true,
        reuse,
        ..Options::default()
    };

    for outcome in session.outcomes(&entries, options)? {
        if outcome.cases.iter().all(ended_in_time) {
            findings.warn(Warning::BarelyTooSlow {
                time: from_milliseconds(outcome.slowest_ms()),
                submission: outcome.program,
                factor: Unrounded(factor),
            });
        }
    }
    Ok(())
}

/// One for each claim of slowness that held, with `factor` times the limit.
fn slow_entries(
    session: &Session,
    problem: &Problem,
    factor: f64,
    outcomes: &[Outcome],
) -> Vec<Entry> {
    let mut generous = Problem {
        scoring: None,
        ..problem.clone()
    };
    generous.edit_rules(|rules| rules.limits.time = rules.limits.time.mul_f64(factor));
    let generous = Arc::new(generous);

    let mut entries = Vec::new();
    for (submission, outcome) in problem.submissions.iter().zip(outcomes) {
        if outcome.standing != Some(Standing::AsClaimed) {
            continue;
        }
        for claim in &submission.claims {
            if claim.caps_time_limit() {
                let request = session.builder.submission(submission, problem);
                let mut entry = Entry::new(generous.clone(), submission.name.clone(), Ok(request));
                entry.order = timeouts(problem, claim, outcome);
                entries.push(entry);
            }
        }
    }
    entries
}

/// The positions of the claim's cases that ran out of time or might have, the largest input first.
fn timeouts(problem: &Problem, claim: &Expectation, outcome: &Outcome) -> Vec<usize> {
    let mut positions = Vec::new();
    for (position, case) in outcome.cases.iter().enumerate() {
        let may_be_slow = case.verdict == Verdict::TimeLimit || was_left_out(case);
        if may_be_slow && claim.covers(&case.name) {
            positions.push(position);
        }
    }
    positions.sort_by_cached_key(|&position| Reverse(input_size(&problem.cases[position])));
    positions
}

fn input_size(case: &Case) -> u64 {
    case.input.path().metadata().map_or(0, |file| file.len())
}

fn ended_in_time(case: &CaseResult) -> bool {
    !matches!(
        case.verdict,
        Verdict::TimeLimit | Verdict::JudgeError | Verdict::Skipped
    )
}

fn from_milliseconds(time: f64) -> Duration {
    Duration::from_secs_f64(time / 1000.0)
}
