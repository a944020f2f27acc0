//! Turns a mismatch into a reason, which no longer needs either text.

use std::io;

use judge_model::{Comparison, Message, Tolerance, WrongOutput, message, text};
use judge_run::compare::{Bytes, Kind, Pair};

use super::{Mismatch, Spot, excerpt};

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
