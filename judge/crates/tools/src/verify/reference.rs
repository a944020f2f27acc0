//! Holds the expected outputs against what the reference prints today.
//!
//! A reference may never finish the large cases. So each case gets a brief try first, and more
//! time goes only to those on which no accepted submission confirms the expected output.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use judge_engine::engine::{Reuse, Session};
use judge_engine::verdicts::{self, Job, Judged, Toolbox};
use judge_formats::load;
use judge_model::{
    Case, CaseResult, Event, Limits, Listing, Message, Outcome, Problem, Program, ProgramRef,
    Result, Role, Stage, Submission, Verdict, message, text,
};
use judge_os::sys::{self, RealPath};
use judge_run::run::Lease;
use sha2::{Digest, Sha256};

use super::remembered::Remembered;
use super::{Findings, brief_reason};

const BRIEF_TRY: Duration = Duration::from_millis(250);
/// Keeps one hopeless case from using up the time of those that are merely slow.
const SECOND_TRY: Duration = Duration::from_secs(4);
const MOST_CASES_NAMED: usize = 6;

pub fn check(
    session: &mut Session,
    problem: &Problem,
    tools: &Toolbox,
    reuse: Reuse,
    findings: &mut Findings,
) -> Result<()> {
    if let Some(outcome) = outcome_as_submission(problem, &findings.submissions) {
        for (case, result) in problem.cases.iter().zip(&outcome.cases) {
            let fault = stale_answer(problem, case, result);
            findings.faults.extend(fault);
        }
        return Ok(());
    }
    // A reference that does not build has been reported already.
    let Ok(program) = tools.reference() else {
        return Ok(());
    };

    let mut remembered = Remembered::open(session, problem, tools, Role::Reference, reuse);
    let mut comparison = Comparison {
        problem,
        program,
        tools,
        confirmed: confirmed_cases(problem, &findings.submissions),
        results: (0..problem.cases.len())
            .map(|position| remembered.get(position).cloned())
            .collect(),
    };
    comparison.run(session);
    for (position, result) in comparison.results.iter().enumerate() {
        if let Some(result) = result
            && matches!(result.verdict, Verdict::Accepted | Verdict::TimeLimit)
            && !comparison.needs_more_time(position)
        {
            remembered.set(position, result.clone());
        }
    }
    remembered.save(&session.builder.cache);
    comparison.report_stale(findings);
    comparison.report_coverage(findings);
    session.check_cancel()
}

fn has_answer_to_check(case: &Case) -> bool {
    case.has_answer && !case.rules.task.is_interactive()
}

/// Whether it is claimed to be right, and its cases ran.
fn is_witness(submission: &Submission, outcome: &Outcome) -> bool {
    submission.is_correct() && outcome.unjudged.is_none()
}

/// The reference's outcome, if it was judged already as an accepted submission.
fn outcome_as_submission<'a>(problem: &Problem, outcomes: &'a [Outcome]) -> Option<&'a Outcome> {
    let Some(ProgramRef::Path(reference)) = &problem.reference else {
        return None;
    };
    let reference = reference.real_path().ok()?;
    for (submission, outcome) in problem.submissions.iter().zip(outcomes) {
        let path = submission.path.real_path();
        if is_witness(submission, outcome) && path.is_ok_and(|path| path == reference) {
            return Some(outcome);
        }
    }
    None
}

/// For each case, whether an accepted submission passes it.
fn confirmed_cases(problem: &Problem, outcomes: &[Outcome]) -> Vec<bool> {
    let mut confirmed = vec![false; problem.cases.len()];
    for (submission, outcome) in problem.submissions.iter().zip(outcomes) {
        if !is_witness(submission, outcome) {
            continue;
        }
        for (confirmed, case) in confirmed.iter_mut().zip(&outcome.cases) {
            *confirmed |= case.verdict == Verdict::Accepted;
        }
    }
    confirmed
}

/// Judges the reference as if it were a solution.
struct Comparison<'a> {
    problem: &'a Problem,
    program: &'a Program,
    tools: &'a Toolbox,
    confirmed: Vec<bool>,
    /// The reference's latest result on each case.
    results: Vec<Option<CaseResult>>,
}

