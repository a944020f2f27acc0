//! `judge harden`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use judge_engine::engine::Session;
use judge_model::message;
use judge_model::*;
use judge_tools::author;
use judge_tools::harden::{Hardening, Original};

use super::{judging, stress};
use crate::request::flags::{FormatArg, RuleArgs, RunnerArgs};
use crate::request::values::parsed_by;
use crate::request::{Context, ProgramChoice, targets};

#[derive(clap::Args)]
pub struct Request {
    problem: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parsed_by(parse_time))]
    budget: Duration,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub runner: RunnerArgs,
    #[arg(long, default_value = "human", help_heading = "output")]
    pub format: FormatArg,
}

impl Request {
    pub fn execute(&self, context: &Context) -> Result<Exit> {
        let mut session = context.session()?;
        let target = targets::only(targets::resolve(&session, self.problem.as_slice())?)?;
        let mut problem = target.load_to_judge(&mut session, &context.rules)?;
        let can_run = |validator: &Validator| session.builder.can_run(&validator.program);
        problem.validators.retain(can_run);
        if problem.cases.is_empty() {
            return Err(Error::usage(message!(
                "CommandError-NoCases",
                folder = target.path
            )));
        }
        if problem.validators.is_empty() && problem.shape.is_none() {
            return Err(Error::usage(message!(
                "HardenError-NothingValidates",
                problem = problem.name
            )));
        }
        if self.save {
            author::check_saving(&problem)?;
        }
        let original = self.original(&mut session, &problem)?;

        context.events.send(Event::Started(Plan {
            command: ReportKind::Harden,
            problems: vec![judging::planned(&problem, problem.cases.len())],
            ..Plan::default()
        }));
        let hardening = Hardening {
            problem: &problem,
            original: &original,
            seed: self.seed.unwrap_or_else(stress::random_seed),
            deadline: Instant::now() + self.budget,
            saves: self.save,
        };
        let result = hardening.run(&mut session)?;
        let verdict = if result.exposed.is_empty() {
            Verdict::Accepted
        } else {
            Verdict::WrongAnswer
        };
        context.events.send(Event::Harden(result.into()));
        Ok(context.finish(Summary {
            command: ReportKind::Harden,
            verdict,
            results: 1,
            ..Summary::default()
        }))
    }

    /// The named source, the workspace's solution, an accepted submission or the reference: the first that we can change.
    fn original(&self, session: &mut Session, problem: &Problem) -> Result<Original> {
        let builder = &session.builder;
        let mut candidates = Vec::new();
        if self.source.is_some() || builder.has_solution(problem.solution_name())? {
            let choice = self
                .source
                .clone()
                .map(ProgramChoice::File)
                .unwrap_or_default();
            let chosen = choice.choose(problem, builder)?;
            candidates.push((chosen.request, chosen.label));
        }
        if self.source.is_none() {
            let accepted = problem.submissions.iter().filter(|it| it.is_correct());
            let mut paths: Vec<&PathBuf> = accepted.map(|it| &it.path).collect();
            if let Some(ProgramRef::Path(reference)) = &problem.reference {
                paths.push(reference);
            }
            for path in paths {
                let request = builder.solution(&ProgramRef::Path(path.clone()), problem);
                candidates.push((request, judge_model::text::shown(path)));
            }
        }

        for (request, label) in candidates {
            if let Some(original) = Original::of(session, &request, label)? {
                return Ok(original);
            }
        }
        Err(Error::usage(message!(
            "HardenError-NoSolution",
            problem = problem.name
        )))
    }
}
