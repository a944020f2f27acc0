//! Guesses which numbers in an input announce how many lines, tokens or characters follow.

use std::ops::Range;

use super::tokens::{Spot, Text, to_ranks};

const MOST_COUNTS: usize = 200;
/// A longer line is data, unless it starts with its own length.
const LONGEST_HEADER: usize = 6;
/// What a count announces starts within this many lines, or runs of like lines.
const REACH: usize = 6;
/// How many other lines may lie between a count and rows that end the input.
const MOST_LINES_BETWEEN: usize = 3;

/// What a count may announce.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    /// Tests of any shape, each of which starts with a count of its own.
    Tests,
    RowsAndLists,
    RowsAndStrings,
    Lists,
    Strings,
    Rows,
    /// The first of several lists, where the others are as long by chance.
    FirstList,
    /// Items of equally many lines.
    Blocks,
}

/// One reading of a count: the items that it announces.
#[derive(Clone)]
pub struct Dimension {
    pub count: Spot,
    pub reading: Reading,
    pub length: usize,
    /// Each item's lines. A tree has one fewer than its count.
    pub rows: Vec<Range<usize>>,
    /// Lines that have a token for each item, from this place on.
    pub lists: Vec<Spot>,
    /// Tokens that have a character for each item.
    pub strings: Vec<Spot>,
}

impl Dimension {
    /// The text without some items, and with the count lowered to match.
    pub fn without(&self, text: &Text, items: Range<usize>) -> Text {
        let mut text = text.clone();
        text.set(self.count, self.length - items.len());
        for string in &self.strings {
            text.lines[string.line][string.index].drain(items.clone());
        }
        for list in &self.lists {
            let (tokens, first) = (&mut text.lines[list.line], list.index);
            let was_permutation = is_permutation(&tokens[first..]);
            tokens.drain(first + items.start..first + items.end);
            if was_permutation {
                to_ranks(&mut tokens[first..]);
            }
        }
        // From the last, so that the others keep their places.
        for lines in self.rows.iter().take(items.end).skip(items.start).rev() {
            text.lines.drain(lines.clone());
        }
        text
    }

    fn has_items_within_lines(&self) -> bool {
        !self.lists.is_empty() || !self.strings.is_empty()
    }
}

fn is_permutation(tokens: &[String]) -> bool {
    let mut values: Vec<usize> = tokens.iter().flat_map(|token| token.parse()).collect();
    values.sort_unstable();
    tokens.len() > 2 && values.into_iter().eq(1..=tokens.len())
}

/// Every plausible reading, the outermost counts first.
pub fn dimensions(text: &Text) -> Vec<Dimension> {
    let counts = text.spots().filter(|&spot| may_be_count(text, spot));
    let mut all = Vec::new();
    for count in counts.take(MOST_COUNTS) {
        all.extend(readings(text, count));
    }
    if let Some(tests) = tests_of_any_shape(text, &all) {
        all.insert(0, tests);
    }
    all
}

fn may_be_count(text: &Text, spot: Spot) -> bool {
    let width = text.lines[spot.line].len();
    if width > LONGEST_HEADER {
        return spot == Spot::start_of(0) && text.integer(spot) == Some(width as i128 - 1);
    }
    // In a run of like lines, such as edges, only the first can be a header.
    spot.line <= 1 || width == 1 || width != text.lines[spot.line - 1].len()
}

/// A first line that counts the lines where a list's or a string's count stands.
fn tests_of_any_shape(text: &Text, inner: &[Dimension]) -> Option<Dimension> {
    let mut bounds = Vec::new();
    for dimension in inner {
        if dimension.count.line > 0 && dimension.has_items_within_lines() {
            bounds.push(dimension.count.line);
        }
    }
    bounds.dedup();

    let (count, length) = (Spot::start_of(0), bounds.len());
    let is_counted = bounds.first() == Some(&1)
        && text.lines[0].len() == 1
        && text.integer(count) == Some(length as i128);
    if !is_counted {
        return None;
    }
    bounds.push(text.lines.len());
    Some(Dimension {
        count,
        reading: Reading::Tests,
        length,
        rows: bounds.windows(2).map(|pair| pair[0]..pair[1]).collect(),
        lists: Vec::new(),
        strings: Vec::new(),
    })
}

/// The likeliest first.
fn readings(text: &Text, count: Spot) -> Vec<Dimension> {
    let Some(Ok(length @ 1..)) = text.integer(count).map(usize::try_from) else {
        return Vec::new();
    };
    let header = Header {
        lines: &text.lines,
        count,
        length,
    };
    let (rows, lists, strings) = (header.rows(), header.lists(), header.strings());

    let mut found = Vec::new();
    let mut add = |reading, rows: &[Range<usize>], lists: &[Spot], strings: &[Spot]| {
        if !(rows.is_empty() && lists.is_empty() && strings.is_empty()) {
            found.push(Dimension {
                count,
                reading,
                length,
                rows: rows.into(),
                lists: lists.into(),
                strings: strings.into(),
            });
        }
    };

    // With `n n`, the first is taken for the rows and the second for the columns; a lone `n` is both.
    let tokens = &text.lines[count.line];
    let has_earlier_twin = tokens[..count.index].contains(&tokens[count.index]);
    let has_later_twin = tokens[count.index + 1..].contains(&tokens[count.index]);
    if !has_earlier_twin && !has_later_twin && !rows.is_empty() {
        if !lists.is_empty() {
            add(Reading::RowsAndLists, &rows, &lists, &[]);
        }
        if !strings.is_empty() {
            add(Reading::RowsAndStrings, &rows, &[], &strings);
        }
    }
    if !has_later_twin || rows.len() != lists.len() {
        add(Reading::Lists, &[], &lists, &[]);
    }
    if !has_later_twin || rows.len() != strings.len() {
        add(Reading::Strings, &[], &[], &strings);
    }
    add(Reading::Rows, &rows, &[], &[]);
    if lists.len() > 1 {
        add(Reading::FirstList, &[], &lists[..1], &[]);
    }
    add(Reading::Blocks, &header.blocks(), &[], &[]);
    found
}

