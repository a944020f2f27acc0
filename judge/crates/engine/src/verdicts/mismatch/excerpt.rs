//! Cuts a short piece out of a long token or line.

use std::io;
use std::ops::Range;

use judge_run::compare::Bytes;

const CUT_MARK: &[u8] = "…".as_bytes();
/// A character of UTF-8 has at most this many bytes after its first.
const MOST_CONTINUATIONS: usize = 3;

/// About `length` bytes of `whole` from `start`, cut at whole characters, with `…` where it goes on.
pub fn excerpt(
    bytes: &dyn Bytes,
    whole: &Range<u64>,
    start: u64,
    length: u64,
) -> io::Result<Vec<u8>> {
    let start = start.clamp(whole.start, whole.end);
    let furthest_end = whole.end.min(start + length + MOST_CONTINUATIONS as u64);
    let mut part = bytes.slice(start..furthest_end)?;

    let end = part.len().min(length as usize);
    part.truncate(end + rest_of_character(&part[end..]));
    if start + (part.len() as u64) < whole.end {
        part.extend(CUT_MARK);
    }

    if start > whole.start {
        return Ok([CUT_MARK, &part[rest_of_character(&part)..]].concat());
    }
    Ok(part)
}

/// Whether a byte of UTF-8 is not the first of its character.
pub fn continues_character(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// How many leading bytes belong to a character that started earlier.
fn rest_of_character(bytes: &[u8]) -> usize {
    let first = bytes.iter().take(MOST_CONTINUATIONS);
    first.take_while(|&&byte| continues_character(byte)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_character_is_split() {
        let text = "九宫幻方".as_bytes().to_vec();
        let cut = |start, length| excerpt(&text, &(0..12), start, length).unwrap();
        assert_eq!(cut(0, 12), text);
        assert_eq!(cut(0, 4), "九宫…".as_bytes());
        assert_eq!(cut(1, 6), "…宫幻…".as_bytes());
        assert_eq!(cut(7, 9), "…方".as_bytes());
    }
}
