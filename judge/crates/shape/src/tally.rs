//! What some inputs show of each field of a shape.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use judge_model::{Domain, FieldId, Message, Repeat, Shape, ShapeItem, message};

use super::reading::{self, Lines, Observer, Position};
use super::{graphs, numbers, writing};

const MOST_WORDS: usize = 5;

/// The least and the most of some numbers.
#[derive(Clone, Copy)]
pub struct Extent {
    pub least: i128,
    pub most: i128,
}

impl Default for Extent {
    fn default() -> Self {
        Self {
            least: i128::MAX,
            most: i128::MIN,
        }
    }
}

impl Extent {
    fn add(&mut self, value: i128) {
        self.least = self.least.min(value);
        self.most = self.most.max(value);
    }

    pub fn is_only(self, value: i128) -> bool {
        (self.least, self.most) == (value, value)
    }
}

#[derive(Clone, Default)]
pub struct FieldTally {
    pub count: usize,
    pub non_integers: usize,
    pub non_decimals: usize,
    pub non_primes: usize,
    pub integers: Extent,
    /// In units of the finest place that a shape can have.
    pub decimals: Extent,
    pub places: u32,
    /// Its values less those of each earlier number, and less its index.
    pub over: BTreeMap<FieldId, Extent>,
    pub over_index: Extent,
    /// The same for the number of its letters.
    pub letters: Extent,
    pub letters_over: BTreeMap<FieldId, Extent>,
    pub alphabet: BTreeSet<char>,
    /// Up to one more than a choice of words may have.
    pub words: BTreeSet<String>,

    pub lengths: Extent,
    pub unsorted_lists: usize,
    pub lists_with_repeats: usize,
    /// Such as `1 2 3` or `1 10 100`, which people write without meaning an order.
    pub plain_lists: usize,
    pub lists: usize,
    /// Some value is at the low or the high end of its range.
    reaches: [bool; 2],
}

impl FieldTally {
    pub fn is_choice_of_words(&self) -> bool {
        let is_word = |word: &String| word.chars().all(char::is_alphabetic);
        let is_repeated = self.count >= 3 * self.words.len();
        self.words.len() < MOST_WORDS && is_repeated && self.words.iter().all(is_word)
    }
}

/// For a `repeat` of one line.
#[derive(Clone, Default)]
pub struct RowsTally {
    pub blocks: usize,
    pub counts: Extent,
    pub with_loops: usize,
    pub with_repeats: usize,
    pub with_cycles: usize,
    /// Each earlier number less the edges that join parts. It is 1 for the vertices of a connected graph.
    pub parts: BTreeMap<FieldId, Extent>,
    /// The letters that every block has exactly once.
    pub letters_once: Option<BTreeSet<char>>,
}

pub struct Tally<'a> {
    shape: &'a Shape,
    /// For each field, the numbers that a formula there may name.
    pub visible: Vec<Vec<FieldId>>,
    pub fields: Vec<FieldTally>,
    /// By the line's first field.
    pub rows: BTreeMap<FieldId, RowsTally>,
}

impl<'a> Tally<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        let mut tally = Self {
            shape,
            visible: vec![Vec::new(); shape.fields.len()],
            fields: vec![FieldTally::default(); shape.fields.len()],
            rows: BTreeMap::new(),
        };
        tally.note_visible(&shape.items, Vec::new());
        tally
    }

    fn note_visible(&mut self, items: &[ShapeItem], mut earlier: Vec<FieldId>) {
        for item in items {
            match item {
                ShapeItem::Repeat(repeat) => self.note_visible(&repeat.body, earlier.clone()),
                ShapeItem::Line(kinds) => {
                    let outside = earlier.len();
                    for fields in kinds {
                        earlier.truncate(outside);
                        for &id in fields {
                            self.visible[id] = earlier.clone();
                            let field = &self.shape.fields[id];
                            if field.length.is_none() && field.fixed_word().is_none() {
                                earlier.push(id);
                            }
                        }
                    }
                }
            }
        }
    }

    /// An input that does not fit may have been counted in part.
    pub fn add(&mut self, input: &str) -> Result<(), Message> {
        reading::read(self.shape, &reading::lines_of(input), self)
    }

    /// The ends of ranges that no input reaches.
    pub fn unreached(&self) -> Vec<Message> {
        let mut unreached = Vec::new();
        for (id, tally) in self.fields.iter().enumerate() {
            let has_range = matches!(
                self.shape.fields[id].domain,
                Domain::Integers(_) | Domain::Text { .. }
            );
            let field = || writing::field(self.shape, id);
            match tally.reaches {
                _ if !has_range || self.shape.fields[id].is_prime => {}
                [false, false] => unreached.push(message!("Unreached-Both", field = field())),
                [false, true] => unreached.push(message!("Unreached-Low", field = field())),
                [true, false] => unreached.push(message!("Unreached-High", field = field())),
                [true, true] => {}
            }
        }
        unreached
    }
}

