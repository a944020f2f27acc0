//! Reads the few lines around a mismatch, however long they are.

use std::io;
use std::ops::Range;

use judge_model::{Comparison, Layout};
use judge_run::compare::{Bytes, is_blank};

use super::CONTEXT_LINES;
use crate::verdicts::{Spot, excerpt};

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
