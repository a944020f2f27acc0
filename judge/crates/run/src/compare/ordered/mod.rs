//! Compares two texts as gaps of whitespace and tokens in turn.
//!
//! Equal bytes hold equal gaps and tokens under every rule, so equal stretches are skipped by a
//! byte comparison, and only the gap and token around each difference are looked at.

mod line_ends;
mod step;

use std::io;
use std::ops::Range;

use judge_model::{Comparison, LastLines, Layout};
use step::{Gap, Step};

use super::{
    CHUNK, Cursor, Difference, Found, Pair, common_prefix, is_blank, is_space, may_be_number,
    number,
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
                return line_ends::only_adds_breaks(self.pair, &expected.range, &actual.range);
            }
            _ => {}
        }
        match self.rule.layout {
            Layout::Exact => self.ranges_agree(&expected.range, &actual.range),
            Layout::LineEnds | Layout::LineEndsAndTail => {
                let forgives_tail = is_last && self.rule.layout == Layout::LineEndsAndTail;
                line_ends::agree(self.pair, &expected.range, &actual.range, forgives_tail)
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
