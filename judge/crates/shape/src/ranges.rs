//! Gives the fields of a layout the ranges, relations and names that the inputs suggest.

use std::collections::BTreeSet;

use judge_model::{Domain, FieldId, Formula, GraphRules, Repeat, Shape, ShapeItem, Span};

use super::tally::{FieldTally, Tally};
use super::{layout, numbers, reading};

/// The layout is sought in the smallest inputs only.
const MOST_FOR_LAYOUT: usize = 16;
const LAYOUT_BYTES: usize = 256 * 1024;

pub struct Inferred {
    /// It holds all the inputs, and little more than smaller ones.
    pub shape: Shape,
    /// By field: what makes it an index, or puts it in order, may well be chance.
    pub(super) is_doubtful: Vec<bool>,
    /// By field.
    pub(super) tallies: Vec<FieldTally>,
}

pub fn infer(inputs: &[&str]) -> Option<Inferred> {
    guesses(inputs).next()
}

/// One for each layout that the inputs fit, the likeliest first.
pub fn guesses<'a>(inputs: &[&'a str]) -> impl Iterator<Item = Inferred> + use<'a> {
    let mut by_size = inputs.to_vec();
    by_size.sort_by_key(|input| input.len());
    by_size.dedup();
    // The very smallest are alike by chance, so those that are taken are spread over the sizes.
    let small = by_size
        .iter()
        .filter(|it| it.len() <= LAYOUT_BYTES)
        .count()
        .max(1);
    let chosen = by_size.iter().take(small).rev();
    let chosen = chosen.step_by(small.div_ceil(MOST_FOR_LAYOUT));
    let lines: Vec<_> = chosen.map(|input| reading::lines_of(input)).collect();
    let mut given = Vec::new();
    std::iter::from_fn(move || {
        lines.first()?;
        let layout = layout::find(&lines, &given)?;
        given.push(layout.clone());
        of_layout(layout, &by_size)
    })
}

/// None, if an input does not have that layout.
pub fn of_layout(layout: Shape, inputs: &[&str]) -> Option<Inferred> {
    if layout.items.is_empty() {
        return None;
    }

    let mut tally = Tally::new(&layout);
    for input in inputs {
        tally.add(input).ok()?;
    }
    let mut guesser = Guesser {
        shape: layout.clone(),
        is_doubtful: vec![false; layout.fields.len()],
        tally: &tally,
    };
    for id in 0..layout.fields.len() {
        if layout.fields[id].domain == Domain::Any {
            guesser.shape.fields[id].domain = guesser.domain(id);
        }
    }
    let mut items = layout.items.clone();
    guesser.items(&mut items, None);
    guesser.shape.items = items;
    guesser.settle_sizes();
    super::naming::name_fields(&mut guesser.shape);

    let Guesser {
        shape, is_doubtful, ..
    } = guesser;
    let fits = inputs.iter().all(|it| reading::check(&shape, it).is_ok());
    fits.then_some(Inferred {
        shape,
        is_doubtful,
        tallies: tally.fields,
    })
}

struct Guesser<'a> {
    shape: Shape,
    is_doubtful: Vec<bool>,
    tally: &'a Tally<'a>,
}

