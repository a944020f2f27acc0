//! Finds the lines of a shape: which numbers are counts, and what they count.
//!
//! It tries every way to read all the inputs at once, and keeps the one that is cheapest to describe.

mod state;

use std::collections::BTreeMap;

use judge_model::{FieldId, Formula, Operator, Repeat, Shape, ShapeItem, Span};

use crate::numbers;
use crate::reading::{self, Lines};
use state::{Count, Cursor, State};

const MOST_ITEMS: usize = 12;
const WIDEST_FIXED_LINE: usize = 10;
/// How many lines the search may look at.
const EFFORT: usize = 5_000_000;
const MOST_ITEMS_IN_TEST: usize = 5;
/// Cheap layouts are sought first, since the dear ones are countless.
const COST_LIMITS: [f64; 9] = [7.0, 9.0, 11.0, 13.0, 15.0, 18.0, 21.0, 25.0, 32.0];

/// The best that is not among the `rejected`. The fields' domains are left open.
pub fn find(inputs: &[Lines], rejected: &[Shape]) -> Option<Shape> {
    let cursor = |lines| Cursor {
        lines,
        line: 0,
        values: BTreeMap::new(),
    };
    let start = State {
        cursors: inputs.iter().map(cursor).collect(),
        ..State::default()
    };
    let mut search = Search {
        inputs,
        rejected,
        effort_left: EFFORT,
        cost_limit: 0.0,
        best: None,
    };
    for limit in COST_LIMITS {
        if search
            .best
            .as_ref()
            .is_none_or(|(_, cost)| *cost > search.cost_limit)
        {
            search.cost_limit = limit;
            search.extend(&start);
        }
    }
    search.best.map(|(shape, _)| shape)
}

struct Search<'a> {
    inputs: &'a [Lines<'a>],
    rejected: &'a [Shape],
    effort_left: usize,
    cost_limit: f64,
    best: Option<(Shape, f64)>,
}

impl<'a> Search<'a> {
    fn spend(&mut self, lines: usize) -> bool {
        self.effort_left = self.effort_left.saturating_sub(lines + 100);
        self.effort_left > 0
    }

    fn extend(&mut self, state: &State<'a>) {
        let is_beaten = self
            .best
            .as_ref()
            .is_some_and(|(_, cost)| state.cost >= *cost);
        if is_beaten || state.cost > self.cost_limit || !self.spend(state.cursors.len() * 50) {
            return;
        }
        if state.tests.is_some() || state.cursors.iter().all(|it| it.rest().is_empty()) {
            self.offer(state);
        }
        let most = state
            .tests
            .map_or(MOST_ITEMS, |(first, _)| first + MOST_ITEMS_IN_TEST);
        if state.shape.items.len() >= most {
            return;
        }

        let mut steps = Vec::new();
        for count in state.counts() {
            steps.extend(list_line(state, &count));
            steps.extend(self.repeats(state, &count));
        }
        steps.extend(fixed_line(state));
        steps.extend(counted_line(state));
        steps.extend(tests(state));
        // It looks at all the lines that are left, though only briefly at each.
        let lines_left: usize = state.cursors.iter().map(|it| it.rest().len()).sum();
        if state.cost + LEAST_COST_OF_OPEN_END <= self.cost_limit {
            self.effort_left = self.effort_left.saturating_sub(lines_left / 16);
            steps.extend(open_ends(state));
        }
        steps.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        for step in &steps {
            self.extend(step);
        }
    }

    fn offer(&mut self, state: &State) {
        let mut shape = state.shape.clone();
        if let Some((first, count)) = state.tests {
            let body = shape.items.split_off(first);
            if body.len() < 2 {
                return;
            }
            shape
                .items
                .push(repeat(Span::exactly(Formula::Field(count)), body));
        }
        // A number on the first line that counts nothing is a little less likely than one that does.
        let mut cost = state.cost;
        if let [ShapeItem::Line(first), _, ..] = &state.shape.items[..] {
            let is_idle = |id: &&FieldId| state.numbers.contains(id) && !state.used.contains(id);
            cost += 0.4 * first[0].iter().filter(is_idle).count() as f64;
        }

        if self.best.as_ref().is_some_and(|(_, best)| cost >= *best)
            || self.rejected.contains(&shape)
        {
            return;
        }
        for input in self.inputs {
            let tokens: usize = input.iter().map(Vec::len).sum();
            let effort = input.len().min(1000) + tokens / 16;
            if !self.spend(effort) || reading::read(&shape, input, &mut ()).is_err() {
                return;
            }
        }
        self.best = Some((shape, cost));
    }

