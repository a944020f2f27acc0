//! One entry on its way to an outcome.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use judge_model::{
    CaseResult, Error, Needs, Outcome, Problem, Program, Reason, ShardOfOutcome, Size, SkipReason,
    Unjudged, Verdict, Warning, message,
};
use judge_os::sys::Cancel;
use judge_run::run::{Lease, Worker};

use super::batch::lock;
use super::evidence::Gatherer;
use super::identity::Identity;
use super::reuse::Stored;
use super::scheduler::Work;
use super::shortcuts::{self, Effort, Shortcuts, brief_time};
use super::{Entry, Options};
use crate::build::{self, Built};
use crate::verdicts::{self, Job, Judged, Toolbox};
use crate::workspace::Cache;

/// What all entries of one problem have in common.
pub struct PreparedProblem {
    pub problem: Arc<Problem>,
    tools: Toolbox,
    needs: Needs,
    /// Without it, no result is reused or stored.
    identity: Option<Identity>,
    /// Why the problem can judge nothing.
    fault: Option<Error>,
    cancel: Cancel,
    /// For a case that shares its run with others, the position of the first of them.
    pub twins: HashMap<usize, usize>,
}

impl PreparedProblem {
    pub fn new(
        problem: &Arc<Problem>,
        tools: Toolbox,
        identity: Option<Identity>,
        cancel: &Cancel,
    ) -> Self {
        let fault = tools.broken_judge(problem);
        Self {
            problem: problem.clone(),
            needs: Needs::new(problem.scoring.as_ref(), problem.cases.len()),
            tools,
            identity,
            fault,
            cancel: cancel.clone(),
            twins: HashMap::new(),
        }
    }
}

pub struct Contestant<'a> {
    pub entry: &'a Entry,
    state: State<'a>,
    cache: &'a Cache,
    options: Options,
    shortcuts: Mutex<Shortcuts<'a>>,
    /// By the position of the first twin.
    of_twins: Mutex<HashMap<usize, CaseResult>>,
}

enum State<'a> {
    Ready {
        program: Arc<Program>,
        prepared: &'a PreparedProblem,
        stored: Option<Stored<'a>>,
    },
    /// No case can run.
    Unjudged(Box<Unjudged>),
    /// It has no cases, or the run stopped before it was built.
    Idle,
}

/// A case's result, and where it came from.
pub struct Finished {
    pub result: CaseResult,
    pub reused: bool,
}

impl<'a> Contestant<'a> {
    pub fn new(
        entry: &'a Entry,
        built: Option<Built>,
        problems: &'a [PreparedProblem],
        cache: &'a Cache,
        options: Options,
    ) -> Self {
        Self {
            entry,
            state: State::of(entry, built, problems, cache, options),
            cache,
            options,
            shortcuts: Mutex::new(Shortcuts::new(
                entry.after_timeout,
                entry.problem.scoring.as_ref(),
            )),
            of_twins: Mutex::default(),
        }
    }

