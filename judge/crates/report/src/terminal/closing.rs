//! What is printed once a command has finished: its failures, warnings and summary.

use judge_model::{
    CaseResult, DefeatingInput, ExposedMutant, HardenResult, Listing, Outcome, Report, ReportKind,
    Verdict, message, text,
};

use super::counterexample;
use crate::catalogue::Locale;
use crate::console::{self, BOLD, DIM, GREEN, Line, RED, YELLOW, style_of};
use crate::failure::FailureView;
use crate::standings::Standings;
use crate::summary::{self, AnswerCounts};
use crate::{sheet, wording};

const SHOWN_IN_FULL: usize = 3;
const SHOWN_AT_ALL: usize = 8;
const MOST_WARNINGS: usize = 20;

/// `body` is what has not been shown yet of [`body`].
pub fn lines(report: &Report, body: Option<Vec<Line>>, locale: Locale, verbose: bool) -> Vec<Line> {
    let has_shown_body = body.is_none();
    let mut lines = body.unwrap_or_default();
    lines.extend(after_a_gap(warnings(report, locale, verbose)));
    if !lines.is_empty() || has_shown_body || has_printed_before(report) {
        lines.push(Line::default());
    }
    lines.push(Line::in_style(BOLD, last_line(report, locale)));
    lines
}

fn after_a_gap(mut lines: Vec<Line>) -> Vec<Line> {
    if !lines.is_empty() {
        lines.insert(0, Line::default());
    }
    lines
}

fn has_printed_before(report: &Report) -> bool {
    match report.summary.command {
        ReportKind::Stress | ReportKind::Harden | ReportKind::Try => false,
        ReportKind::Answer | ReportKind::Generate | ReportKind::Export => {
            AnswerCounts::of(report).kept < report.answers.len()
        }
        ReportKind::Run | ReportKind::Grade | ReportKind::Verify => true,
    }
}

pub fn body(report: &Report, view: FailureView) -> Vec<Line> {
    let results = report.results.iter();
    if let Some(result) = &report.harden {
        return mutant_lines(result, view);
    }
    match (report.summary.command, &report.stress) {
        (_, Some(stress)) => counterexample::lines(stress, view),
        (ReportKind::Grade, _) => {
            let broken = results.filter(|outcome| outcome.verdict == Verdict::JudgeError);
            let table = score_lines(report, view.locale);
            [table, failures(broken, view)].concat()
        }
        (ReportKind::Verify | ReportKind::Generate | ReportKind::Export, _) => {
            after_a_gap(faults(report, view.locale))
        }
        _ => [not_compared(report, view), failures(results, view)].concat(),
    }
}

fn last_line(report: &Report, locale: Locale) -> String {
    let summary = summary::of(report, locale);
    match report.summary.elapsed {
        Some(elapsed) if report.summary.command != ReportKind::Answer => {
            let seconds = format!("{:.2}", elapsed.as_secs_f64());
            locale.say(&message!("Closing-Timed", summary, seconds))
        }
        _ => summary,
    }
}

pub fn warnings(report: &Report, locale: Locale, verbose: bool) -> Vec<Line> {
    let all = locale.all_warnings(report);
    let most = if verbose { usize::MAX } else { MOST_WARNINGS };
    let mut lines = Vec::new();
    for warning in all.iter().take(most) {
        lines.extend(console::warning_lines(locale, warning));
    }
    if all.len() > most {
        let count = all.len() - most;
        lines.push(Line::of(
            locale.say(&message!("Closing-MoreWarnings", count)),
        ));
    }
    lines
}

fn faults(report: &Report, locale: Locale) -> Vec<Line> {
    let label = locale.say(&message!("Severity-Fault"));
    let mut lines = Vec::new();
    for fault in report.faults() {
        lines.extend(Line::labelled(locale, RED, &label, &locale.remark(fault)));
    }
    lines
}

/// The outputs that the reader must judge.
fn not_compared(report: &Report, view: FailureView) -> Vec<Line> {
    let mut blocks = Vec::new();
    for outcome in &report.results {
        for case in outcome.cases.iter().filter(|case| case.is_not_compared()) {
            if blocks.len() < SHOWN_AT_ALL {
                blocks.push(after_a_gap(view.of_case(&outcome.problem, case)));
            }
        }
    }
    blocks.concat()
}

/// A failed case, or an outcome that failed before any case ran.
struct Failure<'a> {
    outcome: &'a Outcome,
    case: Option<&'a CaseResult>,
    /// How many failures of the same outcome come before it.
    rank: usize,
}

/// An outcome's first failures, starting with those that gave it its verdict.
fn first_failures(outcome: &Outcome) -> Vec<Failure<'_>> {
    let mut cases: Vec<Option<&CaseResult>> = outcome.failures().map(Some).collect();
    cases.sort_by_key(|case| case.is_some_and(|case| case.verdict != Verdict::JudgeError));
    if outcome.has_failed_unjudged() {
        cases.insert(0, None);
    }
    let ranked = cases.into_iter().take(SHOWN_AT_ALL).enumerate();
    ranked
        .map(|(rank, case)| Failure {
            outcome,
            case,
            rank,
        })
        .collect()
}

