//! The one line that sums a report up.

use judge_model::{
    Answered, HardenResult, Message, Outcome, Report, ReportKind, Standing, StressResult, Verdict,
    message,
};

use super::catalogue::Locale;

/// Such as "1 of 2 problems failed; 35 of 36 cases accepted".
pub fn of(report: &Report, locale: Locale) -> String {
    let summary = &report.summary;
    let mut tally = match (summary.command, &report.stress) {
        (_, Some(stress)) => of_stress(stress),
        (ReportKind::Run | ReportKind::Stress | ReportKind::Try, _) => of_run(report),
        (ReportKind::Grade, _) => of_grade(report),
        (ReportKind::Verify, _) => of_verify(report),
        (ReportKind::Answer, _) => of_answer(report),
        (ReportKind::Generate, _) => of_generate(report),
        (ReportKind::Harden, _) => of_harden(&report.harden.clone().unwrap_or_default()),
        (ReportKind::Export, _) => message!(
            "Tally-Export",
            faults = fault_count(report),
            judged = summary.results
        ),
    };
    // The others say so in their own words.
    if summary.interrupted && !matches!(summary.command, ReportKind::Run | ReportKind::Stress) {
        tally = message!("Tally-Interrupted", tally);
    }
    if let Some(shard) = &summary.partition {
        tally = message!(
            "Tally-OfShard",
            index = shard.index,
            count = shard.count,
            tally
        );
    }
    locale.say(&tally)
}

fn count_results(report: &Report, is_counted: impl Fn(&Outcome) -> bool) -> usize {
    let results = report.results.iter();
    results.filter(|outcome| is_counted(outcome)).count()
}

fn of_run(report: &Report) -> Message {
    let problems = report.results.len();
    let lead = match report.summary.verdict {
        _ if report.summary.interrupted => message!("RunLead-Interrupted"),
        Verdict::Accepted => message!("RunLead-AllPassed", problems),
        Verdict::Skipped => message!("RunLead-NothingJudged"),
        _ => message!(
            "RunLead-SomeFailed",
            failed = count_results(report, |outcome| outcome.verdict.is_failure()),
            problems
        ),
    };
    let cases = || report.results.iter().flat_map(|outcome| &outcome.cases);
    let with = |verdict| cases().filter(|case| case.verdict == verdict).count();
    let count = cases().filter(|case| case.is_not_compared()).count();
    let not_run = with(Verdict::Skipped) - count;
    let tally = message!(
        "Tally-Run",
        lead,
        accepted = with(Verdict::Accepted),
        cases = cases().count(),
        not_run = (not_run > 0).then_some(not_run)
    );
    if count == 0 {
        return tally;
    }
    message!("Tally-WithUncompared", tally, count)
}

fn of_grade(report: &Report) -> Message {
    let standings = super::standings::Standings::of(report);
    message!(
        "Tally-Grade",
        students = standings.rows.len(),
        problems = standings.problems.len(),
        reused = report.summary.reused.unwrap_or(0)
    )
}

fn fault_count(report: &Report) -> Message {
    match (report.faults().count(), report.summary.interrupted) {
        (0, false) => message!("FaultCount-None"),
        (0, true) => message!("FaultCount-NoneSoFar"),
        (faults, false) => message!("FaultCount-Found", faults),
        (faults, true) => message!("FaultCount-FoundSoFar", faults),
    }
}

fn of_generate(report: &Report) -> Message {
    let counts = AnswerCounts::of(report);
    message!(
        "Tally-Generate",
        written = counts.written,
        replaced = counts.replaced,
        kept = counts.kept,
        faults = fault_count(report)
    )
}

fn of_verify(report: &Report) -> Message {
    let faults = fault_count(report);
    let judged = count_results(report, |outcome| {
        outcome.verdict != Verdict::Skipped && outcome.standing != Some(Standing::NotChecked)
    });
    message!("Tally-Verify", faults, judged)
}

fn of_harden(result: &HardenResult) -> Message {
    message!(
        "Tally-Harden",
        problem = result.problem,
        tried = result.tried(),
        defeated = result.defeated,
        exposed = result.exposed.len(),
        undecided = result.undecided,
        untried = (result.untried > 0).then_some(result.untried),
        seed = result.seed
    )
}

fn of_stress(stress: &StressResult) -> Message {
    let runs = stress.runs;
    let lead = match stress.verdict {
        _ if stress.found.is_some() => message!("StressLead-Found", runs),
        Verdict::Accepted => message!("StressLead-NotFound", runs),
        Verdict::Skipped => message!("StressLead-Interrupted", runs),
        _ => message!("StressLead-Stopped", runs),
    };
    message!(
        "Tally-Stress",
        problem = stress.problem,
        lead,
        seed = stress.seed
    )
}

/// How many expected outputs came to each end.
#[derive(Default, serde::Serialize)]
pub struct AnswerCounts {
    pub written: usize,
    pub replaced: usize,
    pub kept: usize,
    pub failed: usize,
}

impl AnswerCounts {
    pub fn of(report: &Report) -> Self {
        let mut counts = Self::default();
        for answer in &report.answers {
            match answer.answered {
                Answered::Written => counts.written += 1,
                Answered::Replaced => counts.replaced += 1,
                Answered::Unchanged | Answered::Kept => counts.kept += 1,
                Answered::Removed => {}
                Answered::Failed(_) => counts.failed += 1,
            }
        }
        counts
    }
}

fn of_answer(report: &Report) -> Message {
    let counts = AnswerCounts::of(report);
    let mut ends = report.answers.iter().map(|answer| &answer.answered);
    message!(
        "Tally-Answer",
        written = counts.written,
        replaced = counts.replaced,
        kept = counts.kept,
        failed = counts.failed,
        can_force = ends.any(|end| *end == Answered::Kept)
    )
}
