//! Loads an export as any other package, and holds it against the problem that it came from.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use judge_engine::engine::{Entry, Options, Session};
use judge_engine::verdicts::{self, ToolChoice, Toolbox};
use judge_model::{Message, message, text, *};
use judge_run::compare::{Bytes, FileBytes};
use judge_run::run::{Lease, Worker};

use super::Draft;
use super::scoring::LEAST_DIFFERENCE;

const ROLES: &[Role] = &[Role::Interactor, Role::Checker, Role::Validator];

#[derive(Default)]
pub struct Confirmation {
    /// How many submissions were judged on both.
    pub judged: usize,
    pub faults: Vec<Message>,
    pub warnings: Vec<Message>,
}

/// A problem and its export.
struct Pair<'a> {
    original: Arc<Problem>,
    exported: Arc<Problem>,
    draft: &'a Draft,
    /// For each exported case, the position of its original.
    origins: Vec<usize>,
}

/// The outcome of each of the problem's submissions. A compiler that is not installed costs only a warning.
pub fn judge_submissions(session: &mut Session, problem: &Arc<Problem>) -> Result<Vec<Outcome>> {
    let submissions = problem.submissions.iter();
    let entries = Vec::from_iter(submissions.map(|it| entry(session, problem, it)));
    let outcomes = session.outcomes(&entries, Options::default())?;
    for outcome in &outcomes {
        if let Some(Unjudged::Unbuilt(cause @ Unbuilt::Missing(_))) = outcome.unjudged.as_deref() {
            return Err(Error::judge(message!(
                "ExportError-NotConfirmed",
                submission = outcome.program,
                cause
            )));
        }
    }
    Ok(outcomes)
}

fn entry(session: &Session, problem: &Arc<Problem>, submission: &Submission) -> Entry {
    let request = session.builder.submission(submission, problem);
    Entry::new(problem.clone(), submission.name.clone(), Ok(request))
}

pub fn confirm(
    session: &mut Session,
    original: Arc<Problem>,
    outcomes: &[Outcome],
    draft: &Draft,
    zip: &Path,
) -> Result<Confirmation> {
    let exported = Arc::new(load(session, &original, draft, zip)?);
    let mut found = Confirmation::default();
    let cases = exported.cases.iter();
    let origins = cases.filter_map(|case| draft.origins.get(&case.name).copied());
    let origins: Vec<usize> = origins.collect();
    if origins.len() != draft.origins.len() || origins.len() != exported.cases.len() {
        found.faults.push(message!(
            "ExportFault-OtherCases",
            written = draft.origins.len(),
            read = exported.cases.len()
        ));
        return Ok(found);
    }

    let pair = Pair {
        original,
        exported,
        draft,
        origins,
    };
    found.faults.extend(pair.first_fault_in_data(session)?);
    if found.faults.is_empty() {
        pair.compare_submissions(session, outcomes, &mut found)?;
    }
    Ok(found)
}

/// Adds what the target knows beside the zip. Its programs are the original's, and as trusted as those.
fn load(session: &mut Session, original: &Problem, draft: &Draft, zip: &Path) -> Result<Problem> {
    let mut exported = session.loader.load(&original.name, zip, false)?;
    exported.trusted = original.trusted;
    exported.includes.extend(draft.lent_headers.iter().cloned());
    if draft.scores_lowest {
        for member in exported.scoring.iter_mut().flat_map(|all| &mut all.members) {
            if let Member::Group(subtask) = member {
                subtask.aggregate = Aggregate::Min;
            }
        }
    }
    Ok(exported)
}

