//! Tries inputs until the solution fails one. The first failure in order wins, whichever worker ends first.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::time::Instant;

use judge_model::{
    BadEnding, Complaint, Draw, Error, Limits, Message, Reason, Result, Role, ToolError, Trouble,
    message,
};
use judge_run::run::{Lease, Pool, Worker};
use judge_shape::{self as shape, Random};

use super::sieve::Sieve;
use super::source::{self, Levels, Shapes, Source};
use super::trial::{Candidate, FailedOutput, Failure, Trial};

const LARGEST_SIZE: usize = 100;
/// Of the inputs that are made from a guessed shape, one in so many is an edited sample instead.
const EDITED_SHARE: usize = 8;
/// The search ends when this many times its runs have been no fair test.
const MOST_SKIPPED_PER_RUN: usize = 5;
const RUNS_SIFTED_AT_ONCE: usize = 180;
/// Larger inputs take longer to read than a program takes to start.
const LARGEST_SIFTED_SIZE: i128 = 1000;
const MOST_TIMEOUTS: usize = 10;

/// How long to search.
#[derive(Clone, Copy)]
pub struct Quota {
    pub seed: u64,
    pub runs: usize,
    pub deadline: Option<Instant>,
}

pub struct Found {
    /// The generator's call, if one made it.
    pub draw: Option<Draw>,
    pub original: Vec<u8>,
    /// The smallest failure so far.
    pub failure: Failure,
}

pub struct Search {
    pub runs: usize,
    /// An error is a fault of the generator, the validator or the reference, or an interruption.
    pub found: Result<Option<Found>>,
    pub warnings: Vec<Message>,
}

enum Tried {
    /// With a hash of the input.
    Passed(u64),
    Failed(Box<Found>),
    /// The input is no fair test.
    Skipped(Error),
}

pub fn search(
    pool: &mut Pool,
    trial: &Trial,
    source: &Source,
    quota: Quota,
    on_run: impl FnMut() + Send,
) -> Search {
    let sieve = pool
        .run_one(|lease| Sieve::new(lease.worker, trial))
        .flatten();
    let mut searcher = Searcher {
        sieve,
        pool,
        trial,
        tally: Tally {
            quota,
            on_run,
            runs: 0,
            skipped: 0,
            first_skip: None,
            first_unjudged: None,
            inputs: HashSet::new(),
            end: None,
        },
        warnings: Vec::new(),
    };
    match source {
        Source::Generator(args) => searcher.with_generator(args),
        Source::Shaped(shapes) => searcher.with_shapes(shapes),
        Source::Edited(samples) => searcher.with_edits(samples),
    }
    searcher.conclude()
}

struct Tally<OnRun> {
    quota: Quota,
    on_run: OnRun,
    runs: usize,
    skipped: usize,
    first_skip: Option<Error>,
    /// The solution's output may be wrong where the checker broke down, so the search cannot pass.
    first_unjudged: Option<Error>,
    inputs: HashSet<u64>,
    end: Option<Result<Found>>,
}

impl<OnRun: FnMut()> Tally<OnRun> {
    fn is_over(&self) -> bool {
        self.end.is_some()
            || self.runs >= self.quota.runs
            || self.skipped
                >= self
                    .quota
                    .runs
                    .saturating_mul(MOST_SKIPPED_PER_RUN)
                    .max(200)
            || self.quota.deadline.is_some_and(|it| Instant::now() >= it)
    }

    fn count_run(&mut self) {
        self.runs += 1;
        (self.on_run)();
    }

    fn add(&mut self, tried: Result<Tried>) {
        match tried {
            Ok(Tried::Skipped(error)) => {
                self.skipped += 1;
                if matches!(tool_error(&error), Some(ToolError::TrialUnjudged { .. })) {
                    self.first_unjudged.get_or_insert(error.clone());
                }
                self.first_skip.get_or_insert(error);
                return;
            }
            // Enough to tell a generator that repeats itself.
            Ok(Tried::Passed(_)) if self.inputs.len() > 10_000 => {}
            Ok(Tried::Passed(hash)) => drop(self.inputs.insert(hash)),
            Ok(Tried::Failed(found)) => self.end = Some(Ok(*found)),
            Err(error) => self.end = Some(Err(error)),
        }
        self.count_run();
    }
}

struct Searcher<'a, OnRun> {
    pool: &'a mut Pool,
    trial: &'a Trial<'a>,
    sieve: Option<Sieve<'a>>,
    tally: Tally<OnRun>,
    warnings: Vec<Message>,
}

