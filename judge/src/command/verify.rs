//! `judge verify`

use std::path::PathBuf;

use judge_engine::engine::{Options, Pictures, Reuse, Session};
use judge_model::{
    Event, Events, Exit, Finding, Plan, Problem, ReportKind, Result, Summary, Verdict,
};
use judge_report::Outputs;
use judge_tools::verify::{Findings, VerifyOptions, verify};

use super::judging;
use crate::request::flags::{DiagnosisArgs, OutputArgs, RuleArgs, RunnerArgs};
use crate::request::{self, Context, targets};

#[derive(clap::Args)]
pub struct Request {
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    #[arg(long)]
    thorough: bool,
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub runner: RunnerArgs,
    #[arg(long)]
    no_diagnose: bool,
    #[command(flatten)]
    output: OutputArgs,
}

impl Request {
    pub fn outputs(&self) -> Outputs {
        self.output.outputs(&None, &None)
    }

    pub fn diagnosis(&self) -> DiagnosisArgs {
        DiagnosisArgs::only_if(!self.no_diagnose && self.outputs().show_causes())
    }

    pub fn execute(&self, context: &Context) -> Result<Exit> {
        let mut options = Options {
            reuse: if self.fresh {
                Reuse::Fresh
            } else {
                Reuse::Always
            },
            runs_twins_once: true,
            ..Options::default()
        };
        if context.outputs.need_pictures(false) {
            options.pictures = Pictures::OfFailures;
        }
        let thorough = self.thorough;
        verify_all(&self.problems, VerifyOptions { options, thorough }, context)
    }
}

fn verify_all(typed: &[PathBuf], verify_options: VerifyOptions, context: &Context) -> Result<Exit> {
    let mut session = context.session()?;
    let problems = load(&mut session, typed, context)?;
    let planned = |problem: &Problem| judging::planned(problem, problem.cases.len());
    context.events.send(Event::Started(Plan {
        command: ReportKind::Verify,
        problems: problems.iter().map(planned).collect(),
        ..Plan::default()
    }));

    let (mut faults, mut results) = (0, 0);
    let mut suspects = Vec::new();
    for problem in problems {
        let name = problem.name.clone();
        context.events.send(Event::Problem {
            name: name.clone(),
            format: problem.format.clone(),
            cases: problem.cases.len(),
        });
        let mut findings = verify(&mut session, problem, verify_options)?;
        suspects.append(&mut findings.suspects);
        faults += findings.faults.len();
        results += findings.submissions.len();
        tell(context.events, &name, findings);
        if context.cancel.is_set() {
            break;
        }
    }

    let verdict = if faults > 0 {
        Verdict::WrongAnswer
    } else if context.cancel.is_set() {
        Verdict::Skipped
    } else {
        Verdict::Accepted
    };
    let summary = Summary {
        command: ReportKind::Verify,
        verdict,
        results,
        ..Summary::default()
    };
    Ok(context.explain_and_finish(&mut session, &suspects, summary))
}

/// Reads the problems, and makes sure that no report would replace one of their files.
fn load(session: &mut Session, typed: &[PathBuf], context: &Context) -> Result<Vec<Problem>> {
    let mut problems = Vec::new();
    for target in targets::resolve(session, typed)? {
        problems.push(
            target
                .load(session, &context.rules)
                .or_else(|error| target.unreadable(error))?,
        );
    }
    request::refuse_to_replace_inputs(context.outputs, &problems, &[])?;
    request::check_reports(context.outputs, &request::Coverage::default())?;
    Ok(problems)
}

fn tell(events: &Events, problem: &str, findings: Findings) {
    let passed = findings.passed.into_iter().map(Finding::Holds);
    let faults = findings.faults.into_iter().map(Finding::Fault);
    let warnings = findings.warnings.into_iter().map(Finding::Warning);
    for finding in passed.chain(faults).chain(warnings) {
        events.send(Event::finding(Some(problem), finding));
    }
    for outcome in findings.submissions {
        events.send(Event::Result(outcome.into()));
    }
}
