//! Runs the candidates, and weighs those that pass.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use judge_engine::diagnose::Suspect;
use judge_engine::diagnose::leads::Symptom;
use judge_engine::edits::{Editable, Switched};
use judge_engine::engine::Session;
use judge_engine::verdicts::{self, Audience, Job, Judged, ToolChoice, Toolbox};
use judge_model::*;
use judge_os::files;
use judge_run::compare::Bytes;
use judge_run::run::{Lease, Worker};
use judge_shape::Order;

use super::candidates::{self, Candidate};
use crate::stress;

const MOST_CANDIDATES: usize = 900;
/// So many may need a build of their own, where most need none.
const MOST_BUILDS: usize = 16;
/// With more that pass, the cases say too little.
const MOST_SURVIVORS: usize = 40;
const FEWEST_CASES: usize = 2;
const FEWEST_CASES_ALONE: usize = 5;
const FURTHER_INPUTS: u64 = 24;
/// Kept for weighing and confirming.
const LAST_STEPS: Duration = Duration::from_secs(3);
/// Measuring the cases ends so long before the deadline.
const TIME_FOR_HURRYING: Duration = Duration::from_secs(7);
const LEAST_CONFIDENCE: f64 = 0.6;
/// The weight of all fixes that were not tried, with one case. It falls with more.
const WEIGHT_OF_UNTRIED: f64 = 8.0;

struct Search<'a> {
    problem: &'a Problem,
    tools: &'a Toolbox,
    /// The one that the program fails comes first. Their time limits are just enough for a fix.
    cases: Vec<Case>,
}

pub fn run(
    session: &mut Session,
    suspect: &Suspect,
    source: &Editable,
    (failed, verdict): (&Case, Verdict),
    deadline: Instant,
) -> Result<Result<Fix, NoFix>> {
    let problem = &*suspect.problem;
    let tools = &session.toolbox(problem, &ToolChoice::of(Role::JUDGES))?;
    let worker = &mut Worker::new(session.cancel.clone());
    let Ok(original) = session
        .builder
        .prepare_with(worker, &suspect.request.in_profile(Default::default()))?
    else {
        return Ok(Err(NoFix::Unsupported));
    };
    let mut others = Vec::from_iter(
        problem
            .cases
            .iter()
            .filter(|case| case.name != failed.name && !case.rules.runs_unanswered),
    );
    others.sort_by_cached_key(|case| case.input.path().metadata().map_or(0, |file| file.len()));
    let cases = Vec::from_iter([failed].into_iter().chain(others).cloned());
    let whole = Search {
        problem,
        tools,
        cases,
    };

    let first = whole.judge(worker, &original, failed)?;
    let (expected, output) = (files::head(&failed.answer, MIB), output_of(&first));
    let (expected, output) = (
        String::from_utf8_lossy(&expected),
        String::from_utf8_lossy(&output),
    );
    let input = files::head(failed.input.path(), 256);
    let mut candidates = candidates::of(
        &input,
        source,
        &Symptom {
            verdict,
            expected: &expected,
            output: &output,
        },
    );
    candidates.truncate(MOST_CANDIDATES);
    let edits = Vec::from_iter(candidates.iter().map(|it| it.edit.clone()));
    session
        .events
        .send(Event::stage_of(edits.len(), Stage::Suggesting));
    let switched = Switched::build(&session.builder, worker, &suspect.request, source, &edits)?;

    let quick = whole.hurried(worker, &original, deadline - TIME_FOR_HURRYING)?;
    let survivors = quick.survivors(session, &switched, edits.len(), deadline - LAST_STEPS)?;
    if survivors.is_empty() {
        return Ok(Err(if Instant::now() + LAST_STEPS > deadline {
            NoFix::OutOfTime
        } else {
            NoFix::NotFound
        }));
    }
    if survivors.len() > MOST_SURVIVORS || whole.cases.len() < FEWEST_CASES {
        return Ok(Err(NoFix::NeedsMoreCases));
    }
    let Some(best) = quick.most_likely(session, &survivors, &candidates, deadline)? else {
        return Ok(Err(NoFix::NeedsMoreCases));
    };

    // Only an ordinary build under the real limits may be quoted as passing.
    let edited = edits[best].apply(&source.text);
    let request = suspect.request.with_text(&edited);
    match session.builder.prepare_with(worker, &request)? {
        Ok(program) if whole.passes(worker, &program)? => {}
        _ => return Ok(Err(NoFix::NotFound)),
    }
    if stress::small_counterexample(session, problem, &request)?.is_some() {
        return Ok(Err(NoFix::FailsStressTest));
    }
    let [before, after] = edits[best].changed_line(&source.text);
    Ok(Ok(Fix {
        file: suspect.label.clone(),
        line: edits[best].line_in(&source.text) as u32 + 1,
        before,
        after,
        cases: whole.cases.len(),
    }))
}

fn output_of(judged: &Judged) -> Vec<u8> {
    let output = judged.evidence.output.as_ref();
    output
        .and_then(|it| it.slice(0..MIB).ok())
        .unwrap_or_default()
}

impl<'a> Search<'a> {
    fn judge(&self, worker: &mut Worker, program: &Program, case: &Case) -> Result<Judged> {
        let job = Job {
            problem: self.problem,
            case,
            program,
            tools: self.tools,
        };
        verdicts::judge_case(worker, &job, Audience::default())
    }

