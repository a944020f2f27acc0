//! Compares two texts as gaps of whitespace and tokens in turn.
//!
//! Equal bytes hold equal gaps and tokens under every rule, so equal stretches are skipped by a
//! byte comparison, and only the gap and token around each difference are looked at.

use std::io;
use std::ops::Range;

use judge_model::{Comparison, LastLines, Layout};

use super::{
    Bytes, CHUNK, Cursor, Difference, Found, Kind, Pair, common_prefix, is_blank, is_space,
    may_be_number, number,
};

pub fn first_difference(
    pair: &Pair,
    rule: &Comparison,
    chunk: usize,
) -> io::Result<Option<Difference>> {
    // Each test for whitespace gets its own copy of the walk, in which it is inlined.
    if rule.layout == Layout::Lines || rule.blanks_only {
        Walk::new(pair, rule, chunk, is_blank)?.run()
    } else {
        Walk::new(pair, rule, chunk, is_space)?.run()
    }
}

struct Walk<'a, S> {
    pair: &'a Pair<'a>,
    rule: &'a Comparison,
    expected: Cursor<'a>,
    actual: Cursor<'a>,
    /// Whether a byte belongs to a gap.
    separates: S,
}

impl<'a, S: Fn(u8) -> bool + Copy> Walk<'a, S> {
    fn new(pair: &'a Pair, rule: &'a Comparison, chunk: usize, separates: S) -> io::Result<Self> {
        let start = last_shared_token_end(pair, chunk, separates)?;
        Ok(Self {
            pair,
            rule,
            expected: Cursor::new(&*pair.expected, start, chunk),
            actual: Cursor::new(&*pair.actual, start, chunk),
            separates,
        })
    }

    fn run(mut self) -> io::Result<Option<Difference>> {
        let separates = self.separates;
        let token_end = |ahead: &[u8]| ahead.iter().position(|&byte| separates(byte));
        loop {
            self.skip_equal()?;

            // The gaps are compared before the tokens can push them out of the cursors' windows.
            let expected_gap = Gap::read(&mut self.expected, separates)?;
            let actual_gap = Gap::read(&mut self.actual, separates)?;
            let is_last = self.expected.at_end();
            let gaps_agree = is_last == self.actual.at_end()
                && self.gaps_agree(&expected_gap, &actual_gap, is_last)?;

            let expected = Step {
                gap: expected_gap,
                token: self.expected.seek(token_end)?,
            };
            let actual = Step {
                gap: actual_gap,
                token: self.actual.seek(token_end)?,
            };
            if !gaps_agree {
                return self.difference_in_gaps(&expected, &actual).map(Some);
            }
            if is_last {
                return Ok(None);
            }
            if !self.tokens_agree(&expected.token, &actual.token)? {
                return Ok(Some(Difference::At {
                    expected: Found::token(expected.token),
                    actual: Found::token(actual.token),
                }));
            }
        }
    }

    /// Both cursors stand at the end of a token, before and after.
    fn skip_equal(&mut self) -> io::Result<()> {
        let expected = self.expected.ahead()?;
        let actual = self.actual.ahead()?;
        let equal = &expected[..common_prefix(expected, actual)];
        let length = last_token_end(equal, self.separates).unwrap_or(0);
        self.expected.advance(length);
        self.actual.advance(length);
        Ok(())
    }

    /// `is_last` tells that both texts end with these gaps.
    fn gaps_agree(&self, expected: &Gap, actual: &Gap, is_last: bool) -> io::Result<bool> {
        let same_lines = expected.line_breaks == actual.line_breaks;
        match self.rule.last_lines {
            LastLines::SameCount if is_last => return Ok(expected.lines() == actual.lines()),
            LastLines::NoFewerBreaks if is_last => {
                return only_adds_breaks(self.pair, &expected.range, &actual.range);
            }
            _ => {}
        }
        match self.rule.layout {
            Layout::Exact => self.ranges_agree(&expected.range, &actual.range),
            Layout::LineEnds | Layout::LineEndsAndTail => {
                let forgives_tail = is_last && self.rule.layout == Layout::LineEndsAndTail;
                line_ends_agree(self.pair, &expected.range, &actual.range, forgives_tail)
            }
            _ if is_last => Ok(true),
            Layout::Lines => {
                Ok(same_lines && self.ranges_agree(&expected.last_line(), &actual.last_line())?)
            }
            Layout::LineTokens => Ok(same_lines),
            _ => Ok(true),
        }
    }

    fn tokens_agree(&self, expected: &Range<u64>, actual: &Range<u64>) -> io::Result<bool> {
        if self.ranges_agree(expected, actual)? {
            return Ok(true);
        }
        let Some(tolerance) = self.rule.tolerance else {
            return Ok(false);
        };
        if !may_be_number(expected) || !may_be_number(actual) {
            return Ok(false);
        }

        let expected = number(&self.expected.recall(expected.clone())?);
        let actual = number(&self.actual.recall(actual.clone())?);
        match (expected, actual) {
            (Some(expected), Some(actual)) => Ok(tolerance.allows(expected, actual)),
            _ => Ok(false),
        }
    }