impl<OnRun: FnMut() + Send> Searcher<'_, OnRun> {
    /// Returns whether it ended early because an input was too much for the reference.
    fn batch(
        &mut self,
        count: usize,
        passed: &[Option<Vec<u8>>],
        attempt: impl Fn(&mut Lease, usize) -> Result<Tried> + Sync,
    ) -> bool {
        let trial = self.trial;
        let work = |lease: &mut Lease, run: usize| match passed.get(run) {
            Some(Some(input)) if trial.is_valid(lease.worker, input) => {
                Ok(Tried::Passed(hash_of(input)))
            }
            _ => attempt(lease, run),
        };
        let (tally, mut was_too_much, mut has_ended) = (&mut self.tally, false, count == 0);
        let keep = |index: usize, tried: Result<Tried>| {
            was_too_much =
                matches!(&tried, Ok(Tried::Skipped(error)) if exhausted_reference(error));
            tally.add(tried);
            has_ended = was_too_much || tally.is_over() || index + 1 == count;
            if has_ended {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        let memory = self.trial.problem.rules.limits.memory;
        self.pool
            .run(count, memory.max(Limits::default().memory), work, keep);
        if !has_ended {
            self.tally.end = Some(Err(Error::Interrupted));
        }
        was_too_much
    }

    fn with_generator(&mut self, args: &[String]) {
        let (trial, Quota { seed, runs, .. }) = (self.trial, self.tally.quota);
        for first in (0..runs).step_by(RUNS_SIFTED_AT_ONCE) {
            if first > 0 && self.tally.is_over() {
                break;
            }
            let count = RUNS_SIFTED_AT_ONCE.min(runs - first);
            let draw = |run: usize| draw(seed, first + run, runs);
            let sieve = self.sieve.as_ref().filter(|it| it.can_generate());
            let passed = sieve.map(|sieve| {
                sieve.passed(self.pool, count, |worker, runs| {
                    sieve.generate(worker, args, runs.iter().copied().map(draw))
                })
            });
            self.batch(count, &passed.unwrap_or_default(), |lease, run| {
                let draw = draw(run);
                let candidate = trial.generate(lease.worker, args, draw);
                let tried = candidate.and_then(|it| attempt(lease, trial, it, Some(draw)));
                tried.map_err(|error| naming_draw(error, draw))
            });
        }

        let (different, runs) = (self.tally.inputs.len(), self.tally.runs);
        if self.tally.end.is_none() && runs >= 20 && different * 10 <= runs.min(1000) {
            let warning = message!("SearchWarning-GeneratorRepeats", different, runs);
            self.warnings.push(warning);
        }
    }

    fn with_shapes(&mut self, shapes: &Shapes) {
        let (trial, quota) = (self.trial, self.tally.quota);
        let mut levels = Levels::new(quota.runs, shapes.seen.is_some());
        let (mut made, mut timeouts) = (0, 0);
        while !self.tally.is_over() && timeouts < MOST_TIMEOUTS {
            let level = levels.next();
            let narrow = shapes.seen.as_ref().filter(|_| !level.is_wide);
            let shape = narrow.unwrap_or(&shapes.whole);
            let input = |worker: &Worker, run: usize| {
                let seed = seed_of(quota.seed, made + run);
                if !shapes.samples.is_empty() && run % EDITED_SHARE == EDITED_SHARE - 1 {
                    return Some(source::edit_blindly(&shapes.samples, seed));
                }
                shape::make(shape, level.order(seed, run), &|| worker.cancel.is_set())
            };
            let sieve = self
                .sieve
                .as_ref()
                .filter(|_| level.size <= LARGEST_SIFTED_SIZE);
            let passed = sieve.map(|sieve| {
                sieve.passed(self.pool, level.runs, |worker, runs| {
                    runs.iter()
                        .map(|run| input(worker, *run).map(Vec::from))
                        .collect()
                })
            });
            let was_too_much = self.batch(level.runs, &passed.unwrap_or_default(), |lease, run| {
                let input = input(lease.worker, run);
                if lease.worker.cancel.is_set() {
                    return Err(Error::Interrupted);
                }
                attempt_guess(lease, trial, input)
            });
            made += level.runs;
            timeouts += usize::from(was_too_much);
            if was_too_much {
                levels.note_too_much(level);
            } else {
                levels.note_managed(level);
            }
        }
        if let (Some(size), None) = (levels.size_limit(), &self.tally.end) {
            self.warnings
                .push(message!("SearchWarning-ReferenceTooSlow", size));
        }
    }

    fn with_edits(&mut self, samples: &[String]) {
        let (trial, quota) = (self.trial, self.tally.quota);
        for round in 0..MOST_TIMEOUTS {
            let count = quota.runs.saturating_mul(MOST_SKIPPED_PER_RUN + 1).max(400);
            if self.tally.is_over() {
                return;
            }
            self.batch(count, &[], |lease, run| {
                let seed = seed_of(quota.seed, round * count + run);
                attempt_guess(lease, trial, Some(source::edit_blindly(samples, seed)))
            });
        }
    }

    fn conclude(mut self) -> Search {
        let Tally {
            runs,
            skipped,
            first_skip,
            first_unjudged,
            end,
            ..
        } = self.tally;
        let mut end = end.or(first_unjudged.map(Err));
        if let (Some(first), None) = (first_skip.map(Box::new), &end) {
            if runs == 0 {
                end = Some(Err(Error::judge(message!(
                    "ShapeError-NoFairInput",
                    cause = first
                ))));
            } else if skipped * 3 > runs {
                self.warnings.push(message!(
                    "SearchWarning-InputsSkipped",
                    count = skipped,
                    first
                ));
            }
        }
        Search {
            runs,
            found: end.transpose(),
            warnings: self.warnings,
        }
    }
}

fn attempt(
    lease: &mut Lease,
    trial: &Trial,
    candidate: Candidate,
    draw: Option<Draw>,
) -> Result<Tried> {
    let hash = hash_of(&candidate.bytes);
    Ok(
        match trial.attempt(lease, candidate, FailedOutput::Dropped)? {
            None => Tried::Passed(hash),
            Some(failure) => Tried::Failed(Box::new(Found {
                draw,
                original: failure.input.clone(),
                failure,
            })),
        },
    )
}

fn hash_of(input: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    hasher.finish()
}

/// Nobody has promised that the problem's programs can take this input, so their failing on it is no fault.
fn attempt_guess(lease: &mut Lease, trial: &Trial, input: Option<String>) -> Result<Tried> {
    let Some(input) = input else {
        return Ok(Tried::Skipped(Error::judge(message!(
            "ShapeError-AllowsNothing"
        ))));
    };
    let worker: &mut Worker = lease.worker;
    let candidate = Candidate::edited(worker, input.into())?;
    match attempt(lease, trial, candidate, None) {
        Err(error) if tool_error(&error).is_some_and(is_about_input) => Ok(Tried::Skipped(error)),
        other => other,
    }
}

fn tool_error(error: &Error) -> Option<&ToolError> {
    match error {
        Error::Judge { trouble } => match &**trouble {
            Trouble::Tool(error) => Some(error),
            _ => None,
        },
        _ => None,
    }
}

fn is_about_input(error: &ToolError) -> bool {
    matches!(
        error,
        ToolError::Failed { .. }
            | ToolError::InvalidGenerated { .. }
            | ToolError::TrialUnjudged { .. }
            | ToolError::AnswerRejected { .. }
    )
}

pub(super) fn exhausted_reference(error: &Error) -> bool {
    let Some(ToolError::Failed {
        role: Role::Reference,
        complaint: Complaint::Silent { ending } | Complaint::Spoken { ending, .. },
    }) = tool_error(error)
    else {
        return false;
    };
    matches!(ending, Some(Reason::Ending(ending)) if !matches!(ending, BadEnding::Crash(_)))
}

/// Tells how to get the input on which one of the problem's programs failed.
fn naming_draw(error: Error, Draw { seed, size }: Draw) -> Error {
    match error {
        Error::Judge { trouble } => Error::judge(ToolError::OnGeneratedInput {
            trouble,
            seed,
            size,
        }),
        other => other,
    }
}

/// Sizes rise evenly over the runs.
pub(super) fn draw(seed: u64, run: usize, runs: usize) -> Draw {
    let last_run = (runs - 1).max(1);
    Draw {
        // It fits an `int`, so that `atoi` reads it.
        seed: seed_of(seed, run) >> 33,
        size: 1 + run * (LARGEST_SIZE - 1) / last_run,
    }
}

fn seed_of(seed: u64, run: usize) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let offset = (run as u64 + 1).wrapping_mul(GOLDEN_RATIO);
    Random::mix(Random::mix(seed).wrapping_add(offset))
}
