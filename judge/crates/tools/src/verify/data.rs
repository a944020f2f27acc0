//! Checks a problem's inputs and expected outputs.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use judge_engine::engine::{Reuse, Session};
use judge_engine::verdicts::{self, Toolbox};
use judge_model::{
    Action, Case, Error, Event, IoContext, Limits, Listing, MIB, Message, Problem, Reason, Result,
    Role, Stage, Verdict, message, text,
};
use judge_os::digest::Digest;
use judge_os::files;
use judge_run::compare::{self, FileBytes};
use judge_run::run::{Lease, Worker};
use judge_shape::{self as shape, Tally};

use super::Findings;
use super::remembered::Remembered;
use crate::author;

const MOST_DUPLICATES_NAMED: usize = 12;

/// What was found out about one case.
struct Inspection<'a> {
    case: &'a Case,
    /// Equal for cases that a solution cannot tell apart.
    input_key: String,
    bad_input: Option<Message>,
    bad_answer: Option<Message>,
    passes_empty: bool,
}

/// Unless `can_judge`, only the inputs are checked.
pub fn check(
    session: &mut Session,
    problem: &Problem,
    tools: &Toolbox,
    can_judge: bool,
    reuse: Reuse,
    findings: &mut Findings,
) -> Result<()> {
    let mut faultless = Remembered::open(session, problem, tools, Role::Validator, reuse);
    let inspections = inspect_all(session, problem, tools, can_judge, &mut faultless)?;
    faultless.save(&session.builder.cache);
    if !inspections.is_empty() {
        report_inputs(problem, tools, &inspections, findings);
        let bad_answers = inspections.iter().flat_map(|found| &found.bad_answer);
        findings.faults.extend(bad_answers.cloned());
        if can_judge && !problem.rules.task.is_interactive() {
            report_checked_answers(&inspections, findings);
            report_empty_output(problem, &inspections, findings);
        }
        report_duplicates(&inspections, findings);
    }
    session.check_cancel()
}

/// After Ctrl-C, some cases are missing. `faultless` tells of a case whether an empty output passes it.
fn inspect_all<'a>(
    session: &mut Session,
    problem: &'a Problem,
    tools: &Toolbox,
    can_judge: bool,
    faultless: &mut Remembered<bool>,
) -> Result<Vec<Inspection<'a>>> {
    let count = problem.cases.len();
    session.events.send(Event::stage_of(count, Stage::Judging));
    let work = |lease: &mut Lease, index: usize| {
        if let Some(&passes_empty) = faultless.get(index) {
            let case = &problem.cases[index];
            return Some(Ok(Inspection {
                case,
                input_key: input_key(case),
                bad_input: None,
                bad_answer: None,
                passes_empty,
            }));
        }
        let inspection = inspect(
            lease.worker,
            problem,
            &problem.cases[index],
            tools,
            can_judge,
        );
        // A validator or a checker that Ctrl-C stopped has found nothing.
        if lease.worker.cancel.is_set() {
            return None;
        }
        Some(inspection)
    };
    let mut inspections = Vec::new();
    let keep = |index, inspection: Option<Result<Inspection<'a>>>| {
        inspections.extend(inspection.map(|inspection| (index, inspection)));
        session.events.send(Event::Step);
        ControlFlow::Continue(())
    };
    session.pool.run(count, Limits::TOOL.memory, work, keep);
    for (index, inspection) in &inspections {
        if let Ok(found) = inspection
            && found.bad_input.is_none()
            && found.bad_answer.is_none()
        {
            faultless.set(*index, found.passes_empty);
        }
    }
    inspections.into_iter().map(|(_, found)| found).collect()
}

