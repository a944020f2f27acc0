//! Writes a problem for another judge.
//!
//! Each target's writer turns the problem into a `draft` of a zip. `programs` makes single sources of
//! its helpers, and `scoring` plain subtasks of its groups. `read_back` then loads the zip as any
//! other package, and judges the submissions on both.

mod caps;
mod comparer;
mod draft;
mod hydro;
mod kattis;
mod latex;
mod luogu;
mod programs;
mod read_back;
mod scoring;
mod statement;

use std::path::Path;

pub use caps::check_size;
pub use draft::Draft;
use judge_engine::engine::Session;
use judge_model::{
    Case, Checker, Error, ExportTarget, GeneratedCase, Limits, Message, Part, Problem, Result,
    Rules, message,
};
pub use read_back::{Confirmation, confirm, judge_submissions};

use crate::generate;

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
