//! A diff of a few clipped lines around the first difference, so its cost does not grow with the output.

use std::io;
use std::ops::Range;

use judge_model::{Comparison, DiffRow, Layout, Side, text};
use judge_run::compare::{Bytes, Kind, Pair, is_blank, is_space};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::verdicts::{Mismatch, Spot, continues_character, excerpt};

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
        rows.extend(highlighted_rows(expected, actual, rule));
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

/// A word of this many bytes is compared by characters, so that the mark says where it differs.
const LONG_WORD: usize = 24;

/// A line as words, single blanks and the characters of long words.
struct Pieces<'a> {
    pieces: Vec<&'a [u8]>,
    changed: Vec<bool>,
}

fn highlighted_rows(expected: &Line, actual: &Line, rule: &Comparison) -> [DiffRow; 2] {
    let mut expected_pieces = Pieces::of(&expected.bytes);
    let mut actual_pieces = Pieces::of(&actual.bytes);
    find_changes(&mut expected_pieces, &mut actual_pieces);

    let blanks_matter = !matches!(rule.layout, Layout::Tokens | Layout::LineTokens);
    [
        DiffRow {
            side: Side::Expected,
            line: expected.number,
            parts: expected_pieces.parts(blanks_matter),
        },
        DiffRow {
            side: Side::Output,
            line: actual.number,
            parts: actual_pieces.parts(blanks_matter),
        },
    ]
}

fn find_changes(expected: &mut Pieces, actual: &mut Pieces) {
    // Such lines are likely rows of a table, in which a diff would match values across columns.
    if expected.has_shape_of(actual) {
        for index in 0..expected.pieces.len() {
            let differs = expected.pieces[index] != actual.pieces[index];
            expected.changed[index] = differs;
            actual.changed[index] = differs;
        }
        return;
    }

    for operation in capture_diff_slices(Algorithm::Myers, &expected.pieces, &actual.pieces) {
        let differs = operation.tag() != DiffTag::Equal;
        expected.changed[operation.old_range()].fill(differs);
        actual.changed[operation.new_range()].fill(differs);
    }
}

impl<'a> Pieces<'a> {
    fn of(line: &'a [u8]) -> Self {
        let mut pieces = Vec::new();
        for word in line.chunk_by(|&left, &right| !is_space(left) && !is_space(right)) {
            if word.len() < LONG_WORD {
                pieces.push(word);
            } else {
                pieces.extend(word.chunk_by(|_, &next| continues_character(next)));
            }
        }
        let changed = vec![false; pieces.len()];
        Self { pieces, changed }
    }

    fn is_blank(&self, index: usize) -> bool {
        is_space(self.pieces[index][0])
    }

    fn is_changed_word(&self, index: usize) -> bool {
        index < self.pieces.len() && self.changed[index] && !self.is_blank(index)
    }

    /// Whether both have their blanks in the same places.
    fn has_shape_of(&self, other: &Self) -> bool {
        let count = self.pieces.len();
        count == other.pieces.len()
            && (0..count).all(|index| self.is_blank(index) == other.is_blank(index))
    }

    /// Unchanged and changed text in turn, starting with unchanged.
    fn parts(&self, blanks_matter: bool) -> Vec<String> {
        let mut parts = Vec::new();
        let mut part = String::new();
        let mut is_part_marked = false;
        for (index, &piece) in self.pieces.iter().enumerate() {
            let follows_change = index > 0 && self.is_changed_word(index - 1);
            let precedes_change = self.is_changed_word(index + 1);
            let is_marked = if self.is_blank(index) {
                (follows_change && precedes_change) || (self.changed[index] && blanks_matter)
            } else {
                self.changed[index]
            };
            if is_marked != is_part_marked {
                parts.push(std::mem::take(&mut part));
                is_part_marked = is_marked;
            }

            // A space beside a changed word is part of that change, and no news of its own.
            let is_last = index + 1 == self.pieces.len();
            let is_news = is_last || !(follows_change || precedes_change);
            match piece {
                b" " if is_marked && is_news => part.push('·'),
                b"\n" if !is_marked => {}
                _ => part += &text::visible(piece),
            }
        }
        parts.push(part);
        parts
    }
}

