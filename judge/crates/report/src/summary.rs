//! The one line that sums a report up.

use judge_model::{
    Answered, HardenResult, Outcome, Report, ReportKind, Standing, StressResult, Verdict, facts,
};

use super::catalogue::Locale;

facts! {
    enum Tally {
        Run { lead: RunLead, accepted: usize, cases: usize, not_run: Option<usize> },
        WithUncompared { tally: Box<Tally>, count: usize },
        Grade { students: usize, problems: usize, reused: usize },
        Verify { faults: FaultCount, judged: usize },
        Stress { problem: String, lead: StressLead, seed: u64 },
        Answer { written: usize, replaced: usize, kept: usize, failed: usize, can_force: bool },
        Generate { written: usize, replaced: usize, kept: usize, faults: FaultCount },
        Harden { problem: String, tried: usize, defeated: usize, exposed: usize, undecided: usize, untried: Option<usize>, seed: u64 },
        Export { faults: FaultCount, judged: usize },
        Interrupted { tally: Box<Tally> },
        OfShard { index: usize, count: usize, tally: Box<Tally> },
    }

    enum RunLead {
        Interrupted,
        AllPassed { problems: usize },
        NothingJudged,
        SomeFailed { failed: usize, problems: usize },
    }

    enum FaultCount {
        None,
        NoneSoFar,
        Found { faults: usize },
        FoundSoFar { faults: usize },
    }

    enum StressLead {
        Found { runs: usize },
        NotFound { runs: usize },
        Interrupted { runs: usize },
        Stopped { runs: usize },
    }
}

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
        (ReportKind::Export, _) => Tally::Export {
            faults: fault_count(report),
            judged: summary.results,
        },
    };
    // The others say so in their own words.
    if summary.interrupted && !matches!(summary.command, ReportKind::Run | ReportKind::Stress) {
        tally = Tally::Interrupted {
            tally: tally.into(),
        };
    }
    if let Some(shard) = &summary.partition {
        tally = Tally::OfShard {
            index: shard.index,
            count: shard.count,
            tally: tally.into(),
        };
    }
    locale.say(&tally)
}

fn count_results(report: &Report, is_counted: impl Fn(&Outcome) -> bool) -> usize {
    let results = report.results.iter();
    results.filter(|outcome| is_counted(outcome)).count()
}

fn of_run(report: &Report) -> Tally {
    let problems = report.results.len();
    let lead = match report.summary.verdict {
        _ if report.summary.interrupted => RunLead::Interrupted,
        Verdict::Accepted => RunLead::AllPassed { problems },
        Verdict::Skipped => RunLead::NothingJudged,
        _ => RunLead::SomeFailed {
            failed: count_results(report, |outcome| outcome.verdict.is_failure()),
            problems,
        },
    };
    let cases = || report.results.iter().flat_map(|outcome| &outcome.cases);
    let with = |verdict| cases().filter(|case| case.verdict == verdict).count();
    let count = cases().filter(|case| case.is_not_compared()).count();
    let not_run = with(Verdict::Skipped) - count;
    let tally = Tally::Run {
        lead,
        accepted: with(Verdict::Accepted),
        cases: cases().count(),
        not_run: (not_run > 0).then_some(not_run),
    };
    if count == 0 {
        return tally;
    }
    let tally = tally.into();
    Tally::WithUncompared { tally, count }
}

fn of_grade(report: &Report) -> Tally {
    let standings = super::standings::Standings::of(report);
    Tally::Grade {
        students: standings.rows.len(),
        problems: standings.problems.len(),
        reused: report.summary.reused.unwrap_or(0),
    }
}

fn fault_count(report: &Report) -> FaultCount {
    match (report.faults().count(), report.summary.interrupted) {
        (0, false) => FaultCount::None,
        (0, true) => FaultCount::NoneSoFar,
        (faults, false) => FaultCount::Found { faults },
        (faults, true) => FaultCount::FoundSoFar { faults },
    }
}

fn of_generate(report: &Report) -> Tally {
    let counts = AnswerCounts::of(report);
    Tally::Generate {
        written: counts.written,
        replaced: counts.replaced,
        kept: counts.kept,
        faults: fault_count(report),
    }
}

fn of_verify(report: &Report) -> Tally {
    let faults = fault_count(report);
    let judged = count_results(report, |outcome| {
        outcome.verdict != Verdict::Skipped && outcome.standing != Some(Standing::NotChecked)
    });
    Tally::Verify { faults, judged }
}

fn of_harden(result: &HardenResult) -> Tally {
    Tally::Harden {
        problem: result.problem.clone(),
        tried: result.tried(),
        defeated: result.defeated,
        exposed: result.exposed.len(),
        undecided: result.undecided,
        untried: (result.untried > 0).then_some(result.untried),
        seed: result.seed,
    }
}

fn of_stress(stress: &StressResult) -> Tally {
    let runs = stress.runs;
    let lead = match stress.verdict {
        _ if stress.found.is_some() => StressLead::Found { runs },
        Verdict::Accepted => StressLead::NotFound { runs },
        Verdict::Skipped => StressLead::Interrupted { runs },
        _ => StressLead::Stopped { runs },
    };
    Tally::Stress {
        problem: stress.problem.clone(),
        lead,
        seed: stress.seed,
    }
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

fn of_answer(report: &Report) -> Tally {
    let counts = AnswerCounts::of(report);
    let mut ends = report.answers.iter().map(|answer| &answer.answered);
    Tally::Answer {
        written: counts.written,
        replaced: counts.replaced,
        kept: counts.kept,
        failed: counts.failed,
        can_force: ends.any(|end| *end == Answered::Kept),
    }
}
