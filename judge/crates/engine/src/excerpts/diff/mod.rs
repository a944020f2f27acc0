//! A diff of a few clipped lines around the first difference, so its cost does not grow with the output.

mod highlight;
mod window;

use std::io;

use judge_model::{Comparison, DiffRow, Side, text};
use judge_run::compare::{Bytes, Kind, Pair};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use window::{Line, Window};

use crate::verdicts::{Mismatch, Spot};

const CONTEXT_LINES: usize = 2;
/// From the first difference on.
const MOST_ROWS: usize = 6;

pub fn rows(pair: &Pair, rule: &Comparison, mismatch: &Mismatch) -> io::Result<Vec<DiffRow>> {
    match mismatch {
        Mismatch::At { expected, actual } => both_sides(pair, rule, expected, actual),
        Mismatch::Surplus(spot) => one_line(Side::Output, &*pair.actual, spot, rule),
        Mismatch::Lacking(spot) => one_line(Side::Expected, &*pair.expected, spot, rule),
    }
}

fn one_line(
    side: Side,
    bytes: &dyn Bytes,
    spot: &Spot,
    rule: &Comparison,
) -> io::Result<Vec<DiffRow>> {
    let mut lines = Window::new(bytes, spot, rule).lines_onwards()?;
    lines.truncate(1);
    Ok(plain_rows(side, &lines))
}

fn both_sides(
    pair: &Pair,
    rule: &Comparison,
    expected: &Spot,
    actual: &Spot,
) -> io::Result<Vec<DiffRow>> {
    let mut expected_window = Window::new(&*pair.expected, expected, rule);
    let mut actual_window = Window::new(&*pair.actual, actual, rule);
    // Where whole lines are missing, the last line of the shorter side is context, not a change.
    if lacks_whole_lines(expected, actual) {
        expected_window.skip_started_line()?;
    }
    if lacks_whole_lines(actual, expected) {
        actual_window.skip_started_line()?;
    }

    let mut rows = plain_rows(Side::Both, &actual_window.lines_before()?);
    let expected_lines = expected_window.lines_onwards()?;
    let actual_lines = actual_window.lines_onwards()?;
    rows.extend(first_rows(changes(&expected_lines, &actual_lines, rule)));
    Ok(rows)
}

fn lacks_whole_lines(side: &Spot, other: &Spot) -> bool {
    side.found.kind == Kind::End && other.place.tokens == 0
}

/// The rows up to the first long stretch of equal lines.
fn changes(expected: &[Line], actual: &[Line], rule: &Comparison) -> Vec<DiffRow> {
    let expected_keys = forgiving_keys(expected, actual, rule);
    let actual_keys: Vec<&[u8]> = actual.iter().map(|line| line.bytes.as_slice()).collect();

    let mut rows = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, &expected_keys, &actual_keys) {
        let expected = &expected[operation.old_range()];
        let actual = &actual[operation.new_range()];
        if operation.tag() != DiffTag::Equal {
            rows.extend(changed_rows(expected, actual, rule));
        } else if actual.len() <= CONTEXT_LINES {
            rows.extend(plain_rows(Side::Both, actual));
        } else {
            rows.extend(plain_rows(Side::Both, &actual[..CONTEXT_LINES]));
            break;
        }
    }
    rows
}

/// The expected lines, with the output's own in place of each that the rule accepts, so that those
/// do not show as changed.
fn forgiving_keys<'a>(
    expected: &'a [Line],
    actual: &'a [Line],
    rule: &Comparison,
) -> Vec<&'a [u8]> {
    let mut keys: Vec<&[u8]> = expected.iter().map(|line| line.bytes.as_slice()).collect();
    // The first line holds the mismatch.
    for index in 1..expected.len().min(actual.len()) {
        let lines = Pair::raw(&expected[index].bytes, &actual[index].bytes);
        if lines.agrees(rule).unwrap_or(false) {
            keys[index] = &actual[index].bytes;
        }
    }
    keys
}

/// Lines in pairs, and then the rest of the longer side.
fn changed_rows(expected: &[Line], actual: &[Line], rule: &Comparison) -> Vec<DiffRow> {
    let mut rows = Vec::new();
    for (expected, actual) in expected.iter().zip(actual) {
        rows.extend(highlight::rows(expected, actual, rule));
    }
    let paired = expected.len().min(actual.len());
    rows.extend(plain_rows(Side::Expected, &expected[paired..]));
    rows.extend(plain_rows(Side::Output, &actual[paired..]));
    rows
}

fn first_rows(mut rows: Vec<DiffRow>) -> Vec<DiffRow> {
    if rows.len() <= MOST_ROWS {
        return rows;
    }
    // Half of a changed pair would read as a missing line.
    let splits_pair =
        rows[MOST_ROWS - 1].side == Side::Expected && rows[MOST_ROWS].side == Side::Output;
    rows.truncate(MOST_ROWS);
    if splits_pair {
        rows.pop();
    }
    rows
}

fn plain_rows(side: Side, lines: &[Line]) -> Vec<DiffRow> {
    let mut rows = Vec::new();
    for line in lines {
        let content = line.bytes.strip_suffix(b"\n").unwrap_or(&line.bytes);
        rows.push(DiffRow {
            side,
            line: line.number,
            parts: vec![text::visible(content)],
        });
    }
    rows
}