impl Comparison<'_> {
    fn run(&mut self, session: &mut Session) {
        let cases = &self.problem.cases;
        let mut open: Vec<usize> = (0..cases.len()).collect();
        open.retain(|&position| has_answer_to_check(&cases[position]));
        let mut untried = open.clone();
        untried.retain(|&position| self.results[position].is_none());
        self.try_cases(session, &untried, || BRIEF_TRY);

        // The slow runs share the time that the reference may take for one.
        let time_for = |case: &Case| self.tools.reference_limits(case.rules.limits).time;
        let budget = cases.iter().map(time_for).max().unwrap_or_default();
        let deadline = Instant::now() + budget;
        for most in [SECOND_TRY, budget] {
            open.retain(|&position| self.needs_more_time(position));
            let time_left = || deadline.saturating_duration_since(Instant::now()).min(most);
            self.try_cases(session, &open, time_left);
        }
    }

    fn needs_more_time(&self, position: usize) -> bool {
        let verdict = self.results[position].as_ref().map(|result| result.verdict);
        verdict == Some(Verdict::TimeLimit) && !self.confirmed[position]
    }

    /// `time_left` is asked as each case starts.
    fn try_cases(
        &mut self,
        session: &mut Session,
        positions: &[usize],
        time_left: impl Fn() -> Duration + Sync,
    ) {
        let count = positions.len();
        session.events.send(Event::stage_of(count, Stage::Judging));
        let (problem, program, tools) = (self.problem, self.program, self.tools);
        let work = |lease: &mut Lease, index: usize| {
            let time = time_left();
            if time < BRIEF_TRY {
                return None;
            }
            let job = Job {
                problem,
                case: &tools.for_reference(&problem.cases[positions[index]], time),
                program,
                tools,
            };
            judge(lease, &job)
        };
        let keep = |index: usize, result: Option<CaseResult>| {
            if result.is_some() {
                self.results[positions[index]] = result;
            }
            session.events.send(Event::Step);
            ControlFlow::Continue(())
        };
        session.pool.run(count, Limits::TOOL.memory, work, keep);
    }

    fn report_stale(&self, findings: &mut Findings) {
        for (case, result) in self.problem.cases.iter().zip(&self.results) {
            if let Some(result) = result
                && let Some(fault) = stale_answer(self.problem, case, result)
            {
                findings.fault(fault);
            }
        }
    }

    fn report_coverage(&self, findings: &mut Findings) {
        let (mut agreed, mut confirmed, mut unchecked) = (0, Vec::new(), Vec::new());
        for (position, result) in self.results.iter().enumerate() {
            let Some(result) = result else { continue };
            let name = format!("{} ({})", result.name, result.verdict);
            match result.verdict {
                Verdict::Accepted => agreed += 1,
                Verdict::WrongAnswer | Verdict::JudgeError => {}
                _ if self.confirmed[position] => confirmed.push(name),
                _ => unchecked.push(name),
            }
        }

        if agreed > 0 {
            findings.pass(message!("VerifyNote-ReferenceAgrees", count = agreed));
        }
        if !confirmed.is_empty() {
            findings.pass(message!(
                "VerifyNote-AnswersConfirmed",
                count = confirmed.len(),
                time = BRIEF_TRY,
                cases = Listing::of(&confirmed, MOST_CASES_NAMED)
            ));
        }
        if !unchecked.is_empty() {
            findings.warn(message!(
                "VerifyWarning-AnswersUnchecked",
                count = unchecked.len(),
                cases = Listing::of(&unchecked, MOST_CASES_NAMED)
            ));
        }
    }
}

/// None after Ctrl-C, since a run that it stopped says nothing.
fn judge(lease: &mut Lease, job: &Job) -> Option<CaseResult> {
    let judged = verdicts::judge_with_retry(lease, job);
    if lease.worker.cancel.is_set() {
        return None;
    }
    let judged = judged.unwrap_or_else(|error| Judged::failed(job.case, &error));
    Some(judged.result)
}

/// What the reference's result says against a case's expected output.
fn stale_answer(problem: &Problem, case: &Case, result: &CaseResult) -> Option<Message> {
    if !has_answer_to_check(case) {
        return None;
    }
    match result.verdict {
        Verdict::WrongAnswer => Some(message!(
            "VerifyFault-StaleAnswer",
            answer = case.answer,
            reason = brief_reason(result),
            remedy = remedy(problem, case)
        )),
        // A checker gives this when it finds the reference better than the expected output.
        Verdict::JudgeError => Some(message!(
            "VerifyFault-IncomparableAnswer",
            answer = case.answer,
            reason = brief_reason(result),
            remedy = remedy(problem, case)
        )),
        _ => None,
    }
}

fn remedy(problem: &Problem, case: &Case) -> Message {
    if problem.unpacked {
        return message!("StaleRemedy-UnpackFirst");
    }
    let command = format!(
        "judge answer {} --force --case {}",
        text::shell_path(text::from_here(&problem.origin)),
        text::shell_word(&case.name)
    );
    message!("StaleRemedy-Run", command)
}

const MOST_FILES_NAMED: usize = 6;

pub fn check_hashes(problem: &Problem, findings: &mut Findings) {
    let mut stated = match load::stated_hashes(problem) {
        Ok(stated) if stated.is_empty() => return,
        Ok(stated) => stated,
        Err(error) => return findings.fault(error),
    };
    let mut differing = Vec::new();
    for case in &problem.cases {
        for (path, extension) in [(case.input.path(), "in"), (&case.answer, "out")] {
            let name = format!("{}.{extension}", case.name);
            if stated.remove(&name) != sha256(path) {
                differing.push(name);
            }
        }
    }
    // A case that could not be made has been reported already.
    if problem.left_out.is_empty() {
        differing.extend(stated.into_keys());
    }

    if differing.is_empty() {
        let count = 2 * problem.cases.len();
        findings.pass(message!("VerifyNote-HashesMatch", count));
    } else {
        findings.fault(message!(
            "VerifyFault-HashesDiffer",
            count = differing.len(),
            files = Listing::of(&differing, MOST_FILES_NAMED)
        ));
    }
}

fn sha256(path: &Path) -> Option<String> {
    let (mut file, _) = sys::open_regular(path).ok()?;
    let mut hasher = Sha256::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        match file.read(&mut buffer).ok()? {
            0 => break,
            length => hasher.update(&buffer[..length]),
        }
    }
    Some(
        hasher
            .finalize()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect(),
    )
}
