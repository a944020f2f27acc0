//! Checks a problem itself, and finds all its faults in one run.

mod claims;
mod data;

use std::sync::Arc;

use crate::build::Unbuilt;
use crate::engine::{self, Derivation, Entry, Event, Listener, Options, Session};
use crate::error::{Error, Result};
use crate::model::{Outcome, Problem, Standing, Verdict};
use crate::text;

#[derive(Default)]
pub struct Findings {
    /// What was checked and holds.
    pub passed: Vec<String>,
    pub warnings: Vec<String>,
    pub faults: Vec<String>,
    pub submissions: Vec<Outcome>,
}

pub fn verify(session: &mut Session, mut problem: Problem, options: Options, listener: Listener) -> Result<Findings> {
    let mut findings = Findings::default();
    listener(Event::Building);
    (findings.faults, findings.warnings) = (std::mem::take(&mut problem.flaws), std::mem::take(&mut problem.warnings));
    if problem.cases.is_empty() {
        findings.faults.push(format!("{} has no cases; add NAME.in and NAME.out", text::shown(&problem.root)));
        return Ok(findings);
    }
    let can_judge = data::check(session, &problem, &mut findings, listener)?;
    if !can_judge {
        findings.warnings.push("the submissions were not judged, since the problem cannot judge".into());
        return Ok(findings);
    }
    findings.passed.extend(engine::derive_time_limit(session, &mut problem, Derivation::Fresh, listener)?);
    // A case that is known to be broken would only turn every submission into JE.
    problem.retain_cases(|case| case.has_answer || !case.rules.needs_answer());
    if !problem.cases.is_empty() {
        judge_submissions(session, Arc::new(problem), options, &mut findings, listener)?;
    }
    Ok(findings)
}

fn judge_submissions(
    session: &mut Session,
    problem: Arc<Problem>,
    options: Options,
    findings: &mut Findings,
    listener: Listener,
) -> Result<()> {
    let wanted: Vec<_> = problem.submissions.iter().map(|found| session.builder.submission(found, &problem)).collect();
    listener(Event::Building);
    let built = session.builder.prepare(&mut session.pool, &wanted.iter().collect::<Vec<_>>())?;
    let entries = problem.submissions.iter().zip(wanted).zip(built).map(|((submission, wanted), built)| {
        let program = match built {
            Err(Unbuilt::Unavailable(reason) | Unbuilt::Foreign(reason)) => {
                Err((Verdict::Skipped, format!("not checked: {reason}")))
            }
            _ => Ok(wanted),
        };
        Entry::new(problem.clone(), submission.name.clone(), program)
    });
    let outcomes = session.outcomes(&entries.collect::<Vec<_>>(), options, listener)?;
    if session.cancel.is_set() {
        return Err(Error::Interrupted);
    }
    for (submission, outcome) in problem.submissions.iter().zip(outcomes) {
        let breach = claims::breach(submission, &outcome);
        findings.faults.extend(breach.iter().map(|breach| format!("{} {breach}", submission.name)));
        let standing = match breach {
            Some(_) => Standing::NotAsClaimed,
            None if outcome.verdict == Verdict::Skipped => Standing::NotChecked,
            None if submission.claims.is_empty() => Standing::Unclaimed,
            None => Standing::AsClaimed,
        };
        findings.submissions.push(Outcome { standing: Some(standing), ..outcome });
    }
    note_margin(&problem, findings);
    Ok(())
}

/// How close the right solutions come to the time limit.
fn note_margin(problem: &Problem, findings: &mut Findings) {
    let correct =
        problem.submissions.iter().zip(&findings.submissions).filter(|(submission, _)| submission.is_correct());
    let runs = correct.flat_map(|(submission, outcome)| outcome.cases.iter().map(move |case| (submission, case)));
    let margin = |case: &crate::model::CaseResult| case.time_limit_ms / case.cpu_ms.max(0.001);
    let closest = runs
        .filter(|(_, case)| case.verdict == Verdict::Accepted)
        .min_by(|(_, a), (_, b)| margin(a).total_cmp(&margin(b)));
    let Some((submission, case)) = closest else {
        return findings.warnings.push(
            "no accepted submission was judged, so the time limit is untested; add one to submissions/accepted".into(),
        );
    };
    let (time, limit) = (text::milliseconds(case.cpu_ms), text::milliseconds(case.time_limit_ms));
    let note = format!(
        "time margin {:.1}x: the slowest accepted run takes {time} of {limit} ({} on {})",
        margin(case),
        submission.name,
        case.name
    );
    match problem.time_rule.map_or(2.0, |rule| rule.multiplier) {
        wanted if margin(case) < wanted && !problem.time_rule.is_some_and(|rule| rule.derive) => {
            findings.warnings.push(format!("{note}; aim for {wanted}x"))
        }
        _ => findings.passed.push(note),
    }
}
