//! Where a search gets its inputs: from a generator, from a shape, or by editing the cases.

use std::sync::Arc;
use std::time::Duration;

use judge_engine::verdicts::Toolbox;
use judge_model::{Case, Error, Input, Lines, MIB, Message, Problem, Result, Shape, message};
use judge_os::files;
use judge_run::run::Worker;
use judge_shape as shape;
use judge_shape::{Order, Random, Spot, Text};

use super::search::exhausted_reference;

/// The smallest cases are read, up to this much in all.
const MOST_READ: u64 = 8 * MIB;
/// Only a case this small is worth editing.
const LARGEST_SAMPLE: usize = 16 * 1024;

pub enum Source {
    /// With its own arguments, if it takes any.
    Generator(Vec<String>),
    Shaped(Shapes),
    /// A validator tells which edits of these are inputs.
    Edited(Vec<String>),
}

pub struct Shapes {
    /// As much as the cases show. A saved shape has no need of it.
    pub seen: Option<Shape>,
    /// All that is taken to be allowed.
    pub whole: Arc<Shape>,
    /// Edits of these find what a guessed shape cannot say. There are none without a validator.
    pub samples: Vec<String>,
    cases_read: usize,
    was_validated: bool,
}

/// How far inputs may go beyond the cases, where no shape is saved.
#[derive(Clone, Copy, PartialEq)]
pub enum Extrapolation {
    /// Not at all, and no case is edited, since it may be secret.
    None,
    /// As far as a validator allows.
    Validated,
    /// That, or without one as far as most statements allow.
    Guessing,
}

impl Source {
    /// `generator_args` are there if a generator is.
    pub fn choose(
        worker: &mut Worker,
        problem: &Problem,
        tools: &Toolbox,
        generator_args: Option<&[String]>,
        extrapolation: Extrapolation,
    ) -> Result<Self> {
        if let Some(args) = generator_args {
            return Ok(Self::Generator(args.to_vec()));
        }
        if let Some(saved) = &problem.shape {
            return Ok(Self::Shaped(Shapes {
                seen: None,
                whole: saved.clone(),
                samples: Vec::new(),
                cases_read: 0,
                was_validated: false,
            }));
        }

        let name = problem.name.clone();
        let inputs = smallest_inputs(problem);
        if inputs.is_empty() {
            return Err(Error::usage(message!(
                "ShapeError-NothingToGoBy",
                problem = name
            )));
        }
        let can_ask = !tools.validators().is_empty() && extrapolation != Extrapolation::None;
        let mut samples = Vec::new();
        if can_ask {
            samples.extend(
                inputs
                    .iter()
                    .filter(|it| it.len() <= LARGEST_SAMPLE)
                    .cloned(),
            );
        }
        let texts = Vec::from_iter(inputs.iter().map(String::as_str));
        let inferred = if can_ask {
            shape::infer_by_asking(&texts, &mut |input| is_valid(worker, problem, tools, input))
        } else if extrapolation == Extrapolation::Guessing && tools.has_reference() {
            shape::infer_by_asking(&texts, &mut |input| {
                is_read_by_reference(worker, problem, tools, input)
            })
        } else {
            shape::infer(&texts)
        };
        let Some(inferred) = inferred else {
            if samples.is_empty() {
                return Err(Error::usage(message!(
                    "ShapeError-NoneFits",
                    problem = name
                )));
            }
            return Ok(Self::Edited(samples));
        };

        let whole = if can_ask {
            shape::widen_by_asking(&inferred, &mut |input| {
                is_valid(worker, problem, tools, input)
            })
        } else if extrapolation == Extrapolation::Guessing {
            shape::widen_blindly(&inferred)
        } else {
            inferred.shape.clone()
        };
        if worker.cancel.is_set() {
            return Err(Error::Interrupted);
        }
        Ok(Self::Shaped(Shapes {
            seen: Some(inferred.shape),
            whole: Arc::new(whole),
            samples,
            cases_read: inputs.len(),
            was_validated: can_ask,
        }))
    }

