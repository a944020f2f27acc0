//! Derives a time limit from a Kattis package's own submissions.

use std::sync::Arc;
use std::time::Duration;

use judge_model::{Message, Outcome, Problem, Result, Role, Submission, Verdict, message};
use judge_os::digest::Digest;

use super::identity::{self, Identity, Unread};
use super::{Entry, Options, Reuse, Session};
use crate::build::BuildRequest;
use crate::verdicts::ToolChoice;
use crate::workspace::{Cache, MemoKey};

/// While measuring, a submission is stopped here.
const CEILING: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq)]
pub enum Derivation {
    /// Takes an earlier measurement of the same files, if there is one.
    Remembered,
    /// Judges the submissions, though their results may be reused.
    Judged(Reuse),
}

/// Sets the limit of a problem that states none, and tells how it was chosen.
pub fn derive_time_limit(
    session: &mut Session,
    problem: &mut Problem,
    how: Derivation,
) -> Result<Option<Message>> {
    derive_with_outcomes(session, problem, how, &mut Vec::new())
}

/// [`derive_time_limit`], which also gives how the submissions did under a far higher limit.
pub fn derive_with_outcomes(
    session: &mut Session,
    problem: &mut Problem,
    how: Derivation,
    outcomes: &mut Vec<Outcome>,
) -> Result<Option<Message>> {
    let rule = match problem.time_rule {
        Some(rule) if rule.derive => rule,
        _ => return Ok(None),
    };
    let Some(measurement) = measure(session, problem, how, outcomes)? else {
        return Ok(Some(message!(
            "DerivedLimit-NothingToMeasure",
            limit = problem.rules.limits.time
        )));
    };

    let limit = rule.limit_for(measurement.slowest);
    problem.edit_rules(|rules| rules.limits.time = limit);
    for case in outcomes.iter_mut().flat_map(|outcome| &mut outcome.cases) {
        case.time_limit_ms = case.time_limit_ms / CEILING.as_secs_f64() * limit.as_secs_f64();
    }
    Ok(Some(message!(
        "DerivedLimit-Measured",
        limit,
        slowest = measurement.slowest,
        factor = rule.multiplier.to_string(),
        is_complete = measurement.is_complete
    )))
}

struct Measurement {
    slowest: Duration,
    /// Every run could be judged.
    is_complete: bool,
}

/// None, unless some submission is accepted.
fn measure(
    session: &mut Session,
    problem: &Problem,
    how: Derivation,
    outcomes: &mut Vec<Outcome>,
) -> Result<Option<Measurement>> {
    let entries = entries_to_measure(session, problem);
    let memo = Memo::of(session, &entries)?;
    if how == Derivation::Remembered
        && let Some(memo) = &memo
        && let Some(slowest) = memo.read(&session.builder.cache)
    {
        return Ok(Some(Measurement {
            slowest,
            is_complete: true,
        }));
    }

    let options = Options {
        stops_at_timeout: true,
        runs_twins_once: true,
        reuse: match how {
            Derivation::Judged(reuse) => reuse,
            Derivation::Remembered => Reuse::Never,
        },
        ..Options::default()
    };
    *outcomes = session.outcomes(&entries, options)?;
    let Some(measurement) = Measurement::of(outcomes) else {
        outcomes.clear();
        return Ok(None);
    };
    if let Some(memo) = &memo
        && measurement.is_complete
    {
        memo.write(&session.builder.cache, measurement.slowest, outcomes);
    }
    Ok(Some(measurement))
}

impl Measurement {
    fn of(outcomes: &[Outcome]) -> Option<Self> {
        let is_accepted = |outcome: &Outcome| outcome.verdict == Verdict::Accepted;
        if !outcomes.iter().any(is_accepted) {
            return None;
        }

        let mut slowest = Duration::ZERO;
        let mut is_complete = true;
        for case in outcomes.iter().flat_map(|outcome| &outcome.cases) {
            match case.verdict {
                Verdict::JudgeError => is_complete = false,
                Verdict::Skipped | Verdict::TimeLimit => {}
                _ => slowest = slowest.max(Duration::from_secs_f64(case.cpu_ms / 1000.0)),
            }
        }
        Some(Self {
            slowest,
            is_complete,
        })
    }
}

/// Each submission, on the cases where it sets the limit.
fn entries_to_measure(session: &Session, problem: &Problem) -> Vec<Entry> {
    let mut generous = problem.clone();
    generous.edit_rules(|rules| rules.limits.time = CEILING);
    let generous = Arc::new(generous);

    let mut entries = Vec::new();
    for submission in &problem.submissions {
        let is_source =
            submission.build.language.is_some() || session.builder.is_source(&submission.path);
        if !is_source || !submission.claims.iter().any(|claim| claim.sets_time_limit) {
            continue;
        }
        let request = session.builder.submission(submission, problem);
        let mut entry = Entry::new(generous.clone(), submission.name.clone(), Ok(request));
        entry
            .order
            .retain(|&position| sets_limit_on(submission, &problem.cases[position].name));
        if !entry.order.is_empty() {
            entries.push(entry);
        }
    }
    entries
}

fn sets_limit_on(submission: &Submission, case: &str) -> bool {
    let mut claims = submission.claims.iter();
    claims.any(|claim| claim.sets_time_limit && claim.covers(case))
}

/// The place in the cache for a measurement, named by all that it depends on.
struct Memo {
    key: MemoKey<Duration>,
    identity: Identity,
    /// For each submission. One in a language that is not installed is not.
    is_built: Vec<bool>,
}

impl Memo {
    /// Builds the programs, since only that tells what they depend on. None, if it cannot be known.
    fn of(session: &mut Session, entries: &[Entry]) -> Result<Option<Self>> {
        let Some(Entry { problem, .. }) = entries.first() else {
            return Ok(None);
        };
        let tools = session.toolbox(problem, &ToolChoice::of(Role::JUDGES))?;
        let requests: Vec<&BuildRequest> =
            entries.iter().flat_map(|entry| &entry.program).collect();
        let programs = session.builder.prepare(&mut session.pool, &requests)?;

        let unread = Arc::new(Unread::new(&session.reports, &[]));
        let Some(identity) = Identity::of(problem, &tools, &session.builder.settings, unread)
        else {
            return Ok(None);
        };
        let mut digest = Digest::default();
        digest.add_value(&identity.case_keys);
        for (entry, built) in entries.iter().zip(&programs) {
            digest.add_value((&entry.order, built.is_ok()));
            match built {
                Ok(program) if program.has_unknown_dependencies => return Ok(None),
                Ok(program) => identity::add_program(&mut digest, program),
                Err(_) => {}
            }
        }
        Ok(Some(Self {
            key: MemoKey::new(&digest, "seconds"),
            identity,
            is_built: programs.iter().map(Result::is_ok).collect(),
        }))
    }

    fn read(&self, cache: &Cache) -> Option<Duration> {
        cache.recall(&self.key)
    }

    /// Keeps nothing unless the programs and files that were measured are those that the key stands for.
    fn write(&self, cache: &Cache, slowest: Duration, outcomes: &[Outcome]) {
        let has_run: Vec<bool> = outcomes.iter().map(has_run).collect();
        if has_run == self.is_built && self.identity.still_holds() {
            cache.remember(&self.key, &slowest);
        }
    }
}

fn has_run(outcome: &Outcome) -> bool {
    let mut cases = outcome.cases.iter();
    cases.any(|case| case.verdict != Verdict::Skipped)
}
