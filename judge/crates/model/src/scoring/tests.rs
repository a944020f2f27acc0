//! The expected values follow from docs/problems.md and docs/formats.md.

use super::tally::Scores;
use super::*;
use crate::{CaseResult, Credit, Reason, SkipReason, Unscored, Verdict};

/// A letter for each case: `A`ccepted, `W`rong, `T`oo slow, `J`udge error or `S`kipped.
fn results(letters: &str) -> Vec<CaseResult> {
    let verdict = |letter| match letter {
        'A' => Verdict::Accepted,
        'W' => Verdict::WrongAnswer,
        'T' => Verdict::TimeLimit,
        'J' => Verdict::JudgeError,
        'S' => Verdict::Skipped,
        other => panic!("{other} is no verdict"),
    };
    let result = |letter| CaseResult::unrun("", verdict(letter), None);
    letters.chars().map(result).collect()
}

fn with_credits(letters: &str, credits: &[Credit]) -> Vec<CaseResult> {
    let mut cases = results(letters);
    for (case, &credit) in cases.iter_mut().zip(credits) {
        case.credit = Some(credit);
    }
    cases
}

fn scores_of(scoring: Option<&Group>, cases: &mut [CaseResult]) -> Scores {
    score(scoring, &mut cases.iter_mut().map(Some).collect::<Vec<_>>())
}

/// Such as `20/100`.
fn mark_of(scoring: Option<&Group>, mut cases: Vec<CaseResult>) -> String {
    let scores = scores_of(scoring, &mut cases);
    format!("{}/{}", scores.score, scores.max_score)
}

fn mark(scoring: &Group, letters: &str) -> String {
    mark_of(Some(scoring), results(letters))
}

/// Each subtask's name, verdict, accepted cases and points.
fn rows(scores: &Scores) -> Vec<String> {
    let mut rows = Vec::new();
    for row in &scores.subtasks {
        rows.push(format!(
            "{} {} {}/{} {}/{}",
            row.name, row.verdict, row.accepted, row.total, row.score, row.max_score
        ));
    }
    rows
}

fn subtask(name: &str, score: f64, aggregate: Aggregate, positions: &[usize]) -> Group {
    Group::subtask(name.into(), score, aggregate, positions)
}

fn requiring(name: &str, mut group: Group) -> Group {
    group.requires.push(name.into());
    group
}

/// A group that states no maximum.
fn of_cases(aggregate: Aggregate, worths: &[f64]) -> Group {
    let cases = worths.iter().enumerate();
    Group {
        members: cases.map(|(at, &worth)| Member::case(at, worth)).collect(),
        aggregate,
        ..Group::default()
    }
}

/// The example of docs/problems.md.
fn divisor() -> Group {
    Group::sum_of(vec![
        subtask("even", 40.0, Aggregate::Sum, &[0, 1]),
        requiring("even", subtask("odd", 60.0, Aggregate::Min, &[2])),
    ])
}

/// Each needs the one after it.
fn chain() -> Group {
    Group::sum_of(vec![
        requiring("medium", subtask("large", 50.0, Aggregate::Min, &[0])),
        requiring("small", subtask("medium", 30.0, Aggregate::Min, &[1])),
        subtask("small", 20.0, Aggregate::Min, &[2]),
    ])
}

#[test]
fn without_subtasks_the_cases_share_100_points() {
    assert_eq!(mark_of(None, results("AAA")), "100/100");
    assert_eq!(mark_of(None, results("AWT")), "33.333333/100");
    assert_eq!(mark_of(None, results("AJSW")), "25/100");
    assert_eq!(mark_of(None, results("")), "0/100");
}

#[test]
fn a_wrong_answer_keeps_its_partial_points() {
    let halves = || with_credits("WA", &[Credit::Fraction(0.5)]);
    assert_eq!(mark_of(None, halves()), "75/100");
    for (aggregate, expected) in [(Aggregate::Sum, "30/40"), (Aggregate::Min, "20/40")] {
        let group = subtask("a", 40.0, aggregate, &[0, 1]);
        assert_eq!(mark_of(Some(&group), halves()), expected);
    }
}

#[test]
fn each_aggregate_combines_its_cases() {
    for (aggregate, all_right, last_wrong) in [
        (Aggregate::Sum, "90/90", "30/90"),
        (Aggregate::Min, "10/10", "0/10"),
        (Aggregate::Max, "60/60", "20/60"),
        (Aggregate::Average, "30/30", "10/30"),
    ] {
        let group = of_cases(aggregate, &[10.0, 20.0, 60.0]);
        assert_eq!(mark(&group, "AAA"), all_right);
        assert_eq!(mark(&group, "AAW"), last_wrong);
        assert_eq!(mark(&of_cases(aggregate, &[]), ""), "0/0");
    }
}

