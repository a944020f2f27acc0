//! A problem as Hydro imports it: one folder with the statement and `testdata/`.

use judge_model::{
    Checker, Dialect, Limits, MIB, Part, PointScale, Protocol, Result, Role, message,
};
use judge_os::files;

use super::programs::{Language, Source, Testlib};
use super::scoring::{Subtask, required_by};
use super::{Writer, caps, comparer, plain_name, yaml};

const C_IN_WORDS: &str = include_str!("adapters/in_words.c");
const PYTHON_IN_WORDS: &str = include_str!("adapters/in_words.py");
const LARGEST_SAMPLE_SHOWN: u64 = 64 * 1024;

pub(super) fn write(writer: &mut Writer) -> Result<()> {
    if !writer.problem.assembly.graders.is_empty() {
        return Err(writer.cannot_express(Part::Grader));
    }
    let root = plain_name(&writer.problem.name);
    let metadata = format!("title: {}\ntag: []\n", yaml(writer.title()));
    writer
        .draft
        .add_text(format!("{root}/problem.yaml"), metadata);
    add_statement(writer, &root)?;

    let data = format!("{root}/testdata");
    let widest = writer.widest_limits();
    let mut config = judge_settings(writer, &data)?;
    config += &limit_settings(widest, "");
    config += &file_setting(writer)?;
    config += &subtask_settings(writer, widest)?;
    writer.draft.add_text(format!("{data}/config.yaml"), config);

    for (position, case) in writer.problem.cases.iter().enumerate() {
        let name = (position + 1).to_string();
        writer
            .draft
            .add_case(&format!("{data}/{name}"), "out", case);
        writer.draft.origins.insert(name, position);
    }
    if !writer.problem.validators.is_empty() {
        writer.leave_out(Part::Validator);
    }
    writer.leave_out_output_limit_and_submissions();
    Ok(())
}

/// Hydro's samples are blocks of the statement, and its pictures are attached files.
fn add_statement(writer: &mut Writer, root: &str) -> Result<()> {
    let Some(statement) = writer.statement()? else {
        return Ok(());
    };
    let mut text = statement.text.clone();
    let mut attached = statement.pictures();
    for (name, _) in &mut attached {
        let flat = plain_name(name);
        text = text.replace(&format!("]({name}"), &format!("](file://{flat}"));
        *name = flat;
    }
    if statement.kind == "pdf" {
        text = "[statement.pdf](file://statement.pdf)\n".into();
        attached.push(("statement.pdf".into(), statement.path.clone()));
    } else if statement.kind == "tex" {
        writer.leave_out(Part::Latex);
    }
    if !text.contains("```input1") && !writer.rules.task.is_interactive() {
        text += &sample_blocks(writer);
    }

    let draft = &mut writer.draft;
    draft.add_text(format!("{root}/problem_{}.md", statement.language), text);
    for (name, path) in attached {
        draft.add_copy(&format!("{root}/additional_file/{name}"), &path);
    }
    Ok(())
}

fn sample_blocks(writer: &mut Writer) -> String {
    let mut blocks = String::new();
    let samples = writer.problem.cases.iter().filter(|case| case.is_sample);
    for (case, number) in samples.zip(1..) {
        let read = |path| files::read_text(path, LARGEST_SAMPLE_SHOWN);
        let (Ok(input), Ok(output)) = (read(case.input.path()), read(&case.answer)) else {
            writer.warn(message!("ExportWarning-SampleNotShown", case = case.name));
            continue;
        };
        blocks += &format!("\n```input{number}\n{}\n```\n", input.trim_end());
        blocks += &format!("\n```output{number}\n{}\n```\n", output.trim_end());
    }
    blocks
}

/// Hydro's own comparison differs between its versions, and none is quite ours, so there is always a checker.
fn judge_settings(writer: &mut Writer, data: &str) -> Result<String> {
    let (source, protocol) = match writer.judge() {
        Some(judge) => checker_source(writer, judge)?,
        None => (comparer::source(&writer.rules.comparison, false), "testlib"),
    };
    // The extension is the name of Hydro's language.
    let extension = match source.language {
        Language::Cpp => "cc",
        other => other.extension(),
    };
    let (stem, settings) = match writer.rules.task.is_interactive() {
        true => ("interactor", "type: interactive\n".into()),
        false => (
            "checker",
            format!("type: default\nchecker_type: {protocol}\n"),
        ),
    };
    writer
        .draft
        .add_text(format!("{data}/{stem}.{extension}"), source.text);
    Ok(format!("{settings}{stem}: {stem}.{extension}\n"))
}