    /// The shape to show and to save. A blind guess at the bounds is not worth saving.
    pub fn shape(&self) -> Option<&Shape> {
        match self {
            Self::Shaped(shapes) if shapes.was_validated => Some(&shapes.whole),
            Self::Shaped(shapes) => shapes.seen.as_ref().or(Some(&shapes.whole)),
            Self::Generator(_) | Self::Edited(_) => None,
        }
    }

    /// What the user does not know yet.
    pub fn news(&self) -> Option<Message> {
        match self {
            Self::Edited(_) => Some(message!("ShapeNews-EditingSamples")),
            Self::Shaped(shapes) if shapes.seen.is_some() => Some(message!(
                "ShapeNews-Guessed",
                cases = shapes.cases_read,
                was_widened = shapes.was_validated,
                lines = Lines(shape::write(self.shape()?))
            )),
            Self::Shaped(_) | Self::Generator(_) => None,
        }
    }
}

fn is_valid(worker: &mut Worker, problem: &Problem, tools: &Toolbox, input: &str) -> bool {
    let Ok(path) = worker.write_private("input", input.as_bytes()) else {
        return false;
    };
    matches!(tools.validate(worker, &problem.rules, &path), Ok(None))
}

/// A reference that is merely slow has read its input.
fn is_read_by_reference(
    worker: &mut Worker,
    problem: &Problem,
    tools: &Toolbox,
    input: &str,
) -> bool {
    const PATIENCE: Duration = Duration::from_millis(200);
    let solved = worker
        .write_private("input", input.as_bytes())
        .and_then(|path| {
            let case = Case::of_input(String::new(), Input::Scratch(path), problem.rules.clone());
            tools.solve_with_reference(worker, problem, &tools.for_reference(&case, PATIENCE))
        });
    solved.err().is_none_or(|error| exhausted_reference(&error))
}

pub fn smallest_inputs(problem: &Problem) -> Vec<String> {
    let sized = problem.cases.iter().filter_map(|case| {
        let path = case.input.path();
        Some((path.metadata().ok()?.len(), path))
    });
    let mut sized: Vec<_> = sized.collect();
    sized.sort();

    let (mut inputs, mut total) = (Vec::new(), 0);
    for (size, path) in sized {
        total += size;
        if total > MOST_READ {
            break;
        }
        if let Some(text) = judge_model::text::decode(&files::head(path, size))
            && !text.trim().is_empty()
        {
            inputs.push(text.replace("\r\n", "\n"));
        }
    }
    inputs
}

pub fn edit_blindly(samples: &[String], seed: u64) -> String {
    let random = &mut Random::new(seed);
    let mut text = Text::parse(&samples[random.below(samples.len())]);
    for _ in 0..=random.below(3) {
        let spots: Vec<Spot> = text.spots().collect();
        if spots.is_empty() {
            break;
        }
        let (spot, other) = (random.pick(&spots), random.pick(&spots));
        match random.below(10) {
            0 => drop(text.lines.remove(spot.line)),
            1 => text.lines.insert(spot.line, text.lines[spot.line].clone()),
            2 => text.lines.swap(spot.line, other.line),
            3 | 4 => text.set(spot, text.lines[other.line][other.index].clone()),
            _ => text.set(spot, changed_token(&text, spot, random)),
        }
    }
    text.render()
}

fn changed_token(text: &Text, spot: Spot, random: &mut Random) -> String {
    if let Some(value) = text.integer(spot) {
        let near = random.between(0, 2 * value.abs() + 2);
        let large = 10_i128.pow(random.below(19) as u32);
        let choices = [
            0,
            1,
            -value,
            value + 1,
            value - 1,
            value * 2,
            near,
            near,
            large,
        ];
        return random.pick(&choices).to_string();
    }
    let mut letters: Vec<char> = text.lines[spot.line][spot.index].chars().collect();
    let (at, letter) = (random.below(letters.len()), random.pick(&letters));
    match random.below(3) {
        0 if letters.len() > 1 => drop(letters.remove(at)),
        1 => letters.insert(at, letter),
        _ => letters[at] = letter,
    }
    letters.into_iter().collect()
}

