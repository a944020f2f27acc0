//! Finds wrong programs that a problem's cases accept, by making small mistakes in a right one.
//!
//! A mutant that passes the cases is stress tested against the original. It is reported only with a
//! valid input that tells the two apart.

mod mutants;
mod mutations;
mod original;
mod saving;
mod survivors;

use std::ops::{ControlFlow, Range};
use std::time::Instant;

use judge_engine::build::BuildRequest;
use judge_engine::engine::Session;
use judge_engine::verdicts::{ToolChoice, Toolbox};
use judge_model::{Error, Event, HardenResult, Problem, Result, Role, Stage};
use judge_os::files;
use judge_run::run::{Lease, Worker};

use mutants::{COMPILER_MEMORY, Fate, Mutants};
pub use original::Original;
use survivors::{Survivors, Witness};

/// So many mutants are judged before the survivors among them are searched.
const BATCH: usize = 8;

pub struct Hardening<'a> {
    pub problem: &'a Problem,
    pub original: &'a Original,
    pub seed: u64,
    pub deadline: Instant,
    pub saves: bool,
}

impl Hardening<'_> {
    /// After Ctrl-C, the result is what was certain by then.
    pub fn run(&self, session: &mut Session) -> Result<HardenResult> {
        let (problem, original) = (self.problem, self.original);
        let scratch = files::scratch_folder()?;
        session.events.send(Event::stage(Stage::Building));
        let request = original.request(&session.builder, problem, scratch.path())?;
        let tools = self.toolbox(session, &request)?;
        let mutations = mutations::of(&original.source, self.seed);
        let edits = Vec::from_iter(mutations.iter().map(|it| it.edit.clone()));
        let mutants = Mutants::build(session, self, &tools, &request, &edits)?;

        let mut result = HardenResult {
            problem: problem.name.clone(),
            program: original.label.clone(),
            seed: self.seed,
            untried: mutations.len(),
            ..HardenResult::default()
        };
        let mut survivors = Survivors::new(session, self, &tools, &mutants, &mutations)?;
        session
            .events
            .send(Event::stage_of(mutations.len(), Stage::Searching));
        for first in (0..mutations.len()).step_by(BATCH) {
            let fates = self.fates(session, &mutants, first..mutations.len().min(first + BATCH));
            result.untried -= fates.len();
            for (index, fate) in (first..).zip(fates) {
                survivors.add(session, index, fate?);
                session.events.send(Event::Step);
            }
            if self.is_over(session) {
                break;
            }
        }
        survivors.search_longer(session);

        let witnesses = survivors.conclude(session, &mut result);
        if self.saves && !session.cancel.is_set() {
            let worker = &mut Worker::new(session.cancel.clone());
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

    /// Those of the first mutants in the batch, as far as the time lasts.
    fn fates(
        &self,
        session: &mut Session,
        mutants: &Mutants,
        batch: Range<usize>,
    ) -> Vec<Result<Fate>> {
        let builder = &session.builder;
        let work = |lease: &mut Lease, at: usize| mutants.fate(builder, lease, batch.start + at);
        let mut fates = Vec::new();
        session
            .pool
            .run(batch.len(), COMPILER_MEMORY, work, |_, fate| {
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
}
