//! Where an output is wrong, in lines and tokens.

use std::io;
use std::ops::Range;

use judge_model::{Comparison, Message, Tolerance, WrongOutput, message, text};
use judge_run::compare::{
    Bytes, CHUNK, Difference, Found, Kind, Pair, Place, common_prefix, may_be_number, number,
};

/// One side of a mismatch.
#[derive(Clone, Debug)]
pub struct Spot {
    pub found: Found,
    /// Its first byte that differs from the other side.
    pub place: Place,
}

impl Spot {
    /// A whole line or token, which has no counterpart on the other side.
    fn of_item(range: Range<u64>, bytes: &dyn Bytes) -> io::Result<Self> {
        Ok(Self {
            place: Place::START.moved_to(range.start, bytes)?,
            found: Found::token(range),
        })
    }

    /// Its value, if it is a number.
    pub fn number(&self, bytes: &dyn Bytes) -> Option<f64> {
        if !may_be_number(&self.found.range) {
            return None;
        }
        number(&bytes.slice(self.found.range.clone()).ok()?)
    }
}

/// A [`Difference`], with its lines and tokens counted.
#[derive(Clone, Debug)]
pub enum Mismatch {
    At {
        expected: Spot,
        actual: Spot,
    },
    /// A line or token of the output, where order is ignored.
    Surplus(Spot),
    /// A line or token of the expected output, where order is ignored.
    Lacking(Spot),
}

impl Mismatch {
    pub fn find(pair: &Pair, rule: &Comparison) -> io::Result<Option<Self>> {
        let Some(difference) = pair.first_difference(rule)? else {
            return Ok(None);
        };
        let mismatch = match difference {
            Difference::At { expected, actual } => Self::at(pair, expected, actual)?,
            Difference::Surplus(range) => Self::Surplus(Spot::of_item(range, &*pair.actual)?),
            Difference::Lacking(range) => Self::Lacking(Spot::of_item(range, &*pair.expected)?),
        };
        Ok(Some(mismatch))
    }

    fn at(pair: &Pair, expected: Found, actual: Found) -> io::Result<Self> {
        let mut equal = 0;
        if expected.kind == actual.kind {
            equal = equal_start(pair, &expected.range, &actual.range)?;
        }

        // The lines that both sides start with are counted only once.
        let shared_bytes = pair.same.min(expected.range.start).min(actual.range.start);
        let shared = Place::START.moved_to(shared_bytes, &*pair.expected)?;
        Ok(Self::At {
            expected: Spot {
                place: shared.moved_to(expected.range.start + equal, &*pair.expected)?,
                found: expected,
            },
            actual: Spot {
                place: shared.moved_to(actual.range.start + equal, &*pair.actual)?,
                found: actual,
            },
        })
    }
}

/// How many leading bytes of two ranges are equal.
fn equal_start(pair: &Pair, expected: &Range<u64>, actual: &Range<u64>) -> io::Result<u64> {
    let chunk_after = |skipped: u64, range: &Range<u64>| {
        let start = range.start + skipped;
        start..range.end.min(start + CHUNK as u64)
    };
    let mut equal = 0;
    loop {
        let length = common_prefix(
            &pair.expected.slice(chunk_after(equal, expected))?,
            &pair.actual.slice(chunk_after(equal, actual))?,
        );
        equal += length as u64;
        if length < CHUNK {
            return Ok(equal);
        }
    }
}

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

/// The most bytes of a token that a reason quotes.
const QUOTED_BYTES: u64 = 32;

impl Mismatch {
    pub fn describe(&self, pair: &Pair, rule: &Comparison) -> io::Result<WrongOutput> {
        match self {
            Self::At { expected, actual } => describe_both(pair, rule, expected, actual),
            Self::Surplus(spot) => Ok(WrongOutput::Surplus {
                line: spot.place.line,
                text: quote(spot, &*pair.actual)?,
            }),
            Self::Lacking(spot) => Ok(WrongOutput::Lacking {
                line: spot.place.line,
                text: quote(spot, &*pair.expected)?,
            }),
        }
    }
}

fn describe_both(
    pair: &Pair,
    rule: &Comparison,
    expected: &Spot,
    actual: &Spot,
) -> io::Result<WrongOutput> {
    // An output that ends too soon has no place for what it lacks.
    let located = match actual.found.kind {
        Kind::End => expected,
        _ => actual,
    };
    let line = located.place.line;
    let place = place_in_line(located);
    let expected_piece = piece(expected, &*pair.expected)?;
    if pair.actual.size() == 0 {
        return Ok(WrongOutput::Empty {
            line,
            place,
            expected: expected_piece,
        });
    }

    let mut error = None;
    if let Some(tolerance) = rule.tolerance
        && let Some(expected) = expected.number(&*pair.expected)
        && let Some(actual) = actual.number(&*pair.actual)
    {
        error = Some(numeric_error(expected, actual, tolerance));
    }
    Ok(WrongOutput::Differs {
        line,
        place,
        expected: expected_piece,
        actual: piece(actual, &*pair.actual)?,
        error,
    })
}

fn place_in_line(spot: &Spot) -> Message {
    let started = spot.place.tokens;
    let is_at_first_byte = spot.place.offset == spot.found.range.start;
    match spot.found.kind {
        Kind::Blanks if started == 0 => message!("PlaceInLine-Start"),
        Kind::Blanks => message!("PlaceInLine-AfterToken", number = started),
        // A token is counted only once its first byte is passed.
        _ => message!(
            "PlaceInLine-Token",
            number = started + u64::from(is_at_first_byte)
        ),
    }
}

fn piece(spot: &Spot, bytes: &dyn Bytes) -> io::Result<Message> {
    Ok(match spot.found.kind {
        Kind::Token => message!("OutputPiece-Token", text = quote(spot, bytes)?),
        Kind::Blanks if spot.found.range.is_empty() => message!("OutputPiece-NoWhitespace"),
        Kind::Blanks => message!("OutputPiece-Whitespace", text = quote(spot, bytes)?),
        Kind::LineEnd if spot.place.tokens == 0 => message!("OutputPiece-EmptyLine"),
        Kind::LineEnd => message!("OutputPiece-EndOfLine"),
        Kind::End => message!("OutputPiece-EndOfOutput"),
    })
}

/// A long token is quoted around its first wrong byte.
fn quote(spot: &Spot, bytes: &dyn Bytes) -> io::Result<String> {
    let range = &spot.found.range;
    let start = if range.end - range.start > QUOTED_BYTES {
        spot.place.offset.saturating_sub(QUOTED_BYTES / 2)
    } else {
        range.start
    };
    Ok(text::visible(excerpt(bytes, range, start, QUOTED_BYTES)?))
}

fn numeric_error(expected: f64, actual: f64, tolerance: Tolerance) -> Message {
    let error = (expected - actual).abs();
    let mut relative = None;
    if expected != 0.0 {
        relative = Some(format!("{:.2e}", error / expected.abs()));
    }
    message!(
        "NumericError-BeyondTolerance",
        absolute = format!("{error:.2e}"),
        relative,
        tolerance = error_bound(tolerance)
    )
}

fn error_bound(tolerance: Tolerance) -> Message {
    let (absolute, relative) = (tolerance.absolute, tolerance.relative);
    // testlib's bounds have a tiny slack added, which single precision rounds away.
    if (absolute - relative).abs() < 1e-14 {
        let bound = format!("{:e}", absolute.min(relative) as f32);
        return message!("ErrorBound-Same", bound);
    }
    message!(
        "ErrorBound-Separate",
        absolute = format!("{absolute:e}"),
        relative = format!("{relative:e}")
    )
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
