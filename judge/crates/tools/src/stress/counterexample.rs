//! What a search came to, in the form that reports take.

use std::time::{Duration, Instant};

use judge_engine::build::BuildRequest;
use judge_engine::engine::Session;
use judge_engine::excerpts;
use judge_engine::verdicts::ToolChoice;
use judge_engine::workspace::Cache;
use judge_model::{Counterexample, KeptInput, Problem, Result, Role, Validator};
use judge_run::run::Worker;

use super::{Effort, Extrapolation, Found, Quota, Source, Trial, minimize, search};

/// How much of an input is searched for the lines to show.
const SHOWN_BYTES: usize = 4096;

pub fn counterexample(trial: &Trial, found: &Found, effort: Effort) -> Counterexample {
    let is_vouched_for = !trial.tools.validators().is_empty() || trial.problem.shape.is_some();
    Counterexample {
        result: found.failure.result.clone(),
        shrunk: keep(trial.cache, &found.failure.input),
        original: keep(trial.cache, &found.original),
        draw: found.draw,
        validated: is_vouched_for,
        leaves_ranges: effort.leaves_ranges,
        shrink_tries: effort.tries,
        out_of_budget: effort.out_of_budget,
        saved: None,
        subtasks: None,
        rerun: String::new(),
    }
}

/// Copies an input to the cache, where the user can find it once the run has ended.
pub fn keep(cache: &Cache, input: &[u8]) -> KeptInput {
    KeptInput {
        text: String::from_utf8_lossy(input).into_owned(),
        start: excerpts::first_lines(&input[..input.len().min(SHOWN_BYTES)]),
        copy: cache.keep_input("stress", input).ok(),
    }
}

/// A short search with the problem's own programs, for an input that is none of its cases.
pub fn small_counterexample(
    session: &mut Session,
    problem: &Problem,
    solution: &BuildRequest,
) -> Result<Option<Counterexample>> {
    const RUNS: usize = 200;
    const TIME: Duration = Duration::from_secs(3);
    const SHRINKING_TRIES: usize = 300;
    const LARGEST: usize = 1024;

    let mut problem = problem.clone();
    let can_run = |validator: &Validator| session.builder.can_run(&validator.program);
    problem.validators.retain(can_run);
    let mut choice = ToolChoice::of(Role::JUDGES);
    for role in [Role::Generator, Role::Reference, Role::Validator] {
        choice.add(role, None);
    }
    choice.reference_limits.time = Some(problem.rules.limits.time);
    if problem.reference.is_none() || problem.rules.task.is_interactive() {
        return Ok(None);
    }
    let Ok(program) = session.build_with_tools(solution, &problem, &choice)? else {
        return Ok(None);
    };
    let tools = session.toolbox(&problem, &choice)?;

    let args = problem
        .generator
        .as_ref()
        .map(|_| &problem.generator_args[..]);
    let mut worker = Worker::new(session.cancel.clone());
    let Ok(source) = Source::choose(&mut worker, &problem, &tools, args, Extrapolation::None)
    else {
        return Ok(None);
    };
    let trial = Trial {
        problem: &problem,
        tools: &tools,
        solution: &program,
        checked: None,
        label: "",
        cache: &session.builder.cache,
    };
    let quota = Quota {
        seed: 1,
        runs: RUNS,
        deadline: Some(Instant::now() + TIME),
    };
    let Ok(Some(mut found)) = search(&mut session.pool, &trial, &source, quota, || ()).found else {
        return session.check_cancel().map(|()| None);
    };
    let effort = minimize(
        &mut session.pool,
        &trial,
        &source,
        &mut found,
        SHRINKING_TRIES,
        || (),
    );

    let input = &found.failure.input;
    let is_fit = input.len() <= LARGEST && !is_a_case(&problem, input);
    Ok(is_fit.then(|| counterexample(&trial, &found, effort)))
}

/// Whether one of the problem's inputs has the same tokens.
pub fn is_a_case(problem: &Problem, input: &[u8]) -> bool {
    let tokens = |bytes: &[u8]| -> Vec<Vec<u8>> {
        let words = bytes.split(u8::is_ascii_whitespace);
        words.filter(|it| !it.is_empty()).map(Vec::from).collect()
    };
    let mut cases = problem.cases.iter().chain(&problem.left_out);
    let most = 4 * input.len() as u64 + 1024;
    cases.any(|case| tokens(&judge_os::files::head(case.input.path(), most)) == tokens(input))
}
