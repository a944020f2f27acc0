//! `judge generate`

use std::path::PathBuf;

use judge_model::{
    Error, Event, Exit, Plan, Problem, ReportKind, Result, Summary, Verdict, message,
};
use judge_tools::generate::{self, Mode};

use super::judging;
use crate::request::flags::{FormatArg, RunnerArgs};
use crate::request::{Context, targets};

#[derive(clap::Args)]
pub struct Request {
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    #[arg(long)]
    check: bool,
    #[arg(long, conflicts_with = "check")]
    prune: bool,
    #[command(flatten)]
    pub runner: RunnerArgs,
    #[arg(long, default_value = "human", help_heading = "output")]
    pub format: FormatArg,
}

pub fn execute(request: &Request, context: &Context) -> Result<Exit> {
    let mode = match (request.check, request.prune) {
        (true, _) => Mode::Check,
        (_, true) => Mode::WriteAndPrune,
        _ => Mode::Write,
    };
    let mut session = context.session()?;
    let mut problems = Vec::new();
    for target in targets::resolve(&session, &request.problems)? {
        let problem = target.load(&mut session, &context.rules)?;
        if problem.unpacked && mode != Mode::Check {
            return Err(Error::bad_file(
                &target.path,
                message!("MakingError-InArchive"),
            ));
        }
        problems.push(problem);
    }
    // What the last generator command made may be left when it is gone, and so may what `answer` wrote.
    let has_work = |problem: &Problem| !problem.recipes.is_empty() || generate::has_ledger(problem);
    if !problems.iter().any(has_work) && mode != Mode::WriteAndPrune {
        return Err(Error::usage(message!("MakingError-NoRecipes")));
    }

    let planned = |problem: &Problem| judging::planned(problem, problem.recipes.len());
    context.events.send(Event::Started(Plan {
        command: ReportKind::Generate,
        problems: problems.iter().map(planned).collect(),
        ..Plan::default()
    }));
    let mut verdicts = Vec::new();
    for problem in &problems {
        match generate::store(&mut session, problem, mode) {
            Err(Error::Interrupted) => break,
            stored => verdicts.push(stored?),
        }
    }
    Ok(context.finish(Summary {
        command: ReportKind::Generate,
        results: verdicts.len(),
        verdict: Verdict::of_all(verdicts),
        ..Summary::default()
    }))
}