    /// Whether the bytes are equal, but for any letter case that the rule ignores.
    fn ranges_agree(&self, expected: &Range<u64>, actual: &Range<u64>) -> io::Result<bool> {
        let length = expected.end - expected.start;
        if length != actual.end - actual.start {
            return Ok(false);
        }

        let mut done = 0;
        while done < length {
            let next = length.min(done + CHUNK as u64);
            let part_of = |range: &Range<u64>| range.start + done..range.start + next;
            let left = self.expected.recall(part_of(expected))?;
            let right = self.actual.recall(part_of(actual))?;
            if left != right && !(self.rule.ignore_case && left.eq_ignore_ascii_case(&right)) {
                return Ok(false);
            }
            done = next;
        }
        Ok(true)
    }

    fn difference_in_gaps(&self, expected: &Step, actual: &Step) -> io::Result<Difference> {
        let layout = self.rule.layout;
        Ok(Difference::At {
            expected: expected.in_place_of(actual, &*self.pair.expected, layout)?,
            actual: actual.in_place_of(expected, &*self.pair.actual, layout)?,
        })
    }
}

/// Where a walk may start: the end of the last token in the bytes that are known to be equal.
fn last_shared_token_end(
    pair: &Pair,
    chunk: usize,
    separates: impl Fn(u8) -> bool + Copy,
) -> io::Result<u64> {
    let mut end = pair.same;
    while end > 0 {
        let start = end.saturating_sub(chunk as u64);
        if let Some(offset) = last_token_end(&pair.expected.slice(start..end)?, separates) {
            return Ok(start + offset as u64);
        }
        end = start;
    }
    Ok(0)
}

/// The last place in `bytes` where a token is seen to end.
fn last_token_end(bytes: &[u8], separates: impl Fn(u8) -> bool) -> Option<usize> {
    let in_gap = bytes.iter().rposition(|&byte| separates(byte))?;
    let in_token = bytes[..in_gap].iter().rposition(|&byte| !separates(byte))?;
    Some(in_token + 1)
}

/// With `forgives_tail`, the output may have more whitespace, or lack one last empty line.
fn line_ends_agree(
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
fn only_adds_breaks(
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

/// The whitespace between two tokens, or at either end of the text. There it may be empty.
pub struct Gap {
    pub range: Range<u64>,
    pub line_breaks: u64,
    last_line_start: u64,
}

impl Gap {
    #[inline]
    pub fn read(cursor: &mut Cursor, separates: impl Fn(u8) -> bool) -> io::Result<Self> {
        let mut position = cursor.position();
        let mut line_breaks = 0;
        let mut last_line_start = position;
        let range = cursor.seek(|ahead| {
            ahead.iter().position(|&byte| {
                position += 1;
                if byte == b'\n' {
                    line_breaks += 1;
                    last_line_start = position;
                }
                !separates(byte)
            })
        })?;
        Ok(Self {
            range,
            line_breaks,
            last_line_start,
        })
    }

    /// The whitespace after its last line break, or all of it if it has none.
    #[inline]
    pub fn last_line(&self) -> Range<u64> {
        self.last_line_start..self.range.end
    }

    /// How many lines a text's last gap has a part in.
    pub fn lines(&self) -> u64 {
        let follows_token = self.line_breaks == 0 && self.range.start > 0;
        self.line_breaks + u64::from(follows_token || !self.last_line().is_empty())
    }

    /// The line break that follows the first `skipped` ones, which must exist.
    fn line_break_after(&self, skipped: u64, bytes: &dyn Bytes) -> io::Result<Range<u64>> {
        let mut cursor = Cursor::new(bytes, self.range.start, CHUNK);
        for _ in 0..=skipped {
            cursor.seek(|ahead| memchr::memchr(b'\n', ahead))?;
            cursor.advance(1);
        }
        Ok(cursor.position() - 1..cursor.position())
    }
}

/// A gap and the token after it.
pub struct Step {
    pub gap: Gap,
    /// Empty at the end of the text.
    pub token: Range<u64>,
}

impl Step {
    /// What this side has where its gap parts from the other's.
    pub fn in_place_of(
        &self,
        other: &Self,
        bytes: &dyn Bytes,
        layout: Layout,
    ) -> io::Result<Found> {
        let gap = &self.gap;
        let (kind, range) = match (self.token.is_empty(), other.token.is_empty()) {
            (true, false) => (Kind::End, gap.range.clone()),
            (false, true) => (Kind::Token, self.token.clone()),
            (false, false) if gap.line_breaks < other.gap.line_breaks => {
                (Kind::Token, self.token.clone())
            }
            (false, false) if gap.line_breaks > other.gap.line_breaks => {
                let extra_break = gap.line_break_after(other.gap.line_breaks, bytes)?;
                (Kind::LineEnd, extra_break)
            }
            _ if layout == Layout::Lines => (Kind::Blanks, gap.last_line()),
            _ => (Kind::Blanks, gap.range.clone()),
        };
        Ok(Found { kind, range })
    }
}
