//! Makes cases in parallel, as drafts that the caller then moves into place.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use judge_engine::engine::Session;
use judge_engine::verdicts::{self, Toolbox};
use judge_model::{
    Action, Call, Case, Error, Event, Format, GeneratedCase, Input, IoContext, Limits, Message,
    Problem, ProgramRef, Result, Stage, ToolError, Verdict, message, text,
};
use judge_os::files::{self, Existing, drafts};
use judge_os::sys;
use judge_run::compare::FileBytes;
use judge_run::run::{Lease, Worker};
use tempfile::TempDir;

use super::determinism;
use super::keys::{Keys, Memo};
use super::ledger::{Ledger, hash_of};

/// What is wanted of one case.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub case: &'a Case,
    /// Without it, the stored input is taken.
    pub generator: Option<&'a Call>,
    pub wants_answer: bool,
    /// Otherwise the case is the user's, and only its expected output came from the reference.
    pub has_recipe: bool,
}

impl<'a> Order<'a> {
    /// All that the generator commands can make and that the reference has made, in the order of the problem's cases.
    pub fn all_of(problem: &'a Problem, ledger: &Ledger) -> Vec<Self> {
        let recipes = problem.recipes.iter();
        let recipes: HashMap<&str, &GeneratedCase> = recipes.map(|one| (&*one.case, one)).collect();
        let mut orders = Vec::new();
        for case in &problem.cases {
            let recipe = recipes.get(&*case.name);
            if recipe.is_some() || case.has_answer && ledger.lists(&case.answer) {
                orders.push(Self {
                    case,
                    generator: recipe.and_then(|recipe| recipe.generator.as_ref()),
                    has_recipe: recipe.is_some(),
                    wants_answer: problem.reference.is_some() && runs_once_by_itself(case),
                });
            }
        }
        orders
    }

    /// Names the case, and the command with which the user can make it by hand.
    fn blame(&self, cause: &Error) -> Message {
        let (case, cause) = (self.case.name.clone(), Box::new(cause.clone()));
        match self.generator.map(command_line) {
            Some(command) => message!("MakingError-OfGenerated", case, command, cause),
            None => message!("MakingError-OfStored", case, cause),
        }
    }
}

/// Why cases were not made. A cause that many share, such as a generator that does not build, comes once.
pub fn failures(orders: &[Order], results: &[Result<Made>]) -> Vec<Error> {
    struct Failure<'a> {
        cause: &'a Error,
        first: Message,
        others: usize,
    }

    let mut failures: Vec<Failure> = Vec::new();
    for (order, result) in orders.iter().zip(results) {
        let Err(cause) = result else { continue };
        match failures.iter_mut().find(|known| known.cause == cause) {
            Some(known) => known.others += 1,
            None => failures.push(Failure {
                cause,
                first: order.blame(cause),
                others: 0,
            }),
        }
    }
    let told = |Failure { first, others, .. }| match others {
        0 => Error::judge(first),
        _ => Error::judge(message!("MakingError-OfSeveral", first, others)),
    };
    failures.into_iter().map(told).collect()
}

/// Otherwise what the reference prints is no expected output.
fn runs_once_by_itself(case: &Case) -> bool {
    !case.rules.task.is_interactive() && case.rules.passes.is_none()
}

fn command_line(call: &Call) -> String {
    let mut words = match &call.program {
        ProgramRef::Path(path) => vec![text::shell_word(files::file_name(path))],
        ProgramRef::Binary(name) => vec![text::shell_word(name)],
        ProgramRef::Command(words) => words.iter().map(text::shell_word).collect(),
    };
    words.extend(call.args.iter().map(text::shell_word));
    words.join(" ")
}

pub struct Made {
    pub input: MadeFile,
    pub answer: Option<MadeFile>,
}

pub struct MadeFile {
    pub path: PathBuf,
    pub hash: String,
    /// How long it took, if it is a draft of this run.
    pub took: Option<Duration>,
}

impl MadeFile {
    fn found(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            hash: hash_of(path),
            took: None,
        }
    }

    fn new(path: &Path, started: Instant) -> Self {
        Self {
            took: Some(started.elapsed()),
            ..Self::found(path)
        }
    }

    pub fn is_draft(&self) -> bool {
        self.took.is_some()
    }
}

