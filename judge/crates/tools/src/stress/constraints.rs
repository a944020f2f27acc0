//! `--constraints`: gives a problem the shape that its statement describes, and remembers the text.

use std::sync::Arc;

use judge_engine::engine::Session;
use judge_engine::workspace::MemoKey;
use judge_model::{Error, Event, Lines, Problem, Result, Size, message, text};
use judge_os::digest::Digest;

use super::smallest_inputs;
use crate::author;

const LONGEST_TEXT: usize = 16 << 10;

pub fn remembered_constraints(session: &Session, problem: &Problem) -> Option<String> {
    problem
        .constraints
        .clone()
        .or_else(|| session.builder.cache.recall(&key_of(problem)))
}

fn key_of(problem: &Problem) -> MemoKey<String> {
    MemoKey::new(
        Digest::default().add_value((&problem.origin, &problem.name)),
        "constraints",
    )
}

/// Returns whether no input that is made can break them. A `shape` in problem.toml yields only to those typed now.
pub fn apply_constraints(
    session: &Session,
    problem: &mut Problem,
    typed: Option<&str>,
) -> Result<bool> {
    let cache = &session.builder.cache;
    let earlier = || remembered_constraints(session, problem).filter(|_| problem.shape.is_none());
    let Some(constraints) = typed.map(String::from).or_else(earlier) else {
        return Ok(true);
    };
    if constraints.len() > LONGEST_TEXT {
        return Err(Error::usage(message!(
            "ShapeError-LongConstraints",
            most = Size(LONGEST_TEXT as u64)
        )));
    }

    let inputs = smallest_inputs(problem);
    let samples = Vec::from_iter(inputs.iter().map(String::as_str));
    let Some(found) =
        judge_shape::constrain(&samples, &constraints).filter(|_| !samples.is_empty())
    else {
        let error = Error::usage(message!(
            "ShapeError-NoFormatForConstraints",
            problem = problem.name
        ));
        return typed.map_or(Ok(true), |_| Err(error));
    };
    if typed.is_some()
        && problem.constraints.as_deref() != typed
        && !write_down(problem, &constraints)
    {
        cache.remember(&key_of(problem), &constraints);
    }

    let indented = |lines: &[String]| {
        Lines(Vec::from_iter(
            lines.iter().map(|it| format!("  {}", text::printable(it))),
        ))
    };
    let listed = |lines: &[String]| (!lines.is_empty()).then(|| indented(lines));
    session.events.send(Event::news(message!(
        "ShapeNews-Understood",
        lines = indented(&judge_shape::write(&found.shape)),
        unplaced = listed(&found.unplaced),
        unbounded = listed(&found.unbounded)
    )));
    problem.shape = Some(Arc::new(found.shape));
    Ok(found.unplaced.is_empty() && found.unbounded.is_empty())
}

/// Only into a problem.toml that is there already, since a new one would change what its folder is.
fn write_down(problem: &Problem, constraints: &str) -> bool {
    let path = problem.root.join("problem.toml");
    let is_there = problem.format.is_own() && !problem.unpacked && path.is_file();
    is_there
        && author::edit_toml(&path, |it| {
            it["constraints"] = toml_edit::value(constraints)
        })
        .is_ok()
}
