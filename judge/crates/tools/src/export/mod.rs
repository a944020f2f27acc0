//! Writes a problem for another judge.
//!
//! Each target's writer turns the problem into a `Draft` of a zip. `programs` makes single sources of
//! its helpers, and `scoring` plain subtasks of its groups. `read_back` then loads the zip as any
//! other package, and judges the submissions on both.

mod caps;
mod comparer;
mod hydro;
mod kattis;
mod latex;
mod luogu;
mod programs;
mod read_back;
mod scoring;
mod statement;

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use judge_engine::engine::Session;
use judge_engine::verdicts;
use judge_model::{
    Action, Case, Checker, Error, ExportTarget, GeneratedCase, IoContext, Limits, Marks, Message,
    Part, Problem, Result, Rules, message,
};
use judge_os::files;
use judge_os::sys::{self, Cancel};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::generate;
pub use caps::check_size;
pub use read_back::{Confirmation, confirm, judge_submissions};

/// Makes what the problem does not store. Other judges want an expected output even for a checker.
pub fn complete(session: &mut Session, problem: &mut Problem) -> Result<()> {
    for case in &problem.cases {
        let has_recipe = || problem.recipes.iter().any(|one| one.case == case.name);
        if !case.has_answer && !has_recipe() {
            let case = case.name.clone();
            let generator = None;
            problem.recipes.push(GeneratedCase { case, generator });
        }
    }
    generate::supply(session, problem)?;

    let is_unanswered = |case: &&Case| !case.has_answer && case.rules.needs_answer();
    match problem.cases.iter().find(is_unanswered) {
        Some(case) => Err(Error::bad_file(
            case.input.path(),
            message!("ExportError-NoAnswer"),
        )),
        None => Ok(()),
    }
}

/// What the zip is to hold. It fails if the target could not judge the problem as we do.
pub fn draft(session: &mut Session, problem: &Problem, target: ExportTarget) -> Result<Draft> {
    let mut writer = Writer {
        session,
        problem,
        rules: &problem.cases[0].rules,
        target,
        draft: Draft::default(),
    };
    writer.refuse_what_no_target_has()?;
    match target {
        ExportTarget::Kattis | ExportTarget::Kattis2025 => kattis::write(&mut writer)?,
        ExportTarget::Hydro => hydro::write(&mut writer)?,
        ExportTarget::Luogu => luogu::write(&mut writer)?,
    }
    Ok(writer.draft)
}

/// What the writers of all targets share.
struct Writer<'a> {
    session: &'a mut Session,
    problem: &'a Problem,
    /// Those of the first case. The others differ only in their limits and their worth.
    rules: &'a Rules,
    target: ExportTarget,
    draft: Draft,
}

impl<'a> Writer<'a> {
    fn refuse_what_no_target_has(&self) -> Result<()> {
        let first = self.rules;
        let problem = self.problem;
        let needs_more = |judge: &Checker| !judge.files.is_empty() || !judge.env.is_empty();
        for (is_used, part) in [
            (problem.output_only, Part::OutputOnly),
            (problem.scorer.is_some(), Part::Scoring),
            (!problem.assembly.constants.is_empty(), Part::Constants),
            (self.judge().is_some_and(needs_more), Part::CheckerFiles),
            (!problem.language_factors.is_empty(), Part::LanguageFactors),
        ] {
            if is_used {
                return Err(self.cannot_express(part));
            }
        }
        if first.passes.is_some() && self.target != ExportTarget::Kattis2025 {
            return Err(self.lacks(Part::Passes));
        }
        if first.checkers.len() + usize::from(first.task.is_interactive()) > 1 {
            return Err(self.cannot_express(Part::SeveralJudges));
        }
        for Case { rules, .. } in &self.problem.cases {
            if rules.extra_files.is_some() || !rules.program_args.is_empty() {
                return Err(self.cannot_express(Part::CaseExtras));
            }
            let call_of = |rules| judge_of(rules).map(|judge| (&judge.program, &judge.args));
            if rules.comparison != first.comparison || call_of(rules) != call_of(first) {
                return Err(self.cannot_express(Part::RulesPerCase));
            }
        }
        Ok(())
    }

    /// The checker or the interactor.
    fn judge(&self) -> Option<&'a Checker> {
        judge_of(self.rules)
    }

    fn uses_files(&self) -> bool {
        let task = &self.rules.task;
        task.input_file().is_some() || task.output_file().is_some()
    }

    /// The most that any case may use.
    fn widest_limits(&self) -> Limits {
        let mut widest = self.rules.limits;
        for case in &self.problem.cases {
            let limits = case.rules.limits;
            widest.time = widest.time.max(limits.time);
            widest.memory = widest.memory.max(limits.memory);
            widest.output = widest.output.max(limits.output);
        }
        widest
    }

    /// For a target whose data has no place for these.
    fn leave_out_output_limit_and_submissions(&mut self) {
        if self.widest_limits().output != Limits::default().output {
            self.leave_out(Part::OutputLimit);
        }
        if !self.problem.submissions.is_empty() {
            self.leave_out(Part::Submissions);
        }
    }

    fn title(&self) -> &'a str {
        self.problem.title.as_ref().unwrap_or(&self.problem.name)
    }

    fn cannot_express(&self, part: Part) -> Error {
        self.refusal(message!(
            "ExportError-CannotExpress",
            target = self.target,
            part
        ))
    }

    /// For what the 2025-09 format has.
    fn lacks(&self, part: Part) -> Error {
        match self.target {
            ExportTarget::Kattis => self.refusal(message!("ExportError-NeedsNewerFormat", part)),
            _ => self.cannot_express(part),
        }
    }

    fn refusal(&self, error: Message) -> Error {
        Error::bad_file(&self.problem.origin, error)
    }

    fn leave_out(&mut self, part: Part) {
        self.warn(message!(
            "ExportWarning-LeftOut",
            target = self.target,
            part
        ));
    }

    fn warn(&mut self, warning: Message) {
        if !self.draft.warnings.contains(&warning) {
            self.draft.warnings.push(warning);
        }
    }
}

