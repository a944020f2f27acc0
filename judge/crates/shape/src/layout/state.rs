//! A layout in the making, and how far it has read each input.

use std::collections::BTreeMap;

use judge_model::{FieldId, Formula, Operator, Shape, ShapeField, Span};

use super::WIDEST_FIXED_LINE;
use crate::numbers;
use crate::reading::Lines;

const MOST_KINDS: usize = 8;

/// How far one input has been read.
#[derive(Clone)]
pub struct Cursor<'a> {
    pub lines: &'a Lines<'a>,
    pub line: usize,
    pub values: BTreeMap<FieldId, i128>,
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a [Vec<&'a str>] {
        &self.lines[self.line.min(self.lines.len())..]
    }

    pub fn tokens(&self) -> &'a [&'a str] {
        self.rest().first().map_or(&[], Vec::as_slice)
    }

    pub fn count(&self, formula: &Formula) -> Option<usize> {
        let mut values = vec![0; self.values.keys().last().map_or(0, |last| last + 1)];
        for (&id, &value) in &self.values {
            values[id] = value;
        }
        usize::try_from(formula.value(&values, 0)).ok()
    }
}

#[derive(Clone, Default)]
pub struct State<'a> {
    pub shape: Shape,
    pub cursors: Vec<Cursor<'a>>,
    /// The integers so far that may count something, and those that do.
    pub numbers: Vec<FieldId>,
    pub used: Vec<FieldId>,
    pub cost: f64,
    /// The items from here on are one test of several, and this counts the tests.
    pub tests: Option<(usize, FieldId)>,
}

/// A formula that may count something.
pub struct Count {
    pub formula: Formula,
    pub ids: Vec<FieldId>,
    pub cost: f64,
}

