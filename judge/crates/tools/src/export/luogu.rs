//! Luogu's data: numbered cases without folders, `config.yml`, and a testlib `checker.cpp`.

use std::collections::BTreeSet;

use judge_model::{
    Checker, Dialect, Grader, GraderKind, Part, PointScale, Protocol, Result, Role, message,
};
use judge_os::files;

use super::programs::{Language, Testlib};
use super::scoring::{Subtask, required_by};
use super::{Writer, comparer};

const LIBRARY: &str = "interactive_lib.cpp";
const ADAPTER: &str = include_str!("adapters/as_testlib.cpp");
const END_OF_SETTINGS: &str = "// End of settings.";

/// A case of the export. One of the problem's has a copy in each of its subtasks.
struct Row {
    position: usize,
    score: f64,
    subtask: usize,
}

pub(super) fn write(writer: &mut Writer) -> Result<()> {
    if writer.uses_files() {
        return Err(writer.cannot_express(Part::NamedFiles));
    }
    add_checker(writer)?;
    add_library(writer)?;

    let rows = rows(writer)?;
    let has_subtasks = rows.iter().any(|row| row.subtask > 0) || writer.draft.scores_lowest;
    let mut config = String::new();
    for (row, number) in rows.iter().zip(1..) {
        let case = &writer.problem.cases[row.position];
        let limits = case.rules.limits;
        config += &format!("{number}.in:\n  timeLimit: {}\n", limits.time.as_millis());
        config += &format!("  memoryLimit: {}\n", limits.memory.div_ceil(1024));
        config += &format!("  score: {}\n", row.score);
        if has_subtasks {
            config += &format!("  subtaskId: {}\n", row.subtask);
        }
        writer.draft.add_case(&format!("{number}"), "out", case);
        writer
            .draft
            .origins
            .insert(format!("{number}"), row.position);
    }
    writer.draft.add_text("config.yml", config);

    if writer.problem.statement.is_some() {
        writer.leave_out(Part::Statement);
    }
    if !writer.problem.validators.is_empty() {
        writer.leave_out(Part::Validator);
    }
    writer.leave_out_output_limit_and_submissions();
    Ok(())
}

/// Subtasks all add up, or all score their lowest case. Among the latter, a case that adds is a subtask by itself.
fn rows(writer: &mut Writer) -> Result<Vec<Row>> {
    let mut subtasks = writer.subtasks()?;
    writer.round_scores(&mut subtasks);
    take_in_required_cases(writer, &mut subtasks)?;
    let needs_all = |subtask: &Subtask| !subtask.adds_up && subtask.score > 0.0;
    let scores_lowest = subtasks.iter().any(needs_all);
    if scores_lowest {
        writer.draft.scores_lowest = true;
        writer.warn(message!("ExportWarning-ChooseLowest"));
    }

    let mut rows = Vec::new();
    let mut id = 0;
    for subtask in &subtasks {
        let mut scores = vec![subtask.score; subtask.cases.len()];
        if subtask.adds_up {
            scores = writer.share_out(subtask);
        }
        let is_split = subtask.adds_up && scores_lowest;
        for (&position, score) in subtask.cases.iter().zip(scores) {
            rows.push(Row {
                position,
                score,
                subtask: id,
            });
            id += usize::from(is_split);
        }
        id += usize::from(!is_split);
    }
    Ok(rows)
}

/// The file cannot say that a subtask requires another, but one that has the other's cases scores the same.
fn take_in_required_cases(writer: &Writer, subtasks: &mut [Subtask]) -> Result<()> {
    for index in 0..subtasks.len() {
        let subtask = &subtasks[index];
        let required = required_by(subtask, subtasks);
        if subtask.adds_up && !required.is_empty() {
            return Err(writer.cannot_express(Part::Requirements));
        }
        let mut cases = BTreeSet::from_iter(subtask.cases.iter().copied());
        cases.extend(required.into_iter().flat_map(|at| &subtasks[at].cases));
        subtasks[index].cases = cases.into_iter().collect();
    }
    Ok(())
}

fn add_checker(writer: &mut Writer) -> Result<()> {
    let text = match writer.judge() {
        Some(judge) => as_testlib(writer, judge)?,
        None if comparer::is_by_lines(&writer.rules.comparison) => return Ok(()),
        None => comparer::source(&writer.rules.comparison, false).text,
    };
    writer.draft.add_text("checker.cpp", text);
    writer.warn(message!("ExportWarning-TagSpecialJudge"));
    Ok(())
}

/// It is linked with each solution, which can include no header. An empty one marks an interactor.
fn add_library(writer: &mut Writer) -> Result<()> {
    let is_interactive = writer.rules.task.is_interactive();
    match &writer.problem.assembly.graders[..] {
        [] if is_interactive => writer.draft.add_text(LIBRARY, ""),
        [] => return Ok(()),
        [grader] if !is_interactive && is_one_cpp_file(grader) => {
            writer.draft.add_copy(LIBRARY, &grader.files[0].path);
        }
        _ => return Err(writer.cannot_express(Part::Grader)),
    }
    writer.warn(message!("ExportWarning-TagInteractive"));
    Ok(())
}

fn is_one_cpp_file(grader: &Grader) -> bool {
    let is_for_all = grader.kind == GraderKind::Calls && grader.only_for.is_empty();
    is_for_all && matches!(&grader.files[..], [only] if files::extension(&only.path) == "cpp")
}

fn as_testlib(writer: &mut Writer, judge: &Checker) -> Result<String> {
    let source = writer.source_of(Role::Checker, &judge.program, Testlib::Provided)?;
    if source.language == Language::C {
        writer.prove_as_cpp(&source.text)?;
    }
    let is_partial = writer.gives_partial_scores(judge, &source.text);
    let is_checker = !writer.rules.task.is_interactive();
    let lacking = match judge.protocol {
        _ if ![Language::C, Language::Cpp].contains(&source.language) => Part::CheckerLanguage,
        _ if !judge.args.is_empty() => Part::CheckerArguments,
        Protocol::Testlib(PointScale::Fraction) => return Ok(source.text),
        _ if is_partial => Part::PartialScores,
        Protocol::Testlib(_) | Protocol::Worded(Dialect::Hydro) => return Ok(source.text),
        Protocol::Kattis(_) if is_checker => return Ok(adapted(&source.text, true)),
        Protocol::Hustoj if is_checker => return Ok(adapted(&source.text, false)),
        _ => Part::Protocol,
    };
    Err(writer.cannot_express(lacking))
}

fn adapted(source: &str, is_kattis: bool) -> String {
    let (_, adapter) = ADAPTER.split_once(END_OF_SETTINGS).unwrap_or_default();
    format!("{source}\n\n#define FROM_KATTIS {is_kattis}{adapter}")
}
