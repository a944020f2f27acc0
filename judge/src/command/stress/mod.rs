//! `judge stress`

mod search;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::builder::TypedValueParser;
use judge_engine::build::{BuildRequest, Builder};
use judge_engine::engine::Entry;
use judge_engine::verdicts::ToolChoice;
use judge_model::{text, *};
use judge_os::files;
use judge_tools::{author, stress};
use search::StressSearch;

use super::judging;
use crate::request::flags::{DiagnosisArgs, FormatArg, RuleArgs, RunnerArgs};
use crate::request::values::number_in;
use crate::request::{Context, ProgramChoice, program_by_flag, targets};

/// Seeds that we choose are short enough to type.
const RANDOM_SEEDS: u64 = 1_000_000;
/// On an input that nobody promised it could solve, the reference gets this, or the solution's limit if that is more.
const TIME_ON_GUESSES: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Request {
    problem: Option<PathBuf>,
    file: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramChoice,
    #[arg(long, value_name = "P")]
    generator: Option<PathBuf>,
    #[arg(long, value_name = "P")]
    reference: Option<PathBuf>,
    #[arg(long, value_name = "P")]
    validator: Option<PathBuf>,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = number_in(1..=u32::MAX).map(|runs| runs as usize))]
    runs: usize,
    #[arg(long, value_name = "N", default_value_t = stress::DEFAULT_BUDGET)]
    budget: usize,
    #[arg(long)]
    save: bool,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    constraints: Option<String>,
    #[arg(long, help_heading = "running")]
    pub suggest: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub runner: RunnerArgs,
    #[command(flatten)]
    pub diagnosis: DiagnosisArgs,
    #[arg(long, default_value = "human", help_heading = "output")]
    pub format: FormatArg,
}

/// The programs that a search uses beside the solution.
struct Helpers {
    choice: ToolChoice,
    /// They are there if a generator is.
    generator_args: Option<Vec<String>>,
}

impl Request {
    /// A problem, a source of the user's own, or both.
    fn operands(&self) -> Vec<PathBuf> {
        self.problem.iter().chain(&self.file).cloned().collect()
    }

    pub fn execute(&self, context: &Context) -> Result<Exit> {
        let mut session = context.session()?;
        let target = targets::only(targets::resolve_with_files(&mut session, &self.operands())?)?;
        let mut problem = target.load_to_judge(&mut session, &context.rules)?;
        if self.save {
            author::check_saving(&problem)?;
        }
        // A validator that we cannot start, such as a `.ctd` file, is no reason not to search.
        let can_run = |validator: &Validator| session.builder.can_run(&validator.program);
        problem.validators.retain(can_run);

        context.events.send(Event::Started(Plan {
            command: ReportKind::Stress,
            problems: vec![judging::planned(&problem, self.runs)],
            ..Plan::default()
        }));
        stress::apply_constraints(&session, &mut problem, self.constraints.as_deref())?;
        let builder = &session.builder;
        let chosen = target.program(&self.program)?.choose(&problem, builder)?;
        let helpers = self.choose_helpers(builder, &problem, &chosen.request)?;
        context.warn_about(builder, &chosen);
        if problem.rules.needs_answer() && !helpers.choice.fills(Role::Reference, &problem) {
            problem.edit_rules(|rules| {
                rules.checkers.clear();
                rules.runs_unanswered = true;
            });
        }

        if let Some(typed) = self.reference.as_ref().filter(|_| self.suggest) {
            // A suggestion is stress tested against the problem's reference.
            problem.reference = Some(program_by_flag(typed)?);
        }

        let mut report = StressResult {
            seed: self.seed.unwrap_or_else(random_seed),
            problem: problem.name.clone(),
            ..StressResult::default()
        };
        let entry = Entry::new(Arc::new(problem), chosen.label, Ok(chosen.request.clone()));
        let scratch = files::scratch_folder()?;
        let search = StressSearch {
            request: self,
            context,
            target: &target,
            problem: &entry.problem,
            helpers: &helpers,
            scratch: scratch.path(),
        };
        let suspect = match search.run(&mut session, &entry, &chosen.request, &mut report) {
            Ok(suspect) => suspect,
            Err(Error::Interrupted) => None,
            Err(error @ Error::Judge { .. }) => {
                report.verdict = Verdict::JudgeError;
                report.stopped_by = Some(error.into());
                None
            }
            Err(error) => return Err(error),
        };

        let summary = Summary {
            command: ReportKind::Stress,
            verdict: report.verdict,
            results: 1,
            ..Summary::default()
        };
        context.events.send(Event::Stress(report.into()));
        Ok(context.explain_and_finish(&mut session, suspect.as_slice(), summary))
    }

    fn choose_helpers(
        &self,
        builder: &Builder,
        problem: &Problem,
        solution: &BuildRequest,
    ) -> Result<Helpers> {
        // Whoever tests a source of their own has written its helpers too.
        let named = |role, typed: Option<&Path>| -> Result<Option<BuildRequest>> {
            let tool = named_by_flag(builder, role, typed)?;
            let tool = tool.map(|tool| tool.for_problem(problem));
            if solution.is_users_own() {
                return Ok(tool.map(BuildRequest::into_users_own));
            }
            Ok(tool)
        };
        let mut choice = ToolChoice::of(Role::JUDGES);
        if !problem.rules.task.is_interactive() {
            choice.add(
                Role::Reference,
                named(Role::Reference, self.reference.as_deref())?,
            );
        }
        choice.add(
            Role::Validator,
            named(Role::Validator, self.validator.as_deref())?,
        );

        let mut generator_args = None;
        if let Some(typed) = &self.generator {
            let (name, args) = match typed.to_str() {
                Some(words) => text::program_and_arguments(words, typed.exists()),
                None => Default::default(),
            };
            let program = if args.is_empty() {
                typed
            } else {
                Path::new(&name)
            };
            choice.add(Role::Generator, named(Role::Generator, Some(program))?);
            generator_args = Some(args);
        } else if problem.generator.is_some() {
            choice.add(Role::Generator, None);
            generator_args = Some(problem.generator_args.clone());
        } else {
            choice.reference_limits.time = Some(problem.rules.limits.time.max(TIME_ON_GUESSES));
        }
        Ok(Helpers {
            choice,
            generator_args,
        })
    }

    /// Each flag with a space before it.
    fn tools_as_typed(&self) -> String {
        let mut flags = String::new();
        for (flag, typed) in [
            ("--generator", &self.generator),
            ("--reference", &self.reference),
            ("--validator", &self.validator),
        ] {
            if let Some(path) = typed {
                flags += &format!(" {flag} {}", text::shell_path(path));
            }
        }
        flags
    }
}

pub(super) fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % RANDOM_SEEDS
}

fn named_by_flag(
    builder: &Builder,
    role: Role,
    typed: Option<&Path>,
) -> Result<Option<BuildRequest>> {
    let Some(typed) = typed else {
        return Ok(None);
    };
    Ok(Some(builder.tool_by_flag(role, &program_by_flag(typed)?)))
}