    pub fn work(&self) -> Work<'_> {
        match &self.state {
            State::Ready { prepared, .. } if !self.entry.order.is_empty() => Work::Cases {
                order: &self.entry.order,
                needs: &prepared.needs,
            },
            State::Unjudged(reason) => Work::Settled(reason.verdict()),
            State::Ready { .. } | State::Idle => Work::Settled(Verdict::Skipped),
        }
    }

    /// None, if it has no program to run.
    pub fn judge(
        &self,
        lease: &mut Lease,
        position: usize,
        earlier_failures: usize,
    ) -> Option<Finished> {
        let State::Ready {
            program,
            prepared,
            stored,
        } = &self.state
        else {
            return None;
        };
        let effort = lock(&self.shortcuts).effort(position);
        let twin = prepared.twins.get(&position);
        if let Some(finished) = self.without_running(position, effort, stored.as_ref(), twin) {
            return Some(finished);
        }

        let problem = &*self.entry.problem;
        let case = &problem.cases[position];
        let job = Job {
            problem,
            case,
            program,
            tools: &prepared.tools,
        };
        let attempt = match effort {
            Effort::Full => verdicts::judge_with_retry(lease, &job).map(Some),
            _ => shortcuts::judge_briefly(lease, &job),
        };
        let mut judged = match attempt {
            Ok(Some(judged)) => judged,
            Ok(None) => return Some(self.left_out(position, SkipReason::CutShort)),
            Err(error) => Judged::failed(case, &error),
        };
        let gatherer = Gatherer {
            entry: self.entry,
            cache: self.cache,
            options: self.options,
        };
        gatherer.add_details(lease.worker, &job, position, earlier_failures, &mut judged);
        if let Some(&first) = twin
            && !matches!(
                judged.result.verdict,
                Verdict::Skipped | Verdict::JudgeError
            )
        {
            lock(&self.of_twins).insert(first, judged.result.clone());
        }
        Some(Finished {
            result: judged.result,
            reused: false,
        })
    }

    /// The result, if it is known from this run or an earlier one, or is not worth finding.
    fn without_running(
        &self,
        position: usize,
        effort: Effort,
        stored: Option<&Stored>,
        twin: Option<&usize>,
    ) -> Option<Finished> {
        if effort == Effort::None {
            return Some(self.left_out(position, SkipReason::SubtaskLost));
        }
        let name = &self.entry.problem.cases[position].name;
        let known = self.entry.known.get(name);
        if let Some(result) = known.or_else(|| stored?.get(position)) {
            let (result, reused) = (result.clone(), known.is_none());
            return Some(Finished { result, reused });
        }
        if effort == Effort::Brief
            && stored.is_some_and(|stored| stored.outlasts_brief_try(position))
        {
            return Some(self.left_out(position, SkipReason::CutShort));
        }
        let mut result = lock(&self.of_twins).get(twin?)?.clone();
        result.name = name.clone();
        result.details = None;
        Some(Finished {
            result,
            reused: false,
        })
    }

    fn left_out(&self, position: usize, reason: SkipReason) -> Finished {
        Finished {
            result: self.skipped(position, Some(reason)),
            reused: false,
        }
    }

    /// Takes the results in order. A case that began before its entry timed out ends as if it had begun after.
    pub fn release(&self, position: usize, mut finished: Finished) -> Finished {
        let State::Ready { program, .. } = &self.state else {
            return finished;
        };
        let limit = self.entry.problem.cases[position].rules.limits.time;
        let is_brief_shorter = brief_time(limit, program) < limit;
        let has_timed_out = finished.result.verdict == Verdict::TimeLimit;

        let mut shortcuts = lock(&self.shortcuts);
        match shortcuts.effort(position) {
            Effort::None => finished = self.left_out(position, SkipReason::SubtaskLost),
            Effort::Brief if has_timed_out && is_brief_shorter => {
                finished = self.left_out(position, SkipReason::CutShort);
            }
            _ => {}
        }
        shortcuts.note(position, &finished.result);
        finished
    }

    pub fn skipped(&self, position: usize, reason: Option<SkipReason>) -> CaseResult {
        let name = &self.entry.problem.cases[position].name;
        CaseResult::unrun(name, Verdict::Skipped, reason.map(Reason::from))
    }

    /// `results` are those of the first cases in the entry's order. The rest are skipped, because
    /// of `stop` if the run was stopped.
    pub fn finish(&self, mut results: Vec<CaseResult>, stop: Option<SkipReason>) -> Outcome {
        let (entry, problem) = (self.entry, &self.entry.problem);
        let mut outcome = self.blank_outcome();

        // An outcome's own reason says more.
        let reason = if outcome.unjudged.is_some() {
            None
        } else {
            stop
        };
        for &position in &entry.order[results.len()..] {
            results.push(self.skipped(position, reason));
        }
        let mut positions = entry.order.clone();
        sort_by_position(&mut positions, &mut results);
        if let State::Ready {
            stored: Some(stored),
            ..
        } = &self.state
        {
            stored.save(&positions, &results);
        }

        outcome.cases = results;
        outcome.settle(problem.scoring.as_ref(), &positions, problem.cases.len());
        self.apply_scorer(&mut outcome);
        for (result, &position) in outcome.cases.iter_mut().zip(&positions) {
            result.is_sample = problem.cases[position].is_sample;
        }
        if let Some(position) = entry.position {
            outcome.shard = Some(Box::new(ShardOfOutcome {
                position,
                case_positions: positions,
                case_count: problem.cases.len(),
                scoring: problem.scoring.clone(),
            }));
        }
        outcome
    }

    /// An outcome is finished outside any task, so the problem's scorer gets a worker of its own.
    fn apply_scorer(&self, outcome: &mut Outcome) {
        let State::Ready { prepared, .. } = &self.state else {
            return;
        };
        let problem = &prepared.problem;
        if problem.scorer.is_none() || outcome.cases.len() != problem.cases.len() {
            return;
        }
        let mut worker = Worker::new(prepared.cancel.clone());
        match verdicts::score_groups(&mut worker, problem, &prepared.tools, outcome) {
            Ok(()) | Err(Error::Interrupted) => {}
            Err(error) => {
                outcome.verdict = Verdict::JudgeError;
                outcome.score = 0.0;
                outcome.unjudged = Some(Box::new(error.into()));
            }
        }
    }

    /// Without cases or scores.
    fn blank_outcome(&self) -> Outcome {
        let (entry, problem) = (self.entry, &self.entry.problem);
        let mut outcome = Outcome {
            problem: problem.name.clone(),
            program: entry.label.clone(),
            student: entry.student.clone(),
            format: Some(problem.format.clone()),
            ..Outcome::default()
        };
        // A class is told of them once, not once for each student.
        outcome.warnings = match entry.student {
            Some(_) => entry.warnings.clone(),
            None => problem.warnings.clone(),
        };
        if let (State::Ready { program, .. }, None) = (&self.state, &entry.student) {
            outcome
                .warnings
                .extend(too_much_static_data(entry, program));
        }
        if let State::Unjudged(reason) = &self.state {
            outcome.verdict = reason.verdict();
            outcome.unjudged = Some(reason.clone());
        }
        outcome
    }
}

