//! The package's validators. One that speaks another protocol gets a `run` script that translates.

use judge_model::{
    Checker, Dialect, Error, Layout, Part, PointScale, ProgramRef, Protocol, Result, Role,
    Validator, message,
};
use judge_os::files;

use crate::export::programs::{Language, Source, Testlib};
use crate::export::{Writer, comparer, name_of};

const INPUT_ADAPTER: &str = include_str!("../adapters/input_validator.sh");
const OUTPUT_ADAPTER: &str = include_str!("../adapters/output_validator.sh");
/// In both adapters, it stands for the words that start the program.
const CALL: &str = r#""$here/PROGRAM" "$@""#;

/// How outputs are judged.
#[derive(Default)]
pub struct Validation<'a> {
    pub is_custom: bool,
    /// For a validator that has no script to hold them.
    pub args: &'a [String],
    pub gives_partial_scores: bool,
}

/// Judging does not need them, so one that cannot be carried costs only a warning.
pub fn add_for_inputs(writer: &mut Writer) -> Result<()> {
    if writer.problem.validators.is_empty() {
        writer.warn(message!("ExportWarning-NoValidator"));
    }
    for (validator, number) in writer.problem.validators.iter().zip(1..) {
        match add_for_input(writer, validator, number) {
            Err(error @ Error::BadFile { .. }) => {
                writer.warn(message!("ExportWarning-ValidatorLeftOut", error));
            }
            added => added?,
        }
    }
    Ok(())
}

fn add_for_input(writer: &mut Writer, validator: &Validator, number: usize) -> Result<()> {
    let is_kattis = validator.accepts == [42];
    if is_kattis && let ProgramRef::Path(path) = &validator.program {
        // A lone file may need the headers beside it.
        let needs_bundle = path.is_file() && writer.session.builder.is_source(path);
        if !needs_bundle {
            let name = format!("input_validators/{}", name_of(path));
            writer.draft.add_copy(&name, path);
            return Ok(());
        }
    }
    let source = writer.source_of(Role::Validator, &validator.program, Testlib::Inlined)?;
    let folder = match number {
        1 => "input_validators/validator".into(),
        _ => format!("input_validators/validator{number}"),
    };
    let mut adapter = INPUT_ADAPTER.to_owned();
    if is_kattis {
        adapter = adapter.replace("0 | 42)", "42)");
    }
    add_adapted(writer, &folder, source, &[], &adapter);
    Ok(())
}

pub fn add_for_outputs<'a>(writer: &mut Writer<'a>, is_scored: bool) -> Result<Validation<'a>> {
    let Some(judge) = writer.judge() else {
        return Ok(add_comparison(writer));
    };
    let is_kattis = matches!(judge.protocol, Protocol::Kattis(_));
    if !is_kattis && writer.rules.passes.is_some() {
        return Err(writer.cannot_express(Part::Protocol));
    }
    let folder = output_folder(writer);
    let mut validation = Validation {
        is_custom: true,
        ..Validation::default()
    };
    if is_kattis
        && let ProgramRef::Path(path) = &judge.program
        && path.is_dir()
        // DOMjudge flattens the folder.
        && !(writer.is_legacy() && files::walk(path).any(|file| files::parent(&file) != path))
    {
        writer.draft.add_copy(folder, path);
        validation.args = &judge.args;
        validation.gives_partial_scores = writer.gives_partial_scores(judge, "");
    } else {
        let adapter = output_adapter(writer, judge, is_scored && !writer.is_legacy())?;
        let source = writer.source_of(Role::Checker, &judge.program, Testlib::Inlined)?;
        validation.gives_partial_scores = writer.gives_partial_scores(judge, &source.text);
        // A script builds and starts other languages as we do, whatever the target's defaults.
        if is_kattis && judge.args.is_empty() && source.language == Language::Cpp {
            add_plain(writer, source);
        } else {
            add_adapted(writer, folder, source, &judge.args, &adapter);
        }
    }
    // `validation: custom score` would make DOMjudge pass over the validator.
    if is_scored && validation.gives_partial_scores && writer.is_legacy() {
        return Err(writer.lacks(Part::PartialScores));
    }
    Ok(validation)
}

fn output_folder(writer: &Writer) -> &'static str {
    match writer.is_legacy() {
        true => "output_validators/validator",
        false => "output_validator",
    }
}

/// The judges' default validators differ in what they take for a number, so theirs serves only without options.
fn add_comparison(writer: &mut Writer) -> Validation<'static> {
    let comparison = &writer.rules.comparison;
    let is_default = comparison.layout == Layout::Tokens
        && comparison.ignore_case
        && comparison.tolerance.is_none();
    if !is_default {
        add_plain(writer, comparer::source(comparison, true));
    }
    Validation {
        is_custom: !is_default,
        ..Validation::default()
    }
}

fn add_plain(writer: &mut Writer, source: Source) {
    let name = format!("{}/validator.cpp", output_folder(writer));
    writer.draft.add_text(name, source.text);
}

fn output_adapter(writer: &Writer, judge: &Checker, is_scored: bool) -> Result<String> {
    let (protocol, scale) = match judge.protocol {
        Protocol::Testlib(PointScale::Fraction) => ("testlib", "fraction"),
        Protocol::Testlib(PointScale::Percent) => ("testlib", "percent"),
        Protocol::Worded(Dialect::Hydro) => ("testlib", "either"),
        Protocol::Testlib(PointScale::Points) => ("testlib", "points"),
        Protocol::Kattis(_) => ("kattis", ""),
        Protocol::Hustoj => ("hustoj", ""),
        _ => return Err(writer.cannot_express(Part::Protocol)),
    };
    let is_interactive = writer.rules.task.is_interactive();
    Ok(OUTPUT_ADAPTER
        .replace("@PROTOCOL@", protocol)
        .replace("@SCALE@", scale)
        .replace("@IS_INTERACTIVE@", &is_interactive.to_string())
        .replace("@IS_SCORED@", &is_scored.to_string()))
}

/// DOMjudge flattens the folder, so it has none within.
fn add_adapted(writer: &mut Writer, folder: &str, source: Source, args: &[String], adapter: &str) {
    let file = format!("source.{}", source.language.extension());
    let compiled = r#""$here/program""#.to_owned();
    let (build, start) = match source.language {
        Language::C => (format!("cc -O2 -o program {file} -lm"), compiled),
        Language::Cpp => (format!("c++ -O2 -std=gnu++20 -o program {file}"), compiled),
        Language::Rust => (
            format!("rustc --edition=2021 -O -o program {file}"),
            compiled,
        ),
        Language::Python => (String::new(), format!(r#"python3 "$here/{file}""#)),
        Language::Script => (
            format!("[ -x {file} ] || chmod +x {file}"),
            format!(r#""$here/{file}""#),
        ),
    };
    let mut call = format!(r#"{start} "$@""#);
    for word in args {
        call += &format!(" '{}'", word.replace('\'', r"'\''"));
    }

    let draft = &mut writer.draft;
    if source.language == Language::Script {
        draft.add_script(format!("{folder}/{file}"), source.text);
    } else {
        draft.add_text(format!("{folder}/{file}"), source.text);
    }
    draft.add_script(format!("{folder}/build"), format!("#!/bin/sh\n{build}\n"));
    draft.add_script(format!("{folder}/run"), adapter.replace(CALL, &call));
}
