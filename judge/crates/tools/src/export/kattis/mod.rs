//! A Kattis package, in the legacy format or that of 2025-09. DOMjudge wants its files at the top of the zip.

mod data;
mod graders;
mod groups;
mod statement;
mod submissions;
mod validators;

use judge_model::{Expectation, ExportTarget, Group, Limits, MIB, Part, Result, message, text};
use judge_os::digest::Digest;

use super::{Writer, yaml};

pub(super) fn write(writer: &mut Writer) -> Result<()> {
    if writer.uses_files() {
        return Err(writer.cannot_express(Part::NamedFiles));
    }
    let is_scored = is_scored(writer);
    if is_scored {
        writer.warn(message!("ExportWarning-ScoresUnread"));
    }
    let limits = limits(writer)?;
    let languages = graders::add(writer)?;
    let language = statement::add(writer)?;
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
