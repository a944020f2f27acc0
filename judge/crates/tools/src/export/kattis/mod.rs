//! A Kattis package, in the legacy format or that of 2025-09. DOMjudge wants its files at the top of the zip.

mod data;
mod submissions;
mod validators;

use std::collections::HashMap;

use judge_model::{
    Expectation, ExportTarget, Grader, GraderKind, Group, Limits, MIB, Part, Result, message, text,
};
use judge_os::digest::Digest;
use judge_os::files;

use super::statement::Statement;
use super::{Writer, latex, plain_name, with_slashes, yaml};

pub(super) fn write(writer: &mut Writer) -> Result<()> {
    if writer.uses_files() {
        return Err(writer.cannot_express(Part::NamedFiles));
    }
    let is_scored = is_scored(writer);
    if is_scored {
        writer.warn(message!("ExportWarning-ScoresUnread"));
    }
    let limits = limits(writer)?;
    let languages = add_graders(writer)?;
    let language = add_statement(writer)?;
    validators::add_for_inputs(writer)?;
    let validation = validators::add_for_outputs(writer, is_scored)?;
    data::add(writer, is_scored, &validation)?;

    let head = match writer.is_legacy() {
        true => legacy_metadata(writer, is_scored, &validation)?,
        false => metadata(writer, is_scored, language),
    };
    let metadata = format!("{head}uuid: {}\n{limits}{languages}", uuid(writer));
    writer.draft.add_text("problem.yaml", metadata);
    Ok(())
}

impl Writer<'_> {
    fn is_legacy(&self) -> bool {
        self.target == ExportTarget::Kattis
    }
}

/// Contests on DOMjudge pass or fail, so a problem gets points only if its setter thought of them.
fn is_scored(writer: &Writer) -> bool {
    let problem = writer.problem;
    let mut groups = problem.scoring.iter().flat_map(Group::groups);
    let mut claims = problem.submissions.iter().flat_map(|one| &one.claims);
    let is_about_points = |claim: &Expectation| claim.partial || claim.score.is_some();
    groups.any(|group| !group.name.is_empty()) || claims.any(is_about_points)
}

/// DOMjudge knows no other words for `validation`, and takes the validator's arguments from here alone.
fn legacy_metadata(
    writer: &Writer,
    is_scored: bool,
    validation: &validators::Validation,
) -> Result<String> {
    let mut text = format!("name: {}\n", yaml(writer.title()));
    text += match (validation.is_custom, writer.rules.task.is_interactive()) {
        (false, _) => "validation: default\n",
        (true, false) => "validation: custom\n",
        (true, true) => "validation: custom interactive\n",
    };
    if !validation.args.is_empty() {
        let flags =
            as_flags(validation.args).ok_or_else(|| writer.lacks(Part::CheckerArguments))?;
        text += &format!("validator_flags: {flags}\n");
    }
    if is_scored {
        text += "type: scoring\ngrading:\n  show_test_data_groups: true\n";
    }
    Ok(text)
}

/// The legacy format splits one string at its spaces, so it cannot hold every list.
fn as_flags(args: &[String]) -> Option<String> {
    let joined = args.join(" ");
    joined.split_whitespace().eq(args).then(|| yaml(&joined))
}

fn metadata(writer: &mut Writer, is_scored: bool, language: &str) -> String {
    writer.warn(message!("ExportWarning-NewFormatUnread"));
    let mut kinds = Vec::new();
    if is_scored {
        kinds.push("scoring");
    }
    if writer.rules.task.is_interactive() {
        kinds.push("interactive");
    }
    if writer.rules.passes.is_some() {
        kinds.push("multi-pass");
    }
    let kind = match kinds[..] {
        [] => "pass-fail".into(),
        [only] => only.into(),
        _ => yaml(kinds),
    };

    let name = yaml(writer.title());
    format!("problem_format_version: 2025-09\ntype: {kind}\nname:\n  {language}: {name}\n")
}

/// It follows from the problem's names, so that a second export updates the first.
fn uuid(writer: &Writer) -> String {
    let mut digest = Digest::default();
    let hash = digest
        .add(&writer.problem.name)
        .add(writer.title())
        .finish();
    let parts = [&hash[..8], &hash[8..12], &hash[13..16], &hash[17..20]];
    let [first, second, third, fourth] = parts;
    format!("{first}-{second}-8{third}-8{fourth}-{}", &hash[20..])
}

fn limits(writer: &mut Writer) -> Result<String> {
    let widest = writer.widest_limits();
    let mut cases = writer.problem.cases.iter();
    if cases.any(|case| case.rules.limits != widest) {
        return Err(writer.cannot_express(Part::LimitsPerCase));
    }

    let seconds = widest.time.as_secs_f64();
    let mut text = String::from("limits:\n");
    if writer.is_legacy() {
        // DOMjudge reads no time limit from problem.yaml.
        writer.draft.add_text(".timelimit", format!("{seconds}\n"));
        let seconds = text::number(seconds);
        writer.warn(message!("ExportWarning-TimeLimitDerived", seconds));
    } else {
        text += &format!("  time_limit: {seconds:?}\n");
        // The limit must be a multiple of this, which is 1 by default.
        if seconds.fract() != 0.0 {
            text += &format!("  time_resolution: {seconds:?}\n");
        }
    }
    let output = widest.output.div_ceil(MIB);
    text += &format!("  memory: {}\n", widest.memory.div_ceil(MIB));
    text += &format!("  output: {output}\n");
    if let Some(bytes) = writer.problem.code_limit {
        text += &format!("  code: {}\n", bytes.div_ceil(1024));
    }
    if let Some(passes) = writer.rules.passes {
        text += &format!("  validation_passes: {}\n", passes.max(2));
    }
    if let Some(judge) = writer.judge() {
        // An adapter copies the output to a file.
        let copied = output.max(Limits::default().output / MIB) + 1;
        text += &format!("  validation_output: {copied}\n");
        if judge.limits.time.as_secs() >= 60 {
            text += &format!("  validation_time: {}\n", judge.limits.time.as_secs());
        }
    }
    Ok(text)
}

