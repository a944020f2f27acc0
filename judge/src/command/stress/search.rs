//! One search, from building the programs to saving what it found.

use std::path::Path;
use std::sync::Arc;

use judge_engine::build::{BuildRequest, Profile};
use judge_engine::diagnose::Suspect;
use judge_engine::engine::{Entry, Session};
use judge_engine::forking::Forker;
use judge_engine::verdicts::Toolbox;
use judge_model::*;
use judge_model::{Message, message};
use judge_os::files;
use judge_run::run::Worker;
use judge_shape as shape;
use judge_tools::author;
use judge_tools::stress::{self, Extrapolation, Found, Quota, Source, Trial};

use super::{Helpers, Request};
use crate::request::targets::Target;
use crate::request::{Context, invoked_as};

/// A request, once its problem is read.
pub struct StressSearch<'a> {
    pub request: &'a Request,
    pub context: &'a Context<'a>,
    pub target: &'a Target,
    pub problem: &'a Arc<Problem>,
    pub helpers: &'a Helpers,
    /// Where the counterexample lies while its cause is sought.
    pub scratch: &'a Path,
}

impl StressSearch<'_> {
    /// Fills in the report as it goes, so that an error or Ctrl-C loses nothing.
    pub fn run(
        &self,
        session: &mut Session,
        entry: &Entry,
        solution: &BuildRequest,
        report: &mut StressResult,
    ) -> Result<Option<Suspect>> {
        let (request, problem, choice) = (self.request, &**self.problem, &self.helpers.choice);
        self.begin(Stage::Building, request.runs);
        let program = match session.build_with_tools(solution, problem, choice)? {
            Ok(program) => program,
            Err(unbuilt) => {
                report.verdict = unbuilt.verdict();
                report.stopped_by = Some(unbuilt.into());
                return Ok(None);
            }
        };
        let tools = session.toolbox(problem, choice)?;
        let source = self.source(session, &tools)?;
        report.shape = source.shape().map(shape::write);
        let mut checked = None;
        if problem.rules.runs_unanswered && !tools.has_reference() {
            self.warn(message!("SearchWarning-NoReference"));
            checked = checked_build(session, solution, &program)?;
        }

        let trial = Trial {
            problem,
            tools: &tools,
            solution: &program,
            checked: checked.as_deref(),
            label: &entry.label,
            cache: &session.builder.cache,
            forker: &Forker::new(&session.builder, &mut Worker::new(session.cancel.clone())),
            recall: &stress::Recall::default(),
        };
        let step = || self.context.events.send(Event::Step);
        self.begin(Stage::Searching, request.runs);
        let quota = Quota {
            seed: report.seed,
            runs: request.runs,
            deadline: None,
        };
        let search = stress::search(&mut session.pool, &trial, &source, quota, step);
        report.runs = search.runs;
        search.warnings.into_iter().for_each(|it| self.warn(it));
        let Some(mut found) = search.found? else {
            report.verdict = Verdict::Accepted;
            return Ok(None);
        };

        self.begin(Stage::Shrinking, request.budget);
        let pool = &mut session.pool;
        let effort = stress::minimize(pool, &trial, &source, &mut found, request.budget, step);
        report.verdict = found.failure.result.verdict;
        let example = report
            .found
            .insert(stress::counterexample(&trial, &found, effort));
        example.rerun = self.rerun(report.seed);
        if request.save && !session.cancel.is_set() {
            self.save(session, &found, example)?;
        }
        self.suspect(entry, &found)
    }

    fn source(&self, session: &Session, tools: &Toolbox) -> Result<Source> {
        // One that did not build is told of here, and not as the fault of the first input.
        if tools.has_reference() {
            tools.reference()?;
        }
        for validator in tools.validators() {
            tools.get(&validator.program, Role::Validator)?;
        }
        let args = self.helpers.generator_args.as_deref();
        if args.is_some() {
            tools.generator()?;
        }

        let worker = &mut Worker::new(session.cancel.clone());
        let source = Source::choose(worker, self.problem, tools, args, Extrapolation::Guessing)?;
        if let Some(news) = source.news() {
            self.context.events.send(Event::news(news));
        }
        Ok(source)
    }

    fn begin(&self, stage: Stage, steps: usize) {
        self.context.events.send(Event::stage_of(steps, stage));
    }

    fn warn(&self, warning: Message) {
        self.context.events.send(Event::warning(None, warning));
    }

    fn rerun(&self, seed: u64) -> String {
        format!(
            "{} stress {} --seed {seed} --runs {}{}{}",
            invoked_as(),
            self.target.shell_words(),
            self.request.runs,
            self.request.tools_as_typed(),
            self.context.flags_as_typed(&self.request.program)
        )
    }

    fn save(
        &self,
        session: &mut Session,
        found: &Found,
        example: &mut Counterexample,
    ) -> Result<()> {
        let failure = &found.failure;
        let saved = author::save_case(self.problem, &failure.input, failure.answer.as_deref())?;
        example.saved = Some(saved.clone());
        if self.problem.scoring.is_some() {
            let with_case = self.target.load(session, &self.context.rules)?;
            example.subtasks = Some(subtasks_of(&with_case, &saved));
        }
        Ok(())
    }

    fn suspect(&self, entry: &Entry, found: &Found) -> Result<Option<Suspect>> {
        let failure = &found.failure;
        let (input, answer) = (self.scratch.join("input"), self.scratch.join("answer"));
        files::write_new(&input, &failure.input)?;
        files::write_new(&answer, failure.answer.as_deref().unwrap_or_default())?;
        let (name, rules) = (failure.result.name.clone(), self.problem.rules.clone());
        let case = Case {
            answer,
            has_answer: failure.answer.is_some(),
            ..Case::of_input(name, Input::Scratch(input), rules)
        };
        Ok(Suspect::on_case(entry, &case, &failure.result))
    }
}

/// None, if the judged build has the checks already, or its language has none.
fn checked_build(
    session: &mut Session,
    solution: &BuildRequest,
    judged: &Program,
) -> Result<Option<Arc<Program>>> {
    if judged.has_checks {
        return Ok(None);
    }
    let request = solution.in_profile(Profile::Checked);
    let built = session
        .builder
        .prepare(&mut session.pool, &[&request])?
        .pop();
    Ok(built.and_then(Result::ok).filter(|it| it.has_checks))
}

/// The names of the subtasks that hold the case with this input.
fn subtasks_of(problem: &Problem, input: &Path) -> Vec<String> {
    let mut cases = problem.cases.iter();
    let position = cases.position(|case| case.input.path() == input);
    let (Some(root), Some(position)) = (&problem.scoring, position) else {
        return Vec::new();
    };
    let homes = root.homes_of(position).into_iter();
    homes.map(|group| group.name.clone()).collect()
}
