//! Annotations and the step summary under GitHub Actions.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use judge_model::{
    Action, Cause, IoContext, Outcome, Report, ReportKind, Result, Verdict, facts, text,
};

use crate::catalogue::Locale;
use crate::console::{self, Line, plain_text};
use crate::failure::FailureView;
use crate::listener::Reporter;
use crate::standings::Standings;
use crate::{summary, wording};

/// GitHub shows no more errors than this for one step.
const MOST_ANNOTATIONS: usize = 10;
/// Keeps the summary under GitHub's limit of 1 MiB.
const MOST_SUMMARY_BYTES: usize = 900_000;
const COLUMNS: usize = 120;

facts! {
    enum StepSummary {
        Problem,
        Program,
        Verdict,
        Cases,
        Score,
        Time,
        Memory,
        FirstFailure,
        CutShort,
    }
}

pub struct Github {
    pub locale: Locale,
    /// Stdout is taken by a document.
    pub logs_to_stderr: bool,
}

impl Reporter for Github {
    fn finish(&mut self, report: &Report) -> Result<()> {
        if matches!(
            report.summary.command,
            ReportKind::Stress
                | ReportKind::Answer
                | ReportKind::Try
                | ReportKind::Generate
                | ReportKind::Export
                | ReportKind::Harden
        ) {
            return Ok(());
        }
        let commands = annotations(report, self.locale);
        if self.logs_to_stderr {
            console::printed(io::stderr().write_all(commands.as_bytes()))?;
        } else {
            console::print_verbatim(commands.as_bytes())?;
        }
        match std::env::var_os("GITHUB_STEP_SUMMARY") {
            Some(path) if !path.is_empty() => {
                append(path.as_ref(), &step_summary(report, self.locale))
            }
            _ => Ok(()),
        }
    }
}

/// Earlier commands of the same step may have written there too.
fn append(path: &Path, text: &str) -> Result<()> {
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes()))
        .during(Action::Write, path)
}

fn data(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
        .replace("##[", "##\\[")
}

fn property(text: &str) -> String {
    data(&text::printable(text))
        .replace(':', "%3A")
        .replace(',', "%2C")
}

fn annotation(title: &str, file: Option<&str>, lines: &[Line]) -> String {
    let file = file.map_or_else(String::new, |file| format!("file={},", property(file)));
    let (title, text) = (property(title), data(&plain_text(lines)));
    format!("::error {file}title={title}::{text}\n")
}

fn annotation_on_line(title: &str, cause: &Cause, locale: Locale) -> String {
    let line = cause.line.map(|line| format!("line={line},"));
    let (file, line) = (property(&cause.file), line.unwrap_or_default());
    let (title, text) = (property(title), data(&text::printable(locale.cause(cause))));
    format!("::error file={file},{line}title={title}::{text}\n")
}

/// A student's failure is a mark, and a submission's may be as claimed.
fn is_error(command: ReportKind, verdict: Verdict) -> bool {
    match command {
        ReportKind::Run => verdict.is_failure(),
        ReportKind::Grade => verdict == Verdict::JudgeError,
        _ => false,
    }
}

/// Workflow commands, one a line.
pub fn annotations(report: &Report, locale: Locale) -> String {
    let view = FailureView {
        locale,
        columns: COLUMNS,
    };
    let of_faults = report.faults().map(|fault| {
        let lines: Vec<Line> = locale.remark(fault).lines().map(Line::of).collect();
        annotation("judge verify", None, &lines)
    });
    let of_results = report.results.iter();
    let of_results =
        of_results.flat_map(|outcome| annotations_of(outcome, report.summary.command, view));
    of_faults.chain(of_results).take(MOST_ANNOTATIONS).collect()
}

fn annotations_of(outcome: &Outcome, command: ReportKind, view: FailureView) -> Vec<String> {
    let subject = wording::subject(outcome);
    let mut annotations = Vec::new();
    if outcome.unjudged.is_some() && is_error(command, outcome.verdict) {
        let title = format!("{} {subject}", outcome.verdict);
        annotations.push(annotation(&title, None, &view.of_outcome(outcome)));
    }
    if let Some(cause) = outcome.any_cause()
        && is_error(command, outcome.verdict)
    {
        let title = format!("{} {subject}", outcome.verdict);
        annotations.insert(0, annotation_on_line(&title, cause, view.locale));
    }
    let errors = outcome
        .failures()
        .filter(|case| is_error(command, case.verdict));
    for case in errors.take(MOST_ANNOTATIONS) {
        let title = format!("{} {subject} {}", case.verdict, case.name);
        let file = case.details.as_ref().map(|details| &*details.input_path);
        annotations.push(annotation(&title, file, &view.of_case(&subject, case)));
    }
    annotations
}

/// Text that Markdown shows as it is.
fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in text::printable(text.trim()).chars() {
        if "<>&|\\`*_[]~$@#:".contains(character) {
            escaped += &format!("&#{};", character as u32);
        } else {
            escaped.push(character);
        }
    }
    escaped
}

fn table_line(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| markdown(cell)).collect();
    format!("| {} |\n", cells.join(" | "))
}

pub fn step_summary(report: &Report, locale: Locale) -> String {
    let (header, rows): (_, Vec<Vec<String>>) = if report.summary.command == ReportKind::Grade {
        let standings = Standings::of(report);
        let rows = standings.rows.iter().map(|row| row.texts());
        (standings.header(locale), rows.collect())
    } else {
        let rows = report.results.iter().map(|one| result_row(one, locale));
        (result_header(locale), rows.collect())
    };
    let mut page = format!("### {}\n\n", markdown(&summary::of(report, locale)));
    page += &table_line(&header);
    page += &format!("|{}\n", "---|".repeat(header.len()));
    for row in &rows {
        if page.len() > MOST_SUMMARY_BYTES {
            page += &format!("\n{}\n", locale.say(&StepSummary::CutShort));
            break;
        }
        page += &table_line(row);
    }
    page + "\n"
}

fn result_header(locale: Locale) -> Vec<String> {
    use StepSummary::*;
    locale.say_each(&[
        Problem,
        Program,
        Verdict,
        Cases,
        Score,
        Time,
        Memory,
        FirstFailure,
    ])
}

fn result_row(outcome: &Outcome, locale: Locale) -> Vec<String> {
    let first_failure = match outcome.failures().next() {
        Some(case) => Line::of(&case.name).colon(locale).then(locale.reason(case)),
        None => Line::of(wording::first_line(&locale.why_unjudged(outcome))),
    };
    vec![
        outcome.problem.clone(),
        outcome.program.clone(),
        outcome.verdict.to_string(),
        wording::accepted_of_all(outcome),
        wording::score(outcome.score, outcome.max_score),
        text::milliseconds(outcome.slowest_ms()),
        wording::memory(outcome.peak_kib()),
        text::clip(&first_failure.plain(), COLUMNS),
    ]
}
