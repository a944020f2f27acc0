//! Runs the scheduler's tasks for some built programs on the pool, and tells of the results.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use judge_model::{CaseResult, Event, JudgedCase, Problem, Rules, SkipReason};
use judge_os::files;
use judge_run::run::{Lease, Pool};

use super::contestant::{Contestant, Finished, PreparedProblem};
use super::scheduler::{Action, Release, Scheduler, StopRules};
use super::{Entry, Listener, Options, Session, evidence};
use crate::build::Built;

/// Gives each entry its outcome, and returns whether the run is to stop.
///
/// `built` has one item for each entry that has a program. Without it, nothing is judged.
pub fn judge(
    session: &mut Session,
    entries: &[Entry],
    built: Option<Vec<Built>>,
    problems: &[PreparedProblem],
    options: Options,
    listener: Listener,
) -> bool {
    let mut has_stopped = built.is_none();
    let mut built = built.into_iter().flatten();
    let cache = &session.builder.cache;
    let mut contestants = Vec::new();
    for entry in entries {
        let program = match entry.program {
            Ok(_) => built.next(),
            Err(_) => None,
        };
        contestants.push(Contestant::new(entry, program, problems, cache, options));
    }

    let mut collector = Collector {
        listener,
        waiting: &contestants,
        results: Vec::new(),
    };
    if !has_stopped {
        let memory = largest_memory_limit(problems);
        has_stopped = run_tasks(&mut session.pool, memory, options, &mut collector);
    }

    let is_interrupted = session.cancel.is_set();
    let reason = if is_interrupted {
        SkipReason::Interrupted
    } else {
        SkipReason::FailFast
    };
    while !collector.waiting.is_empty() {
        collector.finish_entry(Some(reason));
    }
    has_stopped || is_interrupted
}

fn largest_memory_limit(problems: &[PreparedProblem]) -> u64 {
    let cases = problems.iter().flat_map(|prepared| &prepared.problem.cases);
    let limits = cases.map(|case| case.rules.limits.memory);
    limits.max().unwrap_or(0)
}

/// Returns whether a failure stopped the run.
fn run_tasks(pool: &mut Pool, memory: u64, options: Options, collector: &mut Collector) -> bool {
    let contestants = collector.waiting;
    let stop_rules = StopRules {
        run_at_failure: options.fail_fast,
        entry_at_timeout: options.stops_at_timeout,
    };
    let scheduler = Scheduler::new(contestants.iter().map(Contestant::work), stop_rules);
    let task_count = scheduler.task_count();
    // It is locked only to decide, never while a case runs or a listener listens.
    let scheduler = Mutex::new(scheduler);

    let work = |lease: &mut Lease, number: usize| {
        let task = lock(&scheduler).task(number);
        match task.action {
            Action::Judge {
                position,
                earlier_failures,
            } => contestants[task.entry].judge(lease, position, earlier_failures),
            Action::Skip { .. } | Action::Nothing => None,
        }
    };
    let mut has_stopped = false;
    let collect = |number: usize, mut finished: Option<Finished>| {
        let task = lock(&scheduler).task(number);
        if let Action::Judge { position, .. } = task.action {
            finished = finished.map(|finished| contestants[task.entry].release(position, finished));
        }
        let verdict = finished.as_ref().map(|finished| finished.result.verdict);
        let release = lock(&scheduler).release(verdict);
        collector.add(release, finished);
        if release.stops_run {
            has_stopped = true;
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    };
    pool.run(task_count, memory, work, collect);
    has_stopped
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the results as they are released, and turns each entry's into its outcome.
struct Collector<'a, 'l> {
    listener: Listener<'l>,
    /// Those without an outcome yet. The next result is the first one's.
    waiting: &'a [Contestant<'a>],
    results: Vec<CaseResult>,
}

impl Collector<'_, '_> {
    fn add(&mut self, release: Release, finished: Option<Finished>) {
        match (release.task.action, finished) {
            (
                Action::Judge {
                    earlier_failures, ..
                },
                Some(mut finished),
            ) => {
                evidence::trim(&mut finished.result, earlier_failures);
                self.add_case(finished);
            }
            (Action::Judge { position, .. } | Action::Skip { position }, _) => {
                self.add_case(Finished {
                    result: self.waiting[0].skipped(position, None),
                    reused: false,
                });
            }
            (Action::Nothing, _) => {}
        }
        if release.ends_entry {
            self.finish_entry(None);
        }
    }

    fn add_case(&mut self, Finished { result, reused }: Finished) {
        let entry = self.waiting[0].entry;
        (self.listener)(Event::Case(Box::new(JudgedCase {
            problem: entry.problem.name.clone(),
            program: entry.label.clone(),
            student: entry.student.clone(),
            reused,
            result: result.clone(),
        })));
        // The outcome keeps this list, and a class has many outcomes, so it gets no spare room.
        if self.results.is_empty() {
            self.results.reserve_exact(entry.order.len());
        }
        self.results.push(result);
    }

    fn finish_entry(&mut self, stop: Option<SkipReason>) {
        let results = std::mem::take(&mut self.results);
        let outcome = self.waiting[0].finish(results, stop);
        self.waiting = &self.waiting[1..];
        (self.listener)(Event::Result(Box::new(outcome)));
    }
}

/// For each case that has twins, the position of the first of them.
pub fn twins_of(problem: &Problem) -> HashMap<usize, usize> {
    let mut first_with = HashMap::new();
    let mut twins = HashMap::new();
    for (position, case) in problem.cases.iter().enumerate() {
        let rules = Rules {
            validator_args: Default::default(),
            ..Rules::clone(&case.rules)
        };
        let real = [case.input.path(), &case.answer].map(files::destination);
        let first = *first_with
            .entry((real, format!("{rules:?}")))
            .or_insert(position);
        if first != position {
            twins.extend([(first, first), (position, first)]);
        }
    }
    twins
}
