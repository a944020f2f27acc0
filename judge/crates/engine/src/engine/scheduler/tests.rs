use std::collections::BTreeMap;

use judge_model::Verdict::{Accepted, CompileError, JudgeError, Skipped, TimeLimit, WrongAnswer};
use judge_model::{Aggregate, Group};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestCaseResult};

use super::*;

const FAIL_FAST: StopRules = StopRules {
    run_at_failure: true,
    entry_at_timeout: false,
};

fn judge(position: usize, earlier_failures: usize) -> Action {
    Action::Judge {
        position,
        earlier_failures,
    }
}

fn subtask(name: &str, positions: &[usize], requires: &[&str]) -> Group {
    let mut group = Group::subtask(name.into(), 1.0, Aggregate::Min, positions);
    group.requires = requires.iter().map(|&name| name.into()).collect();
    group
}

/// Case 1 waits on case 0, and case 2 on nothing.
fn second_needs_first() -> Needs {
    let root = Group::sum_of(vec![subtask("a", &[0], &[]), subtask("b", &[1], &["a"])]);
    Needs::new(Some(&root), 3)
}

fn cases<'a>(order: &'a [usize], needs: &'a Needs) -> Work<'a> {
    Work::Cases { order, needs }
}

#[test]
fn tasks_go_entry_by_entry_and_each_entry_ends_once() {
    let needs = Needs::default();
    let works = [
        cases(&[2, 0], &needs),
        Work::Settled(CompileError),
        cases(&[1], &needs),
    ];
    let mut scheduler = Scheduler::new(works, StopRules::default());
    assert_eq!(scheduler.task_count(), 4);

    for (number, (entry, action, ends_entry)) in [
        (0, judge(2, 0), false),
        (0, judge(0, 0), true),
        (1, Action::Nothing, true),
        (2, judge(1, 0), true),
    ]
    .into_iter()
    .enumerate()
    {
        let task = Task { entry, action };
        assert_eq!(scheduler.task(number), task);
        let release = scheduler.release(Some(Accepted));
        assert_eq!((release.task, release.ends_entry), (task, ends_entry));
        assert!(!release.stops_run);
    }
}

#[test]
fn a_failure_skips_only_what_needs_it_and_only_in_its_own_entry() {
    let needs = second_needs_first();
    let mut scheduler = Scheduler::new([cases(&[0, 1, 2], &needs); 2], StopRules::default());
    scheduler.release(Some(WrongAnswer));
    assert_eq!(scheduler.task(1).action, Action::Skip { position: 1 });
    assert_eq!(scheduler.task(2).action, judge(2, 1));
    assert_eq!(scheduler.task(4).action, judge(1, 0));
}

#[test]
fn a_case_that_started_too_early_is_released_as_skipped() {
    let needs = second_needs_first();
    let mut scheduler = Scheduler::new([cases(&[0, 1, 2], &needs)], StopRules::default());
    assert_eq!(scheduler.task(1).action, judge(1, 0));

    scheduler.release(Some(WrongAnswer));
    let release = scheduler.release(Some(WrongAnswer));
    assert_eq!(release.task.action, Action::Skip { position: 1 });
    assert_eq!(scheduler.task(2).action, judge(2, 1));
}

#[test]
fn a_timeout_ends_its_entry_only_on_request() {
    let needs = Needs::default();
    for (entry_at_timeout, third) in [(true, Action::Skip { position: 2 }), (false, judge(2, 2))] {
        let rules = StopRules {
            entry_at_timeout,
            ..StopRules::default()
        };
        let mut scheduler = Scheduler::new([cases(&[0, 1, 2], &needs); 2], rules);
        scheduler.release(Some(WrongAnswer));
        assert_eq!(scheduler.task(1).action, judge(1, 1));
        scheduler.release(Some(TimeLimit));
        assert_eq!(scheduler.task(2).action, third);
        assert_eq!(scheduler.task(3).action, judge(0, 0));
    }
}

