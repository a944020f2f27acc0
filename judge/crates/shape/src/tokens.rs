//! An input as lines of tokens that can be edited.

use std::collections::HashSet;

/// Any integer with fewer characters fits an `i128`, with room to calculate.
const LONGEST_INTEGER: usize = 29;

/// Where a token is. Spots are ordered as they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub line: usize,
    /// Its place in the line.
    pub index: usize,
}

impl Spot {
    pub const fn start_of(line: usize) -> Self {
        Self { line, index: 0 }
    }
}

#[derive(Clone, PartialEq)]
pub struct Text {
    pub lines: Vec<Vec<String>>,
}

/// How large a text is. An earlier field counts for more than all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Weight {
    tokens_and_lines: usize,
    characters: usize,
    magnitudes: u128,
}

impl Text {
    pub fn parse(input: &str) -> Self {
        let tokens = |line: &str| line.split_ascii_whitespace().map(String::from).collect();
        let lines = input.lines().map(tokens).collect();
        Self { lines }
    }

    pub fn render(&self) -> String {
        let lines = self.lines.iter();
        lines.map(|line| line.join(" ") + "\n").collect()
    }

    pub fn token(&self, spot: Spot) -> Option<&String> {
        self.lines.get(spot.line)?.get(spot.index)
    }

    /// An integer in its plain spelling, so `007` is a string.
    pub fn integer(&self, spot: Spot) -> Option<i128> {
        let token = self.token(spot)?;
        if token.len() > LONGEST_INTEGER {
            return None;
        }
        let value: i128 = token.parse().ok()?;
        (value.to_string() == *token).then_some(value)
    }

    pub fn set(&mut self, spot: Spot, value: impl ToString) {
        self.lines[spot.line][spot.index] = value.to_string();
    }

    pub fn remove_lines(&mut self, removed: &HashSet<usize>) {
        let numbered = std::mem::take(&mut self.lines).into_iter().enumerate();
        let kept = numbered.filter(|(line, _)| !removed.contains(line));
        self.lines = kept.map(|(_, tokens)| tokens).collect();
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        let lines = self.lines.iter().enumerate();
        lines.flat_map(|(line, tokens)| (0..tokens.len()).map(move |index| Spot { line, index }))
    }

    /// Every edit must lower this, so shrinking ends.
    pub(crate) fn weight(&self) -> Weight {
        let integers = self.spots().filter_map(|spot| self.integer(spot));
        Weight {
            tokens_and_lines: self.spots().count() + self.lines.len(),
            characters: self.lines.iter().flatten().map(String::len).sum(),
            magnitudes: integers
                .map(i128::unsigned_abs)
                .fold(0, u128::saturating_add),
        }
    }
}

/// Replaces integers by 1, 2, 3 and so on, in the same order.
pub fn to_ranks(tokens: &mut [String]) {
    let mut values: Vec<i128> = tokens.iter().flat_map(|token| token.parse()).collect();
    values.sort_unstable();
    values.dedup();
    for token in tokens {
        if let Ok(value) = token.parse()
            && let Ok(rank) = values.binary_search(&value)
        {
            *token = (rank + 1).to_string();
        }
    }
}
