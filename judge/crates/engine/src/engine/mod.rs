//! Joins the stages: builds programs, judges their cases on the pool, and tells a listener as it goes.

mod batch;
mod contestant;
mod evidence;
mod identity;
mod partition;
mod reuse;
mod scheduler;
mod shortcuts;
mod time_limit;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use judge_formats::load::Loader;
use judge_model::{
    CaseResult, Error, Event, Events, Needs, Outcome, Problem, ProgramRef, Result, Role, Stage,
    Unjudged, Warning, text,
};
use judge_os::files;
use judge_os::sys::Cancel;
use judge_run::run::Pool;

use crate::build::{BuildRequest, Builder, Built, Sandbox};
use crate::verdicts::{ToolChoice, Toolbox};
use crate::workspace::Workspace;
use contestant::PreparedProblem;
pub use evidence::save_output;
use identity::Unread;
pub use identity::{Identity, add_program};
pub use partition::Partition;
pub use shortcuts::AfterTimeout;
pub use time_limit::{Derivation, derive_time_limit, derive_with_outcomes};

/// Programs are built this many at a time, so that memory does not grow with the size of a class.
const BATCH: usize = 64;

/// What one command needs to judge.
pub struct Session {
    pub builder: Builder,
    pub pool: Pool,
    pub loader: Loader,
    pub cancel: Cancel,
    pub events: Events,
    /// The real paths of the reports to be written. They are no part of a problem whose folder they lie in.
    reports: Vec<PathBuf>,
}

pub type Listener<'a> = &'a mut (dyn FnMut(Event) + Send);

impl Session {
    pub fn new(
        sandbox: Sandbox,
        jobs: Option<usize>,
        cancel: &Cancel,
        events: &Events,
    ) -> Result<Self> {
        Ok(Self {
            builder: Builder::new(Workspace::find()?, sandbox, cancel.clone())?,
            pool: Pool::new(jobs, cancel.clone()),
            loader: Loader::new(cancel.clone()),
            cancel: cancel.clone(),
            events: events.clone(),
            reports: Vec::new(),
        })
    }

    /// Keeps the writing of these files from outdating stored results.
    pub fn expect_reports<'a>(&mut self, paths: impl Iterator<Item = &'a PathBuf>) {
        self.reports = paths.map(|path| files::destination(path)).collect();
    }

    /// How to build the programs that judging needs.
    pub fn judges_of(&self, problem: &Problem, pictures: Pictures) -> Vec<BuildRequest> {
        ToolChoice::of(pictures.roles()).requests(&self.builder, problem)
    }

    /// Builds a problem's own programs. Every command gets them here.
    pub fn toolbox(&mut self, problem: &Problem, choice: &ToolChoice) -> Result<Toolbox> {
        let requests = choice.requests(&self.builder, problem);
        let requests: Vec<&BuildRequest> = requests.iter().collect();
        let built = self.builder.prepare(&mut self.pool, &requests)?;
        let programs = requests.iter().map(|request| request.program.clone());
        Ok(Toolbox::new(problem, choice, programs.zip(built).collect()))
    }

    /// Hashes what results on a problem depend on. None, if that cannot be known.
    pub fn identity(&self, problem: &Problem, tools: &Toolbox) -> Option<Identity> {
        let unread = Arc::new(Unread::new(&self.reports, &[]));
        Identity::of(problem, tools, &self.builder.settings, unread)
    }

    /// [`Session::identity`] for what these programs find too, such as a problem's validators.
    pub fn identity_with(
        &self,
        problem: &Problem,
        tools: &Toolbox,
        others: &[&ProgramRef],
    ) -> Option<Identity> {
        let unread = Arc::new(Unread::new(&self.reports, &[]));
        Identity::with_tools(problem, tools, others, &self.builder.settings, unread)
    }

    /// Builds a solution. Asking for the tools with it makes one call of Cargo do for all.
    pub fn build_with_tools(
        &mut self,
        solution: &BuildRequest,
        problem: &Problem,
        choice: &ToolChoice,
    ) -> Result<Built> {
        let tools = choice.requests(&self.builder, problem);
        let mut requests = vec![solution];
        requests.extend(&tools);
        let mut built = self.builder.prepare(&mut self.pool, &requests)?;
        Ok(built.swap_remove(0))
    }

    /// Judges every entry. After Ctrl-C or a failure under `fail_fast`, the rest finish as SKIP.
    pub fn judge(&mut self, entries: &[Entry], options: Options, listener: Listener) -> Result<()> {
        let cases = entries.iter().map(|entry| entry.order.len()).sum();
        listener(Event::stage_of(cases, Stage::Building));
        let problems = unless_interrupted(self.prepare_problems(entries, options))?;
        let problems = problems.unwrap_or_default();

        let mut has_stopped = false;
        for entries in entries.chunks(BATCH) {
            let mut built = None;
            if !has_stopped {
                let requests: Vec<_> = entries.iter().flat_map(|entry| &entry.program).collect();
                built = unless_interrupted(self.builder.prepare(&mut self.pool, &requests))?;
            }
            listener(Event::stage(Stage::Judging));
            has_stopped = batch::judge(self, entries, built, &problems, options, listener);
        }
        Ok(())
    }

    /// Builds what the entries of each problem share.
    fn prepare_problems(
        &mut self,
        entries: &[Entry],
        options: Options,
    ) -> Result<Vec<PreparedProblem>> {
        let problems = problems_to_judge(entries);
        self.build_ahead(entries, &problems, options.pictures)?;
        let unread = match options.reuse {
            Reuse::Never => None,
            Reuse::Fresh | Reuse::Always => Some(Arc::new(Unread::new(&self.reports, entries))),
        };

        let mut prepared = Vec::new();
        for problem in problems {
            let tools = self.toolbox(problem, &ToolChoice::of(options.pictures.roles()))?;
            let identity = match unread.clone() {
                Some(unread) => Identity::of(problem, &tools, &self.builder.settings, unread),
                None => None,
            };
            let mut one = PreparedProblem::new(problem, tools, identity, &self.cancel);
            if options.runs_twins_once {
                one.twins = batch::twins_of(problem);
            }
            prepared.push(one);
        }
        Ok(prepared)
    }

    /// Asks for all binaries and all problems' tools at once, which makes it one call of Cargo.
    fn build_ahead(
        &mut self,
        entries: &[Entry],
        problems: &[&Arc<Problem>],
        pictures: Pictures,
    ) -> Result<()> {
        let mut tools = Vec::new();
        for problem in problems {
            tools.extend(self.judges_of(problem, pictures));
        }

        let mut requests = Vec::new();
        for request in entries.iter().flat_map(|entry| &entry.program) {
            if matches!(request.program, ProgramRef::Binary(_)) {
                requests.push(request);
            }
        }
        requests.extend(&tools);
        self.builder.prepare(&mut self.pool, &requests)?;
        Ok(())
    }

    /// [`Session::judge`], for callers that need all the outcomes or none, and only pass on the progress.
    pub fn outcomes(&mut self, entries: &[Entry], options: Options) -> Result<Vec<Outcome>> {
        let events = self.events.clone();
        let mut outcomes = Vec::new();
        self.judge(entries, options, &mut |event| match event {
            Event::Result(outcome) => outcomes.push(*outcome),
            Event::Case(_) => events.send(Event::Step),
            other => events.send(other),
        })?;
        self.check_cancel()?;
        Ok(outcomes)
    }

    pub fn check_cancel(&self) -> Result<()> {
        if self.cancel.is_set() {
            Err(Error::Interrupted)
        } else {
            Ok(())
        }
    }
}