impl Guesser<'_> {
    /// `rows` counts the `repeat` that the items are in.
    fn items(&mut self, items: &mut [ShapeItem], rows: Option<&Span>) {
        let is_one_line = items.len() == 1;
        for item in items {
            match item {
                ShapeItem::Line(kinds) => {
                    for fields in kinds {
                        self.line(fields, rows.filter(|_| is_one_line));
                    }
                }
                ShapeItem::Repeat(repeat) => {
                    self.items(&mut repeat.body, Some(&repeat.count));
                    self.rows(repeat);
                }
            }
        }
    }

    fn line(&mut self, fields: &[FieldId], rows: Option<&Span>) {
        let mut indexes_so_far = 0;
        let corners = self.rectangle_in(fields);
        for (column, &id) in fields.iter().enumerate() {
            let tally = &self.tally.fields[id];
            if let Some(length) = &mut self.shape.fields[id].length
                && !length.is_exact()
            {
                *length = Span::between(1, tally.lengths.most);
            }
            if self.shape.fields[id].integers().is_none() || self.shape.is_count(id) {
                continue;
            }

            if self.shape.fields[id].length.is_some() {
                self.list(id);
                self.keep_below_modulus(id);
                continue;
            }
            if self.bound_by_size(id, fields, rows) {
                indexes_so_far += 1;
                self.is_doubtful[id] = indexes_so_far > 2 && tally.count < 12;
            }
            self.keep_below_modulus(id);
            match corners {
                Some(first) if (first + 2..first + 4).contains(&column) => {
                    self.put_in_order(id, &fields[column - 2..column - 1]);
                }
                Some(_) => {}
                None if rows.is_some() || indexes_so_far == 2 => {
                    self.put_in_order(id, &fields[..column]);
                }
                None => {}
            }
        }
    }

    /// The column at which two corners start, as in `x1 y1 x2 y2`.
    fn rectangle_in(&self, fields: &[FieldId]) -> Option<usize> {
        let is_beyond = |near: FieldId, far: FieldId| {
            let (start, end) = (&self.tally.fields[near], &self.tally.fields[far]);
            let is_alike = end.integers.most <= start.integers.most.saturating_mul(8).max(20);
            let is_number = self.shape.fields[near].integers().is_some();
            is_number && is_alike && end.over.get(&near).is_some_and(|over| over.least > 0)
        };
        let is_rectangle = |it: &[FieldId]| is_beyond(it[0], it[2]) && is_beyond(it[1], it[3]);
        fields.windows(4).position(is_rectangle)
    }

    fn domain(&mut self, id: FieldId) -> Domain {
        let tally = &self.tally.fields[id];
        let mut as_long = tally.letters_over.iter().filter(|(other, over)| {
            over.is_only(0) && self.shape.fields[**other].integers().is_some()
        });
        let counter = as_long
            .clone()
            .find(|(other, _)| !self.shape.is_count(**other));
        let counter = counter
            .or_else(|| as_long.next_back())
            .map(|(other, _)| *other);
        let is_binary = tally.alphabet.iter().all(|it| "01".contains(*it));
        let is_long = tally.letters.most >= if is_binary { 2 } else { 12 };
        let is_alone = self.shape.lines().contains(&&[id][..]);
        let is_digit_string = counter.is_some() && is_long && is_alone;

        if tally.count == 0 {
            return Domain::Integers(Span::between(1, 1));
        }
        if tally.non_integers == 0 && !is_digit_string {
            let is_telling = match tally.integers.most {
                1001.. => true,
                11.. => tally.count > 3,
                5.. => tally.count > 4 && tally.integers.least >= 5,
                _ => false,
            };
            self.shape.fields[id].is_prime = tally.non_primes == 0 && is_telling;
            return Domain::Integers(Span::between(tally.integers.least, tally.integers.most));
        }
        if tally.non_decimals == 0 && tally.places > 0 {
            let unit = 10_i128.pow(numbers::MOST_PLACES - tally.places);
            return Domain::Decimals {
                low: tally.decimals.least / unit,
                high: tally.decimals.most / unit,
                places: tally.places,
            };
        }
        if tally.is_choice_of_words() && tally.letters.least > 1 && counter.is_none() {
            return Domain::Words(tally.words.iter().cloned().collect());
        }

        let is_fixed = tally.letters.least == tally.letters.most && tally.count >= 4;
        let length = match counter {
            Some(other) if tally.letters.most > 1 => Span::exactly(Formula::Field(other)),
            _ if is_fixed => Span::between(tally.letters.most, tally.letters.most),
            _ => Span::between(1, tally.letters.most),
        };
        Domain::Text {
            alphabet: alphabet(&tally.alphabet),
            length,
            once: Vec::new(),
        }
    }

    fn span(&mut self, id: FieldId) -> Option<&mut Span> {
        match &mut self.shape.fields[id].domain {
            Domain::Integers(span) => Some(span),
            _ => None,
        }
    }

    /// The earlier number that a field's values stay within, and come near to.
    fn size_above(&self, id: FieldId, line: &[FieldId], rows: Option<&Span>) -> Option<FieldId> {
        let tally = &self.tally.fields[id];
        let is_plausible = |&other: &FieldId| {
            let (field, most) = (&self.shape.fields[other], tally.over[&other].most);
            let is_plain = field
                .integers()
                .is_some_and(|it| it.high.number().is_some());
            let is_beside =
                line.contains(&other) && (rows.is_some() || line.first() != Some(&other));
            let is_far = tally.count >= 8
                && tally.integers.most * 8 < self.tally.fields[other].integers.most;
            is_plain && !is_beside && most <= 0 && !is_far && tally.integers.least >= 0
        };
        // The number of queries seldom bounds them, and the first number usually does.
        let counts_own_rows =
            |other: &FieldId| rows.is_some_and(|it| it.low == Formula::Field(*other));
        let candidates = self.tally.visible[id].iter().copied().filter(is_plausible);
        let mut candidates =
            candidates.filter(|it| !counts_own_rows(it) && !self.counts_tests(*it));
        let first = candidates.next()?;
        // Of a grid's two sides, the second coordinate takes the second.
        let before = line.iter().take_while(|&&other| other != id).last();
        let took_first = before.and_then(|&it| self.shape.fields[it].integers()?.high.follows());
        let is_width = |other: &FieldId| {
            let mut lengths = self
                .shape
                .fields
                .iter()
                .filter_map(|field| match &field.domain {
                    Domain::Text { length, .. } => Some(length),
                    _ => field.length.as_ref(),
                });
            lengths.any(|it| it.uses(*other))
                && self.shape.repeats().iter().any(|it| it.count.uses(first))
        };
        // As in a bipartite graph's `left right edges`.
        let row_count = rows.and_then(|it| it.low.follows());
        let is_side = |other| !self.shape.is_count(other) && row_count > Some(other);
        match candidates.next() {
            Some(second) if took_first == Some(first) && (is_width(&second) || is_side(second)) => {
                Some(second)
            }
            _ => Some(first),
        }
    }

    fn counts_tests(&self, id: FieldId) -> bool {
        let repeats = self.shape.repeats();
        repeats
            .iter()
            .any(|it| it.count.uses(id) && it.body.len() > 1)
    }

    /// Whether anything that is bounded by this number counts from 0.
    fn counts_from_zero(&self, size: FieldId) -> bool {
        let has_kind_zero = self
            .shape
            .fields
            .iter()
            .any(|it| it.fixed_word() == Some("0"));
        has_kind_zero
            || self.tally.fields.iter().enumerate().any(|(id, tally)| {
                let is_within = tally.over.get(&size).is_some_and(|over| over.most <= 0);
                let field = &self.shape.fields[id];
                let is_scalar = field.length.is_none() && field.fixed_word().is_none();
                is_within && is_scalar && tally.integers.least == 0 && !self.shape.is_count(id)
            })
    }

    fn bound_by_size(&mut self, id: FieldId, line: &[FieldId], rows: Option<&Span>) -> bool {
        let Some(size) = self.size_above(id, line, rows) else {
            return false;
        };
        // `a b` and nothing else are two values, and what stands before a count is a size too.
        let precedes_count = line
            .iter()
            .any(|&later| later > id && self.shape.is_count(later));
        if self.shape.items.len() == 1 || (precedes_count && rows.is_none()) {
            return false;
        }
        let tally = &self.tally.fields[id];
        let is_from_zero = self.counts_from_zero(size);
        let is_below = is_from_zero && tally.over[&size].most < 0;
        let low = i128::from(tally.integers.least > 0 && !(is_below && rows.is_some()));
        self.shape.fields[id].is_prime = false;
        self.shape.fields[id].domain = Domain::Integers(Span {
            low: Formula::Number(low),
            high: Formula::Field(size).plus(-i128::from(is_below)),
        });
        true
    }

    /// An earlier number that counts nothing, and that every value stays below though it is sometimes small.
    fn keep_below_modulus(&mut self, id: FieldId) {
        let tally = &self.tally.fields[id];
        let is_modulus = |other: &&FieldId| {
            let its = &self.tally.fields[**other];
            let is_below = tally.over.get(other).is_some_and(|over| over.most < 0);
            let is_plain = self.shape.fields[**other]
                .integers()
                .is_some_and(|it| it.high.number().is_some());
            is_below
                && is_plain
                && its.count > 1
                && its.integers.least <= tally.integers.most
                && !self.shape.is_count(**other)
        };
        let modulus = self.tally.visible[id].iter().rfind(is_modulus).copied();
        let is_free = tally.count > 3 && tally.integers.least >= 0;
        if let Some(modulus) = modulus.filter(|_| is_free)
            && let Some(span) = self.span(id).filter(|it| it.high.number().is_some())
        {
            span.high = Formula::Field(modulus).plus(-1);
        }
    }

    /// Makes a field the end of a range, if it is never less than the field before it, or the one before that.
    fn put_in_order(&mut self, id: FieldId, before: &[FieldId]) {
        let size_of = |id: FieldId| Some(self.shape.fields[id].integers()?.high.follows());
        let tally = &self.tally.fields[id];
        let starts_range = |other: &&FieldId| {
            let is_an_end = self.shape.fields[**other]
                .integers()
                .is_some_and(|it| it.low.number().is_none());
            let is_lower = tally.over.get(other).is_some_and(|over| over.least >= 0);
            is_lower && !is_an_end && size_of(**other) == size_of(id)
        };
        let is_index = size_of(id).flatten().is_some();
        let Some(&start) = before.iter().rev().take(2).find(starts_range) else {
            return;
        };
        if !is_index && tally.count < 3 {
            return;
        }
        let size = size_of(id).flatten();
        let is_half_open = size.is_none_or(|size| self.counts_from_zero(size));
        let gap = i128::from(tally.over[&start].least > 0 && is_half_open);
        self.is_doubtful[id] |= !is_index && tally.count < 8;
        if let Some(span) = self.span(id) {
            span.low = Formula::Field(start).plus(gap);
        }
    }

    fn list(&mut self, id: FieldId) {
        let tally = &self.tally.fields[id];
        let is_plain = tally.plain_lists == tally.lists;
        let field = &self.shape.fields[id];
        let length = field.length.as_ref().map(|length| length.low.clone());
        let size = length.as_ref().and_then(Formula::follows);
        let over = size
            .and_then(|size| tally.over.get(&size))
            .map(|it| it.most);
        let (least, is_distinct) = (tally.integers.least, tally.lists_with_repeats == 0);
        if is_plain {
            return;
        }

        let is_whole = size.map(Formula::Field) == length;
        let is_permutation =
            is_whole && is_distinct && (0..=1).contains(&least) && over == Some(least - 1);
        let is_parents = !is_whole && (0..=1).contains(&least) && tally.over_index.most < least;
        let field = &mut self.shape.fields[id];
        let low = Formula::Number(least);
        if let (true, Some(size)) = (is_permutation, size) {
            field.is_distinct = true;
            let high = Formula::Field(size).plus(least - 1);
            field.domain = Domain::Integers(Span { low, high });
        } else if is_parents {
            let high = Formula::Index.plus(least - 1);
            field.domain = Domain::Integers(Span { low, high });
        } else {
            field.is_sorted = tally.unsorted_lists == 0 && tally.count - tally.lists >= 3;
            // Among so many values in so small a range, two would be equal by chance.
            let width = tally.integers.most - least + 1;
            let is_crowded =
                tally.lengths.most.pow(2) * tally.lists as i128 >= width.saturating_mul(6);
            field.is_distinct = is_distinct && (is_crowded || field.is_sorted);
            self.is_doubtful[id] = !is_crowded;
            if let (Some(size), Some(0), true) = (size, over, least >= 0 && tally.count >= 30) {
                let high = Formula::Field(size);
                field.domain = Domain::Integers(Span { low, high });
            }
        }
    }

    fn rows(&mut self, repeat: &mut Repeat) {
        let [ShapeItem::Line(kinds)] = &repeat.body[..] else {
            return;
        };
        let first = kinds[0][0];
        let Some(rows) = self.tally.rows.get(&first) else {
            return;
        };
        if !repeat.count.is_exact() {
            repeat.count = Span::between(rows.counts.least.min(1), rows.counts.most);
        }
        let is_grid = kinds.len() == 1 && kinds[0].len() == 1;
        if let Domain::Text { alphabet, once, .. } = &mut self.shape.fields[first].domain
            && is_grid
            && alphabet.iter().any(|it| !it.is_alphanumeric())
        {
            let is_marker = |it: &&char| it.is_alphabetic() || **it == '@';
            once.extend(rows.letters_once.iter().flatten().filter(is_marker));
            return;
        }

        let Some([one, other]) = repeat.ends() else {
            return;
        };
        let high = |id: FieldId| self.shape.fields[id].integers().map(|it| it.high.clone());
        let Some(order) = high(one).and_then(|it| it.follows()) else {
            return;
        };
        if high(other).and_then(|it| it.follows()) != Some(order) {
            return;
        }
        let is_connected = rows.parts.get(&order).is_some_and(|it| it.is_only(1));
        let is_tree = repeat.count.low == Formula::Field(order).plus(-1) && rows.with_cycles == 0;
        let is_ordered = self.shape.fields[other]
            .integers()
            .is_some_and(|it| it.low.uses(one));
        let is_second_list = self
            .shape
            .repeats()
            .iter()
            .any(|it| it.count.uses(order) && it.count != repeat.count);
        let are_ranges = (is_ordered && self.shape.is_count(order)) || is_second_list && !is_tree;
        if !is_tree && (are_ranges || high(one) != high(other)) {
            return;
        }

        // Which end of an edge is written first is seldom promised.
        let vertices = self.shape.fields[one].domain.clone();
        if high(one) == high(other) && (is_tree || rows.counts.most * (rows.blocks as i128) < 20) {
            self.shape.fields[other].domain = vertices;
        }
        self.is_doubtful[one] = rows.blocks < 4;
        repeat.graph = Some(GraphRules {
            is_tree,
            is_connected,
            has_no_loops: rows.with_loops == 0,
            has_no_repeats: rows.with_loops + rows.with_repeats == 0,
        });
    }

    /// Smaller inputs than those seen are nearly always valid.
    fn settle_sizes(&mut self) {
        for id in 0..self.shape.fields.len() {
            let is_order = |repeat: &&Repeat| {
                let high = repeat
                    .ends()
                    .and_then(|[end, _]| self.shape.fields[end].integers());
                repeat.graph.is_some() && high.is_some_and(|span| span.high.uses(id))
            };
            // Where many tests stop at 2, that is likely the statement's bound.
            let tally = &self.tally.fields[id];
            let stops_at_two = tally.count >= 4 && tally.integers.least == 2;
            let least = 1 + i128::from(stops_at_two || self.shape.repeats().iter().any(is_order));
            if self.shape.is_size(id)
                && let Some(span) = self.span(id)
                && let Some(seen) = span.low.number()
            {
                span.low = Formula::Number(seen.min(least));
            }
        }
    }
}

/// Many letters of one kind stand for all of that kind.
fn alphabet(seen: &BTreeSet<char>) -> Vec<char> {
    let mut letters = seen.clone();
    for kind in ['a'..='z', 'A'..='Z', '0'..='9'] {
        let of_kind: Vec<char> = seen.range(kind.clone()).copied().collect();
        let is_run = of_kind
            .last()
            .is_some_and(|last| (*kind.start()..=*last).count() == of_kind.len());
        if of_kind.len() >= 5 && !is_run {
            letters.extend(kind);
        }
    }
    letters.into_iter().collect()
}
