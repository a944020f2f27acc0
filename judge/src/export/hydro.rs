//! A problem as Hydro imports it: one folder with the statement and `testdata/`.

use super::programs::{Language, Source, Testlib};
use super::scoring::{Subtask, required_by};
use super::{Writer, comparer, plain_name, yaml};
use crate::files;
use crate::model::{
    Checker, Dialect, ExportWarning, Limits, MIB, Part, PointScale, Protocol, Result, Role,
};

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
            let case = case.name.clone();
            writer.warn(ExportWarning::SampleNotShown { case });
            continue;
        };
        blocks += &format!("\n```input{number}\n{}\n```\n", input.trim_end());
        blocks += &format!("\n```output{number}\n{}\n```\n", output.trim_end());
    }
    blocks
}

fn judge_settings(writer: &mut Writer, data: &str) -> Result<String> {
    let (source, protocol) = match writer.judge() {
        Some(judge) => checker_source(writer, judge)?,
        None if comparer::is_by_lines(&writer.rules.comparison) => {
            return Ok("type: default\n".into());
        }
        None => (comparer::source(&writer.rules.comparison, false), "testlib"),
    };
    let is_interactive = writer.rules.task.is_interactive();
    let stem = if is_interactive {
        "interactor"
    } else {
        "checker"
    };
    let language = match source.language {
        Language::Cpp => "cc.cc17",
        Language::Python => "py.py3",
        other => other.extension(),
    };
    let name = format!("{stem}.{}", source.language.extension());
    writer.draft.add_text(format!("{data}/{name}"), source.text);
    let file = format!("{{ file: {name}, lang: {language} }}");
    Ok(if is_interactive {
        format!("type: interactive\ninteractor: {file}\n")
    } else {
        format!("type: default\nchecker_type: {protocol}\nchecker: {file}\n")
    })
}

/// Returns it with its `checker_type`.
fn checker_source(writer: &mut Writer, judge: &Checker) -> Result<(Source, &'static str)> {
    let is_checker = !writer.rules.task.is_interactive();
    let protocol = match judge.protocol {
        Protocol::Testlib(_) | Protocol::Worded(Dialect::Hydro) => "testlib",
        Protocol::Kattis(_) if is_checker => "kattis",
        Protocol::Hustoj if is_checker => "hustoj",
        _ => return Err(writer.cannot_express(Part::Protocol)),
    };
    let source = writer.source_of(Role::Checker, &judge.program, Testlib::Provided)?;
    let mentions = |signs: &[&str]| signs.iter().any(|sign| source.text.contains(sign));
    let lacking = match judge.protocol {
        _ if !judge.args.is_empty() => Some(Part::CheckerArguments),
        _ if source.language == Language::Script => Some(Part::CheckerLanguage),
        Protocol::Testlib(_) if !mentions(&["testlib.h", "\"ok", "'ok"]) => {
            Some(Part::VerdictByExitCode)
        }
        Protocol::Testlib(PointScale::Points | PointScale::Percent) if mentions(&["quitp"]) => {
            Some(Part::PartialScores)
        }
        Protocol::Kattis(_) if mentions(&["score.txt", "score_multiplier"]) => {
            Some(Part::PartialScores)
        }
        _ => None,
    };
    match lacking {
        Some(part) => Err(writer.cannot_express(part)),
        None => Ok((source, protocol)),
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

    let mut text = String::from("subtasks:\n");
    for (subtask, id) in subtasks.iter().zip(1..) {
        let kind = if subtask.adds_up { "sum" } else { "min" };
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
