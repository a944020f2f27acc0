//! Passes most inputs of a search quickly, by forked runs. Any that it does not pass is tried in the usual way.

use std::ops::ControlFlow;
use std::time::Duration;

use judge_engine::forking::{self, AfterSlowRun, End, Forking, Run};
use judge_engine::verdicts::Job;
use judge_model::{Case, Draw, Input, Limits, Program};
use judge_run::run::{Lease, Pool, Worker};

use super::recall::Question;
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
        let draws = Vec::from_iter(draws);
        let questions = Vec::from_iter(draws.iter().copied().map(Question::Input));
        self.trial.recall.get_or_ask(&questions, |new| {
            let runs = Vec::from_iter(new.iter().map(|index| Run {
                args: trial::arguments(args, draws[*index]),
                ..Run::default()
            }));
            let printed = |generator| self.printed_by(worker, generator, &runs);
            self.generator.as_ref().map(printed).unwrap_or_default()
        })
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
        let present = Vec::from_iter(inputs.iter().flatten());
        let run = |index: usize| Run {
            input: present[index],
            ..Run::default()
        };
        let questions = Vec::from_iter(present.iter().map(|it| Question::Answer(it)));
        let answers = self.trial.recall.get_or_ask(&questions, |new| {
            let runs = Vec::from_iter(new.iter().copied().map(run));
            self.printed_by(worker, &self.reference, &runs)
        });
        let runs = Vec::from_iter((0..present.len()).map(run));
        let outputs = self.printed_by(worker, &self.solution, &runs);

        let mut ends = answers.iter().zip(&outputs);
        for input in inputs.iter_mut().filter(|it| it.is_some()) {
            input.take_if(|_| match ends.next() {
                Some((Some(answer), Some(output))) => {
                    !forking::agrees(&self.trial.problem.rules, answer, output)
                }
                _ => true,
            });
        }
        inputs
    }

    fn printed_by(
        &self,
        worker: &mut Worker,
        program: &Forking,
        runs: &[Run],
    ) -> Vec<Option<Vec<u8>>> {
        let ends = program.run(worker, runs, self.limits(), AfterSlowRun::Stop);
        ends.into_iter().map(End::printed).collect()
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
