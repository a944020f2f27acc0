//! The cases that a candidate must pass, and further inputs that tell candidates apart.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use judge_engine::edits;
use judge_engine::forking::{self, AfterSlowRun, End, Forker, Forking, Run};
use judge_engine::verdicts::{self, Audience, Job, Judged, Toolbox};
use judge_model::*;
use judge_os::files;
use judge_run::compare::Bytes;
use judge_run::run::Worker;
use judge_shape::Order;

use super::evidence::Evidence;
use crate::stress;

const FURTHER_INPUTS: u64 = 24;
const TIME_FOR_REFERENCE: Duration = Duration::from_millis(200);
/// What a case that the program does not finish is taken to need, once it is mended.
const MS_WITHOUT_THE_SLOWNESS: f64 = 25.0;

pub struct Cases<'a> {
    problem: &'a Problem,
    tools: &'a Toolbox,
    pub all: Vec<Case>,
}

pub fn output_of(judged: &Judged) -> Vec<u8> {
    let output = judged.evidence.output.as_ref();
    output
        .and_then(|it| it.slice(0..MIB).ok())
        .unwrap_or_default()
}

/// What a program prints on each case. None, unless it can be forked and ends well on all.
pub fn forked_outputs(
    worker: &mut Worker,
    forker: &Forker,
    program: &Program,
    cases: &[Case],
) -> Option<Vec<Vec<u8>>> {
    let rules = &cases.first().filter(|it| forking::suits(&it.rules))?.rules;
    let read =
        |case: &Case| files::read_limited(case.input.path(), forking::LARGEST_INPUT as u64).ok();
    let inputs: Vec<Vec<u8>> = cases.iter().map(read).collect::<Option<_>>()?;
    let runs = Vec::from_iter(inputs.iter().map(|input| Run {
        input,
        ..Run::default()
    }));
    let ends =
        forker
            .prepare(worker, program)?
            .run(worker, &runs, rules.limits, AfterSlowRun::Stop);
    ends.into_iter().map(End::printed).collect()
}

impl<'a> Cases<'a> {
    /// The others follow from the smallest on.
    pub fn starting_with(failed: &Case, problem: &'a Problem, tools: &'a Toolbox) -> Self {
        let is_other = |case: &&Case| case.name != failed.name && !case.is_only_shown();
        let mut others = Vec::from_iter(problem.cases.iter().filter(is_other));
        others.sort_by_cached_key(|case| case.input.path().metadata().map_or(0, |file| file.len()));
        let all = Vec::from_iter([failed].into_iter().chain(others).cloned());
        Self {
            problem,
            tools,
            all,
        }
    }

    pub fn judge(&self, worker: &mut Worker, program: &Program, case: &Case) -> Result<Judged> {
        let job = Job {
            problem: self.problem,
            case,
            program,
            tools: self.tools,
        };
        verdicts::judge_case(worker, &job, Audience::default())
    }

