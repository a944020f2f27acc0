//! Compares lines or tokens in any order, by sums of their hashes.
//!
//! The hashes have 128 bits and a fresh secret key, so no output can be made to collide.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hasher, RandomState};
use std::io;
use std::ops::Range;

use judge_model::{Comparison, Layout};

use super::{Bytes, Cursor, Difference, Pair, is_blank, is_space};

/// Items are spread over buckets so that those of one bucket fit in memory.
const BYTES_PER_BUCKET: u64 = 256 * 1024;

pub fn first_difference(
    pair: &Pair,
    rule: &Comparison,
    chunk: usize,
) -> io::Result<Option<Difference>> {
    let size = pair.expected.size().max(pair.actual.size());
    let reader = ItemReader {
        rule,
        chunk,
        keys: [RandomState::new(), RandomState::new()],
        buckets: 1 + (size / BYTES_PER_BUCKET) as usize,
    };
    match uneven_bucket(pair, &reader)? {
        Some(bucket) => difference_in(bucket, pair, &reader),
        None => Ok(None),
    }
}

/// The first bucket for which the two sides have different items.
fn uneven_bucket(pair: &Pair, reader: &ItemReader) -> io::Result<Option<usize>> {
    let mut sums = vec![0u128; reader.buckets];
    reader.visit(&*pair.expected, |item| {
        sums[item.bucket] = sums[item.bucket].wrapping_add(item.hash);
    })?;
    reader.visit(&*pair.actual, |item| {
        sums[item.bucket] = sums[item.bucket].wrapping_sub(item.hash);
    })?;
    Ok(sums.iter().position(|&sum| sum != 0))
}

/// An item of the expected output, and how often the output has yet to repeat it.
struct Owed {
    first: Range<u64>,
    count: u64,
}

fn difference_in(
    bucket: usize,
    pair: &Pair,
    reader: &ItemReader,
) -> io::Result<Option<Difference>> {
    let mut owed_by_hash = HashMap::new();
    reader.visit(&*pair.expected, |item| {
        if item.bucket == bucket {
            let first = item.range;
            let entry = owed_by_hash.entry(item.hash);
            entry.or_insert(Owed { first, count: 0 }).count += 1;
        }
    })?;

    let mut surplus = None;
    reader.visit(&*pair.actual, |item| {
        if item.bucket != bucket || surplus.is_some() {
            return;
        }
        match owed_by_hash.get_mut(&item.hash) {
            Some(owed) if owed.count > 0 => owed.count -= 1,
            _ => surplus = Some(item.range),
        }
    })?;
    if let Some(range) = surplus {
        return Ok(Some(Difference::Surplus(range)));
    }

    let lacking = owed_by_hash.into_values().filter(|owed| owed.count > 0);
    let earliest = lacking.min_by_key(|owed| owed.first.start);
    Ok(earliest.map(|owed| Difference::Lacking(owed.first)))
}

/// A line without its trailing blanks, or a token.
struct Item {
    range: Range<u64>,
    hash: u128,
    bucket: usize,
}

struct ItemReader<'a> {
    rule: &'a Comparison,
    chunk: usize,
    /// One for each half of a hash.
    keys: [RandomState; 2],
    buckets: usize,
}

impl ItemReader<'_> {
    fn visit(&self, bytes: &dyn Bytes, mut visit: impl FnMut(Item)) -> io::Result<()> {
        let by_lines = self.rule.layout == Layout::UnorderedLines;
        let end = if by_lines {
            self.end_of_text(bytes)?
        } else {
            bytes.size()
        };

        let mut cursor = Cursor::new(bytes, 0, self.chunk);
        while cursor.position() < end {
            let range = if by_lines {
                read_line(&mut cursor)?
            } else {
                self.read_token(&mut cursor)?
            };
            // An empty line counts, but there is no token between two blanks.
            if by_lines || !range.is_empty() {
                visit(self.item(&cursor, range)?);
            }
            if !cursor.at_end() {
                cursor.advance(1);
            }
        }
        Ok(())
    }

    /// Where the empty lines at the end start.
    fn end_of_text(&self, bytes: &dyn Bytes) -> io::Result<u64> {
        let mut end = bytes.size();
        while end > 0 {
            let start = end.saturating_sub(self.chunk as u64);
            if let Some(last) = last_non_blank(&bytes.slice(start..end)?) {
                return Ok(start + last as u64 + 1);
            }
            end = start;
        }
        Ok(0)
    }

    #[inline]
    fn read_token(&self, cursor: &mut Cursor) -> io::Result<Range<u64>> {
        if self.rule.blanks_only {
            cursor.seek(|ahead| ahead.iter().position(|&byte| is_blank(byte)))
        } else {
            cursor.seek(|ahead| ahead.iter().position(|&byte| is_space(byte)))
        }
    }

    /// Hashes a range that the cursor has just passed.
    #[inline]
    fn item(&self, cursor: &Cursor, range: Range<u64>) -> io::Result<Item> {
        let mut high = self.keys[0].build_hasher();
        let mut low = self.keys[1].build_hasher();
        for start in range.clone().step_by(self.chunk) {
            let mut piece = cursor.recall(start..range.end.min(start + self.chunk as u64))?;
            if self.rule.ignore_case {
                piece.to_mut().make_ascii_lowercase();
            }
            high.write(&piece);
            low.write(&piece);
        }

        let hash = (u128::from(high.finish()) << 64) | u128::from(low.finish());
        let bucket = hash as usize % self.buckets;
        Ok(Item {
            range,
            hash,
            bucket,
        })
    }
}

/// Moves to the next line break. The range leaves out the blanks before it.
#[inline]
fn read_line(cursor: &mut Cursor) -> io::Result<Range<u64>> {
    let start = cursor.position();
    let mut end = start;
    let mut position = start;
    cursor.seek(|ahead| {
        let line_break = memchr::memchr(b'\n', ahead);
        let piece = &ahead[..line_break.unwrap_or(ahead.len())];
        if let Some(last) = last_non_blank(piece) {
            end = position + last as u64 + 1;
        }
        position += piece.len() as u64;
        line_break
    })?;
    Ok(start..end)
}

#[inline]
fn last_non_blank(bytes: &[u8]) -> Option<usize> {
    bytes.iter().rposition(|&byte| !is_blank(byte))
}