#[test]
fn the_best_case_alone_gives_full_marks_under_max() {
    let group = subtask("a", 30.0, Aggregate::Max, &[0, 1, 2]);
    assert_eq!(mark(&group, "WAW"), "30/30");
}

#[test]
fn a_subtask_whose_need_failed_is_skipped_although_it_ran() {
    let mut cases = results("AWA");
    let scores = scores_of(Some(&divisor()), &mut cases);
    assert_eq!((scores.score, scores.max_score), (20.0, 100.0));
    assert_eq!(rows(&scores), ["even WA 1/2 20/40", "odd SKIP 0/1 0/60"]);

    let subtask = "even".into();
    assert_eq!(scores.subtasks[0].reason, None);
    assert_eq!(scores.subtasks[1].reason, Some(Unscored::Needs { subtask }));
    assert_eq!(cases[2].verdict, Verdict::Skipped);
    let reason = Reason::from(SkipReason::NeededSubtaskFailed);
    assert_eq!(cases[2].reason.as_deref(), Some(&reason));
}

#[test]
fn needs_reach_through_other_subtasks() {
    assert_eq!(mark(&chain(), "AAA"), "100/100");
    assert_eq!(mark(&chain(), "WAA"), "50/100");
    assert_eq!(mark(&chain(), "AWA"), "20/100");
    assert_eq!(mark(&chain(), "AAW"), "0/100");
}

#[test]
fn a_case_has_a_later_stage_than_those_that_it_waits_on() {
    let needs = Needs::new(Some(&chain()), 4);
    assert_eq!([0, 1, 2, 3].map(|case| needs.stage(case)), [2, 1, 0, 0]);
    assert_eq!(needs.circle(), None);
}

#[test]
fn a_circle_of_needs_is_found() {
    let root = Group::sum_of(vec![
        subtask("free", 10.0, Aggregate::Min, &[0]),
        requiring("b", subtask("a", 10.0, Aggregate::Min, &[1])),
        requiring("a", subtask("b", 10.0, Aggregate::Min, &[2])),
    ]);
    let circle = Needs::new(Some(&root), 3).circle().unwrap();
    assert_eq!(root.groups()[circle].name, "a");
}

#[test]
fn a_shared_case_counts_for_each_subtask_that_can_still_score() {
    let root = Group::sum_of(vec![
        subtask("first", 20.0, Aggregate::Min, &[0]),
        requiring("first", subtask("blocked", 30.0, Aggregate::Min, &[1])),
        subtask("free", 50.0, Aggregate::Min, &[1]),
    ]);
    let scores = scores_of(Some(&root), &mut results("WA"));
    assert_eq!(scores.score, 50.0);
    assert_eq!(
        rows(&scores),
        [
            "first WA 0/1 0/20",
            "blocked SKIP 1/1 0/30",
            "free AC 1/1 50/50"
        ]
    );
}

#[test]
fn inner_groups_inherit_needs_and_follow_their_parent() {
    let mut secret = Group::sum_of(vec![
        subtask("a", 40.0, Aggregate::Min, &[1]),
        subtask("b", 60.0, Aggregate::Min, &[2]),
    ]);
    secret.name = "secret".into();
    let sample = subtask("sample", 0.0, Aggregate::Min, &[0]);
    let root = Group::sum_of(vec![sample, requiring("sample", secret)]);

    let scores = scores_of(Some(&root), &mut results("AAT"));
    assert_eq!(
        rows(&scores)[1..],
        ["secret TLE 1/2 40/100", "a AC 1/1 40/40", "b TLE 0/1 0/60"]
    );
    let scores = scores_of(Some(&root), &mut results("WAA"));
    assert_eq!(
        rows(&scores)[1..],
        [
            "secret SKIP 0/2 0/100",
            "a SKIP 0/1 0/40",
            "b SKIP 0/1 0/60"
        ]
    );
}

#[test]
fn a_case_in_no_subtask_is_judged_but_scores_nothing() {
    assert_eq!(mark(&divisor(), "AAAW"), "100/100");
    let mut cases = results("WWAA");
    assert_eq!(scores_of(Some(&divisor()), &mut cases).score, 0.0);
    assert_eq!(cases[3].verdict, Verdict::Accepted);
}

#[test]
fn a_case_that_was_left_out_earns_nothing() {
    let mut root = divisor();
    root.renumber(&[None, Some(0), None]);
    let scores = scores_of(Some(&root), &mut results("A"));
    assert_eq!(rows(&scores), ["even SKIP 1/2 20/40", "odd SKIP 0/1 0/60"]);
    assert_eq!(scores.subtasks[0].reason, Some(Unscored::CasesLeftOut));
}

