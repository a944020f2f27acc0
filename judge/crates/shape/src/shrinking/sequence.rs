//! The items of an input that shrinking removes together with their count.

use std::collections::HashSet;
use std::ops::Range;

use crate::tokens::{Spot, Text, to_ranks};

/// So many items, each of which may have a part in several lists, strings and blocks of rows.
#[derive(Clone, Default)]
pub struct Sequence {
    /// The number that states the length, if any does.
    pub count: Option<Spot>,
    pub length: usize,
    /// Each list's first token, and its own length.
    pub lists: Vec<(Spot, usize)>,
    pub strings: Vec<Spot>,
    /// For each block, every row's first line, and then the line after the last.
    pub rows: Vec<Vec<usize>>,
    /// Numbers that point at an item, each with the number that the first item has.
    pub indexes: Vec<(Spot, i128)>,
}

impl Sequence {
    /// Otherwise its count only bounds other numbers, and may be huge.
    pub fn takes_room(&self) -> bool {
        !(self.lists.is_empty() && self.strings.is_empty() && self.rows.is_empty())
    }

    /// The fewest items that are worth removing at once.
    pub fn smallest_chunk(&self) -> usize {
        if self.takes_room() {
            return 1;
        }
        // One of the gaps between the indexes holds a whole chunk of this length.
        (self.length / (2 * (self.indexes.len() + 1))).max(1)
    }

    pub fn without(&self, text: &Text, items: Range<usize>) -> Text {
        let mut text = text.clone();
        self.remove_within_lines(&mut text, &items);
        text.remove_lines(&self.lines_of(&items));
        text
    }

    /// Lowers the count and the indexes too. All lines keep their places.
    pub fn remove_within_lines(&self, text: &mut Text, items: &Range<usize>) {
        if let Some(count) = self.count {
            text.set(count, self.length - items.len());
        }
        for &(spot, first) in &self.indexes {
            let position = text.integer(spot).unwrap_or(first) - first;
            let removed_before = (position + 1 - items.start as i128).clamp(0, items.len() as i128);
            text.set(spot, first + (position - removed_before).max(0));
        }
        for &spot in &self.strings {
            let mut letters: Vec<char> = text.lines[spot.line][spot.index].chars().collect();
            letters.drain(within(items, letters.len()));
            text.set(spot, String::from_iter(letters));
        }
        // From the last, so that the others on its line keep their places.
        for &(Spot { line, index }, length) in self.lists.iter().rev() {
            let Some(tokens) = text.lines.get_mut(line) else {
                continue;
            };
            let was_permutation = is_permutation(&tokens[index..index + length]);
            let removed = within(items, length);
            tokens.drain(index + removed.start..index + removed.end);
            if was_permutation {
                to_ranks(&mut tokens[index..index + length - removed.len()]);
            }
        }
    }

    pub fn lines_of(&self, items: &Range<usize>) -> HashSet<usize> {
        let mut lines = HashSet::new();
        for starts in &self.rows {
            let rows = within(items, starts.len() - 1);
            lines.extend(starts[rows.start]..starts[rows.end]);
        }
        lines
    }
}

/// A list of `n-1` items loses as many as one of `n`, wherever they lie.
fn within(items: &Range<usize>, length: usize) -> Range<usize> {
    let end = items.end.min(length);
    end.saturating_sub(items.len())..end
}

fn is_permutation(tokens: &[String]) -> bool {
    let mut values: Vec<usize> = tokens.iter().flat_map(|token| token.parse()).collect();
    values.sort_unstable();
    tokens.len() > 2 && values.into_iter().eq(1..=tokens.len())
}