/// A count, from which to look for what has its length.
struct Header<'a> {
    lines: &'a [Vec<String>],
    count: Spot,
    length: usize,
}

impl Header<'_> {
    fn following_lines(&self) -> Range<usize> {
        self.count.line + 1..self.lines.len()
    }

    fn lists(&self) -> Vec<Spot> {
        let below = self.nearest_run(|tokens| tokens.len() == self.length);
        let Spot { line, index } = self.count;
        let fills_own_line = self.lines[line].len() - index - 1 == self.length;
        // One or two tokens after a count are likelier to be other counts.
        if fills_own_line && (below.is_empty() || self.length > 2) {
            let index = index + 1;
            return vec![Spot { line, index }];
        }
        below
    }

    fn strings(&self) -> Vec<Spot> {
        self.nearest_run(|tokens| match tokens {
            [only] => only.len() == self.length && only.is_ascii(),
            _ => false,
        })
    }

    /// The starts of the first lines in a row that fit.
    fn nearest_run(&self, fits: impl Fn(&[String]) -> bool) -> Vec<Spot> {
        let fits = |line: &usize| fits(&self.lines[*line]);
        let Some(first) = self.following_lines().take(REACH).find(fits) else {
            return Vec::new();
        };
        let run = (first..self.lines.len()).take_while(fits);
        run.map(Spot::start_of).collect()
    }

    /// One line for each item.
    fn rows(&self) -> Vec<Range<usize>> {
        let lines = self.lines_of_rows().unwrap_or_default();
        lines.map(|line| line..line + 1).collect()
    }

    fn lines_of_rows(&self) -> Option<Range<usize>> {
        let (following, length) = (self.following_lines(), self.length);
        if following.len() == length {
            return Some(following);
        }

        let runs = self.runs_of_like_lines();
        let run_of = |wanted: usize| runs.iter().find(|run| run.len() == wanted).cloned();
        if let Some(run) = run_of(length) {
            return Some(run);
        }
        // A tree's edges. A single line is taken for one only under a lone count.
        if let Some(run) = run_of(length - 1)
            && self.lines[run.start].len() > 1
            && (length > 2 || self.lines[self.count.line].len() == 1)
        {
            return Some(run);
        }

        let between = following.len().checked_sub(length)?;
        if between > MOST_LINES_BETWEEN {
            return None;
        }
        Some(following.start + between..following.end)
    }

    /// The next stretches of lines that have equally many tokens.
    fn runs_of_like_lines(&self) -> Vec<Range<usize>> {
        let mut start = self.count.line + 1;
        let chunks = self.lines[start..].chunk_by(|a, b| a.len() == b.len());
        let mut runs = Vec::new();
        for chunk in chunks.take(REACH) {
            runs.push(start..start + chunk.len());
            start += chunk.len();
        }
        runs
    }

    /// Several lines for each item, where a count on the first line divides all the others.
    fn blocks(&self) -> Vec<Range<usize>> {
        let following = self.following_lines();
        let height = following.len() / self.length;
        if self.count.line > 0 || height < 2 || !following.len().is_multiple_of(self.length) {
            return Vec::new();
        }
        let starts = following.step_by(height);
        starts.map(|start| start..start + height).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The input without its first item, by the likeliest reading.
    fn without_first(input: &str) -> (Reading, String) {
        let text = Text::parse(input);
        let likeliest = &dimensions(&text)[0];
        (likeliest.reading, likeliest.without(&text, 0..1).render())
    }

    #[test]
    fn a_count_goes_down_with_its_items() {
        for (input, reading, smaller) in [
            ("3\n7 8 9\n", Reading::Lists, "2\n8 9\n"),
            ("3\nabc\n", Reading::Strings, "2\nbc\n"),
            ("2\n7 8 9\n4 5 6\n", Reading::Rows, "1\n4 5 6\n"),
            ("2\nab\ncd\n", Reading::RowsAndStrings, "1\nd\n"),
            ("2\n1\n9\n3\n7 8 9\n", Reading::Tests, "1\n3\n7 8 9\n"),
        ] {
            assert_eq!(without_first(input), (reading, smaller.into()), "{input}");
        }
    }

    #[test]
    fn a_permutation_stays_one() {
        assert_eq!(without_first("4\n2 4 1 3\n").1, "3\n3 1 2\n");
    }
}
