//! Gives the inputs of a problem the bounds that its statement has.
//!
//! The text is made `plain`, and cut into `clauses`, of which some are only `words`. The lines come from its input `format`, if it has one that the samples
//! fit, and else from the samples. `matching` finds the field of each name, and `placing` applies what the samples obey.

mod clauses;
mod expressions;
mod format;
mod matching;
mod placing;
mod plain;
mod words;

use judge_model::{Domain, FieldId, Formula, Repeat, Shape, ShapeItem, Span};

use crate::making::End;
use crate::{Tally, ranges, reading, writing};
use clauses::Rule;
use placing::Placement;

/// Each rule is held against the samples many times over, so only the smallest are taken.
const MOST_SAMPLE_BYTES: usize = 8 << 10;

/// Their small values are no indices.
const NAMES_OF_KINDS: [&str; 2] = ["t", "op"];

pub struct Constrained {
    pub shape: Shape,
    /// The clauses that found no place. Inputs may break them.
    pub unplaced: Vec<String>,
    /// The fields that keep the range which the samples show, though the statement may not allow that in every input.
    pub unbounded: Vec<String>,
}

/// None, if neither the text nor the samples tell the lines of the input.
pub fn constrain(samples: &[&str], text: &str) -> Option<Constrained> {
    let plain = plain::plain_form(text);
    let (rows, prose): (Vec<&str>, Vec<&str>) =
        plain.lines().partition(|it| format::row(it).is_some());
    let rows = Vec::from_iter(rows.into_iter().filter_map(format::row));
    let stated = format::read(&rows, samples)
        .and_then(|it| Some((ranges::of_layout(it.layout, samples)?, it.names)));
    let (mut inferred, names) = stated.or_else(|| Some((crate::infer(samples)?, Vec::new())))?;
    for (_, id) in names
        .iter()
        .filter(|(it, _)| NAMES_OF_KINDS.contains(&&*it.letters) && it.is_indexed)
    {
        let seen = inferred.tallies[*id].integers;
        if let Domain::Integers(span) = &mut inferred.shape.fields[*id].domain {
            *span = Span::between(seen.least, seen.most.max(seen.least));
        }
    }

    let mut bytes = 0;
    let small = samples.iter().take_while(|it| {
        bytes += it.len();
        bytes == it.len() || bytes <= MOST_SAMPLE_BYTES
    });
    let small = Vec::from_iter(small.map(|it| reading::lines_of(it)));
    let visible = Tally::new(&inferred.shape).visible;
    let mut placement = Placement::new(inferred.shape, &small, &visible);
    placement.names = names;

    let clauses = clauses::read(&prose);
    let mut rules = Vec::new();
    for (index, clause) in clauses.iter().enumerate() {
        rules.extend(clause.rules.iter().map(|rule| (index, rule)));
    }
    matching::match_names(
        &mut placement,
        &Vec::from_iter(rules.iter().map(|(_, rule)| *rule)),
    );

    // A bound such as `k ≤ n` may need the range of `n`, and what else is said of a field needs its own.
    rules.sort_by_key(|(_, rule)| {
        (
            rule.narrows(),
            !matches!(rule, Rule::Bound { .. }),
            rule.names().len() > 1,
        )
    });
    let mut is_placed = Vec::from_iter(clauses.iter().map(|it| it.is_understood));
    for (index, rule) in rules {
        is_placed[index] &= placement.apply(rule);
    }
    placement.drop_false_graphs();

    let unplaced = clauses
        .into_iter()
        .zip(is_placed)
        .filter(|(_, is_placed)| !is_placed);
    let shape = with_names(&placement);
    let unbounded = shape
        .lines()
        .concat()
        .into_iter()
        .filter(|id| lacks_bound(&placement, *id));
    Some(Constrained {
        unplaced: unplaced.map(|(clause, _)| clause.text).collect(),
        unbounded: unbounded.map(|id| writing::field(&shape, id)).collect(),
        shape,
    })
}

fn lacks_bound(placement: &Placement, id: FieldId) -> bool {
    let Domain::Integers(span) = &placement.shape.fields[id].domain else {
        return false;
    };
    // Such as the kind of a query.
    let is_choice = span
        .low
        .number()
        .zip(span.high.number())
        .is_some_and(|(low, high)| low >= 0 && high <= 1 + low.min(1));
    // That it looks like an index in the samples is no promise.
    !is_choice && !placement.stated.contains(&(id, End::High)) && !placement.described.contains(&id)
}

fn with_names(placement: &Placement) -> Shape {
    let mut shape = placement.shape.clone();
    let is_taken = |name: &str| placement.names.iter().any(|(it, _)| it.letters == name);
    for (id, field) in shape.fields.iter_mut().enumerate() {
        match placement.names.iter().find(|(_, it)| *it == id) {
            Some((name, _)) => field.name = name.letters.clone(),
            None if is_taken(&field.name) => field.name += &id.to_string(),
            None => {}
        }
    }
    shape
}

/// The field that counts the tests, and their rows, if the input is a count and so many tests.
pub fn tests_of(shape: &Shape) -> Option<(FieldId, &Repeat)> {
    let [ShapeItem::Line(kinds), ShapeItem::Repeat(tests)] = &shape.items[..] else {
        return None;
    };
    let [count] = kinds.concat()[..] else {
        return None;
    };
    (tests.count == Span::exactly(Formula::Field(count)) && tests.graph.is_none())
        .then_some((count, tests))
}

/// The values that an input has only once, or once in each test of several lines.
pub fn once_in_a_test(shape: &Shape) -> Vec<FieldId> {
    let tests = tests_of(shape).filter(|(_, tests)| tests.body.len() > 1);
    shape.single_values(
        shape
            .items
            .iter()
            .chain(tests.iter().flat_map(|(_, it)| &it.body)),
    )
}

#[cfg(test)]
mod tests;
