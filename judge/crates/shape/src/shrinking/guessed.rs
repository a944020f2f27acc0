//! The sequences that any text has, for what no shape describes.

use std::ops::Range;

use super::FEW;
use super::sequence::Sequence;
use crate::tokens::{Spot, Text};

/// A count stands within so many lines before its items, and among the first so many tokens there.
const REACH: usize = 6;

/// Lines, and the tokens of each. Those that a number before them seems to count come first.
pub fn lines_and_tokens(text: &Text) -> Vec<Sequence> {
    let (mut found, mut start) = (Vec::new(), 0);
    for run in text.lines.chunk_by(|a, b| a.len() == b.len()).take(FEW) {
        let lines = start..start + run.len();
        let mut readings = vec![rows(lines.clone()), columns(text, lines.clone())];
        if run[0].len() == 1 {
            readings.push(letters(text, lines.clone().map(Spot::start_of).collect()));
        }
        for reading in readings {
            if let count @ Some(_) = count_before(text, start, reading.length) {
                found.push(Sequence { count, ..reading });
            }
        }
        start = lines.end;
    }

    let all = 0..text.lines.len();
    found.push(rows(all.clone()));
    found.extend(all.take(FEW).map(|line| columns(text, line..line + 1)));
    found
}

/// The characters of each word. A number that has a line to itself may be a string of digits.
pub fn strings(text: &Text) -> Vec<Sequence> {
    let may_be_string =
        |spot: &Spot| text.integer(*spot).is_none() || text.lines[spot.line].len() == 1;
    let words = text.spots().filter(may_be_string);
    words.map(|spot| letters(text, vec![spot])).collect()
}

fn count_before(text: &Text, line: usize, length: usize) -> Option<Spot> {
    let nearest_first = (line.saturating_sub(REACH)..line).rev();
    let mut spots =
        nearest_first.flat_map(|line| (0..REACH).map(move |index| Spot { line, index }));
    spots.find(|&spot| text.integer(spot) == Some(length as i128))
}

fn rows(lines: Range<usize>) -> Sequence {
    Sequence {
        length: lines.len(),
        rows: vec![(lines.start..=lines.end).collect()],
        ..Sequence::default()
    }
}

/// Of lines that have equally many tokens.
fn columns(text: &Text, lines: Range<usize>) -> Sequence {
    let length = text.lines[lines.start].len();
    Sequence {
        length,
        lists: lines.map(|line| (Spot::start_of(line), length)).collect(),
        ..Sequence::default()
    }
}

fn letters(text: &Text, strings: Vec<Spot>) -> Sequence {
    Sequence {
        length: text.token(strings[0]).map_or(0, |it| it.chars().count()),
        strings,
        ..Sequence::default()
    }
}
