//! The kinds of items in an input that shrinking removes in chunks.

use std::ops::Range;

use super::dimensions::{Dimension, dimensions};
use super::tokens::{Spot, Text};

#[derive(Clone)]
pub enum Sequence {
    /// Items whose count goes down with them.
    Announced(Dimension),
    Lines,
    Tokens {
        line: usize,
    },
    Characters {
        token: Spot,
    },
}

impl Sequence {
    /// The same sequence in a text that has changed, if its count still reads that way.
    pub fn find_in(&self, text: &Text) -> Option<Self> {
        let Self::Announced(old) = self else {
            return Some(self.clone());
        };
        let mut all = dimensions(text).into_iter();
        let same = all.find(|new| new.count == old.count && new.reading == old.reading)?;
        Some(Self::Announced(same))
    }

    pub fn length(&self, text: &Text) -> usize {
        match self {
            Self::Announced(dimension) => dimension.length,
            Self::Lines => text.lines.len(),
            Self::Tokens { line } => text.lines.get(*line).map_or(0, Vec::len),
            Self::Characters { token } => text.token(*token).map_or(0, |it| it.chars().count()),
        }
    }

    pub fn without(&self, text: &Text, items: Range<usize>) -> Text {
        match self {
            Self::Announced(dimension) => dimension.without(text, items),
            Self::Lines => {
                let mut text = text.clone();
                text.lines.drain(items);
                text
            }
            Self::Tokens { line } => {
                let mut text = text.clone();
                text.lines[*line].drain(items);
                text
            }
            Self::Characters { token } => {
                let characters = || text.lines[token.line][token.index].chars();
                let before = characters().take(items.start);
                let kept: String = before.chain(characters().skip(items.end)).collect();
                let mut text = text.clone();
                text.set(*token, kept);
                text
            }
        }
    }
}