const ANY: i128 = i128::MAX;
/// The size that stands for the largest input.
const LARGEST: i128 = 1 << 30;
const RUNS_PER_ROUND: usize = 1000;

#[derive(Clone, Copy)]
pub struct Level {
    /// It goes beyond what the cases show.
    pub is_wide: bool,
    pub size: i128,
    magnitude: i128,
    pub runs: usize,
}

const fn level(is_wide: bool, size: i128, magnitude: i128, runs: usize) -> Level {
    Level {
        is_wide,
        size,
        magnitude,
        runs,
    }
}

/// Magnitudes grow before sizes do, so that it is known which of them is too much for the reference.
const ROUND: [Level; 12] = [
    level(false, 8, ANY, 180),
    level(false, 100, ANY, 70),
    level(true, 8, 20, 160),
    level(true, 8, 1000, 90),
    level(true, 8, 1_000_000, 60),
    level(true, 8, ANY, 180),
    level(true, 30, ANY, 140),
    level(true, 100, ANY, 80),
    level(true, 1000, ANY, 28),
    level(true, 10_000, ANY, 8),
    level(true, 100_000, ANY, 2),
    level(true, LARGEST, ANY, 2),
];

impl Level {
    /// Sizes rise over the level's runs.
    pub fn order(self, seed: u64, run: usize) -> Order {
        if self.size == LARGEST && run == 0 {
            return Order::largest(seed);
        }
        let size = self.size.min(1 << 20);
        let from = if size <= 8 { 1 } else { size / 3 };
        let size = from + (size + 1 - from) * run as i128 / self.runs as i128;
        Order {
            magnitude: self.magnitude,
            ..Order::of_size(
                seed,
                if self.runs <= 2 {
                    self.size.min(1 << 20)
                } else {
                    size
                },
            )
        }
    }
}

pub struct Levels {
    next: usize,
    /// The runs that one round is to have.
    round: usize,
    has_seen_ranges: bool,
    /// The most that the reference has managed, and the most that it is to be given.
    managed: Level,
    allowed: Level,
}

impl Levels {
    pub fn new(runs: usize, has_seen_ranges: bool) -> Self {
        Self {
            next: 0,
            round: runs.min(RUNS_PER_ROUND),
            has_seen_ranges,
            managed: level(true, 0, 0, 0),
            allowed: level(true, ANY, ANY, 0),
        }
    }

    pub fn next(&mut self) -> Level {
        let is_wanted = |level: &&Level| level.is_wide || self.has_seen_ranges;
        let levels: Vec<&Level> = ROUND.iter().filter(is_wanted).collect();
        let shares: usize = levels.iter().map(|level| level.runs).sum();
        let planned = *levels[self.next % levels.len()];
        self.next += 1;
        Level {
            size: planned.size.min(self.allowed.size),
            magnitude: planned.magnitude.min(self.allowed.magnitude),
            runs: (planned.runs * self.round / shares).max(1),
            ..planned
        }
    }

    pub fn note_managed(&mut self, level: Level) {
        if level.is_wide {
            self.managed.size = self.managed.size.max(level.size);
            self.managed.magnitude = self.managed.magnitude.max(level.magnitude);
        }
    }

    /// The reference ran out of time or memory at this level.
    pub fn note_too_much(&mut self, level: Level) {
        let managed = self.managed;
        if !level.is_wide {
            return;
        }
        if level.magnitude > managed.magnitude && managed.magnitude > 0 {
            self.allowed.magnitude = managed.magnitude;
        } else if level.size > managed.size && managed.size > 0 {
            self.allowed.size = managed.size;
        } else {
            self.allowed.size = (level.size / 2).max(1);
        }
    }

    pub fn size_limit(&self) -> Option<u64> {
        self.allowed.size.try_into().ok()
    }
}