/// Returns the line of `problem.yaml` that keeps out the languages without a grader.
fn add_graders(writer: &mut Writer) -> Result<String> {
    let mut languages = Vec::new();
    for grader in &writer.problem.assembly.graders {
        let folders = folders_for(writer, grader);
        let folders = folders.ok_or_else(|| writer.cannot_express(Part::Grader))?;
        // DOMjudge does not read `include/`.
        if writer.is_legacy() {
            return Err(writer.lacks(Part::Grader));
        }
        for folder in folders {
            add_files(writer, grader, &folder);
            if grader.kind == GraderKind::Calls {
                languages.push(folder);
            }
        }
    }
    if languages.is_empty() {
        return Ok(String::new());
    }
    Ok(format!("languages: {}\n", yaml(languages)))
}

/// Only in C and C++ does a grader start the program without being told so by its name.
fn folders_for(writer: &Writer, grader: &Grader) -> Option<Vec<String>> {
    if !grader.only_for.is_empty() {
        return None;
    }
    if grader.kind == GraderKind::Overlays {
        let key = grader.language.as_deref().unwrap_or("default");
        return Some(vec![key.replace("python", "python3")]);
    }
    let settings = &writer.session.builder.settings;
    let sources = grader.files.iter().map(|file| &file.path);
    let known = sources.filter_map(|path| settings.language_of(path));
    let mut keys: Vec<String> = known.map(|(key, _)| key.clone()).collect();
    keys.sort();
    keys.dedup();
    let are_linked = !keys.is_empty() && keys.iter().all(|key| key == "c" || key == "cpp");
    (grader.kind == GraderKind::Calls && are_linked).then_some(keys)
}

fn add_files(writer: &mut Writer, grader: &Grader, folder: &str) {
    for file in &grader.files {
        let known = writer.session.builder.settings.language_of(&file.path);
        let is_for_another = known.is_some_and(|(key, _)| key != folder);
        if grader.kind == GraderKind::Overlays || !is_for_another {
            let name = format!("include/{folder}/{}", with_slashes(&file.name));
            writer.draft.add_copy(&name, &file.path);
        }
    }
}

/// Returns its language.
fn add_statement(writer: &mut Writer) -> Result<&'static str> {
    let statement = writer.statement()?;
    if let Some(statement) = &statement {
        match statement.kind {
            "pdf" => writer.draft.add_copy("problem.pdf", &statement.path),
            _ => writer.draft.add_text("problem.txt", &statement.text),
        }
    }
    let language = statement.as_ref().map_or("en", |it| it.language);
    if writer.is_legacy() {
        let mut text = statement.map_or(String::new(), |it| add_for_latex(writer, &it));
        if !text.contains(r"\problemname") {
            text = format!(
                "\\problemname{{{}}}\n\n{text}",
                latex::escaped(writer.title())
            );
        }
        writer
            .draft
            .add_text(format!("problem_statement/problem.{language}.tex"), text);
    } else if let Some(statement) = statement {
        let draft = &mut writer.draft;
        let name = format!("statement/problem.{language}.{}", statement.kind);
        match statement.kind {
            "pdf" => draft.add_copy(&name, &statement.path),
            _ => draft.add_text(name, &statement.text),
        }
        for (name, path) in statement.pictures() {
            draft.add_copy(&format!("statement/{name}"), &path);
        }
    }
    Ok(language)
}

/// Adds the files that the statement needs, and returns its text.
fn add_for_latex(writer: &mut Writer, statement: &Statement) -> String {
    let draft = &mut writer.draft;
    if statement.kind == "pdf" {
        draft.add_copy("attachments/statement.pdf", &statement.path);
        return "\\texttt{statement.pdf}\n".into();
    }
    if statement.kind == "tex" {
        for (name, path) in statement.pictures() {
            draft.add_copy(&format!("problem_statement/{name}"), &path);
        }
        let (_, body) = statement
            .text
            .split_once(r"\begin{document}")
            .unwrap_or(("", &statement.text));
        return body.replace(r"\end{document}", "");
    }

    let mut shown = HashMap::new();
    for ((name, path), number) in statement.pictures().into_iter().zip(1..) {
        let extension = files::extension(&path);
        if extension == "svg" {
            draft.add_copy(&format!("attachments/{}", plain_name(&name)), &path);
            continue;
        }
        let file = format!("picture{number}.{extension}");
        draft.add_copy(&format!("problem_statement/{file}"), &path);
        shown.insert(format!("./{name}"), file.clone());
        shown.insert(name, file);
    }
    latex::from_markdown(&statement.text, &shown)
}
