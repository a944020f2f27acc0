//! The built-in comparisons, on bytes and in constant memory.

mod bytes;
mod cursor;
mod marks;
mod ordered;
mod place;
#[cfg(any(test, fuzzing))]
pub mod reference;
#[cfg(test)]
pub mod tests;
mod unordered;

use std::io;
use std::ops::Range;

use bytes::Suffix;
pub use bytes::{Bytes, CHUNK, FileBytes, common_prefix};
use cursor::Cursor;
use judge_model::{ByteOrderMark, Comparison, Marks};
use marks::{UTF8_MARK_BYTES, read_mark, without_mark};
pub use marks::{decoded, mark_of};
pub use place::Place;

/// The two sides of a comparison, with byte-order marks dealt with.
pub struct Pair<'a> {
    pub expected: Box<dyn Bytes + 'a>,
    pub actual: Box<dyn Bytes + 'a>,
    /// How many leading bytes are known to be equal.
    pub same: u64,
}

impl<'a> Pair<'a> {
    pub fn new(
        expected: &'a dyn Bytes,
        actual: &'a dyn Bytes,
        same: u64,
        marks: Marks,
    ) -> io::Result<Self> {
        if marks == Marks::Kept {
            let raw = Self::raw(expected, actual);
            return Ok(Self { same, ..raw });
        }

        let expected_mark = read_mark(expected)?;
        // A program that repeats the expected output's own mark is not wrong.
        let forgives_mark = marks == Marks::Both || expected_mark == Some(ByteOrderMark::Utf8);
        let drops_mark = forgives_mark && read_mark(actual)? == Some(ByteOrderMark::Utf8);
        let actual_start = if drops_mark { UTF8_MARK_BYTES } else { 0 };
        let is_shifted = expected_mark.is_some() || drops_mark;
        Ok(Self {
            expected: without_mark(expected, expected_mark)?,
            actual: Box::new(Suffix::new(actual, actual_start)),
            same: if is_shifted { 0 } else { same },
        })
    }

    /// Two texts as they are, marks and all.
    pub fn raw(expected: &'a dyn Bytes, actual: &'a dyn Bytes) -> Self {
        Self {
            expected: Box::new(Suffix::new(expected, 0)),
            actual: Box::new(Suffix::new(actual, 0)),
            same: 0,
        }
    }

    /// The rest of each side, from an offset of its own.
    pub fn starting_at(&self, expected_start: u64, actual_start: u64) -> Pair<'_> {
        Pair {
            expected: Box::new(Suffix::new(&*self.expected, expected_start)),
            actual: Box::new(Suffix::new(&*self.actual, actual_start)),
            same: 0,
        }
    }

    pub fn agrees(&self, rule: &Comparison) -> io::Result<bool> {
        Ok(self.first_difference(rule)?.is_none())
    }

    pub fn first_difference(&self, rule: &Comparison) -> io::Result<Option<Difference>> {
        self.first_difference_by(rule, CHUNK)
    }

    /// The same, reading `chunk` bytes at a time.
    pub fn first_difference_by(
        &self,
        rule: &Comparison,
        chunk: usize,
    ) -> io::Result<Option<Difference>> {
        if rule.layout.is_unordered() {
            unordered::first_difference(self, rule, chunk)
        } else {
            ordered::first_difference(self, rule, chunk)
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    /// The first place where the sides part.
    At { expected: Found, actual: Found },
    /// A line or token of the output that the expected output has fewer of.
    Surplus(Range<u64>),
    /// A line or token of the expected output that the output has fewer of.
    Lacking(Range<u64>),
}

/// What one side has at a difference.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub kind: Kind,
    pub range: Range<u64>,
}

impl Found {
    pub fn token(range: Range<u64>) -> Self {
        let kind = Kind::Token;
        Self { kind, range }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Token,
    /// Whitespace, which may be none.
    Blanks,
    LineEnd,
    /// Nothing but whitespace is left.
    End,
}

/// A very long token is text, whatever it looks like.
#[inline]
pub fn may_be_number(token: &Range<u64>) -> bool {
    const LONGEST_NUMBER: u64 = 1 << 16;
    token.end - token.start <= LONGEST_NUMBER
}

/// Reads a decimal number. `inf`, `nan`, hexadecimal and values that overflow are not numbers.
pub fn number(token: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    // Beyond decimals, Rust reads only spellings of infinity and NaN.
    value.is_finite().then_some(value)
}

/// Whitespace as C's `isspace` sees it.
#[inline]
pub fn is_space(byte: u8) -> bool {
    // Tab to carriage return are five codes in a row. Without a branch, loops over this vectorise.
    (byte == b' ') | (byte.wrapping_sub(b'\t') < 5)
}

/// What may trail a line, and the line break itself.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}