#[test]
fn a_subtask_has_its_first_failure_as_verdict_unless_the_judge_failed() {
    let group = subtask("a", 30.0, Aggregate::Sum, &[2, 1, 0]);
    let row = |letters| rows(&scores_of(Some(&group), &mut results(letters)));
    assert_eq!(row("ATW"), ["a TLE 1/3 10/30"]);
    assert_eq!(row("ATJ"), ["a JE 1/3 10/30"]);
}

#[test]
fn a_complete_group_is_all_or_nothing() {
    let mut group = of_cases(Aggregate::Sum, &[10.0, 20.0]);
    group.all_or_nothing = true;
    assert_eq!(mark(&group, "AA"), "30/30");
    assert_eq!(mark(&group, "AW"), "0/30");
    assert_eq!(mark(&group, "AS"), "0/30");
}

#[test]
fn a_group_that_breaks_on_reject_keeps_what_came_before() {
    let mut group = of_cases(Aggregate::Sum, &[1.0, 2.0, 4.0]);
    assert_eq!(mark(&group, "AWA"), "5/7");
    group.stops_at_failure = true;
    assert_eq!(mark(&group, "AWA"), "1/7");
}

#[test]
fn an_inner_groups_rule_for_passing_decides_whether_its_parent_goes_on() {
    for (passes, one_wrong, both_wrong) in [
        (Passes::All, "5/100", "0/100"),
        (Passes::Any, "95/100", "0/100"),
        (Passes::Always, "95/100", "90/100"),
    ] {
        let mut first = subtask("first", 10.0, Aggregate::Sum, &[0, 1]);
        first.passes = passes;
        let mut root = Group::sum_of(vec![first, subtask("last", 90.0, Aggregate::Min, &[2])]);
        root.stops_at_failure = true;
        assert_eq!(mark(&root, "AWA"), one_wrong);
        assert_eq!(mark(&root, "WWA"), both_wrong);
    }
}

#[test]
fn a_rejected_case_gets_its_consolation_and_a_skipped_one_does_not() {
    let mut group = Group::default();
    group.members.push(Member::Case {
        position: Some(0),
        worth: 10.0,
        consolation: 2.0,
    });
    assert_eq!(mark(&group, "W"), "2/10");
    assert_eq!(mark(&group, "S"), "0/10");
}

#[test]
fn a_checkers_points_are_the_cases_score_up_to_a_stated_maximum() {
    let points = |points| with_credits("A", &[Credit::Points(points)]);
    let bounded = subtask("a", 40.0, Aggregate::Sum, &[0]);
    assert_eq!(mark_of(Some(&bounded), points(12.5)), "12.5/40");
    assert_eq!(mark_of(Some(&bounded), points(60.0)), "40/40");
    let unbounded = of_cases(Aggregate::Sum, &[1.0]);
    assert_eq!(mark_of(Some(&unbounded), points(60.0)), "60/60");
}

#[test]
fn points_without_a_bound_hide_no_failure() {
    let group = of_cases(Aggregate::Sum, &[1.0, 1.0]);
    let cases = with_credits("AW", &[Credit::Points(60.0)]);
    assert_eq!(mark_of(Some(&group), cases), "60/61");
}

#[test]
fn spare_points_make_up_for_a_failure() {
    let mut group = of_cases(Aggregate::Sum, &[50.0, 50.0, 50.0]);
    group.max_score = Some(100.0);
    assert_eq!(mark(&group, "AWA"), "100/100");
    assert_eq!(mark(&group, "AWW"), "50/100");
}

#[test]
fn rounding_reaches_neither_full_marks_nor_nothing() {
    let share = |share| with_credits("W", &[Credit::Fraction(share)]);
    let group = subtask("a", 100.0, Aggregate::Min, &[0]);
    for scoring in [None, Some(&group)] {
        assert_eq!(mark_of(scoring, share(1.0 - 1e-12)), "99.999999/100");
        assert_eq!(mark_of(scoring, share(1e-12)), "0.000001/100");
        assert_eq!(mark_of(scoring, share(0.0)), "0/100");
    }
}

#[test]
fn full_worth_written_in_decimals_is_full() {
    let group = subtask("a", 100.0, Aggregate::Sum, &[0, 1, 2]);
    let cases = with_credits("AAA", &[Credit::Points(33.333_333_333_3); 3]);
    assert_eq!(mark_of(Some(&group), cases), "100/100");
}

#[test]
fn only_passing_every_case_adds_up_to_full_marks() {
    for count in [3, 7, 100_000] {
        let positions: Vec<usize> = (0..count).collect();
        let group = subtask("all", 0.01, Aggregate::Sum, &positions);
        for scoring in [None, Some(&group)] {
            let mut cases = results(&"A".repeat(count));
            let full = scores_of(scoring, &mut cases);
            assert_eq!(full.score, full.max_score);

            cases[count - 1].verdict = Verdict::WrongAnswer;
            assert!(scores_of(scoring, &mut cases).score < full.max_score);
        }
    }
}
