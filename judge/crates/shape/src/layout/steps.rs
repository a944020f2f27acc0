//! The ways to read the next line. Each gives a new state, if all inputs fit.

use judge_model::{FieldId, Formula, Repeat, ShapeItem, Span};

use super::WIDEST_FIXED_LINE;
use super::state::{Count, Cursor, State};
use crate::numbers;

const OPEN: i128 = 1 << 40;
pub const LEAST_COST_OF_OPEN_END: f64 = 7.5;

pub fn repeat(count: Span, body: Vec<ShapeItem>) -> ShapeItem {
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

pub fn fixed_line<'a>(state: &State<'a>) -> Option<State<'a>> {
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

pub fn list_line<'a>(state: &State<'a>, count: &Count) -> Option<State<'a>> {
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
pub fn counted_line<'a>(state: &State<'a>) -> Option<State<'a>> {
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
pub fn tests<'a>(state: &State<'a>) -> Option<State<'a>> {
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
pub fn open_ends<'a>(state: &State<'a>) -> Vec<State<'a>> {
    let mut steps = Vec::new();
    if state.tests.is_some() {
        return steps;
    }
    let is_number = |token: &&str| numbers::integer(token).is_some();
    if state
        .cursors
        .iter()
        .all(|it| !it.tokens().is_empty() && it.tokens().iter().all(is_number))
    {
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