impl State<'_> {
    pub fn counts(&self) -> Vec<Count> {
        let mut counts = Vec::new();
        let recent = &self.numbers[self.numbers.len().saturating_sub(6)..];
        for &id in recent {
            // Counts mostly come in the order of what they count, and count one thing each.
            let is_late = self.used.iter().any(|&used| used > id);
            let base = 0.05 * f64::from(is_late) + 0.3 * f64::from(self.used.contains(&id));
            let (field, two) = (|| Formula::Field(id), || Formula::Number(2));
            let mut add = |formula, other: Option<FieldId>, cost: f64| {
                let ids = [id].into_iter().chain(other).collect();
                let cost = base + cost;
                counts.push(Count { formula, ids, cost });
            };
            add(field(), None, 0.0);
            // One less than the first number is the edges of a tree, or the gaps of a list.
            let is_first = self.numbers.first() == Some(&id);
            add(
                field().plus(-1),
                None,
                if is_first { 0.7 - base } else { 1.1 },
            );
            add(field().plus(1), None, 1.0);
            add(two().with(Operator::Times, field()), None, 1.6);
            add(two().with(Operator::Power, field()), None, 1.5);
            for &other in recent.iter().filter(|&&other| other > id) {
                add(
                    field().with(Operator::Times, Formula::Field(other)),
                    Some(other),
                    1.8,
                );
                add(
                    field().with(Operator::Plus, Formula::Field(other)),
                    Some(other),
                    2.2,
                );
            }
        }
        counts
    }

    pub fn using(&self, count: &Count) -> Self {
        let mut next = self.clone();
        next.used.extend(&count.ids);
        next.cost += count.cost;
        next
    }

    pub fn tokens(&mut self, count: usize) -> Vec<FieldId> {
        (0..count)
            .map(|_| self.shape.add(ShapeField::default()))
            .collect()
    }

    pub fn list(&mut self, length: Span) -> FieldId {
        self.shape.add(ShapeField {
            length: Some(length),
            ..ShapeField::default()
        })
    }

    /// The fields of lines that have no count outside them, and their cost as a repeated line.
    pub fn row(&mut self, rows: &[&[&str]]) -> Option<(Vec<FieldId>, f64)> {
        let width = rows.first()?.len();
        let is_even = rows.iter().all(|row| row.len() == width);
        if is_even && (1..=WIDEST_FIXED_LINE).contains(&width) && !(width > 4 && rows.len() == 1) {
            return Some((self.tokens(width), 0.4 * width as f64));
        }
        for (before, more) in [(1, 0), (1, 1), (2, 0), (3, 0)] {
            let is_counted = |row: &&[&str]| {
                let count = row.get(before - 1).and_then(|it| numbers::integer(it));
                count.is_some_and(|count| count + more == (row.len() - before) as i128)
            };
            if rows.iter().all(is_counted) {
                let mut fields = self.tokens(before);
                let length = Formula::Field(fields[before - 1]).plus(more);
                fields.push(self.list(Span::exactly(length)));
                return Some((fields, 1.6 + 0.4 * (before as f64 + more as f64)));
            }
        }
        (is_even && (1..=WIDEST_FIXED_LINE).contains(&width))
            .then(|| (self.tokens(width), 0.4 * width as f64))
    }

    /// Lines whose first token tells what follows.
    pub fn kinds(&mut self, rows: &[&[&str]]) -> Option<(Vec<Vec<FieldId>>, f64)> {
        let mut by_word: BTreeMap<&str, Vec<&[&str]>> = BTreeMap::new();
        for row in rows {
            let (word, rest) = row.split_first()?;
            by_word.entry(word).or_default().push(rest);
        }
        let is_tag = |word: &&str| numbers::integer(word).is_none_or(|it| (0..10).contains(&it));
        if !(2..=MOST_KINDS).contains(&by_word.len()) || !by_word.keys().all(is_tag) {
            return None;
        }

        let is_even = rows.iter().all(|row| row.len() == rows[0].len());
        let mut cost = 1.9;
        if is_even {
            // Pairs right after `n m` are edges.
            let are_edges =
                rows[0].len() == 2 && self.shape.items.len() == 1 && self.numbers.len() > 1;
            let is_numbered = numbers::integer(rows[0][0]).is_some();
            if are_edges && is_numbered || !are_tags(rows, &by_word) {
                return None;
            }
            cost = 0.4 * rows[0].len() as f64 - 0.1;
        }
        if by_word.len() == rows.len() && numbers::integer(rows[0][0]).is_none() {
            return None;
        }
        // Kinds are numbered from 0 or 1, though a sample may lack one.
        let tags = Vec::from_iter(by_word.keys().filter_map(|it| numbers::integer(it)));
        if tags
            .last()
            .is_some_and(|last| *last > tags.len() as i128 + 1)
        {
            cost += 3.0;
        }
        let mut kinds = Vec::new();
        for (word, rests) in by_word {
            let mut fields = vec![self.shape.add(ShapeField::word(word))];
            if rests.iter().any(|rest| !rest.is_empty()) {
                fields.extend(self.row(&rests)?.0);
            }
            kinds.push(fields);
        }
        Some((kinds, cost))
    }
}

/// Whether the first column of lines that are equally wide holds kinds of queries, and not small values.
fn are_tags(rows: &[&[&str]], by_word: &BTreeMap<&str, Vec<&[&str]>>) -> bool {
    let (kinds, width) = (by_word.len(), rows[0].len());
    let tags: Vec<i128> = by_word
        .keys()
        .filter_map(|it| numbers::integer(it))
        .collect();
    if tags.is_empty() {
        let is_word = |word: &&str| !word.starts_with(|c: char| c.is_ascii_digit());
        return width > 1 && rows.len() > kinds && by_word.keys().all(is_word);
    }
    let is_run = tags.len() == kinds && tags[0] <= 1 && tags[kinds - 1] - tags[0] < kinds as i128;
    let second = |row: &&[&str]| row.get(1).and_then(|it| numbers::integer(it));
    let is_edge_list = rows
        .iter()
        .all(|row| numbers::integer(row[0]) < second(row));
    let highest = rows.iter().filter_map(second).max().unwrap_or(0);
    let is_well_seen =
        rows.len() >= kinds * if width > 2 { 2 } else { 3 } || (width > 3 && rows.len() > kinds);
    is_run
        && kinds <= width.min(4)
        && is_well_seen
        && highest > tags[kinds - 1]
        && !(is_edge_list && rows.len() < 20)
}
