//! Where a search gets its inputs: from a generator, from a shape, or by editing the cases.

use std::sync::Arc;

use judge_engine::verdicts::Toolbox;
use judge_model::{Error, Lines, MIB, Message, Problem, Result, Shape, message};
use judge_os::files;
use judge_run::run::Worker;
use judge_shape as shape;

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
        let Some(inferred) = shape::infer(&Vec::from_iter(inputs.iter().map(String::as_str)))
        else {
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
