//! What a walk reads of one side at a time.

use std::io;
use std::ops::Range;

use judge_model::Layout;

use crate::compare::{Bytes, CHUNK, Cursor, Found, Kind};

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