/// The first few failures in full, each problem's first before any problem's second, and a count of the rest.
fn failures<'a>(outcomes: impl Iterator<Item = &'a Outcome>, view: FailureView) -> Vec<Line> {
    let (mut listed, mut total) = (Vec::new(), 0);
    for outcome in outcomes {
        listed.extend(first_failures(outcome));
        total += outcome.failures().count() + usize::from(outcome.has_failed_unjudged());
    }
    listed.sort_by_key(|failure| failure.rank);
    listed.truncate(SHOWN_AT_ALL);

    let mut lines = Vec::new();
    for (index, failure) in listed.iter().enumerate() {
        if index <= SHOWN_IN_FULL {
            lines.push(Line::default());
        }
        let (outcome, subject) = (failure.outcome, wording::subject(failure.outcome));
        let in_full = index < SHOWN_IN_FULL;
        match failure.case {
            Some(case) if in_full => lines.extend(view.of_case(&subject, case)),
            Some(case) => lines.push(view.headline(&subject, case, 1)),
            None if in_full => lines.extend(view.of_outcome(outcome)),
            None => lines.extend(view.of_outcome(outcome).into_iter().next()),
        }
    }
    if total > listed.len() {
        let count = total - listed.len();
        lines.push(Line::of(
            view.locale.say(&message!("Closing-MoreFailures", count)),
        ));
    }
    lines
}

pub fn score_lines(report: &Report, locale: Locale) -> Vec<Line> {
    let standings = Standings::of(report);
    let mut lines = table(&standings, locale);
    let mut notes = locale.remarks(report.confirmations());
    notes.extend(locale.say_each(&crate::gradebook::notes(report, &standings)));
    if !notes.is_empty() {
        lines.push(Line::default());
    }
    lines.extend(notes.into_iter().map(Line::of));
    lines
}

fn table(standings: &Standings, locale: Locale) -> Vec<Line> {
    let header = standings.header(locale);
    let texts: Vec<Vec<String>> = standings.rows.iter().map(|row| row.texts()).collect();
    let width = |column: usize| text::widest(texts.iter().chain([&header]).map(|row| &row[column]));
    let widths: Vec<usize> = (0..header.len()).map(|column| width(column) + 2).collect();

    let mut heading = Line::default();
    for (text, &width) in header.iter().zip(&widths) {
        heading = heading.styled(BOLD, text::pad(text, width));
    }
    let mut lines = vec![heading];
    for (row, texts) in standings.rows.iter().zip(&texts) {
        let mut line = Line::default();
        for (column, text) in texts.iter().enumerate() {
            let style = row.verdict_in(column).map(style_of).unwrap_or_default();
            line = line.styled(style, text::pad(text, widths[column]));
        }
        lines.push(line.styled(YELLOW, sheet::remarks(row, locale).join(" | ")));
    }
    lines
}

pub fn mutant_lines(result: &HardenResult, view: FailureView) -> Vec<Line> {
    let mut lines = Vec::new();
    for (index, input) in result.inputs.iter().enumerate() {
        if index > 0 {
            lines.push(Line::default());
        }
        for mutant in result.exposed.iter().filter(|it| it.input == index) {
            lines.extend(of_mutant(mutant, view));
        }
        lines.extend(of_input(input, view));
    }
    lines
}

fn of_mutant(mutant: &ExposedMutant, view: FailureView) -> Vec<Line> {
    let line = mutant.line.map(|line| format!(":{line}"));
    let heading = message!(
        "HardenText-Passes",
        place = format!("{}{}", mutant.file, line.unwrap_or_default()),
        change = mutant.change,
        verdict = mutant.verdict
    );
    let mut lines = vec![
        Line::in_style(BOLD, view.locale.say(&heading)),
        Line::in_style(GREEN, format!("  -  {}", mutant.before)),
        Line::in_style(RED, format!("  +  {}", mutant.after)),
    ];
    if mutant.places > 1 {
        let note = message!("HardenText-Everywhere", places = mutant.places);
        lines.push(Line::in_style(
            RED,
            format!("     {}", view.locale.say(&note)),
        ));
    }
    lines
}

fn of_input(told: &DefeatingInput, view: FailureView) -> Vec<Line> {
    let mut start = view.clipped(&told.input.start);
    start.extend(
        told.input
            .copy
            .as_deref()
            .filter(|_| told.saved.is_none())
            .map(text::shown),
    );
    let mut lines = view.labelled(&message!("HardenLabel-Input"), DIM, &start);
    let saved: Vec<String> = told.saved.iter().map(|it| text::shown(it)).collect();
    lines.extend(view.labelled(&message!("HardenLabel-Added"), DIM, &saved));
    if !told.subtasks.is_empty() {
        let names = view.locale.say(&Listing::of(&told.subtasks, usize::MAX));
        lines.extend(view.labelled(&message!("HardenLabel-Subtask"), DIM, &[names]));
    }
    lines
}
