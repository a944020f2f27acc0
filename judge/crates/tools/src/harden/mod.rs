//! Finds wrong programs that a problem's cases accept, by making small mistakes in a right one.
//!
//! A mutant that passes the cases is stress tested against the original. It is reported only with a
//! valid input that tells the two apart.

mod mutations;
mod saving;
mod survivors;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use judge_engine::build::{BuildRequest, Builder};
use judge_engine::edits::{self, Editable, Switched};
use judge_engine::engine::Session;
use judge_engine::lexing::Syntax;
use judge_engine::verdicts::{self, Job, ToolChoice, Toolbox};
use judge_model::{
    Case, Error, Event, HardenResult, MIB, Problem, Program, ProgramRef, Result, Role, Stage,
    Verdict, message, text,
};
use judge_os::digest::Digest;
use judge_os::files;
use judge_run::run::{Lease, Worker};

use crate::author::Bundler;
use mutations::Mutation;
use survivors::{Survivors, Witness};

/// So many mutants are built before the survivors among them are searched.
const BATCH: usize = 8;
const COMPILER_MEMORY: u64 = 1024 * MIB;

pub struct Hardening<'a> {
    pub problem: &'a Problem,
    pub original: &'a Original,
    pub seed: u64,
    pub deadline: Instant,
    pub saves: bool,
}

/// What became of one mutant on the stored cases.
enum Fate {
    /// It does not compile, compiles to the original, or could not be judged.
    Void,
    Defeated,
    Survived(Arc<Program>),
}