const WINDOW_LINES: usize = 16;
/// A longer line is shown from a little before the difference.
const LINE_BYTES: u64 = 60;
/// Most lines end within this many bytes.
const SHORT_REACH: u64 = 1024;
/// We look no further than this for the other end of a line.
const REACH: u64 = 256 * 1024;

pub struct Line {
    pub number: u64,
    pub bytes: Vec<u8>,
}

/// The lines of one side, all clipped to the same columns.
pub struct Window<'a> {
    bytes: &'a dyn Bytes,
    /// Where its first line starts.
    start: u64,
    first_number: u64,
    first_column: u64,
    /// The first line has no line break before this offset.
    unbroken_to: u64,
    keeps_line_ends: bool,
}

impl<'a> Window<'a> {
    /// Starts at the line that holds `spot`.
    pub fn new(bytes: &'a dyn Bytes, spot: &Spot, rule: &Comparison) -> Self {
        let place = spot.place;
        let column = place.offset - place.line_start;
        let first_column = if column > LINE_BYTES * 3 / 4 {
            column - LINE_BYTES / 2
        } else {
            0
        };
        Self {
            bytes,
            start: place.line_start,
            first_number: place.line,
            first_column,
            unbroken_to: place.offset,
            keeps_line_ends: matches!(
                rule.layout,
                Layout::Exact | Layout::LineEnds | Layout::LineEndsAndTail
            ),
        }
    }

    /// Starts at the next line instead, unless the spot is at the very start of its own.
    pub fn skip_started_line(&mut self) -> io::Result<()> {
        if self.unbroken_to > self.start {
            self.start = self.line_end(self.unbroken_to)?;
            self.first_number += 1;
            self.first_column = 0;
        }
        Ok(())
    }

    pub fn lines_before(&self) -> io::Result<Vec<Line>> {
        let from = self.start.saturating_sub(REACH);
        // This leaves out the break that ends the last of them.
        let text = self.bytes.slice(from..self.start.saturating_sub(1))?;
        let mut breaks = memchr::memrchr_iter(b'\n', &text);

        let mut lines = Vec::new();
        let mut end = self.start;
        for number in (1..self.first_number).rev().take(CONTEXT_LINES) {
            let start = match breaks.next() {
                Some(index) => from + index as u64 + 1,
                None if from == 0 => 0,
                None => break,
            };
            lines.insert(0, self.line(number, start..end)?);
            end = start;
        }
        Ok(lines)
    }

    pub fn lines_onwards(&self) -> io::Result<Vec<Line>> {
        let mut lines = Vec::new();
        let mut start = self.start;
        while start < self.bytes.size() && lines.len() < WINDOW_LINES {
            let end = self.line_end(start.max(self.unbroken_to))?;
            let number = self.first_number + lines.len() as u64;
            lines.push(self.line(number, start..end)?);
            start = end;
        }

        if start == self.bytes.size() {
            while lines.last().is_some_and(|line| line.bytes.is_empty()) {
                lines.pop();
            }
        }
        Ok(lines)
    }

    /// The end of the line that holds `offset`. One that is out of reach ends with the text.
    fn line_end(&self, offset: u64) -> io::Result<u64> {
        for reach in [SHORT_REACH, REACH] {
            let ahead = self.bytes.slice(offset..offset + reach)?;
            if let Some(length) = memchr::memchr(b'\n', &ahead) {
                return Ok(offset + length as u64 + 1);
            }
        }
        Ok(self.bytes.size())
    }

    fn line(&self, number: u64, range: Range<u64>) -> io::Result<Line> {
        let shown_from = range.start + self.first_column;
        let mut bytes = excerpt(self.bytes, &range, shown_from, LINE_BYTES)?;
        if !self.keeps_line_ends {
            while bytes.last().is_some_and(|&byte| is_blank(byte)) {
                bytes.pop();
            }
        }
        Ok(Line { number, bytes })
    }
}
