//! A class's marks as CSV, for a spreadsheet.

use std::io::{self, Write};

use judge_model::{Message, Outcome, Report, Verdict, message, text};

use super::adjustments;
use super::authorship::Earlier;
use super::catalogue::Locale;
use super::standings::{Row, Standings, is_refused};
use super::wording::first_line;

/// This is what makes Excel read UTF-8.
const BYTE_ORDER_MARK: char = '\u{feff}';
/// A score is written with two decimals at most.
const ROUNDING_ERROR: f64 = 0.0101;
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub fn write(report: &Report, locale: Locale, writer: &mut dyn Write) -> io::Result<()> {
    let standings = Standings::of(report);
    write!(writer, "{BYTE_ORDER_MARK}")?;
    let mut table = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(writer);
    let mut header = standings.header(locale);
    header.extend(locale.say_each(&last_headings()[1..]));
    table.write_record(header.iter().map(|name| as_text(name)))?;
    for row in &standings.rows {
        table.write_record(record(row, locale))?;
    }
    table.flush()
}

/// The columns that follow the problems.
fn last_headings() -> [Message; 4] {
    [
        message!("Heading-Total"),
        message!("Heading-Notes"),
        message!("Heading-Id"),
        message!("Heading-Name"),
    ]
}

/// A sheet with our columns.
pub struct Written {
    /// Its totals add up, and its notes are about its problems, so nothing shows a person's hand.
    pub looks_unedited: bool,
    pub students: Vec<String>,
    pub problems: Vec<String>,
    pub marks: Vec<SheetMark>,
    /// A hash of all cells, which stays when a spreadsheet program merely saves the file again.
    pub checksum: String,
}

/// One cell of a sheet that was written earlier.
pub struct SheetMark {
    pub student: String,
    pub problem: String,
    pub points: String,
}

/// None, unless the text starts with our header, in any language.
pub fn examine(text: &str) -> Option<Earlier> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    let locale = Locale::ALL.into_iter().find(|locale| {
        let start = locale.say_each(&[message!("Heading-Rank"), message!("Heading-Student")]);
        text.starts_with(&(start.join(",") + ","))
    })?;
    Some(read(text, locale).map_or(Earlier::Changed, Earlier::Sheet))
}

/// None, if a cell is not as we write it.
fn read(text: &str, locale: Locale) -> Option<Written> {
    let plain = |cell: &str| match cell.strip_prefix('\'') {
        Some(rest) if as_text(rest) == cell => rest.to_owned(),
        _ => cell.to_owned(),
    };
    let mut table = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes());
    let rows = table
        .records()
        .map(|row| Some(row.ok()?.iter().map(plain).collect()));
    let rows: Vec<Vec<String>> = rows.collect::<Option<_>>()?;
    let last = locale.say_each(&last_headings());
    // Sheets of the first releases end with the notes.
    let trailing = [4, 2]
        .into_iter()
        .find(|count| rows[0].ends_with(&last[..*count]))?;
    let problems = rows[0].get(2..rows[0].len() - trailing)?;

    let mut written = Written {
        looks_unedited: true,
        students: Vec::new(),
        problems: problems.to_vec(),
        marks: Vec::new(),
        checksum: blake3::hash(format!("{rows:?}").as_bytes()).to_string(),
    };
    for row in &rows[1..] {
        let [rank, student, marks @ .., total, notes] = &row[..row.len() + 2 - trailing] else {
            return None;
        };
        let numbers = marks
            .iter()
            .filter(|mark| !mark.is_empty())
            .map(|mark| mark.parse::<f64>().ok());
        let gap = numbers.sum::<Option<f64>>()? - total.parse::<f64>().ok()?;
        let is_our_note = |note: &str| problems.iter().any(|problem| note.starts_with(problem));
        written.looks_unedited &= rank.parse::<usize>().is_ok()
            && gap.abs() <= ROUNDING_ERROR * (marks.len() + 1) as f64
            && (notes.is_empty() || is_our_note(notes));
        written.students.push(student.clone());
        written.marks.extend(
            problems
                .iter()
                .zip(marks)
                .map(|(problem, points)| SheetMark {
                    student: student.clone(),
                    problem: problem.clone(),
                    points: points.clone(),
                }),
        );
    }
    Some(written)
}

/// For each problem of a row, what was handed in but was not taken, what casts doubt on its score, and how that was adjusted.
pub fn remarks(row: &Row, locale: Locale) -> Vec<String> {
    let mut notes = Vec::new();
    for outcome in row.cells.iter().flatten().map(|cell| cell.outcome) {
        notes.extend(note(outcome, locale).filter(|_| is_refused(outcome)));
        notes.extend(warnings(outcome, locale));
    }
    notes.extend(adjustments::notes(row, locale));
    locale.say_each(&notes)
}

/// The [`remarks`], and also what a sheet cannot show by a verdict.
pub fn notes(row: &Row, locale: Locale) -> String {
    let mut notes = Vec::new();
    for outcome in row.cells.iter().flatten().map(|cell| cell.outcome) {
        notes.extend(note(outcome, locale));
        notes.extend(warnings(outcome, locale));
    }
    notes.extend(adjustments::notes(row, locale));
    locale.say_each(&notes).join(" | ")
}

fn warnings(outcome: &Outcome, locale: Locale) -> impl Iterator<Item = Message> {
    outcome.warnings.iter().map(move |warning| {
        message!(
            "MarkNote-NotJudged",
            problem = outcome.problem,
            reason = locale.say(warning)
        )
    })
}

fn record(row: &Row, locale: Locale) -> Vec<String> {
    let mut record = vec![row.rank.to_string(), as_text(row.student)];
    for cell in &row.cells {
        record.push(cell.map_or_else(String::new, |cell| cell.mark().to_string()));
    }
    record.push(row.total.to_string());
    record.push(as_text(&notes(row, locale)));
    record.extend(row.id_and_name().map(as_text));
    record
}

fn note(outcome: &Outcome, locale: Locale) -> Option<Message> {
    let problem = outcome.problem.clone();
    match (outcome.verdict, &outcome.unjudged) {
        (Verdict::CompileError, _) => Some(message!("MarkNote-DoesNotCompile", problem)),
        (Verdict::JudgeError, _) => Some(message!("MarkNote-NotFinal", problem)),
        (Verdict::Skipped, None) => Some(message!("MarkNote-NotFinished", problem)),
        (Verdict::Skipped, Some(reason)) => {
            let reason = first_line(&locale.say(reason)).to_owned();
            Some(message!("MarkNote-NotJudged", problem, reason))
        }
        _ => None,
    }
}

/// A leading apostrophe keeps a spreadsheet from running a cell as a formula.
fn as_text(cell: &str) -> String {
    let cell = text::printable(cell);
    if cell.trim_start().starts_with(FORMULA_STARTS) {
        format!("'{cell}")
    } else {
        cell
    }
}
