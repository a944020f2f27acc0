//! Checks a problem itself, and finds all its faults in one run.

mod claims;
mod constant_output;
mod data;
mod margins;
mod proposal;
mod reference;
mod remembered;
mod submissions;
mod testlib_bounds;
mod validator_tests;

use std::sync::Arc;

use judge_engine::diagnose::Suspect;
use judge_engine::engine::{self, Derivation, Options, Session};
use judge_engine::verdicts::{ToolChoice, Toolbox};
use judge_model::{
    CaseResult, Error, Event, Fact, Message, Outcome, Problem, ProgramRef, Result, Role, Stage,
    Value, Warning, message,
};

use crate::generate;

/// How a problem is verified.
#[derive(Clone, Copy)]
pub struct VerifyOptions {
    pub options: Options,
    /// Every case gets its full time, even after a submission has timed out.
    pub thorough: bool,
}

#[derive(Default)]
pub struct Findings {
    /// What was checked and holds.
    pub passed: Vec<Message>,
    pub warnings: Vec<Warning>,
    pub faults: Vec<Message>,
    /// In the order of the problem's submissions.
    pub submissions: Vec<Outcome>,
    pub suspects: Vec<Suspect>,
}

impl Findings {
    fn pass(&mut self, confirmation: impl Into<Message>) {
        self.passed.push(confirmation.into());
    }

    fn warn(&mut self, warning: impl Into<Warning>) {
        self.warnings.push(warning.into());
    }

    fn fault(&mut self, fault: impl Into<Message>) {
        self.faults.push(fault.into());
    }
}

/// After Ctrl-C, the findings are those that were certain by then.
pub fn verify(
    session: &mut Session,
    problem: Problem,
    verify_options: VerifyOptions,
) -> Result<Findings> {
    let mut findings = Findings::default();
    match check_all(session, problem, verify_options, &mut findings) {
        Ok(()) | Err(Error::Interrupted) => Ok(findings),
        Err(error) => Err(error),
    }
}

fn check_all(
    session: &mut Session,
    mut problem: Problem,
    verify_options: VerifyOptions,
    findings: &mut Findings,
) -> Result<()> {
    let reuse = verify_options.options.reuse;
    session.events.send(Event::stage(Stage::Building));
    let is_unreadable = problem.why_unreadable().is_some();
    findings.faults = problem.flaws.drain(..).map(Message::from).collect();
    findings.warnings = std::mem::take(&mut problem.warnings);
    if problem.cases.is_empty() {
        if !is_unreadable {
            findings.fault(message!("VerifyFault-NoCases", folder = problem.root));
        }
        return Ok(());
    }
    data::check_saved_cases(&problem, findings);
    supply_cases(session, &mut problem, findings)?;
    reference::check_hashes(&problem, findings);

    let mut tools = session.toolbox(&problem, &ToolChoice::of(Role::TOOLS))?;
    let can_judge = check_programs(&problem, &tools, findings);
    tools.drop_unbuilt_validators();
    data::check_shape(&problem, findings);
    data::check(session, &problem, &tools, can_judge, reuse, findings)?;
    if !can_judge {
        findings.warn(message!("VerifyWarning-SubmissionsNotJudged"));
        return Ok(());
    }
    validator_tests::check(session, &problem, &tools, findings)?;
    testlib_bounds::check(session, &problem, &tools, findings)?;
    constant_output::check(session, &problem, &tools, findings)?;

    let (how, mut measured) = (Derivation::Judged(reuse), Vec::new());
    if let Some(limit) = engine::derive_with_outcomes(session, &mut problem, how, &mut measured)? {
        findings.pass(limit);
    }
    // A case that is known to be broken would only turn every submission into JE.
    problem.retain_cases(|case| case.has_answer || !case.rules.needs_answer());
    if problem.cases.is_empty() {
        return Ok(());
    }

    let problem = Arc::new(problem);
    submissions::judge(session, &problem, verify_options, &measured, findings)?;
    data::check_full_marks(&problem, findings);
    session.check_cancel()?;
    margins::note_accepted(&problem, findings);
    reference::check(session, &problem, &tools, reuse, findings)?;
    margins::note_slow(session, &problem, reuse, findings)?;
    proposal::propose(session, &problem, findings)
}

/// Why a case has its verdict, short enough to stand inside a finding.
fn brief_reason(case: &CaseResult) -> Option<Value> {
    const COLUMNS: usize = 200;
    Some(Value::Clipped {
        message: case.reason.as_ref()?.describe(),
        columns: COLUMNS,
    })
}

/// Makes the cases that are not stored. One that cannot be made is a fault, and is left out.
fn supply_cases(
    session: &mut Session,
    problem: &mut Problem,
    findings: &mut Findings,
) -> Result<()> {
    for error in generate::supply_to_verify(session, problem)? {
        findings.fault(error);
    }
    for warning in problem.warnings.drain(..) {
        match warning {
            outdated @ Warning::Outdated { .. } => {
                findings.fault(Message::from(outdated));
            }
            other => findings.warn(other),
        }
    }
    Ok(())
}

/// Submissions can be judged without these.
const DISPENSABLE: &[Role] = &[
    Role::Generator,
    Role::Reference,
    Role::Visualizer,
    Role::Validator,
];

/// Returns whether the problem is able to judge submissions.
fn check_programs(problem: &Problem, tools: &Toolbox, findings: &mut Findings) -> bool {
    for (role, program) in problem.programs(DISPENSABLE) {
        if let ProgramRef::Path(path) = program
            && let Some(cause) = tools.why_unbuilt(program)
            && cause.is_unsupported()
        {
            findings.warn(message!(
                "VerifyWarning-ToolNotRun",
                role,
                path,
                cause = cause.in_brief()
            ));
        } else if let Err(error) = tools.get(program, role) {
            findings.fault(error);
        }
    }

    if let Some(error) = tools.broken_judge(problem) {
        findings.fault(error);
        return false;
    }
    true
}
