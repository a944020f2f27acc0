//! Judges an interaction: whichever side failed first, by cause, decides the verdict.

use std::time::Duration;

use judge_model::{
    Checker, CheckerFault, Dialect, Error, Protocol, Reason, Result, Role, Verdict, message,
};
use judge_os::sys::{Cause, Ending};
use judge_run::run::{Conversation, Output, WorkFolder, Worker};

use super::protocol::{self, Files};
use super::{Job, Judged, Ruling, answer, checker, ending, or_judge_error, solve};

/// How long an interactor may outlast the solution's wall limit.
const EXTRA_WALL_TIME: Duration = Duration::from_secs(5);
/// An interactor that computes for this share of the solution's wall time is what kept it waiting.
const BUSY_SHARE: f64 = 0.9;

pub fn judge(worker: &mut Worker, job: &Job, interactor: &Checker) -> Result<Judged> {
    let program = job.tools.get(&interactor.program, Role::Interactor)?;
    let files = Files {
        input: job.case.input.path().to_owned(),
        answer: answer::for_checker(worker, job.case, interactor)?,
        output: worker.work_folder(WorkFolder::Tool)?.join("result"),
    };
    let solution_run = solve::invocation(worker, job)?;
    let mut interactor_run =
        protocol::invocation(worker, program, interactor, &job.case.rules, &files)?;
    let author = protocol::Author::default();
    protocol::furnish(worker, &mut interactor_run, interactor, &files, &author)?;
    if interactor.protocol == Protocol::Worded(Dialect::Uoj) {
        // UOJ's interactors are checkers that read the solution's output as it comes.
        interactor_run.args[1] = "/dev/stdin".into();
    }
    interactor_run.wall = solution_run.wall + EXTRA_WALL_TIME.min(interactor.limits.time);

    let is_final = |ending| !protocol::may_accept(interactor.protocol, ending);
    let talk = worker.converse([&solution_run, &interactor_run], is_final)?;

    let mut ruling = or_judge_error(decide(worker, job, interactor, &talk))?;
    if ruling.verdict == Verdict::Accepted && !job.case.rules.checkers.is_empty() {
        // The checkers judge the file that the interactor wrote.
        let mut result = Output::new(worker.private_file("output")?, None);
        solve::collect(&files.output, &mut result)?;
        ruling = or_judge_error(checker::assess(worker, job.case, job.tools, &mut result))?;
    }

    let mut judged = Judged::new(worker, job, ruling, talk.solution, None);
    judged.evidence.transcript = talk.transcript;
    Ok(judged)
}

fn decide(
    worker: &mut Worker,
    job: &Job,
    interactor: &Checker,
    talk: &Conversation,
) -> Result<Ruling> {
    let rules = &job.case.rules;
    let limits = job.limits();
    let failure = ending::failure(&talk.solution, &limits, job.program, rules.one_output_limit);

    if was_flooded(talk) {
        let flooding = Ruling::because(Verdict::TimeLimit, Reason::InteractorFlooded);
        return Ok(failure.unwrap_or(flooding));
    }
    if !worker.crowded && kept_solution_waiting(talk) {
        return Err(Error::judge(message!(
            "CheckError-CheckerFailed",
            role = Role::Interactor,
            fault = CheckerFault::KeptSolutionWaiting
        )));
    }

    let role = Role::Interactor;
    let of_interactor = protocol::ruling(worker, role, interactor, rules, &talk.interactor, None);
    let Some(failure) = failure else {
        return of_interactor;
    };
    match of_interactor {
        // A solution often crashes because its interactor has gone.
        Ok(rejection)
            if failure.verdict == Verdict::RuntimeError && rejected_first(interactor, talk) =>
        {
            Ok(rejection)
        }
        Err(error) if !broke_down_after_solution(interactor, talk) => Err(error),
        _ => Ok(failure),
    }
}

/// Whether the interactor ran out of time while reading. Over a plain pipe, the solution would
/// still have been waiting to write.
fn was_flooded(talk: &Conversation) -> bool {
    let is_out_of_time = matches!(
        talk.interactor.usage.ending,
        Ending::Killed(Cause::Wall | Cause::Cpu | Cause::Stop)
    );
    talk.interactor_swamped && is_out_of_time
}

fn kept_solution_waiting(talk: &Conversation) -> bool {
    let solution = &talk.solution.usage;
    solution.ending == Ending::Killed(Cause::Wall)
        && talk.interactor.usage.cpu > solution.own_wall().mul_f64(BUSY_SHARE)
}

fn rejected_first(interactor: &Checker, talk: &Conversation) -> bool {
    let ending = talk.interactor.usage.ending;
    !talk.interactor_saw_end && !protocol::may_accept(interactor.protocol, ending)
}

/// Whether the interactor's strange end is only an echo of the solution's failure.
fn broke_down_after_solution(interactor: &Checker, talk: &Conversation) -> bool {
    // Kattis blames its validator for any strange end.
    if matches!(interactor.protocol, Protocol::Kattis(_)) {
        return false;
    }
    let has_hung = matches!(talk.interactor.usage.ending, Ending::Killed(_))
        && ending::tool_failure(&talk.interactor, &interactor.limits).is_some();
    talk.interactor_saw_end && !has_hung
}