/// Those with a case to run, each once.
fn problems_to_judge(entries: &[Entry]) -> Vec<&Arc<Problem>> {
    let mut problems: Vec<&Arc<Problem>> = Vec::new();
    for entry in entries {
        let is_known = problems
            .iter()
            .any(|known| Arc::ptr_eq(known, &entry.problem));
        if !is_known && !entry.order.is_empty() {
            problems.push(&entry.problem);
        }
    }
    problems
}

fn unless_interrupted<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Interrupted) => Ok(None),
        other => other.map(Some),
    }
}

/// One program on one problem.
pub struct Entry {
    pub problem: Arc<Problem>,
    pub label: String,
    pub student: Option<String>,
    /// The program, or why there is none to judge.
    pub program: Result<BuildRequest, Unjudged>,
    /// The positions of the cases to judge, in the order to start them.
    pub order: Vec<usize>,
    pub rerun: Option<Rerun>,
    /// Its place in the whole run, if this is a shard.
    pub position: Option<usize>,
    pub after_timeout: AfterTimeout,
    /// For a student's row.
    pub warnings: Vec<Warning>,
    /// Results that this run has found already, by their cases' names.
    pub known: HashMap<String, CaseResult>,
}

impl Entry {
    /// It judges every case, each after those that its subtask needs.
    pub fn new(
        problem: Arc<Problem>,
        label: String,
        program: Result<BuildRequest, Unjudged>,
    ) -> Self {
        let mut order = Vec::new();
        if program.is_ok() {
            let needs = Needs::new(problem.scoring.as_ref(), problem.cases.len());
            order = (0..problem.cases.len()).collect();
            order.sort_by_key(|&position| needs.stage(position));
        }
        Self {
            problem,
            label,
            student: None,
            program,
            order,
            rerun: None,
            position: None,
            after_timeout: AfterTimeout::None,
            warnings: Vec::new(),
            known: HashMap::new(),
        }
    }
}

/// The command that reruns a case, around the flag that names it.
pub struct Rerun {
    pub before_case: String,
    pub after_case: String,
}

impl Rerun {
    fn command_for(&self, case: &str) -> String {
        let case = text::shell_word(case);
        format!("{} --case {case}{}", self.before_case, self.after_case)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub fail_fast: bool,
    /// After an entry's first TLE, its other cases are skipped.
    pub stops_at_timeout: bool,
    /// Cases that are links to the same files share one run.
    pub runs_twins_once: bool,
    pub save_outputs: bool,
    /// An editor shows what the program printed on every case.
    pub keeps_printed: bool,
    pub pictures: Pictures,
    pub reuse: Reuse,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pictures {
    #[default]
    None,
    OfFailures,
    /// Of each problem's first cases too.
    OfFailuresAndSamples,
}

impl Pictures {
    /// The programs that judging needs.
    pub fn roles(self) -> &'static [Role] {
        match self {
            Self::None => Role::JUDGES,
            _ => &[Role::Interactor, Role::Checker, Role::Visualizer],
        }
    }
}

/// Whether results are kept between runs.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Reuse {
    #[default]
    Never,
    /// They are stored, but none is taken.
    Fresh,
    Always,
}