/// Spares the next command a run of the problem's own reference, which has just answered these cases.
pub fn remember_answers(session: &Session, problem: &Problem, tools: &Toolbox, cases: &[&Case]) {
    let keys = Keys::new(problem, tools, &session.builder.settings);
    let memo = Memo::of(problem, &session.builder.cache);
    for case in cases {
        let key = keys.of_answer(case, &hash_of(case.input.path()));
        memo.note(key, &hash_of(&case.answer));
    }
    memo.save();
}

fn is_blank(file: &Path) -> bool {
    const LONGEST: usize = 1024;
    let start = files::head(file, LONGEST as u64);
    start.len() < LONGEST && start.trim_ascii().is_empty()
}

/// Where the cache keeps a file with this content.
pub fn place_in(cache_folder: &Path, hash: &str, extension: &str) -> PathBuf {
    cache_folder.join(format!("{hash}.{extension}"))
}

pub struct Maker<'a> {
    problem: &'a Problem,
    tools: &'a Toolbox,
    keys: Keys<'a>,
    memo: Memo,
    cache_folder: PathBuf,
    drafts: TempDir,
    /// Every program runs, whatever it is known to print.
    afresh: bool,
    /// The checker must accept each expected output. It is asked every time, since it may read anything.
    pub checks_answers: bool,
}

impl<'a> Maker<'a> {
    /// The drafts lie in a folder within `destination`, so that they can be renamed into it.
    pub fn new(
        session: &Session,
        problem: &'a Problem,
        tools: &'a Toolbox,
        destination: &Path,
    ) -> Result<Self> {
        drafts::clear_once(destination, usize::MAX);
        let drafts = drafts::folder(destination, drafts::HIDDEN);
        Ok(Self {
            problem,
            tools,
            keys: Keys::new(problem, tools, &session.builder.settings),
            memo: Memo::of(problem, &session.builder.cache),
            cache_folder: session.builder.cache.generated(),
            drafts: drafts.during(Action::CreateFolderIn, destination)?,
            afresh: false,
            checks_answers: false,
        })
    }

    /// One result for each order. The drafts last as long as the maker.
    pub fn make_all(&self, session: &mut Session, orders: &[Order]) -> Result<Vec<Result<Made>>> {
        let stage = Event::stage_of(orders.len(), Stage::Generating);
        session.events.send(stage);
        let mut results = Vec::new();
        let work = |lease: &mut Lease, index: usize| self.make(lease.worker, &orders[index], index);
        let keep = |_, result| {
            results.push(result);
            session.events.send(Event::Step);
            ControlFlow::Continue(())
        };
        let memory = Limits::TOOL.memory;
        session.pool.run(orders.len(), memory, work, keep);
        session.check_cancel()?;

        let erratic = determinism::erratic_generators(self, session, orders, &results)?;
        for (order, result) in orders.iter().zip(&mut results) {
            if let Some(call) = order.generator
                && erratic.contains(&&call.program)
            {
                self.memo.forget(&self.keys.of_input(call));
                *result = Err(Error::judge(message!("MakingError-NotDeterministic")));
            }
        }
        self.memo.save();
        Ok(results)
    }

    pub(super) fn draft(&self, name: &str) -> PathBuf {
        self.drafts.path().join(name)
    }

    fn make(&self, worker: &mut Worker, order: &Order, index: usize) -> Result<Made> {
        let case = order.case;
        let input = match order.generator {
            Some(call) => self.input(worker, case, call, index)?,
            None => MadeFile::found(case.input.path()),
        };
        if order.generator.is_some() && self.problem.format.is_own() && is_blank(&input.path) {
            return Err(Error::judge(message!("MakingError-EmptyInput")));
        }
        if order.has_recipe {
            self.validate(worker, case, &input)?;
        }

        let mut answer = None;
        if order.wants_answer {
            let made = answer.insert(self.answer(worker, case, &input, index)?);
            if self.checks_answers && !case.rules.compares() {
                self.check(worker, case, &input, made)?;
            }
        }
        Ok(Made { input, answer })
    }

