//! Where an output is wrong, in lines and tokens.

mod describe;
mod excerpt;

use std::io;
use std::ops::Range;

pub use excerpt::{continues_character, excerpt};
use judge_model::Comparison;
use judge_run::compare::Place;
use judge_run::compare::{
    Bytes, CHUNK, Difference, Found, Pair, common_prefix, may_be_number, number,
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
