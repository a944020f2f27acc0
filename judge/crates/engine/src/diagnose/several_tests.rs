//! Which test of an input that starts with their count is wrong, and whether it passes by itself.

use judge_model::{Case, FailingTest, Input, MIB, Result, text};
use judge_os::files;

use super::fixed_text::agreeing_lines;
use super::inquiry::Inquiry;

/// Where answers differ in length, so many tests are run alone to learn theirs.
const MOST_RUNS: usize = 60;
const MOST_LINES_SHOWN: usize = 8;
const WIDEST_LINE: usize = 100;

pub fn find(inquiry: &mut Inquiry) -> Result<Option<FailingTest>> {
    let Ok(input) = files::read_text(inquiry.case.input.path(), MIB) else {
        return Ok(None);
    };
    let shape = inquiry.suspect.problem.shape.as_deref().cloned();
    let starts_with_count = input
        .lines()
        .next()
        .is_some_and(|it| it.trim().parse::<usize>().is_ok_and(|count| count > 1));
    if !starts_with_count || !inquiry.case.rules.compares() {
        return Ok(None);
    }
    let shape = shape.or_else(|| Some(judge_shape::infer(&[&input])?.shape));
    let Some(tests) = shape.and_then(|shape| judge_shape::split_tests(&shape, &input)) else {
        return Ok(None);
    };
    let expected = inquiry.expected();
    let output = String::from_utf8_lossy(&inquiry.plain_replay()?.output).into_owned();
    let wrong_line = agreeing_lines(&expected, &output);
    let (expected, output) = (lines_of(&expected), lines_of(&output));
    // A count of numbers to add up is no count of tests.
    if expected.len().min(output.len()) < tests.len() {
        return Ok(None);
    }

    let has_line_each = expected.len() == tests.len() && output.len() == tests.len();
    let (mut index, mut start) = if has_line_each {
        (wrong_line, wrong_line)
    } else {
        (0, 0)
    };
    for _ in 0..MOST_RUNS {
        let Some(test) = tests.get(index) else { break };
        let alone = run_alone(inquiry, test)?;
        let alone = lines_of(&alone);
        let Some(wanted) = expected
            .get(start..start + alone.len())
            .filter(|it| !it.is_empty())
        else {
            break;
        };
        if wrong_line < start + alone.len() {
            let printed = output.get(start..start + alone.len()).unwrap_or_default();
            return Ok(Some(FailingTest {
                index: index + 1,
                count: tests.len(),
                input: shown(test),
                expected: shown(wanted),
                output: shown(printed),
                passes_alone: alone == wanted,
            }));
        }
        if alone != wanted {
            break;
        }
        (index, start) = (index + 1, start + alone.len());
    }
    Ok(None)
}

/// Empty, if it crashes.
fn run_alone(inquiry: &mut Inquiry, test: &[&str]) -> Result<String> {
    let scratch = files::scratch_folder()?;
    let path = scratch.path().join("input");
    files::write_new(&path, format!("1\n{}\n", test.join("\n")).as_bytes())?;
    let case = Case {
        input: Input::Scratch(path),
        ..inquiry.case.clone()
    };
    let plain = inquiry.plain.clone();
    let replay = inquiry.replay_case(&plain, &case, inquiry.limits)?;
    let output = if replay.has_ended() {
        &replay.output[..]
    } else {
        &[]
    };
    Ok(String::from_utf8_lossy(output).into_owned())
}

fn lines_of(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim).collect()
}

fn shown(lines: &[&str]) -> Vec<String> {
    let first = lines.iter().take(MOST_LINES_SHOWN);
    let mut shown = Vec::from_iter(first.map(|line| text::clip(&text::visible(line), WIDEST_LINE)));
    shown.extend((lines.len() > MOST_LINES_SHOWN).then(|| "…".into()));
    shown
}
