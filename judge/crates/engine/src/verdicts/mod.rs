//! Judges one case. This is the only module that gives a run its verdict.

mod answer;
mod checker;
mod ending;
mod interactive;
mod judged;
mod mismatch;
mod passes;
mod protocol;
mod scorer;
mod solve;
mod toolbox;
mod tools;

use std::time::Duration;

use judge_model::{Case, Error, Limits, Problem, Program, Reason, Result, Verdict, message};
use judge_run::run::{Lease, Output, WorkFolder, Worker};

pub use answer::{copy_clean, expected_output, is_from_windows};
pub use checker::{assess, assess_stored};
pub use ending::checks_did_not_start;
use ending::tool_failure;
use judged::or_judge_error;
pub use judged::{Evidence, Judged, Ruling};
pub use mismatch::{Mismatch, Spot, continues_character, excerpt};
pub use scorer::score_groups;
pub use solve::Audience;
use solve::{Attempt, solve};
pub use toolbox::{ToolChoice, Toolbox};

/// Beside other programs, one may use this much of its limit before it is surely too slow.
const CROWD_ALLOWANCE: f64 = 1.3;

/// One program on one case.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub problem: &'a Problem,
    pub case: &'a Case,
    pub program: &'a Program,
    pub tools: &'a Toolbox,
}

impl Job<'_> {
    /// The case's limits, scaled for the program's language.
    pub fn limits(&self) -> Limits {
        let stated = self.case.rules.limits;
        let (mut time, mut memory) = (self.program.time_factor.unwrap_or(1.0), 1.0);
        if let Some(language) = &self.program.language
            && let Some(of_problem) = self.problem.language_factors.get(language)
        {
            (time, memory) = *of_problem;
        }
        let scaled = Limits {
            time: stated.time.mul_f64(time),
            memory: (stated.memory as f64 * memory) as u64,
            ..stated
        };
        if self.program.has_checks {
            return scaled.with_room_for_checks();
        }
        scaled
    }

    fn cpu_cutoff(&self, worker: &Worker) -> Duration {
        let allowance = if worker.crowded { CROWD_ALLOWANCE } else { 1.0 };
        self.limits().time.mul_f64(allowance)
    }
}

/// Judges a case, and judges it again with the machine to itself if the verdict is in doubt.
pub fn judge_with_retry(lease: &mut Lease, job: &Job) -> Result<Judged> {
    lease.worker.disturbed = false;
    let first = judge_case(lease.worker, job, Audience::default());

    let is_doubtful = first.as_ref().is_ok_and(|judged| judged.doubtful);
    if lease.worker.disturbed {
        lease.worker.reset();
    } else if !is_doubtful {
        return first;
    }
    lease.alone(|worker| judge_case(worker, job, Audience::default()))
}

/// Judges a case once.
pub fn judge_case(worker: &mut Worker, job: &Job, audience: Audience) -> Result<Judged> {
    let task = &job.case.rules.task;
    let judged = passes::judge(worker, job, audience);
    if matches!(judged, Err(Error::Io { .. })) {
        // A deleted program or folder tells more than the error that it led to.
        worker.require_files(job.program)?;
    }

    let mut judged = judged?;
    if judged.result.verdict != Verdict::Accepted {
        require_files(worker, job)?;
        if job.program.has_checks && ending::checks_did_not_start(&judged.evidence.stderr) {
            return Err(Error::judge(message!("CheckError-ChecksDoNotStart")));
        }
        if let Some(name) = task.input_file() {
            let copy = worker.work_folder(WorkFolder::Solution)?.join(name);
            judged.evidence.input_file_unread = solve::is_surely_unread(&copy);
        }
    }
    Ok(judged)
}

/// A program or a checker that misses a file may well exit as if nothing were amiss.
fn require_files(worker: &mut Worker, job: &Job) -> Result<()> {
    worker.require_files(job.program)?;
    worker.require(job.case.input.path())?;
    if job.case.has_answer {
        worker.require(&job.case.answer)?;
    }
    Ok(())
}

fn judge_pass(worker: &mut Worker, job: &Job, audience: Audience) -> Result<Judged> {
    match job.case.rules.task.interactor() {
        Some(interactor) => interactive::judge(worker, job, interactor),
        None => judge_batch(worker, job, audience),
    }
}

fn judge_batch(worker: &mut Worker, job: &Job, audience: Audience) -> Result<Judged> {
    let expected = expected_output(job.case)?;
    let mut output = Output::new(worker.private_file("output")?, expected);
    let Attempt { execution, failure } = solve(worker, job, &mut output, audience)?;
    let ruling = match failure {
        Some(ruling) => ruling,
        None if job.case.is_only_shown() => Ruling::because(Verdict::Skipped, Reason::NotCompared),
        None => {
            let author = protocol::Author {
                source: job.program.source.clone(),
                usage: Some(execution.usage),
            };
            or_judge_error(checker::assess_by(
                worker,
                job.case,
                job.tools,
                &mut output,
                &author,
            ))?
        }
    };
    Ok(Judged::new(worker, job, ruling, execution, Some(output)))
}