    /// Every way to read so many lines of one form.
    fn repeats(&mut self, state: &State<'a>, count: &Count) -> Vec<State<'a>> {
        let mut blocks = Vec::new();
        for cursor in &state.cursors {
            match cursor
                .count(&count.formula)
                .and_then(|rows| cursor.rest().get(..rows))
            {
                Some(block) => blocks.push(block),
                None => return Vec::new(),
            }
        }
        let rows: Vec<&[&str]> = blocks
            .iter()
            .copied()
            .flatten()
            .map(Vec::as_slice)
            .collect();
        if rows.is_empty() || !self.spend(rows.len()) {
            return Vec::new();
        }
        let mut base = state.using(count);
        base.cost += 2.0;
        // For 1 and 2, it is also twice the number.
        if matches!(count.formula, Formula::Operation(_, Operator::Power, _)) {
            base.cost += 0.5;
        }
        // Two lists are seldom `n-1` rows.
        if !matches!(count.formula, Formula::Field(_)) && rows.len() <= 2 && rows[0].len() > 3 {
            base.cost += 2.0;
        }
        for (cursor, block) in base.cursors.iter_mut().zip(&blocks) {
            cursor.line += block.len();
        }
        // With `4 4`, edges are counted by the second number, and the rows of a grid by the first.
        let is_last_number = state.numbers.last() == count.ids.last();
        base.cost += 0.01 * f64::from(is_last_number == (rows[0].len() == 1));

        let mut bodies = Vec::new();
        let mut next = base.clone();
        bodies.extend(
            next.row(&rows)
                .map(|(fields, cost)| (next, vec![fields], cost)),
        );
        let mut next = base.clone();
        // Lines that start with their own length are no kinds of query.
        let is_even = rows.iter().all(|row| row.len() == rows[0].len());
        if is_even || bodies.is_empty() {
            bodies.extend(next.kinds(&rows).map(|(kinds, cost)| (next, kinds, cost)));
        }
        for width in base.counts() {
            let is_that_wide = |(cursor, block): (&Cursor, &&[Vec<&str>])| {
                let wanted = cursor.count(&width.formula);
                block.iter().all(|row| Some(row.len()) == wanted)
            };
            if state.cursors.iter().zip(&blocks).all(is_that_wide) {
                let mut next = base.using(&width);
                let list = next.list(Span::exactly(width.formula.clone()));
                // Three numbers on each of `m` lines after `3 m` are edges.
                let is_backwards = width.ids < count.ids;
                let is_narrow = rows.iter().all(|row| row.len() <= 1);
                let is_derived = !matches!(width.formula, Formula::Field(_)) && rows[0].len() <= 4;
                // Three queries of three numbers are no matrix, if another number sizes a list.
                let is_square_by_chance = width.ids == count.ids
                    && rows.len() <= 4
                    && !state.used.is_empty()
                    && !state.used.contains(&count.ids[0]);
                let cost =
                    0.7 + f64::from(is_backwards || is_narrow || is_derived || is_square_by_chance);
                bodies.push((next, vec![vec![list]], cost));
            }
        }

        let finish = |(mut next, kinds, cost): (State<'a>, Vec<Vec<FieldId>>, f64)| {
            let count = Span::exactly(count.formula.clone());
            next.shape
                .items
                .push(repeat(count, vec![ShapeItem::Line(kinds)]));
            next.cost += cost;
            next
        };
        bodies.into_iter().map(finish).collect()
    }
}

const OPEN: i128 = 1 << 40;
const LEAST_COST_OF_OPEN_END: f64 = 7.5;

fn repeat(count: Span, body: Vec<ShapeItem>) -> ShapeItem {
    let graph = None;
    ShapeItem::Repeat(Repeat { count, graph, body })
}

fn after_line<'a>(mut next: State<'a>, fields: Vec<FieldId>, cost: f64) -> State<'a> {
    next.shape.items.push(ShapeItem::Line(vec![fields]));
    next.cost += cost;
    for cursor in &mut next.cursors {
        cursor.line += 1;
    }
    next
}

