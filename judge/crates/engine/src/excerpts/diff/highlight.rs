//! Marks the words and blanks in which two lines differ.

use judge_model::{Comparison, DiffRow, Layout, Side, text};
use judge_run::compare::is_space;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::Line;
use crate::verdicts::continues_character;

/// A word of this many bytes is compared by characters, so that the mark says where it differs.
const LONG_WORD: usize = 24;

/// A line as words, single blanks and the characters of long words.
struct Pieces<'a> {
    pieces: Vec<&'a [u8]>,
    changed: Vec<bool>,
}

pub fn rows(expected: &Line, actual: &Line, rule: &Comparison) -> [DiffRow; 2] {
    let mut expected_pieces = Pieces::of(&expected.bytes);
    let mut actual_pieces = Pieces::of(&actual.bytes);
    find_changes(&mut expected_pieces, &mut actual_pieces);

    let blanks_matter = !matches!(rule.layout, Layout::Tokens | Layout::LineTokens);
    [
        DiffRow {
            side: Side::Expected,
            line: expected.number,
            parts: expected_pieces.parts(blanks_matter),
        },
        DiffRow {
            side: Side::Output,
            line: actual.number,
            parts: actual_pieces.parts(blanks_matter),
        },
    ]
}

fn find_changes(expected: &mut Pieces, actual: &mut Pieces) {
    // Such lines are likely rows of a table, in which a diff would match values across columns.
    if expected.has_shape_of(actual) {
        for index in 0..expected.pieces.len() {
            let differs = expected.pieces[index] != actual.pieces[index];
            expected.changed[index] = differs;
            actual.changed[index] = differs;
        }
        return;
    }

    for operation in capture_diff_slices(Algorithm::Myers, &expected.pieces, &actual.pieces) {
        let differs = operation.tag() != DiffTag::Equal;
        expected.changed[operation.old_range()].fill(differs);
        actual.changed[operation.new_range()].fill(differs);
    }
}

impl<'a> Pieces<'a> {
    fn of(line: &'a [u8]) -> Self {
        let mut pieces = Vec::new();
        for word in line.chunk_by(|&left, &right| !is_space(left) && !is_space(right)) {
            if word.len() < LONG_WORD {
                pieces.push(word);
            } else {
                pieces.extend(word.chunk_by(|_, &next| continues_character(next)));
            }
        }
        let changed = vec![false; pieces.len()];
        Self { pieces, changed }
    }

    fn is_blank(&self, index: usize) -> bool {
        is_space(self.pieces[index][0])
    }

    fn is_changed_word(&self, index: usize) -> bool {
        index < self.pieces.len() && self.changed[index] && !self.is_blank(index)
    }

    /// Whether both have their blanks in the same places.
    fn has_shape_of(&self, other: &Self) -> bool {
        let count = self.pieces.len();
        count == other.pieces.len()
            && (0..count).all(|index| self.is_blank(index) == other.is_blank(index))
    }

    /// Unchanged and changed text in turn, starting with unchanged.
    fn parts(&self, blanks_matter: bool) -> Vec<String> {
        let mut parts = Vec::new();
        let mut part = String::new();
        let mut is_part_marked = false;
        for (index, &piece) in self.pieces.iter().enumerate() {
            let follows_change = index > 0 && self.is_changed_word(index - 1);
            let precedes_change = self.is_changed_word(index + 1);
            let is_marked = if self.is_blank(index) {
                (follows_change && precedes_change) || (self.changed[index] && blanks_matter)
            } else {
                self.changed[index]
            };
            if is_marked != is_part_marked {
                parts.push(std::mem::take(&mut part));
                is_part_marked = is_marked;
            }

            // A space beside a changed word is part of that change, and no news of its own.
            let is_last = index + 1 == self.pieces.len();
            let is_news = is_last || !(follows_change || precedes_change);
            match piece {
                b" " if is_marked && is_news => part.push('·'),
                b"\n" if !is_marked => {}
                _ => part += &text::visible(piece),
            }
        }
        parts.push(part);
        parts
    }
}