fn judge_of(rules: &Rules) -> Option<&Checker> {
    rules.task.interactor().or(rules.checkers.first())
}

/// A file's name in the few characters that every judge allows.
fn plain_name(name: &str) -> String {
    const LONGEST: usize = 100;
    let ascii = deunicode::deunicode(name);
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_.".contains(letter);
    let words: Vec<&str> = ascii.split(|letter| !is_plain(letter)).collect();
    let joined = Vec::from_iter(words.into_iter().filter(|word| !word.is_empty())).join("-");
    let end = &joined[joined.len().saturating_sub(LONGEST)..];
    match end.trim_matches(['.', '-']) {
        "" => "unnamed".into(),
        plain => plain.into(),
    }
}

/// JSON's strings and lists are YAML too, whatever they hold.
fn yaml(value: impl serde::Serialize) -> String {
    serde_json::json!(value).to_string()
}

fn name_of(path: &Path) -> String {
    plain_name(&judge_os::files::file_name(path))
}

/// A relative path as a zip spells it.
fn with_slashes(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/")
}

/// Cases are large, and the higher levels gain little on digits.
const COMPRESSION_LEVEL: i64 = 3;

#[derive(Default)]
pub struct Draft {
    files: Vec<(String, Content)>,
    pub warnings: Vec<Message>,
    /// The position in the problem of each case, by the name that the target's reader gives it.
    origins: HashMap<String, usize>,
    /// The name in the package of each submission that is carried, by its position in the problem.
    submissions: HashMap<usize, String>,
    /// How far rounding may move a score. None, if the target gives only a verdict.
    score_slack: Option<f64>,
    /// The folders of the headers that the target provides by itself.
    lent_headers: Vec<PathBuf>,
    /// Each subtask is to score the lowest of its cases, though no file can say so.
    scores_lowest: bool,
    /// The positions of the cases, in the order in which the target judges them.
    order: Vec<usize>,
    /// The path below Kattis's `data/` of each subtask's group, by the subtask's name.
    groups: HashMap<String, String>,
}

enum Content {
    Text(String),
    Script(String),
    Copy(PathBuf),
    /// An expected output, whose encoding and line ends we forgive and other judges may not.
    Answer(PathBuf),
}

impl Draft {
    fn add_text(&mut self, name: impl Into<String>, text: impl Into<String>) {
        self.files.push((name.into(), Content::Text(text.into())));
    }

    fn add_script(&mut self, name: String, text: String) {
        self.files.push((name, Content::Script(text)));
    }

    /// Copies a file, or all the files below a folder.
    fn add_copy(&mut self, name: &str, original: &Path) {
        for path in files::walk(original) {
            let mut name = name.to_owned();
            for part in path.strip_prefix(original).unwrap_or(&path) {
                name = format!("{name}/{}", part.to_string_lossy());
            }
            self.files.push((name, Content::Copy(path)));
        }
    }

    /// Adds `STEM.in` and its expected output, which is empty if there is none.
    fn add_case(&mut self, stem: &str, answer_extension: &str, case: &Case) {
        let answer = if !case.has_answer {
            Content::Text(String::new())
        } else if case.rules.comparison.marks == Marks::Kept {
            Content::Copy(case.answer.clone())
        } else {
            Content::Answer(case.answer.clone())
        };
        let input = Content::Copy(case.input.path().to_owned());
        self.files.push((format!("{stem}.in"), input));
        let answer_name = format!("{stem}.{answer_extension}");
        self.files.push((answer_name, answer));
    }

    /// The same draft always gives the same bytes.
    pub fn pack(&self, path: &Path, cancel: &Cancel) -> Result<()> {
        let file = File::create_new(path).during(Action::Write, path)?;
        let mut zip = ZipWriter::new(BufWriter::new(file));
        for (name, content) in &self.files {
            if cancel.is_set() {
                return Err(Error::Interrupted);
            }
            let options = SimpleFileOptions::default()
                .compression_level(Some(COMPRESSION_LEVEL))
                .unix_permissions(content.mode(name));
            let started = zip.start_file(name, options).map_err(io::Error::from);
            started.during(Action::Write, path)?;
            content.write_to(&mut zip, path)?;
        }
        let finished = zip.finish().map_err(io::Error::from);
        let flushed = finished.and_then(|mut file| file.flush());
        flushed.during(Action::Write, path)
    }
}

impl Content {
    fn mode(&self, name: &str) -> u32 {
        let is_script = match self {
            Self::Script(_) => true,
            Self::Copy(_) => name.ends_with("/build") || name.ends_with("/run"),
            Self::Text(_) | Self::Answer(_) => false,
        };
        if is_script { 0o755 } else { 0o644 }
    }

    fn write_to(&self, writer: &mut dyn Write, zip: &Path) -> Result<()> {
        let written = match self {
            Self::Text(text) | Self::Script(text) => writer.write_all(text.as_bytes()),
            Self::Answer(path) if verdicts::is_from_windows(path) => {
                verdicts::copy_clean(path, writer)
            }
            Self::Copy(path) | Self::Answer(path) => {
                let (mut file, _) = sys::open_regular(path).during(Action::Read, path)?;
                io::copy(&mut file, writer).map(drop)
            }
        };
        written.during(Action::Write, zip)
    }
}