impl Observer for Tally<'_> {
    fn token(&mut self, id: FieldId, token: &str, at: &Position) {
        let tally = &mut self.fields[id];
        let (integer, letters) = (numbers::integer(token), token.chars().count() as i128);
        let measured = match &self.shape.fields[id].domain {
            Domain::Integers(span) => integer.map(|value| (value, span)),
            Domain::Text { length, .. } => Some((letters, length)),
            _ => None,
        };
        if let Some((value, span)) = measured {
            let bounds = at.bounds(span);
            tally.reaches[0] |= value == *bounds.start();
            tally.reaches[1] |= value == *bounds.end();
            return;
        }

        tally.count += 1;
        tally.letters.add(letters);
        tally.alphabet.extend(token.chars());
        if tally.words.len() < MOST_WORDS {
            tally.words.insert(token.to_owned());
        }
        match numbers::decimal(token, numbers::MOST_PLACES) {
            Some(units) => tally.decimals.add(units),
            None => tally.non_decimals += 1,
        }
        tally.places = tally.places.max(numbers::places_of(token));
        for &other in &self.visible[id] {
            let extent = tally.letters_over.entry(other).or_default();
            extent.add(letters - at.values[other]);
        }

        let Some(value) = integer else {
            tally.non_integers += 1;
            return;
        };
        tally.integers.add(value);
        tally.over_index.add(value - at.index);
        if tally.non_primes == 0 && !numbers::is_prime(value) {
            tally.non_primes += 1;
        }
        for &other in &self.visible[id] {
            tally
                .over
                .entry(other)
                .or_default()
                .add(value - at.values[other]);
        }
    }

    fn list(&mut self, id: FieldId, tokens: &[&str], _: &Position) {
        let tally = &mut self.fields[id];
        let values: Vec<i128> = tokens
            .iter()
            .filter_map(|it| numbers::integer(it))
            .collect();
        let steps_by = |step: fn(i128) -> i128| values.windows(2).all(|it| it[1] == step(it[0]));
        let is_even = values.windows(3).all(|it| it[1] - it[0] == it[2] - it[1]);
        tally.lists += 1;
        tally.lengths.add(tokens.len() as i128);
        tally.plain_lists += usize::from(is_even || steps_by(|it| it.saturating_mul(10)));
        tally.unsorted_lists += usize::from(!values.is_sorted());
        tally.lists_with_repeats +=
            usize::from(HashSet::<&i128>::from_iter(&values).len() < values.len());
    }

    fn rows(&mut self, repeat: &Repeat, starts: &[usize], lines: &Lines, at: &Position) {
        let [ShapeItem::Line(kinds)] = &repeat.body[..] else {
            return;
        };
        let first = kinds[0][0];
        let tally = self.rows.entry(first).or_default();
        let block = lines
            .get(starts[0]..starts[starts.len() - 1])
            .unwrap_or_default();
        let edges = graphs::edges_in(block);
        let joins = graphs::joins(&edges);
        tally.blocks += 1;
        tally.counts.add(block.len() as i128);
        tally.with_loops += usize::from(graphs::has_loops(&edges));
        tally.with_repeats += usize::from(graphs::has_repeats(&edges));
        tally.with_cycles += usize::from(joins < edges.len());
        for &other in &self.visible[first] {
            let extent = tally.parts.entry(other).or_default();
            extent.add(at.values[other] - joins as i128);
        }

        let mut counts: BTreeMap<char, usize> = BTreeMap::new();
        for letter in block
            .iter()
            .flat_map(|row| row.first())
            .flat_map(|it| it.chars())
        {
            *counts.entry(letter).or_default() += 1;
        }
        let once = tally
            .letters_once
            .get_or_insert_with(|| counts.keys().copied().collect());
        once.retain(|letter| counts.get(letter) == Some(&1));
    }
}