impl<'a> State<'a> {
    fn of(
        entry: &Entry,
        built: Option<Built>,
        problems: &'a [PreparedProblem],
        cache: &'a Cache,
        options: Options,
    ) -> Self {
        if let Err(reason) = &entry.program {
            return Self::Unjudged(Box::new(reason.clone()));
        }
        let program = match built {
            Some(Ok(program)) => program,
            Some(Err(unbuilt)) => return Self::Unjudged(Box::new(unbuilt.into())),
            None => return Self::Idle,
        };

        let is_own = |prepared: &&PreparedProblem| Arc::ptr_eq(&prepared.problem, &entry.problem);
        let Some(prepared) = problems.iter().find(is_own) else {
            return Self::Idle;
        };
        if let Some(fault) = &prepared.fault {
            return Self::Unjudged(Box::new(fault.clone().into()));
        }

        let stored = match &prepared.identity {
            Some(identity) => Stored::open(cache, entry, &program, identity, options),
            None => None,
        };
        Self::Ready {
            program,
            prepared,
            stored,
        }
    }
}

/// We count only the memory that is touched, but other judges count all that is declared.
fn too_much_static_data(entry: &Entry, program: &Program) -> Option<Warning> {
    let size = build::static_size(program)?;
    let limits = entry.problem.cases.iter().map(|it| it.rules.limits.memory);
    let limit = limits.max()?;
    let warning = message!(
        "CauseWarning-StaticArrays",
        program = entry.label,
        size = Size(size),
        limit = Size(limit)
    );
    (size > limit).then(|| warning.into())
}

/// Sorts the positions, and moves each result with its position.
fn sort_by_position(positions: &mut Vec<usize>, results: &mut Vec<CaseResult>) {
    if positions.is_sorted() {
        return;
    }
    let mut placed: Vec<_> = positions.drain(..).zip(results.drain(..)).collect();
    placed.sort_by_key(|(position, _)| *position);
    for (position, result) in placed {
        positions.push(position);
        results.push(result);
    }
}