    pub fn are_passed_by(&self, worker: &mut Worker, program: &Program) -> Result<bool> {
        for case in &self.all {
            if self.judge(worker, program, case)?.result.verdict != Verdict::Accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// In the order and with the limits that reject a candidate soonest, and with how much they can tell.
    ///
    /// Many candidates never end, so each case gets only a few times what the original needs.
    pub fn hurried(
        &self,
        worker: &mut Worker,
        original: &Program,
        deadline: Instant,
    ) -> Result<(Self, Evidence)> {
        let mut evidence = Evidence {
            cases: self.all.len(),
            wrong_answers: Vec::new(),
        };
        let (mut all, mut needs) = (self.all.clone(), Vec::new());
        for case in &mut all {
            if !needs.is_empty() && Instant::now() > deadline {
                break;
            }
            let result = self.judge(worker, original, case)?.result;
            let need = match result.verdict {
                Verdict::TimeLimit => MS_WITHOUT_THE_SLOWNESS,
                _ => result.cpu_ms,
            };
            needs.push(need);
            let limits = &mut Arc::make_mut(&mut case.rules).limits;
            limits.time = limits
                .time
                .min(Duration::from_secs_f64((need * 4.0 + 8.0) / 1000.0));
            let size = case.answer.metadata().map_or(0, |file| file.len());
            limits.output = limits.output.min(2 * size + MIB / 16);
            if result.verdict != Verdict::Accepted {
                evidence
                    .wrong_answers
                    .push(files::head(&case.answer, 64).trim_ascii().len());
            }
        }
        // Most candidates break a quick case too, and then need not run a slow one.
        let quick = needs[1..]
            .iter()
            .take(3)
            .take_while(|it| **it * 5.0 < needs[0])
            .count();
        all[..=quick].rotate_left(1);
        Ok((Self { all, ..*self }, evidence))
    }

    /// Those of these edits of a shared build that may pass the first case, by a forked run of each.
    pub fn sift(&self, worker: &mut Worker, shared: &Forking, edits: &[usize]) -> Vec<usize> {
        let case = &self.all[0];
        let input = files::read_limited(case.input.path(), forking::LARGEST_INPUT as u64);
        let (Ok(input), Ok(expected)) = (input, files::read_limited(&case.answer, MIB / 16)) else {
            return edits.to_vec();
        };
        let run = |edit| Run {
            variable: format!("{}={edit}", edits::VARIABLE),
            input: &input,
            ..Run::default()
        };
        let ends = shared.run(
            worker,
            &Vec::from_iter(edits.iter().map(run)),
            case.rules.limits,
            AfterSlowRun::GoOn,
        );
        let may_pass = |(_, end): &(&usize, End)| match end {
            End::Printed(output) => forking::agrees(&case.rules, &expected, output),
            End::Failed => false,
            End::NotRun => true,
        };
        edits
            .iter()
            .zip(ends)
            .filter(may_pass)
            .map(|(edit, _)| *edit)
            .collect()
    }

    /// The shared build, if it can fork itself and then does on the first case what it does when started.
    pub fn forking(
        &self,
        worker: &mut Worker,
        forker: &Forker,
        shared: &Program,
        unused_edit: usize,
    ) -> Option<Forking> {
        let case = Some(&self.all[0]).filter(|it| forking::suits(&it.rules))?;
        let forking = forker.prepare(worker, shared)?;
        let input = &files::read_limited(case.input.path(), forking::LARGEST_INPUT as u64).ok()?;
        let variable = format!("{}={unused_edit}", edits::VARIABLE);
        let ends = forking.run(
            worker,
            &[Run {
                variable,
                input,
                ..Run::default()
            }],
            case.rules.limits,
            AfterSlowRun::Stop,
        );

        let started = edits::with_edit(shared, unused_edit);
        let judged = self.judge(worker, &started, case).ok()?;
        let is_alike = match &ends[0] {
            End::Printed(output) => *output == output_of(&judged),
            _ => ![Verdict::Accepted, Verdict::WrongAnswer].contains(&judged.result.verdict),
        };
        is_alike.then_some(forking)
    }

    /// The further inputs that the reference solves, as cases. There are none without a reference.
    pub fn by_reference(&self, worker: &mut Worker, further: &[Case]) -> Result<Self> {
        let mut all = Vec::new();
        if self.tools.reference().is_ok() {
            for further in further.iter().cloned() {
                let answer = further.input.path().with_extension("out");
                let case = Case {
                    rules: self.all[0].rules.clone(),
                    ..further
                };
                let patient = self.tools.for_reference(&case, TIME_FOR_REFERENCE);
                let Ok(output) = self
                    .tools
                    .solve_with_reference(worker, self.problem, &patient)
                else {
                    continue;
                };
                if let Ok(bytes) = output.slice(0..MIB) {
                    files::write_new(&answer, &bytes)?;
                    all.push(Case {
                        answer,
                        has_answer: true,
                        ..case
                    });
                }
            }
        }
        Ok(Self { all, ..*self })
    }

    /// Inputs like the cases', without expected outputs. There are none if their format cannot be found.
    pub fn further(&self, scratch: &Path) -> Result<Vec<Case>> {
        let inputs = stress::smallest_inputs(self.problem);
        let inferred = || judge_shape::infer(&Vec::from_iter(inputs.iter().map(String::as_str)));
        let shape = self
            .problem
            .shape
            .clone()
            .or_else(|| Some(Arc::new(inferred()?.shape)));
        let Some(shape) = shape.filter(|_| !self.all[0].rules.task.is_interactive()) else {
            return Ok(Vec::new());
        };
        let mut rules = Rules::clone(&self.all[0].rules);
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