impl Hardening<'_> {
    /// After Ctrl-C, the result is what was certain by then.
    pub fn run(&self, session: &mut Session) -> Result<HardenResult> {
        let (problem, original) = (self.problem, self.original);
        let scratch = files::scratch_folder()?;
        let scratch = scratch.path();
        session.events.send(Event::stage(Stage::Building));
        let request = original.request(
            &session.builder,
            problem,
            scratch,
            "original",
            &original.source.text,
        )?;
        let tools = self.toolbox(session, &request)?;
        let right = self.require_accepted(session, &request, &tools)?;

        let mutations = mutations::of(&original.source, self.seed);
        let mut result = HardenResult {
            problem: problem.name.clone(),
            program: original.label.clone(),
            seed: self.seed,
            untried: mutations.len(),
            ..HardenResult::default()
        };
        let mut survivors = Survivors::new(session, self, &tools)?;
        session
            .events
            .send(Event::stage_of(mutations.len(), Stage::Searching));
        session.builder.expect_builds(mutations.len());
        let edits = Vec::from_iter(mutations.iter().map(|it| it.edit.clone()));
        let worker = &mut Worker::new(session.cancel.clone());
        let switched =
            Switched::build(&session.builder, worker, &request, &original.source, &edits)?;
        let switched = Some(&switched).filter(|it| self.is_fair(session, &tools, it, edits.len()));
        for (batch, mutations) in mutations.chunks(BATCH).enumerate() {
            let folder = scratch.join(batch.to_string());
            let in_shared = |index| Some((switched?, batch * BATCH + index));
            let fates = self.fates(session, &tools, &right, mutations, &in_shared, &folder);
            result.untried -= fates.len();
            for (mutation, fate) in mutations.iter().zip(fates) {
                match fate? {
                    Fate::Void => {}
                    Fate::Defeated => result.defeated += 1,
                    Fate::Survived(program) => survivors.add(session, mutation, program),
                }
                session.events.send(Event::Step);
            }
            if self.is_over(session) {
                break;
            }
        }
        survivors.search_longer(session);

        let witnesses = survivors.conclude(session, &mut result);
        if self.saves && !session.cancel.is_set() {
            saving::confirm(session, worker, problem, &witnesses)?;
            for (witness, told) in witnesses.iter().zip(&mut result.inputs) {
                saving::save(worker, problem, &tools, witness, told)?;
            }
        }
        Ok(result)
    }

    fn is_over(&self, session: &Session) -> bool {
        session.cancel.is_set() || Instant::now() >= self.deadline
    }

    /// The original is the reference. It gets half the time, so that a mutant's TLE is no accident.
    fn toolbox(&self, session: &mut Session, original: &BuildRequest) -> Result<Toolbox> {
        let mut choice = ToolChoice::of(Role::JUDGES);
        choice.add(Role::Validator, None);
        if self.problem.generator.is_some() {
            choice.add(Role::Generator, None);
        }
        if !self.problem.rules.task.is_interactive() {
            choice.add(Role::Reference, Some(original.clone()));
        }
        choice.reference_limits.time = Some(self.problem.rules.limits.time / 2);
        let tools = session.toolbox(self.problem, &choice)?;
        for validator in tools.validators() {
            tools.get(&validator.program, Role::Validator)?;
        }
        match tools.broken_judge(self.problem) {
            Some(error) => Err(error),
            None => Ok(tools),
        }
    }

    fn require_accepted(
        &self,
        session: &mut Session,
        request: &BuildRequest,
        tools: &Toolbox,
    ) -> Result<Arc<Program>> {
        let fails = |verdict| {
            Error::usage(message!(
                "HardenError-SolutionFails",
                program = self.original.label,
                verdict
            ))
        };
        let built = session
            .builder
            .prepare(&mut session.pool, &[request])?
            .swap_remove(0);
        let program = built.map_err(|unbuilt| fails(unbuilt.verdict()))?;
        let mut verdict = Err(Error::Interrupted);
        let work = |lease: &mut Lease, _| self.first_failure(lease, tools, &program);
        session.pool.run(1, 0, work, |_, found| {
            verdict = found;
            ControlFlow::Continue(())
        });
        match verdict? {
            Verdict::Accepted => Ok(program),
            verdict => Err(fails(verdict)),
        }
    }

    /// Whether the build that holds the mutants passes without any, though choosing between them takes time.
    fn is_fair(
        &self,
        session: &mut Session,
        tools: &Toolbox,
        switched: &Switched,
        unused_index: usize,
    ) -> bool {
        // An interpreter needs no build, so a mutant's own source is quicker.
        let Some(mut program) = switched
            .shared()
            .filter(|_| self.original.source.syntax == Syntax::C)
            .map(|it| edits::with_edit(it, unused_index))
        else {
            return false;
        };
        program.time_factor = Some(program.time_factor.unwrap_or(1.0) / 2.0);
        let mut passes = false;
        let work = |lease: &mut Lease, _| self.first_failure(lease, tools, &program);
        session.pool.run(1, 0, work, |_, verdict| {
            passes = verdict == Ok(Verdict::Accepted);
            ControlFlow::Continue(())
        });
        passes
    }

    /// Those of the first mutations, as far as the time lasts.
    fn fates<'s>(
        &self,
        session: &mut Session,
        tools: &Toolbox,
        right: &Program,
        mutations: &[Mutation],
        in_shared: &(dyn Fn(usize) -> Option<(&'s Switched<'s>, usize)> + Sync),
        folder: &Path,
    ) -> Vec<Result<Fate>> {
        let builder = &session.builder;
        let work = |lease: &mut Lease, index: usize| {
            if in_shared(index)
                .is_some_and(|(it, edit)| !it.is_in_shared(edit) && !it.needs_build(edit))
            {
                return Ok(Fate::Void);
            }
            // Only one that the cases let through needs a build of its own.
            if let Some((switched, edit)) =
                in_shared(index).filter(|(it, edit)| it.is_in_shared(*edit))
                && let Some(program) = switched.program(builder, lease.worker, edit)?
                && ![Verdict::Accepted, Verdict::JudgeError]
                    .contains(&self.first_failure(lease, tools, &program)?)
            {
                return Ok(Fate::Defeated);
            }
            let text = mutations[index].edit.apply(&self.original.source.text);
            let request =
                self.original
                    .request(builder, self.problem, folder, &index.to_string(), &text)?;
            let Ok(program) = builder.prepare_with(lease.worker, &request)? else {
                return Ok(Fate::Void);
            };
            if has_same_executable(&program, right) {
                return Ok(Fate::Void);
            }
            Ok(match self.first_failure(lease, tools, &program)? {
                Verdict::Accepted => Fate::Survived(program),
                Verdict::JudgeError => Fate::Void,
                _ => Fate::Defeated,
            })
        };
        let mut fates = Vec::new();
        session
            .pool
            .run(mutations.len(), COMPILER_MEMORY, work, |_, fate| {
                if matches!(fate, Err(Error::Interrupted)) {
                    return ControlFlow::Break(());
                }
                fates.push(fate);
                if Instant::now() >= self.deadline {
                    return ControlFlow::Break(());
                }
                ControlFlow::Continue(())
            });
        fates
    }

    /// The small cases go first, since most mutants fail one.
    fn first_failure(
        &self,
        lease: &mut Lease,
        tools: &Toolbox,
        program: &Program,
    ) -> Result<Verdict> {
        let problem = self.problem;
        let mut cases: Vec<&Case> = problem.cases.iter().collect();
        let size = |path: &Path| path.metadata().map_or(0, |file| file.len());
        cases.sort_by_cached_key(|case| size(case.input.path()) + size(&case.answer));
        for case in cases {
            let job = Job {
                problem,
                case,
                program,
                tools,
            };
            let verdict = verdicts::judge_with_retry(lease, &job)?.result.verdict;
            if verdict.is_failure() {
                return Ok(verdict);
            }
        }
        Ok(Verdict::Accepted)
    }
}

