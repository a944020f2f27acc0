//! `judge bundle`: a solution as one file.

use std::path::{Path, PathBuf};

use judge_engine::build::{BuildRequest, Builder};
use judge_engine::engine::Session;
use judge_engine::verdicts::{self, Audience, Job, ToolChoice};
use judge_model::{Notice, message, text, *};
use judge_run::run::Worker;
use judge_tools::author::Bundler;

use crate::request::flags::RunnerArgs;
use crate::request::{ChosenProgram, Context, ProgramChoice, targets};

const MOST_SAMPLES: usize = 5;

#[derive(clap::Args)]
pub struct Request {
    problem: Option<PathBuf>,
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,
    #[command(flatten)]
    pub runner: RunnerArgs,
}

impl Request {
    /// The text to hand in.
    pub fn source(&self, context: &Context) -> Result<String> {
        let mut session = context.session()?;
        let chosen = self.solution(&mut session)?;
        if let Some(warning) = chosen.warning {
            context.events.send(Event::notice(Notice::Warning(warning)));
        }

        let keep = [&self.keep[..], &session.builder.settings.bundle_keeps].concat();
        let mut bundler = Bundler {
            builder: &session.builder,
            pool: &mut session.pool,
            keep: &keep,
            standard: None,
        };
        let bundle = bundler.bundle(&chosen.request)?;
        if let (Some(program), Some(problem)) =
            (&bundle.program, self.problem(&mut session, context))
        {
            try_on_samples(&mut session, &problem, &chosen.request, program)?;
        }
        Ok(bundle.text)
    }

    /// None, if it has no cases yet.
    fn problem(&self, session: &mut Session, context: &Context) -> Option<Problem> {
        let found = targets::resolve_with_files(session, self.problem.as_slice()).ok()?;
        targets::only(found)
            .ok()?
            .load_unmade(session, &context.rules)
            .ok()
    }

    fn solution(&self, session: &mut Session) -> Result<ChosenProgram> {
        if let Some(file) = &self.problem
            && session.builder.settings.language_of(file).is_some()
        {
            let target = targets::only(targets::resolve_with_files(
                session,
                self.problem.as_slice(),
            )?)?;
            return choose(
                &session.builder,
                &target.program(&ProgramChoice::Own)?,
                target.name,
            );
        }
        let builder = &session.builder;
        let name = match (&self.problem, &builder.workspace) {
            (_, None) => return Err(Error::usage(message!("AuthorError-NoWorkspace"))),
            (Some(typed), Some(_)) => name_for(session, typed)?,
            (None, Some(workspace)) => match workspace.problem_here() {
                Some(name) => name,
                None => return Err(Error::usage(message!("CommandError-NeedsOneProblem"))),
            },
        };
        choose(builder, &ProgramChoice::Own, name)
    }
}

/// The bundle must pass each sample that its source passes. Cases beside a source are samples, whatever their names.
fn try_on_samples(
    session: &mut Session,
    problem: &Problem,
    source: &BuildRequest,
    bundle: &Program,
) -> Result<()> {
    let is_sample = |case: &&Case| case.is_sample || problem.format == Format::BesideSource;
    let samples = problem.cases.iter().filter(is_sample);
    let stored = samples.filter(|case| case.has_answer && case.input.path().is_file());
    let samples = Vec::from_iter(stored.take(MOST_SAMPLES));
    if samples.is_empty() {
        return Ok(());
    }
    let tools = session.toolbox(problem, &ToolChoice::of(Role::JUDGES))?;
    let worker = &mut Worker::new(session.cancel.clone());
    let mut verdict_of = |program: &Program, case| {
        let job = Job {
            problem,
            case,
            program,
            tools: &tools,
        };
        Ok::<_, Error>(
            verdicts::judge_case(worker, &job, Audience::default())?
                .result
                .verdict,
        )
    };
    for case in samples {
        let verdict = verdict_of(bundle, case)?;
        if verdict.is_failure()
            && let Ok(original) = session
                .builder
                .prepare(&mut session.pool, &[source])?
                .remove(0)
            && verdict_of(&original, case)? == Verdict::Accepted
        {
            return Err(Error::usage(message!(
                "BundleError-FailsSample",
                case = case.name,
                verdict
            )));
        }
    }
    Ok(())
}

/// A solution needs no cases to be bundled, and any binary will do.
fn name_for(session: &Session, typed: &Path) -> Result<String> {
    let name = text::name_of(typed);
    if session.builder.has_solution(&name)? {
        return Ok(name);
    }
    Ok(targets::name_by_letter(session, &name)?.unwrap_or(name))
}

fn choose(builder: &Builder, program: &ProgramChoice, name: String) -> Result<ChosenProgram> {
    let problem = Problem {
        name,
        ..Problem::default()
    };
    program.choose(&problem, builder)
}
