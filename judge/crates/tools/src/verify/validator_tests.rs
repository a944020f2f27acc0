//! Tests a problem's validators and checker on the cases that it keeps for that.

use std::ops::ControlFlow;

use judge_engine::engine::Session;
use judge_engine::verdicts::{self, Toolbox};
use judge_model::{
    Error, Limits, Message, Problem, Result, TestKind, ValidatorTest, Verdict, message,
};
use judge_run::compare::FileBytes;
use judge_run::run::{Lease, Worker};

use super::Findings;

pub fn check(
    session: &mut Session,
    problem: &Problem,
    tools: &Toolbox,
    findings: &mut Findings,
) -> Result<()> {
    let mut tests: Vec<&ValidatorTest> = problem.validator_tests.iter().collect();
    // A validator that cannot run may be the one that would reject an input.
    if tools.validators().len() < problem.validators.len().max(1) {
        tests.retain(|test| test.kind != TestKind::InvalidInput);
    }
    let count = problem.validator_tests.len() - tests.len();
    // That there is no validator at all has been said.
    if count > 0 && !problem.validators.is_empty() {
        findings.warn(message!("VerifyWarning-InvalidInputsUntried", count));
    }

    let faults = run_all(session, &tests, tools);
    if faults.is_empty() && !tests.is_empty() && !session.cancel.is_set() {
        findings.pass(message!(
            "VerifyNote-ValidatorTestsPass",
            count = tests.len()
        ));
    }
    findings.faults.extend(faults);
    session.check_cancel()
}

fn run_all(session: &mut Session, tests: &[&ValidatorTest], tools: &Toolbox) -> Vec<Message> {
    let work = |lease: &mut Lease, index: usize| {
        let found = run_test(lease.worker, tests[index], tools);
        // A test that Ctrl-C stopped has found nothing.
        if lease.worker.cancel.is_set() {
            return None;
        }
        match found {
            Ok(fault) => fault,
            Err(error) => Some(error.into()),
        }
    };
    let mut faults = Vec::new();
    let keep = |_, fault| {
        faults.extend(fault);
        ControlFlow::Continue(())
    };
    let memory = Limits::TOOL.memory;
    session.pool.run(tests.len(), memory, work, keep);
    faults
}

fn run_test(worker: &mut Worker, test: &ValidatorTest, tools: &Toolbox) -> Result<Option<Message>> {
    let input = test.case.input.path().to_owned();
    let objection = tools.validate(worker, &test.case.rules, &input)?;
    match (test.kind, objection.map(Box::new)) {
        (TestKind::InvalidInput, Some(_)) => Ok(None),
        (TestKind::InvalidInput, None) => {
            Ok(Some(message!("VerifyFault-InvalidInputAccepted", input)))
        }
        (_, Some(objection)) => Ok(Some(message!("VerifyFault-InvalidInput", input, objection))),
        (_, None) => judge_output(worker, test, tools),
    }
}

fn judge_output(
    worker: &mut Worker,
    test: &ValidatorTest,
    tools: &Toolbox,
) -> Result<Option<Message>> {
    let output = test.output.clone();
    if test.case.rules.task.is_interactive() {
        return Ok(Some(message!("VerifyFault-OutputTestsInteractor", output)));
    }

    let content = FileBytes::open(&output).map_err(|cause| Error::unreadable(&output, &cause))?;
    let ruling = verdicts::assess_stored(worker, &test.case, tools, &content)?;
    Ok(match (test.kind, ruling.verdict) {
        (TestKind::ValidOutput, Verdict::Accepted) => None,
        (TestKind::InvalidOutput, Verdict::WrongAnswer) => None,
        (_, Verdict::Accepted) => Some(message!("VerifyFault-WrongOutputAccepted", output)),
        (_, verdict) => Some(message!(
            "VerifyFault-OutputMisjudged",
            output,
            verdict,
            reason = ruling.reason.map(Box::new)
        )),
    })
}
