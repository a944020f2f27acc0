//! Judges mutants on the stored cases, as far as possible in one build that holds them all.

use std::path::Path;
use std::sync::Arc;

use judge_engine::build::{BuildRequest, Builder};
use judge_engine::edits::{self, Copied, Edit, Switched};
use judge_engine::engine::Session;
use judge_engine::lexing::Syntax;
use judge_engine::verdicts::{self, Job, Toolbox};
use judge_model::{Case, Error, MIB, Problem, Program, Result, Verdict, message};
use judge_os::digest::Digest;
use judge_run::run::{Lease, Pool, Worker};

use super::Hardening;

pub const COMPILER_MEMORY: u64 = 1024 * MIB;

/// What became of one mutant on the stored cases.
pub enum Fate {
    /// It does not compile, compiles to the original, or could not be judged.
    Void,
    Defeated,
    Survived(Arc<Program>, Build),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    /// It is slower, and may act otherwise where behaviour is undefined. So nothing is reported by it.
    Shared,
    Own,
}

pub struct Mutants<'a> {
    problem: &'a Problem,
    tools: &'a Toolbox,
    right: Arc<Program>,
    switched: Switched<'a>,
    uses_shared: bool,
}

impl<'a> Mutants<'a> {
    /// Fails unless the original passes the cases.
    pub fn build(
        session: &mut Session,
        hardening: &'a Hardening,
        tools: &'a Toolbox,
        request: &'a BuildRequest,
        edits: &'a [Edit],
    ) -> Result<Self> {
        let (problem, original) = (hardening.problem, hardening.original);
        let verdict_of = |pool: &mut Pool, program: &Program| {
            pool.run_one(|lease| first_failure(lease, problem, tools, program))
                .unwrap_or(Err(Error::Interrupted))
        };
        let fails = |verdict| {
            let program = &original.label;
            Error::usage(message!("HardenError-SolutionFails", program, verdict))
        };
        let (builder, pool) = (&session.builder, &mut session.pool);
        let built = builder.prepare(pool, &[request])?.swap_remove(0);
        let right = built.map_err(|unbuilt| fails(unbuilt.verdict()))?;
        match verdict_of(pool, &right)? {
            Verdict::Accepted => {}
            verdict => return Err(fails(verdict)),
        }

        builder.expect_builds(edits.len());
        let (source, worker) = (&original.source, &mut Worker::new(session.cancel.clone()));
        let switched = Switched::build(builder, worker, request, source, edits, Copied::Function)?;
        // Choosing between the mutants takes time, for which the limit must leave room.
        let is_quick_enough = |shared: &Program| {
            let mut program = edits::with_edit(shared, edits.len());
            program.time_factor = Some(program.time_factor.unwrap_or(1.0) / 2.0);
            verdict_of(pool, &program) == Ok(Verdict::Accepted)
        };
        // An interpreter needs no build, so a mutant's own source is quicker.
        let shared = switched.shared().filter(|_| source.syntax == Syntax::C);
        Ok(Self {
            uses_shared: shared.is_some_and(is_quick_enough),
            problem,
            tools,
            right,
            switched,
        })
    }

    pub fn fate(&self, builder: &Builder, lease: &mut Lease, index: usize) -> Result<Fate> {
        if self.switched.is_idle(index) {
            return Ok(Fate::Void);
        }
        if let Some(program) = self.switched.in_shared(index).filter(|_| self.uses_shared) {
            match self.fate_of(lease, program, Build::Shared)? {
                Fate::Void => {}
                fate => return Ok(fate),
            }
        }
        self.fate_alone(builder, lease, index)
    }

    /// By a build of its own.
    pub fn fate_alone(&self, builder: &Builder, lease: &mut Lease, index: usize) -> Result<Fate> {
        match self.switched.build_alone(builder, lease.worker, index)? {
            Some(program) if !has_same_executable(&program, &self.right) => {
                self.fate_of(lease, program, Build::Own)
            }
            _ => Ok(Fate::Void),
        }
    }

    fn fate_of(&self, lease: &mut Lease, program: Program, build: Build) -> Result<Fate> {
        Ok(
            match first_failure(lease, self.problem, self.tools, &program)? {
                Verdict::Accepted => Fate::Survived(program.into(), build),
                Verdict::JudgeError => Fate::Void,
                _ => Fate::Defeated,
            },
        )
    }
}

/// The small cases go first, since most mutants fail one.
fn first_failure(
    lease: &mut Lease,
    problem: &Problem,
    tools: &Toolbox,
    program: &Program,
) -> Result<Verdict> {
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

/// As after a change that the optimiser undoes.
fn has_same_executable(one: &Program, other: &Program) -> bool {
    let content = |program: &Program| {
        let executable = Path::new(&program.argv[0]);
        let is_built = program.own_files.iter().any(|file| file == executable);
        is_built.then(|| Digest::default().add_file(executable).finish())
    };
    content(one).is_some() && content(one) == content(other)
}
