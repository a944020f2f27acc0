//! Compares gaps in which only the way of ending a line may differ.

use std::io;
use std::ops::Range;

use crate::compare::{Bytes, CHUNK, Cursor, Pair};

/// With `forgives_tail`, the output may have more whitespace, or lack one last empty line.
pub fn agree(
    pair: &Pair,
    expected_gap: &Range<u64>,
    actual_gap: &Range<u64>,
    forgives_tail: bool,
) -> io::Result<bool> {
    let mut expected = PlainLineEnds::new(&*pair.expected, expected_gap);
    let mut actual = PlainLineEnds::new(&*pair.actual, actual_gap);

    let mut at_line_start = expected_gap.start == 0;
    while let Some(byte) = expected.next()? {
        if actual.next()? != Some(byte) {
            let is_empty_line = at_line_start && byte == b'\n';
            return Ok(forgives_tail && is_empty_line && expected.next()?.is_none());
        }
        at_line_start = byte == b'\n';
    }
    Ok(forgives_tail || actual.next()?.is_none())
}

/// Whether the output's gap is the expected one, and then nothing but line breaks.
pub fn only_adds_breaks(
    pair: &Pair,
    expected_gap: &Range<u64>,
    actual_gap: &Range<u64>,
) -> io::Result<bool> {
    let as_written = |bytes, gap| PlainLineEnds {
        owes_line_end: false,
        ..PlainLineEnds::new(bytes, gap)
    };
    let mut expected = as_written(&*pair.expected, expected_gap);
    let mut actual = as_written(&*pair.actual, actual_gap);
    while let Some(byte) = actual.next()? {
        if byte != expected.next()?.unwrap_or(b'\n') {
            return Ok(false);
        }
    }
    Ok(expected.next()?.is_none())
}

/// A gap's bytes with CRLF as LF, and with the last line of a text ended.
struct PlainLineEnds<'a> {
    cursor: Cursor<'a>,
    end: u64,
    owes_line_end: bool,
}

impl<'a> PlainLineEnds<'a> {
    fn new(bytes: &'a dyn Bytes, gap: &Range<u64>) -> Self {
        let chunk = (gap.end - gap.start).clamp(1, CHUNK as u64) as usize;
        Self {
            cursor: Cursor::new(bytes, gap.start, chunk),
            end: gap.end,
            owes_line_end: gap.end == bytes.size() && gap.end > 0,
        }
    }

    fn next(&mut self) -> io::Result<Option<u8>> {
        if self.cursor.position() == self.end {
            if !self.owes_line_end {
                return Ok(None);
            }
            self.owes_line_end = false;
            return Ok(Some(b'\n'));
        }

        let byte = self.cursor.ahead()?[0];
        self.cursor.advance(1);
        let is_last = self.cursor.position() == self.end;
        if is_last && byte == b'\n' {
            self.owes_line_end = false;
        }
        if !is_last && byte == b'\r' && self.cursor.ahead()?[0] == b'\n' {
            return self.next();
        }
        Ok(Some(byte))
    }
}
