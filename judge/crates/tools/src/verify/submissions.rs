//! Judges the submissions that come with a problem.

use std::collections::HashMap;
use std::sync::Arc;

use judge_engine::build::BuildRequest;
use judge_engine::diagnose::Suspect;
use judge_engine::engine::{AfterTimeout, Entry, Options, Session};
use judge_model::{
    CaseResult, Event, Listing, Outcome, Problem, Reason, Result, SkipReason, Stage, Standing,
    Submission, Unjudged, Verdict, message,
};

use super::{Findings, VerifyOptions, claims};

const MOST_SUBMISSIONS_NAMED: usize = 4;

/// `measured` are the outcomes that the time limit was derived from.
pub fn judge(
    session: &mut Session,
    problem: &Arc<Problem>,
    verify_options: VerifyOptions,
    measured: &[Outcome],
    findings: &mut Findings,
) -> Result<()> {
    session.events.send(Event::stage(Stage::Building));
    let mut entries = build_entries(session, problem)?;
    for (entry, submission) in entries.iter_mut().zip(&problem.submissions) {
        if !verify_options.thorough {
            entry.after_timeout = haste_for(submission);
        }
        if let Some(outcome) = measured
            .iter()
            .find(|outcome| outcome.program == entry.label)
        {
            entry.known = by_name(outcome, is_accepted_in_time);
        }
    }

    let outcomes = outcomes_of(session, &entries, verify_options.options)?;
    let judged = problem.submissions.iter().zip(entries).zip(outcomes);
    for ((submission, mut entry), mut outcome) in judged {
        if needs_full_time(submission, &outcome) && !session.cancel.is_set() {
            entry.after_timeout = AfterTimeout::None;
            entry.known = by_name(&outcome, |case| case.verdict != Verdict::Skipped);
            let again = outcomes_of(
                session,
                std::slice::from_ref(&entry),
                verify_options.options,
            )?;
            outcome = again.into_iter().next().unwrap_or(outcome);
        }
        let mut verdicts = outcome.cases.iter().map(|case| case.verdict);
        let was_interrupted = session.cancel.is_set() && verdicts.any(|it| it == Verdict::Skipped);
        findings.suspects.extend(Suspect::of(&entry, &outcome));
        record(submission, outcome, !was_interrupted, findings);
    }
    note_left_out(findings);
    Ok(())
}

/// After Ctrl-C, they hold what was found by then.
fn outcomes_of(session: &mut Session, entries: &[Entry], options: Options) -> Result<Vec<Outcome>> {
    let events = session.events.clone();
    let mut outcomes = Vec::new();
    session.judge(entries, options, &mut |event| match event {
        Event::Result(outcome) => outcomes.push(*outcome),
        other => events.send(other),
    })?;
    Ok(outcomes)
}

fn haste_for(submission: &Submission) -> AfterTimeout {
    let claims = || submission.claims.iter();
    if claims().all(|claim| claim.permitted.is_empty() && claim.required.is_empty()) {
        AfterTimeout::OnlyScore
    } else if claims().any(|claim| claim.partial || claim.score.is_some() || claim.cases.is_some())
    {
        AfterTimeout::KeepsScore
    } else {
        AfterTimeout::OnlyQuickFailures
    }
}

fn by_name(outcome: &Outcome, is_wanted: fn(&CaseResult) -> bool) -> HashMap<String, CaseResult> {
    let wanted = outcome.cases.iter().filter(|case| is_wanted(case));
    wanted
        .map(|case| (case.name.clone(), case.clone()))
        .collect()
}

/// It ran under a higher limit, so it counts only if it kept to the real one.
fn is_accepted_in_time(case: &CaseResult) -> bool {
    case.verdict == Verdict::Accepted && case.cpu_ms.max(case.wall_ms / 2.0) <= case.time_limit_ms
}

pub fn was_left_out(case: &CaseResult) -> bool {
    let reason = case.reason.as_deref();
    matches!(
        reason,
        Some(Reason::Skipped(
            SkipReason::CutShort | SkipReason::SubtaskLost
        ))
    )
}

/// Haste must raise no fault that a case which was left out could have prevented.
fn needs_full_time(submission: &Submission, outcome: &Outcome) -> bool {
    outcome.cases.iter().any(was_left_out)
        && claims::breach(submission, outcome, true).is_some()
        && claims::breach(submission, outcome, false).is_none()
}

fn note_left_out(findings: &mut Findings) {
    let (mut count, mut names) = (0, Vec::new());
    for outcome in &findings.submissions {
        let own = outcome
            .cases
            .iter()
            .filter(|case| was_left_out(case))
            .count();
        if own > 0 {
            count += own;
            names.push(outcome.program.clone());
        }
    }
    if count > 0 {
        let submissions = Listing::of(&names, MOST_SUBMISSIONS_NAMED);
        findings.pass(message!("VerifyNote-CutShort", count, submissions));
    }
}

/// Builds first, since a language that is missing here is no fault of the problem.
fn build_entries(session: &mut Session, problem: &Arc<Problem>) -> Result<Vec<Entry>> {
    let mut requests = Vec::new();
    for submission in &problem.submissions {
        requests.push(session.builder.submission(submission, problem));
    }
    let borrowed: Vec<&BuildRequest> = requests.iter().collect();
    let built = session.builder.prepare(&mut session.pool, &borrowed)?;

    let mut entries = Vec::new();
    for (submission, (request, built)) in problem
        .submissions
        .iter()
        .zip(requests.into_iter().zip(built))
    {
        let program = match built {
            Err(cause) if cause.is_unsupported() => Err(Unjudged::NotChecked { cause }),
            _ => Ok(request),
        };
        let label = submission.name.clone();
        entries.push(Entry::new(problem.clone(), label, program));
    }
    Ok(entries)
}

fn record(submission: &Submission, mut outcome: Outcome, is_whole: bool, findings: &mut Findings) {
    let standing = match claims::breach(submission, &outcome, is_whole) {
        Some(breach) => {
            findings.fault(message!(
                "VerifyFault-NotAsClaimed",
                submission = submission.name,
                breach
            ));
            Standing::NotAsClaimed
        }
        None if !is_whole || outcome.verdict == Verdict::Skipped => Standing::NotChecked,
        None if submission.claims.is_empty() => Standing::Unclaimed,
        None => Standing::AsClaimed,
    };
    outcome.standing = Some(standing);
    findings.submissions.push(outcome);
}
