//! Passes most inputs of a search quickly, by forked runs. Any that it does not pass is tried in the usual way.

use std::ops::ControlFlow;
use std::time::Duration;

use judge_engine::forking::{self, AfterSlowRun, End, Forking, Run};
use judge_engine::verdicts::Job;
use judge_model::{Case, Draw, Input, Limits, Program};
use judge_run::run::{Lease, Pool, Worker};

use super::trial::{self, Trial};

/// Starting a batch costs as much as one usual run, and all of it is run though its first input may fail.
const RUNS_PER_BATCH: usize = 90;
const FEWEST_RUNS: usize = 8;
/// A run that takes longer gains nothing by forking.
const MOST_TIME: Duration = Duration::from_millis(50);

pub struct Sieve<'a> {
    trial: &'a Trial<'a>,
    solution: Forking,
    reference: Forking,
    generator: Option<Forking>,
}

impl<'a> Sieve<'a> {
    /// None, where the problem or one of its programs does not suit it.
    pub fn new(worker: &mut Worker, trial: &'a Trial<'a>) -> Option<Self> {
        if !forking::suits(&trial.problem.rules) || trial.checked.is_some() {
            return None;
        }
        let mut prepare = |program: &Program| trial.forker.prepare(worker, program);
        Some(Self {
            reference: prepare(trial.tools.reference().ok()?)?,
            solution: prepare(trial.solution)?,
            generator: trial.tools.generator().ok().and_then(prepare),
            trial,
        })
    }

    /// For each of so many runs, its input if the solution passes that.
    pub fn passed(
        &self,
        pool: &mut Pool,
        count: usize,
        inputs: impl Fn(&mut Worker, &[usize]) -> Vec<Option<Vec<u8>>> + Sync,
    ) -> Vec<Option<Vec<u8>>> {
        let runs = Vec::from_iter(0..count);
        let batches = Vec::from_iter(
            runs.chunks(RUNS_PER_BATCH)
                .filter(|it| it.len() >= FEWEST_RUNS),
        );
        let work = |lease: &mut Lease, index: usize| {
            let inputs = inputs(lease.worker, batches[index]);
            self.sift(lease.worker, inputs)
        };
        let mut passed = Vec::new();
        pool.run(
            batches.len(),
            self.trial.problem.rules.limits.memory,
            work,
            |_, batch| {
                passed.extend(batch);
                ControlFlow::Continue(())
            },
        );
        passed.resize(count, None);
        passed
    }

    pub fn can_generate(&self) -> bool {
        self.generator.is_some()
    }

    pub fn generate(
        &self,
        worker: &mut Worker,
        args: &[String],
        draws: impl Iterator<Item = Draw>,
    ) -> Vec<Option<Vec<u8>>> {
        let runs = Vec::from_iter(draws.map(|draw| Run {
            args: trial::arguments(args, draw),
            ..Run::default()
        }));
        let ends = self
            .generator
            .iter()
            .flat_map(|it| it.run(worker, &runs, self.limits(), AfterSlowRun::Stop));
        ends.map(End::printed).collect()
    }

    /// Each input stays if the solution passes it.
    pub fn sift(
        &self,
        worker: &mut Worker,
        mut inputs: Vec<Option<Vec<u8>>>,
    ) -> Vec<Option<Vec<u8>>> {
        for input in &mut inputs {
            input.take_if(|it| it.len() > forking::LARGEST_INPUT);
        }
        let runs = Vec::from_iter(inputs.iter().flatten().map(|input| Run {
            input,
            ..Run::default()
        }));
        let answers = self
            .reference
            .run(worker, &runs, self.limits(), AfterSlowRun::Stop);
        let outputs = self
            .solution
            .run(worker, &runs, self.limits(), AfterSlowRun::Stop);
        let mut ends = answers.iter().zip(&outputs);
        for input in inputs.iter_mut().filter(|it| it.is_some()) {
            input.take_if(|_| match ends.next() {
                Some((End::Printed(answer), End::Printed(output))) => {
                    !forking::agrees(&self.trial.problem.rules, answer, output)
                }
                _ => true,
            });
        }
        inputs
    }

    /// Well within the solution's, so that nothing near a limit is passed here.
    fn limits(&self) -> Limits {
        let Trial {
            problem,
            tools,
            solution,
            ..
        } = *self.trial;
        let case = &Case::of_input(
            String::new(),
            Input::Scratch(Default::default()),
            problem.rules.clone(),
        );
        let limits = Job {
            problem,
            case,
            program: solution,
            tools,
        }
        .limits();
        Limits {
            time: MOST_TIME.min(limits.time / 4),
            memory: limits.memory / 2,
            stack: limits.stack.or(Some(limits.memory)),
            ..limits
        }
    }
}