impl Pair<'_> {
    /// Tries the exported validators and checker, which a problem without submissions needs most.
    fn first_fault_in_data(&self, session: &mut Session) -> Result<Option<Message>> {
        session.events.send(Event::stage(Stage::Building));
        let ours = session.toolbox(&self.original, &ToolChoice::of(Role::JUDGES))?;
        if let Some(error) = ours.broken_judge(&self.original) {
            return Err(error);
        }
        let mut theirs = session.toolbox(&self.exported, &ToolChoice::of(ROLES))?;
        for (role, program) in self.exported.programs(ROLES) {
            let cause = theirs.why_unbuilt(program);
            let is_dispensable =
                role == Role::Validator && cause.is_some_and(|it| it.is_unsupported());
            if !is_dispensable && let Err(error) = theirs.get(program, role) {
                return Ok(Some(message!("ExportFault-DoesNotRun", error)));
            }
        }
        theirs.drop_unbuilt_validators();

        let count = self.origins.len();
        session.events.send(Event::stage_of(count, Stage::Judging));
        let mut first = Ok(None);
        let work =
            |lease: &mut Lease, index| self.fault_in_case(lease.worker, index, &ours, &theirs);
        let keep = |_, fault: Result<Option<Message>>| {
            session.events.send(Event::Step);
            if first == Ok(None) {
                first = fault;
            }
            match first {
                Ok(None) => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        };
        session.pool.run(count, Limits::TOOL.memory, work, keep);
        session.check_cancel()?;
        first
    }

    fn fault_in_case(
        &self,
        worker: &mut Worker,
        index: usize,
        ours: &Toolbox,
        theirs: &Toolbox,
    ) -> Result<Option<Message>> {
        let exported = &self.exported.cases[index];
        let original = &self.original.cases[self.origins[index]];
        let case = original.name.clone();
        if let Some(objection) = theirs.validate(worker, &exported.rules, exported.input.path())? {
            return Ok(Some(message!("ExportFault-InvalidInput", case, objection)));
        }
        if exported.rules.task.is_interactive() {
            return Ok(None);
        }

        let answer = FileBytes::open(&exported.answer).during(Action::Read, &exported.answer)?;
        let probes: [(&dyn Bytes, bool); 2] = [(&answer, false), (&Vec::new(), true)];
        for (output, is_empty) in probes {
            let is = verdict_on(worker, exported, theirs, output);
            let usual = if is_empty {
                Verdict::WrongAnswer
            } else {
                Verdict::Accepted
            };
            if is == usual {
                continue;
            }
            let was = verdict_on(worker, original, ours, output);
            if was != is {
                return Ok(Some(message!(
                    "ExportFault-OutputJudgedOtherwise",
                    case,
                    is_empty,
                    was,
                    is
                )));
            }
        }
        Ok(None)
    }

    fn compare_submissions(
        &self,
        session: &mut Session,
        before: &[Outcome],
        found: &mut Confirmation,
    ) -> Result<()> {
        let mut entries = Vec::new();
        for (position, submission) in self.original.submissions.iter().enumerate() {
            let name = self.draft.submissions.get(&position);
            let mut carried = self.exported.submissions.iter();
            let carried = carried.find(|carried| Some(&carried.name) == name);
            entries.push(entry(
                session,
                &self.exported,
                carried.unwrap_or(submission),
            ));
        }

        let after = session.outcomes(&entries, Options::default())?;
        for (was, is) in before.iter().zip(&after) {
            self.compare(was, is, found);
        }
        Ok(())
    }

    fn compare(&self, was: &Outcome, is: &Outcome, found: &mut Confirmation) {
        let submission = was.program.clone();
        if was.unjudged.is_some() || was.verdict == Verdict::JudgeError {
            let warning = message!(
                "ExportWarning-Unconfirmed",
                submission,
                verdict = was.verdict
            );
            return found.warnings.push(warning);
        }
        found.judged += 1;
        if let Some(cause) = is.unjudged.clone() {
            return found
                .faults
                .push(message!("ExportFault-Unjudged", submission, cause));
        }

        let mut is_borderline = false;
        for (after, &origin) in is.cases.iter().zip(&self.origins) {
            let before = &was.cases[origin];
            if is_by_chance(before, after) {
                is_borderline = true;
            } else if differ(before, after) {
                return found.faults.push(message!(
                    "ExportFault-OtherVerdict",
                    submission,
                    case = before.name,
                    was = before.verdict,
                    is = after.verdict,
                    reason = after.reason
                ));
            }
        }
        if is_borderline {
            found
                .warnings
                .push(message!("ExportWarning-Borderline", submission));
        } else {
            self.compare_scores(was, is, found);
        }
    }

    fn compare_scores(&self, before: &Outcome, after: &Outcome, found: &mut Confirmation) {
        let Some(slack) = self.draft.score_slack else {
            return;
        };
        let change = (before.score - after.score).abs();
        let submission = before.program.clone();
        let (was, is) = (text::number(before.score), text::number(after.score));
        if change > slack + LEAST_DIFFERENCE {
            found
                .faults
                .push(message!("ExportFault-OtherScore", submission, was, is));
        } else if change > LEAST_DIFFERENCE {
            found
                .warnings
                .push(message!("ExportWarning-Rounded", submission, was, is));
        }
    }
}

fn verdict_on(worker: &mut Worker, case: &Case, tools: &Toolbox, output: &dyn Bytes) -> Verdict {
    match verdicts::assess_stored(worker, case, tools, output) {
        Ok(ruling) => ruling.verdict,
        Err(_) => Verdict::JudgeError,
    }
}

/// Under one and the same limit, only one of two runs ended in time.
fn is_by_chance(before: &CaseResult, after: &CaseResult) -> bool {
    let verdicts = [before.verdict, after.verdict];
    let is_slow = |case: &CaseResult| case.cpu_ms * 2.0 > case.time_limit_ms;
    differ(before, after)
        && verdicts.contains(&Verdict::TimeLimit)
        && !verdicts.contains(&Verdict::JudgeError)
        && before.time_limit_ms == after.time_limit_ms
        && is_slow(before)
        && is_slow(after)
}

/// Formats differ in which cases they skip, and in whether partial credit is called accepted. The score tells the rest.
fn differ(before: &CaseResult, after: &CaseResult) -> bool {
    let is_skipped = [before.verdict, after.verdict].contains(&Verdict::Skipped);
    let is_partial = before.credit.is_some() && after.credit.is_some();
    before.verdict != after.verdict && !is_skipped && !is_partial
}
