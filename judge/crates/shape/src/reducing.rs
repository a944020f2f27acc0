//! Takes items out of an input, and lowers the counts and the indexes that go with them.

use std::collections::HashMap;
use std::ops::Range;

use judge_model::{Domain, FieldId, Repeat, Shape, Span};

use super::numbers;
use super::reading::{self, Lines, Observer, Position};

/// Returns the smallest input for which `still_fails` said yes. It says None to end the search.
pub fn reduce(
    shape: &Shape,
    input: &str,
    still_fails: &mut dyn FnMut(&str) -> Option<bool>,
) -> String {
    let mut smallest = input.to_owned();
    loop {
        let before = smallest.len();
        let mut which = 0;
        while let Some(mut chunk) = sizes_in(shape, &smallest).get(which).map(|it| it.items) {
            while chunk > 0 {
                chunk = chunk.div_ceil(2);
                if remove_chunks(shape, &mut smallest, which, chunk, still_fails).is_none() {
                    return smallest;
                }
                chunk -= usize::from(chunk == 1);
            }
            which += 1;
        }
        if smallest.len() == before {
            return smallest;
        }
    }
}

/// Tries each stretch of so many items of one size.
fn remove_chunks(
    shape: &Shape,
    smallest: &mut String,
    which: usize,
    chunk: usize,
    still_fails: &mut dyn FnMut(&str) -> Option<bool>,
) -> Option<()> {
    let mut sizes = sizes_in(shape, smallest);
    // From the end, where a removal disturbs least of what came before.
    let mut end = sizes.get(which).map_or(0, |size| size.items);
    while end > 0
        && let Some(size) = sizes.get(which)
    {
        let items = end.saturating_sub(chunk)..end.min(size.items);
        end = items.start;
        let candidate = size.without(smallest, items);
        if candidate != *smallest && still_fails(&candidate)? {
            *smallest = candidate;
            sizes = sizes_in(shape, smallest);
        }
    }
    Some(())
}

#[derive(Clone, Copy)]
struct Spot {
    line: usize,
    column: usize,
}

/// One number in an input, with all that it counts or bounds.
#[derive(Default)]
struct Size {
    /// Absent where the end of a line or of the input tells it.
    spot: Option<Spot>,
    items: usize,
    lists: Vec<(Spot, usize)>,
    texts: Vec<Spot>,
    /// Each row's first line, and the line after the last.
    rows: Vec<Vec<usize>>,
    /// Each with the number that the first item has.
    indexes: Vec<(Spot, i128)>,
}

fn sizes_in(shape: &Shape, input: &str) -> Vec<Size> {
    let mut finder = Finder {
        shape,
        is_size: (0..shape.fields.len())
            .map(|id| shape.is_size(id))
            .collect(),
        sizes: Vec::new(),
        latest: HashMap::new(),
    };
    match reading::read(shape, &reading::lines_of(input), &mut finder) {
        Ok(()) => finder.sizes,
        Err(_) => Vec::new(),
    }
}

impl Size {
    fn without(&self, input: &str, items: Range<usize>) -> String {
        let lines = reading::lines_of(input);
        let own = |tokens: &Vec<&str>| tokens.iter().map(|token| token.to_string()).collect();
        let mut lines: Vec<Vec<String>> = lines.iter().map(own).collect();
        let within = |length: usize| {
            // A list of `n-1` items loses as many as one of `n`, wherever they lie.
            let end = items.end.min(length);
            end.saturating_sub(items.len())..end
        };

        if let Some(Spot { line, column }) = self.spot {
            lines[line][column] = (self.items - items.len()).to_string();
        }
        for &(Spot { line, column }, first) in &self.indexes {
            let position = numbers::integer(&lines[line][column]).unwrap_or(first) - first;
            let removed_before = (position + 1 - items.start as i128).clamp(0, items.len() as i128);
            lines[line][column] = (first + (position - removed_before).max(0)).to_string();
        }
        for &Spot { line, column } in &self.texts {
            let mut letters: Vec<char> = lines[line][column].chars().collect();
            letters.drain(within(letters.len()));
            lines[line][column] = letters.into_iter().collect();
        }
        for &(Spot { line, column }, length) in self.lists.iter().rev() {
            let Range { start, end } = within(length);
            if let Some(tokens) = lines.get_mut(line) {
                tokens.drain(column + start..column + end);
            }
        }
        for starts in self.rows.iter().rev() {
            let Range { start, end } = within(starts.len() - 1);
            lines.drain(starts[start].min(lines.len())..starts[end].min(lines.len()));
        }
        lines.iter().map(|line| line.join(" ") + "\n").collect()
    }
}

struct Finder<'a> {
    shape: &'a Shape,
    is_size: Vec<bool>,
    sizes: Vec<Size>,
    /// Where in `sizes` each field's latest value is.
    latest: HashMap<FieldId, usize>,
}

impl Finder<'_> {
    /// The size that a length follows, or a new one for a length that nothing states.
    fn size_of(&mut self, length: &Span, items: usize) -> Option<&mut Size> {
        if !length.is_exact() {
            self.sizes.push(Size {
                items,
                ..Size::default()
            });
            return self.sizes.last_mut();
        }
        self.sizes
            .get_mut(*self.latest.get(&length.low.follows()?)?)
    }
}

impl Observer for Finder<'_> {
    fn token(&mut self, id: FieldId, token: &str, at: &Position) {
        let (line, column) = (at.line, at.column);
        let (spot, field) = (Spot { line, column }, &self.shape.fields[id]);
        match &field.domain {
            Domain::Integers(_) if self.is_size[id] => {
                self.latest.insert(id, self.sizes.len());
                self.sizes.push(Size {
                    spot: Some(spot),
                    items: token.parse().unwrap_or(0),
                    ..Size::default()
                });
            }
            // A permutation's values go with its places only by chance, so those are left to other edits.
            Domain::Integers(span) if !field.is_distinct => {
                let place = span.high.follows().and_then(|size| self.latest.get(&size));
                let mut low = &span.low;
                while let Some(start) = low
                    .follows()
                    .and_then(|it| self.shape.fields[it].integers())
                {
                    low = &start.low;
                }
                if let Some(&place) = place {
                    self.sizes[place]
                        .indexes
                        .push((spot, low.number().unwrap_or(0).clamp(0, 1)));
                }
            }
            Domain::Text { length, .. } => {
                if let Some(size) = self.size_of(length, token.chars().count()) {
                    size.texts.push(spot);
                }
            }
            _ => {}
        }
    }

    fn list(&mut self, id: FieldId, tokens: &[&str], at: &Position) {
        let (line, column) = (at.line, at.column - tokens.len());
        let shape = self.shape;
        if let Some(length) = &shape.fields[id].length
            && let Some(size) = self.size_of(length, tokens.len())
        {
            size.lists.push((Spot { line, column }, tokens.len()));
        }
    }

    fn rows(&mut self, repeat: &Repeat, starts: &[usize], _: &Lines, _: &Position) {
        if let Some(size) = self.size_of(&repeat.count, starts.len() - 1) {
            size.rows.push(starts.to_vec());
        }
    }
}
