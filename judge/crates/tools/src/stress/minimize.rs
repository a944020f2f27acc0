//! Spends a budget of tries on making a counterexample smaller, without making it ill formed.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::time::Instant;

use judge_model::{Draw, Limits, MIB, Message, Result, Shape, Verdict};
use judge_os::digest::Digest;
use judge_run::run::{Lease, Pool};
use judge_shape::{self as shape, Answer};

use super::search::{self, Found};
use super::sieve::Sieve;
use super::source::Source;
use super::trial::{Candidate, FailedOutput, Failure, Trial};

/// How many candidates may be tried. It counts tries, not time, so that the result does not depend on the machine.
pub const DEFAULT_BUDGET: usize = 5000;
/// A candidate that runs into a time limit counts as this many.
const COST_OF_TIMEOUT: usize = 150;
/// A candidate costs one more for each so many bytes, even if its shape rules it out.
const BYTES_PER_TRY: usize = 32 * 1024;
/// Larger inputs are shrunk only by asking the generator for smaller ones.
const LARGEST_EDITED: usize = 16 * MIB as usize;
const SEEDS_FOR_EACH_SIZE: u64 = 4;
/// How many of a generator's inputs its shape is learnt from.
const DRAWS_TO_LEARN_FROM: usize = 30;

/// Looking ahead costs as much as two tries, and pays only while candidates keep passing.
const PASSES_BEFORE_LOOKING_AHEAD: usize = 2;
const CANDIDATES_AHEAD: usize = 32;
const LARGEST_LOOKED_AHEAD: usize = 4096;

#[derive(Default)]
pub struct Effort {
    pub tries: usize,
    pub out_of_budget: bool,
    /// Where the result leaves what the cases show, if nothing vouches for it.
    pub leaves_ranges: Option<Message>,
}

/// Replaces the failure with the smallest one found that has the same verdict.
pub fn minimize(
    pool: &mut Pool,
    trial: &Trial,
    source: &Source,
    found: &mut Found,
    budget: usize,
    on_try: impl Fn() + Sync,
) -> Effort {
    let work = |lease: &mut Lease| {
        let mut minimizer = Minimizer {
            trial,
            verdict: found.failure.result.verdict,
            on_try: &on_try,
            budget_left: budget,
            tries: 0,
            answers: HashMap::new(),
            smallest: None,
            sieve: OnceCell::new(),
            sifted: HashMap::new(),
            passes_in_a_row: 0,
        };
        minimizer.run(lease, source, found);
        minimizer
    };
    // Each try depends on the one before, so it is all one task.
    let finished = pool.run_one(work);

    let mut effort = Effort::default();
    if let Some(minimizer) = finished {
        effort.tries = minimizer.tries;
        effort.out_of_budget = minimizer.budget_left == 0;
        if let Some(smallest) = minimizer.smallest {
            found.failure = smallest;
        }
    }
    if let Source::Shaped(shapes) = source
        && let Some(seen) = &shapes.seen
        && trial.tools.validators().is_empty()
    {
        let input = String::from_utf8_lossy(&found.failure.input);
        effort.leaves_ranges = shape::check(seen, &input).err();
    }
    effort
}

struct Minimizer<'a> {
    trial: &'a Trial<'a>,
    /// Only a failure with this verdict counts, since another is likely another bug.
    verdict: Verdict,
    on_try: &'a (dyn Fn() + Sync),
    budget_left: usize,
    tries: usize,
    /// By the hash of each edited candidate that did not fail.
    answers: HashMap<String, Answer>,
    smallest: Option<Failure>,
    sieve: OnceCell<Option<Sieve<'a>>>,
    /// Candidates that were run before they were asked about, and whether they passed.
    sifted: HashMap<String, bool>,
    passes_in_a_row: usize,
}