fn inspect<'a>(
    worker: &mut Worker,
    problem: &Problem,
    case: &'a Case,
    tools: &Toolbox,
    can_judge: bool,
) -> Result<Inspection<'a>> {
    let mut inspection = Inspection {
        case,
        input_key: input_key(case),
        bad_input: bad_input(worker, problem, case, tools),
        bad_answer: None,
        passes_empty: false,
    };
    if case.rules.task.is_interactive() || !can_judge {
        return Ok(inspection);
    }

    if has_answer_for_checker(case) {
        inspection.bad_answer = rejected_answer(worker, case, tools)?;
    }
    match verdicts::assess_stored(worker, case, tools, &Vec::new()) {
        Ok(ruling) => inspection.passes_empty = ruling.verdict == Verdict::Accepted,
        // This error says that the expected output is missing.
        Err(error) if !case.has_answer && case.rules.needs_answer() => {
            inspection.bad_answer = Some(error.into());
        }
        Err(error) => {
            let fault = message!("VerifyFault-EmptyOutputUnjudged", case = case.name, error);
            inspection.bad_answer.get_or_insert(fault);
        }
    }
    Ok(inspection)
}

fn input_key(case: &Case) -> String {
    Digest::default()
        .add_file(case.input.path())
        .add_value((&case.rules.program_args, &case.rules.extra_files))
        .finish()
}

fn bad_input(
    worker: &mut Worker,
    problem: &Problem,
    case: &Case,
    tools: &Toolbox,
) -> Option<Message> {
    let input = case.input.path().to_owned();
    match tools.validate_case(worker, problem, case, &input) {
        Ok(None) => None,
        Ok(Some(objection)) => {
            let objection = Box::new(objection);
            Some(message!("VerifyFault-InvalidInput", input, objection))
        }
        Err(error) => Some(message!("VerifyFault-UnvalidatedInput", input, error)),
    }
}

/// A built-in comparison would only find the expected output equal to itself.
fn has_answer_for_checker(case: &Case) -> bool {
    // With several passes, it is no output that the first could have.
    case.has_answer && !case.rules.compares() && case.rules.passes.is_none()
}

fn rejected_answer(worker: &mut Worker, case: &Case, tools: &Toolbox) -> Result<Option<Message>> {
    let stored = FileBytes::open(&case.answer).during(Action::Read, &case.answer)?;
    let content = compare::decoded(&stored).during(Action::Read, &case.answer)?;
    let reason = match verdicts::assess_stored(worker, case, tools, &*content) {
        Ok(ruling) if ruling.verdict == Verdict::Accepted => return Ok(None),
        Ok(ruling) => ruling.reason,
        Err(error) => Some(Reason::from(error)),
    };
    Ok(Some(message!(
        "VerifyFault-AnswerRejected",
        answer = case.answer,
        reason = reason.map(Box::new)
    )))
}

fn report_inputs(
    problem: &Problem,
    tools: &Toolbox,
    inspections: &[Inspection],
    findings: &mut Findings,
) {
    for fault in inspections.iter().flat_map(|found| &found.bad_input) {
        findings.fault(fault.clone());
    }
    if problem.validators.is_empty() {
        if problem.shape.is_none() {
            findings.warn(message!("VerifyWarning-NoValidator"));
        }
    } else if tools.validators().is_empty() {
        findings.warn(message!("VerifyWarning-NoValidatorRan"));
    } else if inspections.iter().all(|found| found.bad_input.is_none()) {
        let count = inspections.len();
        findings.pass(message!("VerifyNote-InputsValid", count));
        if !problem.subtask_bounds.is_empty() && count == problem.cases.len() {
            let count = problem.subtask_bounds.len();
            findings.pass(message!("SettingNote-WithinBounds", count));
        }
    }
}

fn report_checked_answers(inspections: &[Inspection], findings: &mut Findings) {
    let cases = inspections.iter().map(|found| found.case);
    let count = cases.filter(|case| has_answer_for_checker(case)).count();
    if count > 0 && inspections.iter().all(|found| found.bad_answer.is_none()) {
        findings.pass(message!("VerifyNote-AnswersAccepted", count));
    }
}

fn report_empty_output(problem: &Problem, inspections: &[Inspection], findings: &mut Findings) {
    let (mut passed, mut failed) = (0, 0);
    for inspection in inspections {
        if inspection.passes_empty {
            passed += 1;
        } else if inspection.bad_answer.is_none() {
            failed += 1;
        }
    }

    let is_whole = inspections.len() == problem.cases.len();
    if failed > 0 {
        let judged = passed + failed;
        findings.pass(message!("VerifyNote-EmptyOutputFails", failed, judged));
    } else if passed > 0 && is_whole {
        findings.fault(message!("VerifyFault-EmptyOutputPasses"));
    }
}

