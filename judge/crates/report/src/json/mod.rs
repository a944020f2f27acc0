//! JSON on stdout, as one document or as a line for each event.
//!
//! The types here are the published shapes. Fields may be added, but never renamed or removed.

mod authoring;
mod case;
mod events;
mod run;

use std::io::{self, BufWriter, Write};

use judge_model::{
    Change, DefeatingInput, Event, ExposedMutant, HardenResult, Quoted, Report, ReportKind, Result,
    Stream, Verdict, text,
};
use serde::Serialize;

use crate::catalogue::Locale;
use crate::console::printed;
use crate::listener::Reporter;
use authoring::AnswerJson;
pub use events::EventLines;
pub use run::read_report;

const SCHEMA: u32 = 1;

pub struct WholeDocument {
    locale: Locale,
    /// What the program of `try` printed.
    stdout: String,
    stderr: String,
}

#[derive(Serialize)]
struct TryJson<'a, T> {
    #[serde(flatten)]
    report: T,
    stdout: &'a str,
    stderr: &'a str,
}

impl WholeDocument {
    pub fn new(locale: Locale) -> Self {
        Self {
            locale,
            stdout: String::new(),
            stderr: String::new(),
        }
    }
}

impl Reporter for WholeDocument {
    fn hear(&mut self, event: &Event) -> Result<()> {
        if let Event::Printed { stream, bytes } = event {
            let text = match stream {
                Stream::Stdout => &mut self.stdout,
                Stream::Stderr => &mut self.stderr,
            };
            text.push_str(&String::from_utf8_lossy(bytes));
        }
        Ok(())
    }

    fn finish(&mut self, report: &Report) -> Result<()> {
        let mut stdout = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        if report.summary.command != ReportKind::Try {
            return printed(write_document(report, self.locale, &mut stdout));
        }
        let document = TryJson {
            report: run::ReportJson::new(report, self.locale),
            stdout: &self.stdout,
            stderr: &self.stderr,
        };
        printed(write_line(&document, &mut stdout))
    }
}

pub fn write_document(report: &Report, locale: Locale, writer: &mut dyn Write) -> io::Result<()> {
    if let Some(result) = &report.harden {
        return write_line(&HardenJson::new(result), writer);
    }
    match (&report.stress, report.summary.command) {
        (Some(stress), _) => {
            let document = authoring::StressJson::new(stress, locale);
            write_line(&document.with_warnings(locale.all_warnings(report)), writer)
        }
        (_, ReportKind::Answer) => write_line(&authoring::AnswersJson::new(report, locale), writer),
        (_, ReportKind::Generate | ReportKind::Export) => {
            write_line(&SettingJson::new(report, locale), writer)
        }
        _ => write_line(&run::ReportJson::new(report, locale), writer),
    }
}

fn write_line(value: &impl Serialize, writer: &mut dyn Write) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(
        &mut *writer,
        EscapingFormatter,
    ))?;
    writeln!(writer)?;
    writer.flush()
}

/// Escapes more than JSON demands, so that the text is harmless in a terminal or a CI log.
struct EscapingFormatter;

impl serde_json::ser::Formatter for EscapingFormatter {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if !fragment.contains(|character: char| character == '#' || character.is_control()) {
            return writer.write_all(fragment.as_bytes());
        }
        let mut escaped = String::new();
        for character in fragment.chars() {
            if character.is_control() {
                escaped += &format!("\\u{:04x}", character as u32);
            } else {
                escaped.push(character);
            }
        }
        writer.write_all(escaped.replace("##[", "##\\u005b").as_bytes())
    }
}

/// A stored report has sentences where the model has facts.
fn quoted<T: From<Quoted>>(sentence: String) -> T {
    Quoted::new(sentence).into()
}

fn quoted_each<T: From<Quoted>>(sentences: Vec<String>) -> Vec<T> {
    sentences.into_iter().map(quoted).collect()
}

fn quoted_if_any<T: From<Quoted>>(sentence: String) -> Option<T> {
    (!sentence.is_empty()).then(|| quoted(sentence))
}

#[derive(Serialize)]
pub struct SettingJson {
    schema: u32,
    verdict: Verdict,
    command: ReportKind,
    interrupted: bool,
    files: Vec<AnswerJson>,
    faults: Vec<String>,
    warnings: Vec<String>,
}

impl SettingJson {
    pub fn new(report: &Report, locale: Locale) -> Self {
        let files = report.answers.iter();
        Self {
            schema: SCHEMA,
            verdict: report.summary.verdict,
            command: report.summary.command,
            interrupted: report.summary.interrupted,
            files: files.map(|file| AnswerJson::new(file, locale)).collect(),
            faults: report.faults().map(|fault| locale.remark(fault)).collect(),
            warnings: locale.all_warnings(report),
        }
    }
}

#[derive(Serialize)]
pub struct HardenJson<'a> {
    schema: u32,
    command: ReportKind,
    problem: &'a str,
    program: &'a str,
    seed: u64,
    tried: usize,
    defeated: usize,
    exposed: usize,
    undecided: usize,
    untried: usize,
    mutants: Vec<MutantJson<'a>>,
    inputs: Vec<InputJson<'a>>,
}

#[derive(Serialize)]
struct MutantJson<'a> {
    kind: &'static str,
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    before: &'a str,
    after: &'a str,
    places: usize,
    verdict: Verdict,
    input: usize,
}

#[derive(Serialize)]
struct InputJson<'a> {
    text: &'a str,
    saved: Option<String>,
    subtasks: &'a [String],
}

impl<'a> HardenJson<'a> {
    pub fn new(result: &'a HardenResult) -> Self {
        Self {
            schema: SCHEMA,
            command: ReportKind::Harden,
            problem: &result.problem,
            program: &result.program,
            seed: result.seed,
            tried: result.tried(),
            defeated: result.defeated,
            exposed: result.exposed.len(),
            undecided: result.undecided,
            untried: result.untried,
            mutants: result.exposed.iter().map(mutant).collect(),
            inputs: result.inputs.iter().map(input).collect(),
        }
    }
}

fn mutant(mutant: &ExposedMutant) -> MutantJson<'_> {
    MutantJson {
        kind: match mutant.change {
            Change::Comparison => "comparison",
            Change::OffByOne => "off-by-one",
            Change::NarrowerType => "narrower-type",
            Change::DroppedStatement => "dropped-statement",
            Change::DroppedCase => "dropped-case",
        },
        file: &mutant.file,
        line: mutant.line,
        before: &mutant.before,
        after: &mutant.after,
        places: mutant.places,
        verdict: mutant.verdict,
        input: mutant.input,
    }
}

fn input(told: &DefeatingInput) -> InputJson<'_> {
    InputJson {
        text: &told.input.text,
        saved: told.saved.as_deref().map(text::shown),
        subtasks: &told.subtasks,
    }
}