impl Minimizer<'_> {
    fn run(&mut self, lease: &mut Lease, source: &Source, found: &Found) {
        // The search saved no output, so the original runs once more, unless that takes long.
        if self.verdict != Verdict::TimeLimit {
            let candidate = Candidate::edited(lease.worker, found.original.clone());
            self.ask(lease, candidate);
        }

        let mut start = None;
        if let (Source::Generator(args), Some(draw)) = (source, found.draw) {
            start = self.regenerate(lease, args, draw, found.original.len());
        }
        let start = start.as_ref().unwrap_or(&found.original);
        if start.len() <= LARGEST_EDITED
            && let Ok(text) = str::from_utf8(start)
        {
            let shape = self.shape_of(lease, source, text);
            self.edit(lease, shape.as_ref(), text);
        }
    }

    /// A failing input that the generator makes at a smaller size.
    fn regenerate(
        &mut self,
        lease: &mut Lease,
        args: &[String],
        failing: Draw,
        bytes: usize,
    ) -> Option<Vec<u8>> {
        for draw in smaller_draws(failing) {
            let Ok(candidate) = self.trial.generate(lease.worker, args, draw) else {
                continue;
            };
            if candidate.bytes.len() >= bytes {
                continue;
            }
            let bytes = candidate.bytes.clone();
            if self.ask(lease, Ok(candidate)) == Answer::Fails {
                return Some(bytes);
            }
        }
        None
    }

    /// The narrowest that the input fits.
    fn shape_of(&self, lease: &mut Lease, source: &Source, input: &str) -> Option<Shape> {
        let mut known: Vec<&Shape> = self.trial.problem.shape.as_deref().into_iter().collect();
        if let Source::Shaped(shapes) = source {
            known.extend(shapes.seen.iter().chain([&*shapes.whole]));
        }
        if let Some(shape) = known.into_iter().find(|it| shape::check(it, input).is_ok()) {
            return Some(shape.clone());
        }

        let Source::Generator(args) = source else {
            return None;
        };
        let (mut inputs, mut bytes) = (vec![input.to_owned()], 0);
        for run in 0..DRAWS_TO_LEARN_FROM {
            let draw = search::draw(0, run, DRAWS_TO_LEARN_FROM);
            if bytes < LARGEST_EDITED
                && let Ok(candidate) = self.trial.generate(lease.worker, args, draw)
            {
                bytes += candidate.bytes.len();
                inputs.extend(String::from_utf8(candidate.bytes));
            }
        }
        let inferred = shape::infer(&Vec::from_iter(inputs.iter().map(String::as_str)))?;
        Some(inferred.shape)
    }

    /// With neither a shape nor a validator, nothing could tell a smaller input from a broken one.
    fn edit(&mut self, lease: &mut Lease, shape: Option<&Shape>, input: &str) {
        let has_validator = !self.trial.tools.validators().is_empty();
        if shape.is_none() && !has_validator {
            return;
        }
        // A validator knows better than a guess.
        let is_saved = self.trial.problem.shape.is_some();
        let guard = shape.filter(|_| is_saved || !has_validator);
        shape::shrink(shape, input, &mut |edited| {
            if self.passes_in_a_row >= PASSES_BEFORE_LOOKING_AHEAD {
                self.look_ahead(lease, shape, guard, edited);
            }
            self.ask_about(lease, guard, edited)
        });
    }

    /// Forks the programs for this candidate, and for those that would follow it if none of them failed.
    fn look_ahead(
        &mut self,
        lease: &mut Lease,
        shape: Option<&Shape>,
        guard: Option<&Shape>,
        next: &str,
    ) {
        let is_open = |input: &str| {
            let is_known = self.sifted.contains_key(input)
                || self
                    .answers
                    .contains_key(&Digest::default().add(input).finish());
            !is_known && guard.is_none_or(|it| shape::check(it, input).is_ok())
        };
        let smallest = self
            .smallest
            .as_ref()
            .and_then(|it| str::from_utf8(&it.input).ok());
        let Some(smallest) =
            smallest.filter(|it| it.len() <= LARGEST_LOOKED_AHEAD && is_open(next))
        else {
            return;
        };
        let Some(sieve) = self
            .sieve
            .get_or_init(|| Sieve::new(lease.worker, self.trial))
        else {
            return;
        };
        let mut ahead = vec![next.to_owned()];
        shape::shrink(shape, smallest, &mut |input| {
            if input == next {
                ahead.truncate(1);
            } else if ahead.len() < CANDIDATES_AHEAD
                && is_open(input)
                && !ahead.iter().any(|it| it == input)
            {
                ahead.push(input.into());
            }
            Answer::Passes
        });
        let passed = sieve.sift(
            lease.worker,
            Vec::from_iter(ahead.iter().map(|it| Some(it.clone().into()))),
        );
        self.sifted
            .extend(ahead.into_iter().zip(passed.iter().map(Option::is_some)));
    }

    fn ask_about(&mut self, lease: &mut Lease, guard: Option<&Shape>, input: &str) -> Answer {
        if self.budget_left == 0 || lease.worker.cancel.is_set() {
            return Answer::Stop;
        }
        self.budget_left = self.budget_left.saturating_sub(input.len() / BYTES_PER_TRY);
        if guard.is_some_and(|shape| shape::check(shape, input).is_err()) {
            return Answer::Invalid;
        }
        let hash = Digest::default().add(input).finish();
        if let Some(&known) = self.answers.get(&hash) {
            return known;
        }
        let answer = if self.sifted.get(input) == Some(&true)
            && self.trial.is_valid(lease.worker, input.as_bytes())
        {
            self.count_try(1);
            Answer::Passes
        } else {
            let candidate = Candidate::edited(lease.worker, input.into());
            self.ask(lease, candidate)
        };
        self.passes_in_a_row = if answer == Answer::Fails {
            0
        } else {
            self.passes_in_a_row + 1
        };
        if answer != Answer::Fails {
            self.answers.insert(hash, answer);
        }
        answer
    }

    fn count_try(&mut self, cost: usize) {
        (self.on_try)();
        self.budget_left = self.budget_left.saturating_sub(cost);
        self.tries += 1;
    }

    /// A candidate that could not be written costs a try too, so that shrinking ends.
    fn ask(&mut self, lease: &mut Lease, candidate: Result<Candidate>) -> Answer {
        if self.budget_left == 0 || lease.worker.cancel.is_set() {
            return Answer::Stop;
        }
        let started = Instant::now();
        let outcome = candidate.and_then(|it| self.trial.attempt(lease, it, FailedOutput::Saved));

        let has_timed_out = match &outcome {
            Ok(Some(failure)) => failure.result.verdict == Verdict::TimeLimit,
            Ok(None) => false,
            Err(error) => {
                search::exhausted_reference(error) || started.elapsed() >= Limits::TOOL.time
            }
        };
        self.count_try(if has_timed_out { COST_OF_TIMEOUT } else { 1 });

        match outcome {
            Ok(Some(failure)) if failure.result.verdict == self.verdict => {
                self.smallest = Some(failure);
                Answer::Fails
            }
            Ok(_) => Answer::Passes,
            Err(_) => Answer::Invalid,
        }
    }
}

/// The failing seed and a few others, at sizes that rise towards the failing one.
fn smaller_draws(failing: Draw) -> Vec<Draw> {
    let mut draws = Vec::new();
    let mut size = 1;
    while size < failing.size {
        for variation in 0..SEEDS_FOR_EACH_SIZE {
            let seed = failing.seed ^ variation;
            draws.push(Draw { seed, size });
        }
        size += 1 + size / 2;
    }
    draws
}
