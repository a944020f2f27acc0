//! Makes a failure readable: excerpts, a diff and hints, each of bounded size.

mod diff;
mod hints;

use std::path::Path;

use judge_model::{
    Comparison, Details, DiffRow, Excerpt, Hint, InteractionLine, Program, Verdict, text,
};
use judge_os::files;
use judge_run::compare::{self, Bytes, Pair};
use judge_run::run::{Output, Speaker, Tail};

use crate::verdicts::{Evidence, Job, Mismatch};

/// How a wrong output differs from the expected one.
pub struct Explanation {
    pub diff: Vec<DiffRow>,
    pub hint: Option<Hint>,
}

pub fn details(job: &Job, verdict: Verdict, evidence: &Evidence) -> Details {
    let input = &job.case.input;
    let mut details = Details {
        input_path: input.stored_at().map(text::shown).unwrap_or_default(),
        input: clip_input(input.path()),
        dialogue: clip_interaction(&evidence.transcript),
        stderr: clip_stderr(&evidence.stderr, job.program),
        ..Details::default()
    };

    if let Some(output) = &evidence.output {
        match &evidence.mismatch {
            Some(mismatch) => add_difference(&mut details, job, output, mismatch),
            None if matches!(verdict, Verdict::WrongAnswer | Verdict::OutputLimit) => {
                details.output = clip_output(output);
            }
            None if verdict == Verdict::Skipped => details.output = unjudged_output(output),
            None => {}
        }
    }
    if verdict.is_failure() && verdict != Verdict::JudgeError {
        let about_run = hints::about_run(job, verdict, evidence);
        details.hints.extend(about_run);
    }
    details
}

/// The verdict stands without an explanation, so a file that cannot be read again is no error.
fn add_difference(details: &mut Details, job: &Job, output: &Output, mismatch: &Mismatch) {
    let rule = &job.case.rules.comparison;
    if let Some(expected) = output.expected()
        && let Ok(pair) = Pair::new(expected, output, output.same(), rule.marks)
    {
        let explanation = difference(&pair, rule, mismatch);
        details.diff = explanation.diff;
        details.hints.extend(explanation.hint);
    }
}

pub fn difference(pair: &Pair, rule: &Comparison, mismatch: &Mismatch) -> Explanation {
    Explanation {
        diff: diff::rows(pair, rule, mismatch).unwrap_or_default(),
        hint: hints::about_output(pair, rule, mismatch),
    }
}

const EXCERPT_BYTES: u64 = 4096;
const EXCERPT_LINES: usize = 5;
const UNJUDGED_LINES: usize = 20;
const STDERR_LINES: usize = 8;
const COLUMNS: usize = 200;
/// Stands for lines that are left out, in every language.
const GAP: &str = "…";

fn clip_input(path: &Path) -> Vec<String> {
    let head = files::head(path, EXCERPT_BYTES);
    let decoded = compare::decoded(&head).and_then(|text| text.slice(0..EXCERPT_BYTES));
    first_lines(&decoded.unwrap_or_default())
}

fn clip_output(output: &Output) -> Vec<String> {
    first_lines(&output.slice(0..EXCERPT_BYTES).unwrap_or_default())
}

/// More is shown of an output that its reader must judge.
fn unjudged_output(output: &Output) -> Vec<String> {
    let start = output.slice(0..EXCERPT_BYTES).unwrap_or_default();
    lines_up_to(UNJUDGED_LINES, &start)
}

pub fn first_lines(bytes: &[u8]) -> Vec<String> {
    lines_up_to(EXCERPT_LINES, bytes)
}

fn lines_up_to(most: usize, bytes: &[u8]) -> Vec<String> {
    let mut lines = text::visible_lines(bytes);
    if lines.len() > most {
        lines.truncate(most - 1);
        lines.push(GAP.into());
    }
    clipped(&lines)
}

fn clip_interaction(transcript: &[(Speaker, Vec<u8>)]) -> Vec<InteractionLine> {
    let mut lines = Vec::new();
    for (speaker, line) in transcript {
        let text = text::visible(line.strip_suffix(b"\n").unwrap_or(line));
        lines.push(match speaker {
            Speaker::Solution => InteractionLine::Solution { text },
            Speaker::Interactor => InteractionLine::Interactor { text },
        });
    }
    lines
}

pub fn start_of_stderr(tail: &Tail, program: &Program) -> Excerpt {
    let kept = tail.kept();
    let start = Excerpt::of(
        &kept[..kept.len().min(Excerpt::MOST_BYTES as usize)],
        tail.size,
    );
    Excerpt {
        text: with_real_names(&start.text, program),
        ..start
    }
}

/// The end of stderr.
fn clip_stderr(tail: &Tail, program: &Program) -> Vec<String> {
    let end = tail.end();
    let mut lines = text::visible_lines(end.trim_ascii_start());
    for line in &mut lines {
        *line = with_real_names(line, program);
    }
    lines.retain(|line| !is_noise(line));

    let is_start_lost = tail.size > end.len() as u64;
    if lines.len() > STDERR_LINES || is_start_lost {
        lines = shortened(&lines);
    }
    clipped(&lines)
}

/// A line of a program's stderr, with the user's files named in place of the copies that were built.
pub fn with_real_names(line: &str, program: &Program) -> String {
    let Some(folder) = &program.folder else {
        return line.to_owned();
    };
    let folder = folder.display();
    let line = line
        .replace("file:///", "/")
        .replace(&format!("{folder}/"), "")
        .replace(&format!("{folder}{}", std::path::MAIN_SEPARATOR), "");
    text::with_real_names(&line, &program.real_names)
}

fn is_noise(line: &str) -> bool {
    let is_inside_node = line.starts_with("    at ") && line.contains("node:internal");
    line.is_empty() || line.starts_with("note: run with `RUST_BACKTRACE") || is_inside_node
}

/// The last lines. Of a long stack trace, the line that names the error is kept too.
fn shortened(lines: &[String]) -> Vec<String> {
    // The rest of the room is for that line and the gap.
    let (earlier, last) = lines.split_at(lines.len().saturating_sub(STDERR_LINES - 2));
    let mut kept = Vec::new();
    if !last.iter().any(|line| names_error(line)) {
        kept.extend(earlier.iter().rfind(|line| names_error(line)).cloned());
    }
    kept.push(GAP.into());
    kept.extend_from_slice(last);
    kept
}

fn names_error(line: &str) -> bool {
    let signs = ["Exception", "Error", "panicked"];
    !line.starts_with(' ') && signs.iter().any(|sign| line.contains(sign))
}

fn clipped(lines: &[String]) -> Vec<String> {
    lines.iter().map(|line| text::clip(line, COLUMNS)).collect()
}