/// As after a change to code that is never called.
fn has_same_executable(one: &Program, other: &Program) -> bool {
    let content = |program: &Program| {
        let executable = Path::new(&program.argv[0]);
        let is_built = program.own_files.iter().any(|file| file == executable);
        is_built.then(|| Digest::default().add_file(executable).finish())
    };
    content(one).is_some() && content(one) == content(other)
}

pub struct Original {
    pub label: String,
    pub source: Editable,
    extension: String,
    /// A crate's sources, of which `source` is the bundle.
    parts: Vec<PathBuf>,
}

impl Original {
    /// None, for a program in a language that we cannot change.
    pub fn of(
        session: &mut Session,
        request: &BuildRequest,
        label: String,
    ) -> Result<Option<Self>> {
        let builder = &session.builder;
        let (language, extension, mut parts) = match &request.program {
            ProgramRef::Binary(name) => ("rust", "rs".into(), sources_of(builder, name)?),
            ProgramRef::Path(path) if path.is_file() => {
                let language = builder.settings.language_of(path);
                let key = language.map_or("", |(key, _)| key);
                (key, files::extension(path), Vec::new())
            }
            _ => return Ok(None),
        };
        if ![Syntax::C, Syntax::Rust, Syntax::Python].contains(&Syntax::of_language(language)) {
            return Ok(None);
        }

        let text = match &request.program {
            ProgramRef::Path(path) if !request.is_users_own() => files::read_text(path, MIB)?,
            program => {
                if let ProgramRef::Path(path) = program {
                    parts.push(path.clone());
                }
                let (pool, keep) = (&mut session.pool, &[]);
                Bundler {
                    builder,
                    pool,
                    keep,
                    standard: None,
                }
                .bundle(request)?
                .text
            }
        };
        Ok(Editable::new(text, language).map(|source| Self {
            label,
            source,
            extension,
            parts,
        }))
    }

    /// Writes a version of the source to a folder of its own below `scratch`.
    pub fn request(
        &self,
        builder: &Builder,
        problem: &Problem,
        scratch: &Path,
        name: &str,
        text: &str,
    ) -> Result<BuildRequest> {
        let path = scratch
            .join(name)
            .join("main")
            .with_extension(&self.extension);
        files::write_new(&path, text.as_bytes())?;
        Ok(builder.solution(&ProgramRef::Path(path), problem))
    }

    /// The user's file and line for a line of `source`, which is known by its words and those before it.
    pub fn place_of(&self, index: usize) -> (String, Option<usize>) {
        if self.parts.is_empty() {
            return (self.label.clone(), Some(index + 1));
        }
        let lines: Vec<&str> = self.source.text.lines().map(str::trim).collect();
        let mut matches = Vec::new();
        for path in &self.parts {
            let content = files::read_text(path, MIB).unwrap_or_default();
            let own: Vec<&str> = content.lines().map(str::trim).collect();
            for at in 0..own.len() {
                let pairs = own[..=at].iter().rev().zip(lines[..=index].iter().rev());
                matches.push((pairs.take_while(|(a, b)| a == b).count(), path, at));
            }
        }
        matches.sort();
        match matches[..] {
            [.., (second, ..), (best, path, at)] if best > second => {
                (text::shown(path), Some(at + 1))
            }
            _ => (self.label.clone(), None),
        }
    }
}

fn sources_of(builder: &Builder, binary: &str) -> Result<Vec<PathBuf>> {
    let folders = builder.packages()?.map(|all| all.folders_behind(binary));
    let paths = folders
        .into_iter()
        .flatten()
        .flat_map(|it| files::walk(&it));
    Ok(paths.filter(|it| files::extension(it) == "rs").collect())
}