    fn passes(&self, worker: &mut Worker, program: &Program) -> Result<bool> {
        for case in &self.cases {
            if self.judge(worker, program, case)?.result.verdict != Verdict::Accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Many candidates never end, so each case gets only a few times what the original needs.
    fn hurried(&self, worker: &mut Worker, original: &Program, deadline: Instant) -> Result<Self> {
        let mut cases = self.cases.clone();
        for case in cases.iter_mut().take_while(|_| Instant::now() < deadline) {
            let result = self.judge(worker, original, case)?.result;
            let needed = if result.verdict == Verdict::TimeLimit {
                20.0
            } else {
                result.cpu_ms
            };
            let limits = &mut Arc::make_mut(&mut case.rules).limits;
            limits.time = limits
                .time
                .min(Duration::from_secs_f64((needed * 5.0 + 20.0) / 1000.0));
            let size = case.answer.metadata().map_or(0, |file| file.len());
            limits.output = limits.output.min(2 * size + MIB / 16);
        }
        Ok(Self { cases, ..*self })
    }

    /// The candidates that pass every case, by their indices.
    fn survivors(
        &self,
        session: &mut Session,
        switched: &Switched,
        count: usize,
        deadline: Instant,
    ) -> Result<Vec<(usize, Program)>> {
        let (mut slow, mut order): (Vec<usize>, Vec<usize>) =
            (0..count).partition(|index| switched.needs_build(*index));
        if !order.is_empty() {
            slow.truncate(MOST_BUILDS);
        }
        order.extend(slow);

        let (builder, events) = (&session.builder, &session.events);
        let work = |lease: &mut Lease, at: usize| -> Result<Option<Program>> {
            let Some(program) = switched.program(builder, lease.worker, order[at])? else {
                return Ok(None);
            };
            Ok(self.passes(lease.worker, &program)?.then_some(program))
        };
        let mut survivors = Vec::new();
        session.pool.run(order.len(), 0, work, |at, found| {
            events.send(Event::Step);
            survivors.extend(found.ok().flatten().map(|program| (order[at], program)));
            match Instant::now() < deadline && survivors.len() <= MOST_SURVIVORS {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        });
        session.check_cancel()?;
        survivors.sort_by_key(|(index, _)| *index);
        Ok(survivors)
    }

    /// The index of the heaviest survivor of the heaviest kind, if that kind is likely enough to be right.
    fn most_likely(
        &self,
        session: &mut Session,
        survivors: &[(usize, Program)],
        candidates: &[Candidate],
        deadline: Instant,
    ) -> Result<Option<usize>> {
        let scratch = files::scratch_folder()?;
        let further = if survivors.len() > 1 {
            self.further_cases(scratch.path())?
        } else {
            Vec::new()
        };
        let behaviour = |lease: &mut Lease, at: usize| -> Result<Vec<Vec<u8>>> {
            let in_time = further.iter().take_while(|_| Instant::now() < deadline);
            in_time
                .map(|case| {
                    Ok(output_of(&self.judge(
                        lease.worker,
                        &survivors[at].1,
                        case,
                    )?))
                })
                .collect()
        };
        let mut behaviours = Vec::new();
        session
            .pool
            .run(survivors.len(), 0, behaviour, |_, outputs| {
                behaviours.push(
                    outputs
                        .ok()
                        .filter(|it| !it.is_empty() && it.len() == further.len()),
                );
                ControlFlow::Continue(())
            });
        session.check_cancel()?;

        let weight = |at: usize| candidates[survivors[at].0].weight;
        let is_alike = |one: usize, other: usize| {
            one == other || behaviours[one].is_some() && behaviours[one] == behaviours[other]
        };
        let all = 0..survivors.len();
        let weight_of_kind = |one| {
            all.clone()
                .filter(|other| is_alike(one, *other))
                .map(weight)
                .sum::<f64>()
        };
        let best = all
            .clone()
            .rev()
            .max_by(|one, other| weight_of_kind(*one).total_cmp(&weight_of_kind(*other)))
            .unwrap_or(0);

        let answers: HashSet<Vec<u8>> = self
            .cases
            .iter()
            .map(|case| files::head(&case.answer, 256))
            .collect();
        // A usual mistake, or a stress test, is evidence too.
        let is_supported = self.cases.len() >= FEWEST_CASES_ALONE
            || weight(best) >= candidates::USUAL_MISTAKE
            || self.problem.reference.is_some();
        let untried = WEIGHT_OF_UNTRIED / (self.cases.len() + answers.len() - 1) as f64;
        let confidence = weight_of_kind(best) / (all.clone().map(weight).sum::<f64>() + untried);
        Ok((is_supported && confidence >= LEAST_CONFIDENCE).then_some(survivors[best].0))
    }

    /// Inputs like the cases', without expected outputs. There are none if their format cannot be found.
    fn further_cases(&self, scratch: &Path) -> Result<Vec<Case>> {
        let inputs = stress::smallest_inputs(self.problem);
        let inferred = || judge_shape::infer(&Vec::from_iter(inputs.iter().map(String::as_str)));
        let shape = self
            .problem
            .shape
            .clone()
            .or_else(|| Some(Arc::new(inferred()?.shape)));
        let Some(shape) = shape.filter(|_| !self.cases[0].rules.task.is_interactive()) else {
            return Ok(Vec::new());
        };
        let mut rules = Rules::clone(&self.cases[0].rules);
        rules.checkers.clear();
        rules.runs_unanswered = true;
        let rules = Arc::new(rules);

        let mut cases = Vec::new();
        for seed in 0..FURTHER_INPUTS {
            let order = Order::of_size(seed, 2 + i128::from(seed));
            if let Some(input) = judge_shape::make(&shape, order, &|| false) {
                let path = scratch.join(seed.to_string());
                files::write_new(&path, input.as_bytes())?;
                cases.push(Case::of_input(
                    seed.to_string(),
                    Input::Scratch(path),
                    rules.clone(),
                ));
            }
        }
        Ok(cases)
    }
}