/// Returns it with its `checker_type`.
fn checker_source(writer: &mut Writer, judge: &Checker) -> Result<(Source, &'static str)> {
    let is_checker = !writer.rules.task.is_interactive();
    let (protocol, testlib) = match judge.protocol {
        Protocol::Testlib(_) | Protocol::Worded(Dialect::Hydro) => ("testlib", Testlib::Provided),
        Protocol::Kattis(_) if is_checker => ("kattis", Testlib::Inlined),
        Protocol::Hustoj if is_checker => ("hustoj", Testlib::Inlined),
        _ => return Err(writer.cannot_express(Part::Protocol)),
    };
    let mut source = writer.source_of(Role::Checker, &judge.program, testlib)?;
    let is_partial = writer.gives_partial_scores(judge, &source.text);
    let lacking = match judge.protocol {
        _ if !judge.args.is_empty() => Part::CheckerArguments,
        _ if [Language::Script, Language::Rust].contains(&source.language) => Part::CheckerLanguage,
        Protocol::Testlib(PointScale::Points | PointScale::Percent) | Protocol::Kattis(_)
            if is_partial =>
        {
            Part::PartialScores
        }
        Protocol::Testlib(_) if !source.text.contains("testlib.h") => {
            source.text = with_verdict_in_words(&source);
            return Ok((source, protocol));
        }
        _ => return Ok((source, protocol)),
    };
    Err(writer.cannot_express(lacking))
}

/// Hydro goes by the first words on stderr, and never by the exit code.
fn with_verdict_in_words(source: &Source) -> String {
    match source.language {
        Language::Python => PYTHON_IN_WORDS.replace("\"@SOURCE@\"", &yaml(&source.text)),
        _ => format!("{}\n\n{C_IN_WORDS}", source.text),
    }
}

fn limit_settings(limits: Limits, indent: &str) -> String {
    let time = limits.time.as_millis();
    let memory = limits.memory.div_ceil(MIB);
    format!("{indent}time: {time}ms\n{indent}memory: {memory}m\n")
}

/// Hydro's files are `STEM.in` and `STEM.out`.
fn file_setting(writer: &Writer) -> Result<String> {
    if !writer.uses_files() {
        return Ok(String::new());
    }
    let task = &writer.rules.task;
    let stem = task.input_file().and_then(|name| name.strip_suffix(".in"));
    match stem {
        Some(stem) if task.output_file() == Some(&format!("{stem}.out")) => {
            Ok(format!("filename: {}\n", yaml(stem)))
        }
        _ => Err(writer.cannot_express(Part::NamedFiles)),
    }
}

fn subtask_settings(writer: &mut Writer, widest: Limits) -> Result<String> {
    let mut subtasks = writer.subtasks()?;
    writer.round_scores(&mut subtasks);
    // Hydro gives a subtask without points whatever is left of 100.
    let total: f64 = subtasks.iter().map(|subtask| subtask.score).sum();
    if total < 100.0 && subtasks.iter().any(|subtask| subtask.score == 0.0) {
        return Err(writer.cannot_express(Part::UnscoredBelowHundred));
    }

    let listed = subtasks.iter().flat_map(|subtask| &subtask.cases);
    caps::check_for_hydro(
        writer,
        &Vec::from_iter(listed.map(|at| &writer.problem.cases[*at])),
    )?;

    let mut text = String::from("subtasks:\n");
    for (subtask, id) in subtasks.iter().zip(1..) {
        // Hydro runs no case of a `min` subtask that is worth nothing.
        let kind = if subtask.adds_up || subtask.score == 0.0 {
            "sum"
        } else {
            "min"
        };
        text += &format!(
            "  - id: {id}\n    score: {}\n    type: {kind}\n",
            subtask.score
        );
        let required = required_by(subtask, &subtasks);
        if !required.is_empty() {
            let ids: Vec<usize> = required.iter().map(|index| index + 1).collect();
            text += &format!("    if: {}\n", yaml(ids));
        }
        // Hydro shares the points out in the same way by itself.
        if subtask.adds_up {
            writer.share_out(subtask);
        }
        text += &case_settings(writer, subtask, widest);
    }
    Ok(text)
}

fn case_settings(writer: &Writer, subtask: &Subtask, widest: Limits) -> String {
    let mut text = String::from("    cases:\n");
    for &position in &subtask.cases {
        let name = position + 1;
        text += &format!("      - input: {name}.in\n        output: {name}.out\n");
        let limits = writer.problem.cases[position].rules.limits;
        if (limits.time, limits.memory) != (widest.time, widest.memory) {
            text += &limit_settings(limits, "        ");
        }
    }
    text
}