fn report_duplicates(inspections: &[Inspection], findings: &mut Findings) {
    let mut names_by_input: HashMap<&str, Vec<&str>> = HashMap::new();
    for inspection in inspections {
        // A link shares an input on purpose.
        if !inspection.case.input.path().is_symlink() {
            let names = names_by_input.entry(&inspection.input_key).or_default();
            names.push(&inspection.case.name);
        }
    }

    let mut groups: Vec<Vec<&str>> = names_by_input.into_values().collect();
    groups.retain(|names| names.len() > 1);
    groups.sort_by(|a, b| text::natural_order(a[0], b[0]));
    for names in groups {
        let cases = Listing::of(&names, MOST_DUPLICATES_NAMED);
        findings.warn(message!("VerifyWarning-DuplicateInputs", cases));
    }
}

/// It is read whole, and a larger input is left to a validator.
const LARGEST_INPUT: u64 = 256 * MIB;

pub fn check_shape(problem: &Problem, findings: &mut Findings) {
    let Some(shape) = &problem.shape else {
        return;
    };
    let (mut tally, mut count) = (Tally::new(shape), 0);
    for case in &problem.cases {
        let input = case.input.path().to_owned();
        let bytes = match files::read_limited(&input, LARGEST_INPUT) {
            Ok(bytes) => bytes,
            Err(error) => {
                findings.fault(message!("VerifyFault-UnvalidatedInput", input, error));
                continue;
            }
        };
        let decoded =
            text::decode(&bytes).unwrap_or_else(|| String::from_utf8_lossy(&bytes).into());
        if !shape::is_checkable(&decoded) {
            let error = Error::usage(message!("ShapeError-TooManyTokens"));
            findings.fault(message!("VerifyFault-UnvalidatedInput", input, error));
            continue;
        }
        match tally.add(&decoded) {
            Ok(()) => count += 1,
            Err(misfit) => {
                let fault = message!("ShapeFinding-InputMisfits", input, misfit);
                findings.fault(fault);
            }
        }
    }

    if count == problem.cases.len() {
        findings.pass(message!("ShapeFinding-InputsFit", count));
        for unreached in tally.unreached() {
            findings.warn(unreached);
        }
    }
}

/// A case that `stress --save` added exists to defeat a program.
pub fn check_saved_cases(problem: &Problem, findings: &mut Findings) {
    for position in unscored_positions(problem) {
        let case = &problem.cases[position];
        if is_counterexample(case) {
            let input = case.input.path().to_owned();
            findings.fault(message!("VerifyFault-SavedCaseInNoSubtask", input));
        }
    }
}

/// A submission that fails only outside the subtasks loses nothing.
pub fn check_full_marks(problem: &Problem, findings: &mut Findings) {
    let mut unreported = unscored_positions(problem);
    unreported.retain(|&position| !is_counterexample(&problem.cases[position]));

    for outcome in &findings.submissions {
        if outcome.score < outcome.max_score {
            continue;
        }
        let is_failed = |position: &mut usize| {
            let result = outcome.cases.get(*position);
            result.is_some_and(|result| result.verdict.is_failure())
        };
        for position in unreported.extract_if(.., is_failed) {
            let fault = message!(
                "VerifyFault-FailedCaseInNoSubtask",
                input = problem.cases[position].input.path(),
                submission = outcome.program,
                verdict = outcome.cases[position].verdict
            );
            findings.faults.push(fault);
        }
    }
}

/// The positions of the cases that the subtasks leave out.
fn unscored_positions(problem: &Problem) -> Vec<usize> {
    let Some(root) = &problem.scoring else {
        return Vec::new();
    };
    // Other formats leave their samples out on purpose.
    if !problem.format.is_own() {
        return Vec::new();
    }
    let scored: HashSet<usize> = root.positions();
    let all = 0..problem.cases.len();
    all.filter(|position| !scored.contains(position)).collect()
}

fn is_counterexample(case: &Case) -> bool {
    let file = case.name.rsplit('/').next().unwrap_or_default();
    file.strip_prefix(author::STRESS_PREFIX)
        .is_some_and(|number| number.parse::<u64>().is_ok())
}
