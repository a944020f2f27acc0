//! Finds a small failing input that a student may see, in place of a secret case.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use judge_engine::engine::Session;
use judge_model::{CaseResult, Domain, Formula, MIB, Problem, Shape, Verdict};
use judge_os::files;
use judge_shape as shape;

use super::{Draft, secrets};
use crate::stress;

/// As much of a case as a shape may be inferred from.
const MOST_READ: u64 = 8 * MIB;
/// A shorter token, or a rounder number, is in any data by chance.
const LEAST_TELLING_LENGTH: usize = 4;

#[derive(Default)]
pub struct Examples {
    /// By name, each with the shape that its searches share.
    problems: HashMap<String, Problem>,
}

impl Examples {
    /// Trouble on the way only means that there is none to show.
    pub fn find(&mut self, session: &mut Session, draft: &Draft) -> Option<CaseResult> {
        let (problem, request) = (&draft.entry.problem, draft.entry.program.as_ref().ok()?);
        // No small input shows what is too slow or too large.
        let is_logic = |verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        let mut failures = draft.outcome.failures();
        let fails_secret = failures.any(|case| is_logic(case.verdict) && !case.is_sample);
        let is_explained = draft.would_score.is_some();
        if !fails_secret || is_explained || problem.reference.is_none() || problem.output_only {
            return None;
        }

        let known = self.problems.entry(problem.name.clone());
        let problem = known.or_insert_with(|| with_rounded_shape(problem));
        let found = stress::small_counterexample(session, problem, request).ok()??;
        let is_fit = found.result.verdict != Verdict::JudgeError
            && !repeats_a_secret(problem, &found.shrunk.text);
        is_fit.then(|| secrets::without_paths(found.result))
    }
}

/// The bounds of an inferred shape are values of the secret cases, and a search likes to try bounds.
fn with_rounded_shape(problem: &Problem) -> Problem {
    let mut problem = problem.clone();
    if problem.shape.is_none() && problem.generator.is_none() {
        let inputs = stress::smallest_inputs(&problem);
        let inferred = shape::infer(&Vec::from_iter(inputs.iter().map(String::as_str)));
        problem.shape = inferred.map(|inferred| Arc::new(rounded(inferred.shape)));
    }
    problem
}

/// Narrower, so that each input is still within what the cases show.
fn rounded(mut shape: Shape) -> Shape {
    for field in &mut shape.fields {
        let (low, high) = match &mut field.domain {
            Domain::Integers(span) => (number_in(&mut span.low), number_in(&mut span.high)),
            Domain::Decimals { low, high, .. } => (Some(low), Some(high)),
            _ => continue,
        };
        let raised = low.as_deref().map(|&low| -round_down(-low));
        let lowered = high.as_deref().map(|&high| round_down(high));
        if raised.zip(lowered).is_some_and(|(low, high)| low > high) {
            continue;
        }
        for (bound, value) in [low.zip(raised), high.zip(lowered)].into_iter().flatten() {
            *bound = value;
        }
    }
    shape
}

fn number_in(formula: &mut Formula) -> Option<&mut i128> {
    match formula {
        Formula::Number(number) => Some(number),
        _ => None,
    }
}

/// To two significant digits.
fn round_down(number: i128) -> i128 {
    let digits = number.unsigned_abs().checked_ilog10().unwrap_or(0);
    number - number.rem_euclid(10i128.pow(digits.saturating_sub(1)))
}

/// Whether an input has a telling token that a secret case has, and no sample.
fn repeats_a_secret(problem: &Problem, input: &str) -> bool {
    let is_telling =
        |token: &&str| token.trim_matches(['-', '0', '.']).len() >= LEAST_TELLING_LENGTH;
    let tokens = input.split_ascii_whitespace().filter(is_telling);
    let mut telling: HashSet<&[u8]> = tokens.map(str::as_bytes).collect();

    let mut cases = Vec::from_iter(&problem.cases);
    cases.sort_by_key(|case| !case.is_sample);
    for case in cases {
        if telling.is_empty() {
            break;
        }
        let text = files::head(case.input.path(), MOST_READ);
        for token in text.split(u8::is_ascii_whitespace) {
            if telling.remove(token) && !case.is_sample {
                return true;
            }
        }
    }
    false
}