    fn input(
        &self,
        worker: &mut Worker,
        case: &Case,
        call: &Call,
        index: usize,
    ) -> Result<MadeFile> {
        let key = self.keys.of_input(call);
        if let Some(found) = self.at_hand(&key, case.input.path(), "in") {
            return Ok(found);
        }
        let (path, started) = (self.draft(&format!("{index}.in")), Instant::now());
        self.generate(worker, call, &path)?;
        let input = MadeFile::new(&path, started);

        if self
            .memo
            .recall(&key)
            .is_some_and(|hash| hash != input.hash)
        {
            self.memo.forget(&key);
            return Err(Error::judge(message!("MakingError-NotDeterministic")));
        }
        self.memo.note(key, &input.hash);
        Ok(input)
    }

    pub(super) fn generate(&self, worker: &mut Worker, call: &Call, path: &Path) -> Result<()> {
        self.tools.generate(worker, call, path.to_owned())?;
        self.undo_text_mode(path)
    }

    /// Library Checker's hashes are of plain line ends. Elsewhere CRLF stays, since testlib asks for it on Windows.
    fn undo_text_mode(&self, path: &Path) -> Result<()> {
        if !sys::IS_WINDOWS || self.problem.format != Format::LibraryChecker {
            return Ok(());
        }
        files::write_atomically(path, Existing::Replace, |plain| {
            verdicts::copy_clean(path, plain)
        })
    }

    fn validate(&self, worker: &mut Worker, case: &Case, input: &MadeFile) -> Result<()> {
        let key = self.keys.of_validation(case, &input.hash);
        if !self.afresh && self.memo.recall(&key).is_some() {
            return Ok(());
        }
        let objection = self
            .tools
            .validate_case(worker, self.problem, case, &input.path)?;
        if let Some(objection) = objection {
            return Err(Error::judge(message!(
                "MakingError-InvalidInput",
                objection
            )));
        }
        self.memo.note(key, &input.hash);
        Ok(())
    }

    fn answer(
        &self,
        worker: &mut Worker,
        case: &Case,
        input: &MadeFile,
        index: usize,
    ) -> Result<MadeFile> {
        let key = self.keys.of_answer(case, &input.hash);
        if let Some(found) = self.at_hand(&key, &case.answer, "out") {
            return Ok(found);
        }
        let case = Case {
            input: Input::Scratch(input.path.clone()),
            ..case.clone()
        };
        let (path, started) = (self.draft(&format!("{index}.out")), Instant::now());
        let tools = self.tools;
        let mut output = tools.solve_with_reference_at(worker, self.problem, &case, path)?;
        let path = output.materialize()?.to_owned();
        drop(output);
        self.undo_text_mode(&path)?;
        let answer = MadeFile::new(&path, started);
        self.memo.note(key, &answer.hash);
        Ok(answer)
    }

    /// For a command whose work outlasts it. Judging goes by the problem's own files, or it could never rest.
    pub fn take_no_chances(&mut self, always_afresh: bool) {
        self.afresh = always_afresh || !self.keys.are_exact;
    }

    fn check(
        &self,
        worker: &mut Worker,
        case: &Case,
        input: &MadeFile,
        answer: &MadeFile,
    ) -> Result<()> {
        let case = Case {
            input: Input::Scratch(input.path.clone()),
            answer: answer.path.clone(),
            has_answer: true,
            ..case.clone()
        };
        let content = FileBytes::open(&answer.path).during(Action::Read, &answer.path)?;
        let ruling = verdicts::assess_stored(worker, &case, self.tools, &content)?;
        if ruling.verdict != Verdict::Accepted {
            let reason = ruling.reason;
            return Err(Error::judge(ToolError::AnswerRejected { reason }));
        }
        Ok(())
    }

    /// A stored or cached file that holds what a step printed before. Its name is not trusted.
    fn at_hand(&self, key: &str, stored: &Path, extension: &str) -> Option<MadeFile> {
        if self.afresh {
            return None;
        }
        let hash = self.memo.recall(key)?;
        let cached = place_in(&self.cache_folder, &hash, extension);
        let mut candidates = [stored, &cached].into_iter().map(MadeFile::found);
        candidates.find(|file| file.hash == hash)
    }
}
