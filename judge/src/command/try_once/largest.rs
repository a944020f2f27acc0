//! `--largest`: an input of the largest size that the problem's shape allows.

use judge_engine::engine::Session;
use judge_engine::verdicts::ToolChoice;
use judge_model::{Error, Event, Problem, Result, Role, Size, Validator, message};
use judge_run::run::Worker;
use judge_shape::{self as shape, Order};
use judge_tools::stress::{Extrapolation, Source};

pub fn input(
    session: &mut Session,
    problem: &Problem,
    constraints: Option<&str>,
) -> Result<String> {
    let mut problem = problem.clone();
    judge_tools::stress::apply_constraints(session, &mut problem, constraints)?;
    let can_run = |validator: &Validator| session.builder.can_run(&validator.program);
    problem.validators.retain(can_run);
    let mut tools = session.toolbox(&problem, &ToolChoice::of(&[Role::Validator]))?;
    tools.drop_unbuilt_validators();

    let worker = &mut Worker::new(session.cancel.clone());
    let source = match Source::choose(worker, &problem, &tools, None, Extrapolation::Validated) {
        Err(Error::Usage { .. }) | Ok(Source::Edited(_)) => {
            return Err(Error::usage(message!(
                "ShapeError-NoneFitsToTry",
                problem = problem.name
            )));
        }
        source => source?,
    };
    let input = source
        .shape()
        .and_then(|it| shape::make(it, Order::largest(1), &|| session.cancel.is_set()));
    session.check_cancel()?;
    let input = input.ok_or_else(|| Error::usage(message!("ShapeError-AllowsNothing")))?;

    let largest = message!(
        "ShapeNews-Largest",
        size = Size(input.len() as u64),
        is_guessed = problem.shape.is_none() && tools.validators().is_empty()
    );
    for news in source.news().into_iter().chain([largest]) {
        session.events.send(Event::news(news));
    }
    Ok(input)
}