#[test]
fn fail_fast_stops_at_a_failed_case_or_build_but_not_at_a_missing_program() {
    let needs = Needs::default();
    let mut scheduler = Scheduler::new([cases(&[0, 1], &needs)], FAIL_FAST);
    assert!(!scheduler.release(Some(Accepted)).stops_run);
    assert!(scheduler.release(Some(WrongAnswer)).stops_run);

    let mut scheduler = Scheduler::new([Skipped, CompileError].map(Work::Settled), FAIL_FAST);
    assert!(!scheduler.release(None).stops_run);
    assert!(scheduler.release(None).stops_run);
}

const CASES: usize = 8;

/// Shared cases, a chain of needs, a need of a group that has groups, and a case in no subtask.
fn tangled_needs() -> Needs {
    let mut outer = Group::sum_of(vec![subtask("b", &[2, 3], &["a"])]);
    outer.name = "outer".into();
    let root = Group::sum_of(vec![
        subtask("a", &[0, 1], &[]),
        outer,
        subtask("c", &[3, 4], &["b"]),
        subtask("d", &[4, 5, 6], &["outer"]),
    ]);
    Needs::new(Some(&root), CASES)
}

/// An entry, with the verdict that each of its cases gets if it runs.
#[derive(Clone, Debug)]
struct Contestant {
    /// If empty, it does not compile.
    order: Vec<usize>,
    verdicts: Vec<Verdict>,
}

fn any_contestant() -> impl Strategy<Value = Contestant> {
    let positions: Vec<usize> = (0..CASES).collect();
    let order = prop::sample::subsequence(positions, 0..=CASES).prop_shuffle();
    let verdict = prop_oneof![
        Just(Accepted),
        select(vec![Accepted, WrongAnswer, TimeLimit, JudgeError])
    ];
    let verdicts = prop::collection::vec(verdict, CASES);
    (order, verdicts).prop_map(|(order, verdicts)| Contestant { order, verdicts })
}

/// Does what the pool does. Each of `choices` in turn picks the running task that finishes next.
fn simulate(
    contestants: &[Contestant],
    rules: StopRules,
    workers: usize,
    choices: &[Index],
) -> Vec<Release> {
    let needs = tangled_needs();
    let works = contestants.iter().map(|one| match one.order.as_slice() {
        [] => Work::Settled(CompileError),
        order => cases(order, &needs),
    });
    let mut scheduler = Scheduler::new(works, rules);

    let mut unstarted = 0..scheduler.task_count();
    let mut running: Vec<(usize, Task)> = Vec::new();
    let mut finished = BTreeMap::new();
    let mut releases = Vec::new();
    for choice in choices.iter().cycle().take(scheduler.task_count()) {
        for number in unstarted.by_ref().take(workers - running.len()) {
            running.push((number, scheduler.task(number)));
        }

        let (number, task) = running.swap_remove(choice.index(running.len()));
        let verdict = match task.action {
            Action::Judge { position, .. } => Some(contestants[task.entry].verdicts[position]),
            Action::Skip { .. } | Action::Nothing => None,
        };
        finished.insert(number, verdict);

        while let Some(verdict) = finished.remove(&releases.len()) {
            let release = scheduler.release(verdict);
            let counts = matches!(release.task.action, Action::Judge { .. });
            assert!(verdict.is_some() || !counts, "a skip was taken back");
            releases.push(release);
            if release.stops_run {
                return releases;
            }
        }
    }
    releases
}

fn agrees_with_one_worker(
    contestants: &[Contestant],
    rules: StopRules,
    workers: usize,
    choices: &[Index],
) -> TestCaseResult {
    let alone = simulate(contestants, rules, 1, choices);
    let together = simulate(contestants, rules, workers, choices);
    prop_assert_eq!(&together, &alone);
    if !rules.run_at_failure {
        let ended = together.iter().filter(|release| release.ends_entry);
        prop_assert_eq!(ended.count(), contestants.len());
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn results_do_not_depend_on_the_order_in_which_workers_finish(
        contestants in prop::collection::vec(any_contestant(), 1..4),
        run_at_failure in prop::bool::weighted(0.2),
        entry_at_timeout: bool,
        workers in 2..10usize,
        choices: [Index; 24],
    ) {
        let rules = StopRules { run_at_failure, entry_at_timeout };
        agrees_with_one_worker(&contestants, rules, workers, &choices)?;
    }
}
