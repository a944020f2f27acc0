//! Looks for an input on which a solution fails, and makes it as small as it can.
//!
//! `search` finds one among those of a `source`, and `minimize` makes it smaller. Both judge inputs
//! through a `trial`.

mod minimize;
mod search;
mod source;
mod trial;

use std::sync::Arc;

use judge_engine::engine::Session;
use judge_engine::workspace::MemoKey;
use judge_model::{Error, Event, Lines, Problem, Result, message, text};
use judge_os::digest::Digest;

pub use minimize::{DEFAULT_BUDGET, Effort, minimize};
pub use search::{Found, Quota, search};
pub use source::{Extrapolation, Source, smallest_inputs};
pub use trial::{Trial, counterexample, small_counterexample};

/// Returns whether every constraint found its place. A `shape` in problem.toml yields only to those typed now.
pub fn apply_constraints(
    session: &Session,
    problem: &mut Problem,
    typed: Option<&str>,
) -> Result<bool> {
    let cache = &session.builder.cache;
    let key = MemoKey::new(
        Digest::default().add_value((&problem.origin, &problem.name)),
        "constraints",
    );
    let earlier = || cache.recall(&key).filter(|_| problem.shape.is_none());
    let Some(constraints) = typed.map(String::from).or_else(earlier) else {
        return Ok(true);
    };

    let inputs = smallest_inputs(problem);
    let samples = Vec::from_iter(inputs.iter().map(String::as_str));
    let Some(inferred) = judge_shape::infer(&samples) else {
        return typed.map_or(Ok(true), |_| {
            Err(Error::usage(message!(
                "ShapeError-NoFormatForConstraints",
                problem = problem.name
            )))
        });
    };
    let found = judge_shape::constrain(&inferred, &samples, &constraints);
    cache.remember(&key, &constraints);

    let indented = |lines: &[String]| {
        Lines(
            lines
                .iter()
                .map(|it| format!("  {}", text::printable(it)))
                .collect(),
        )
    };
    let is_whole = found.unplaced.is_empty();
    session.events.send(Event::news(message!(
        "ShapeNews-Understood",
        lines = indented(&judge_shape::write(&found.shape)),
        unplaced = (!is_whole).then(|| indented(&found.unplaced))
    )));
    problem.shape = Some(Arc::new(found.shape));
    Ok(is_whole)
}