fn fixed_line<'a>(state: &State<'a>) -> Option<State<'a>> {
    let width = state.cursors[0].tokens().len();
    let is_even = state.cursors.iter().all(|it| it.tokens().len() == width);
    if !is_even || !(1..=WIDEST_FIXED_LINE).contains(&width) {
        return None;
    }
    let mut next = state.clone();
    let fields = next.tokens(width);
    for (column, &id) in fields.iter().enumerate() {
        let number =
            |cursor: &Cursor| numbers::integer(cursor.tokens()[column]).filter(|it| *it >= 0);
        if let Some(values) = next.cursors.iter().map(number).collect::<Option<Vec<_>>>() {
            next.numbers.push(id);
            for (cursor, value) in next.cursors.iter_mut().zip(values) {
                cursor.values.insert(id, value);
            }
        }
    }
    Some(after_line(next, fields, 1.0 + width as f64))
}

fn list_line<'a>(state: &State<'a>, count: &Count) -> Option<State<'a>> {
    let fits = |cursor: &Cursor| cursor.count(&count.formula) == Some(cursor.tokens().len());
    let longest = state.cursors.iter().map(|it| it.tokens().len()).max()?;
    if longest == 0 || !state.cursors.iter().all(fits) {
        return None;
    }
    let mut next = state.using(count);
    let list = next.list(Span::exactly(count.formula.clone()));
    Some(after_line(next, vec![list], 1.5))
}

/// A line that starts with its own length.
fn counted_line<'a>(state: &State<'a>) -> Option<State<'a>> {
    let counts_itself = |cursor: &Cursor| {
        let tokens = cursor.tokens();
        tokens.first().and_then(|it| numbers::integer(it)) == Some(tokens.len() as i128 - 1)
    };
    if !state.cursors.iter().all(counts_itself) {
        return None;
    }
    let mut next = state.clone();
    let mut fields = next.tokens(1);
    fields.push(next.list(Span::exactly(Formula::Field(fields[0]))));
    // It needs several inputs or several values to be more than chance.
    let is_likely = state
        .cursors
        .iter()
        .map(|it| it.tokens().len())
        .sum::<usize>()
        > 4;
    let is_in_test = state.tests.is_some();
    Some(after_line(
        next,
        fields,
        if is_likely || is_in_test { 2.8 } else { 6.0 },
    ))
}

/// Takes the first number for a count of tests. Their form is sought in each input's first one.
fn tests<'a>(state: &State<'a>) -> Option<State<'a>> {
    let [ShapeItem::Line(_)] = state.shape.items[..] else {
        return None;
    };
    let &count = state.numbers.first()?;
    let most = state.cursors.iter().map(|it| it.values[&count]).max()?;
    if state.tests.is_some() {
        return None;
    }
    let mut next = state.clone();
    next.cursors.retain(|cursor| cursor.values[&count] > 0);
    next.numbers.remove(0);
    next.tests = Some((1, count));
    // A lone 1 that counts nothing else is likelier to count tests than to be a value.
    next.cost += if most == 1 && state.shape.fields.len() == 1 {
        -0.5
    } else {
        1.5
    };
    (!next.cursors.is_empty()).then_some(next)
}

/// Lines, or tokens on a line, whose number nothing states.
fn open_ends<'a>(state: &State<'a>) -> Vec<State<'a>> {
    let mut steps = Vec::new();
    if state.tests.is_some() {
        return steps;
    }
    let is_number = |token: &&str| numbers::integer(token).is_some();
    let tokens = || state.cursors.iter().flat_map(Cursor::tokens);
    let is_of_one_kind = tokens().all(is_number) || !tokens().any(is_number);
    if is_of_one_kind && state.cursors.iter().all(|it| !it.tokens().is_empty()) {
        let mut next = state.clone();
        let list = next.list(Span::between(1, OPEN));
        steps.push(after_line(next, vec![list], 8.5));
    }

    let rests = state.cursors.iter().flat_map(Cursor::rest);
    let rows: Vec<&[&str]> = rests.map(Vec::as_slice).collect();
    let mut next = state.clone();
    let body = match next.row(&rows) {
        Some((fields, cost)) => Some((vec![fields], cost)),
        None => next.kinds(&rows).map(|(kinds, cost)| (kinds, cost + 8.0)),
    };
    if let Some((kinds, cost)) = body {
        next.shape
            .items
            .push(repeat(Span::between(0, OPEN), vec![ShapeItem::Line(kinds)]));
        next.cost += LEAST_COST_OF_OPEN_END + cost;
        for cursor in &mut next.cursors {
            cursor.line = cursor.lines.len();
        }
        steps.push(next);
    }
    steps
}
