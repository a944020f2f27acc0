//! Finds the field that each of a statement's names means: so that most rules hold, and the order is the statement's.

use judge_model::{Domain, FieldId, Shape};

use super::clauses::{Measure, Rule};
use super::expressions::Name;
use super::placing::Placement;
use super::{once_in_a_test, tests_of};

/// So many of the cheapest partial matchings are followed up.
const MOST_KEPT: usize = 40;
const MOST_NAMES: usize = 24;
const COST_OF_BROKEN_RULE: f64 = 4.0;
const COST_OF_INVERSION: f64 = 0.4;

/// The placement's own names stay. No rule is applied to it.
pub fn match_names<'a>(start: &mut Placement<'a>, rules: &[&Rule]) {
    let mut open = Vec::<&Name>::new();
    for name in rules
        .iter()
        .filter_map(|rule| rule.names().into_iter().next())
    {
        let is_index = name.letters == "i" && !rules.iter().any(|it| is_range_of(it, name));
        if !open.contains(&name) && start.fields_of(name).is_empty() && !is_index {
            open.push(name);
        }
    }
    open.truncate(MOST_NAMES);

    let is_ready =
        |rule: &Rule, decided: usize| !rule.names().iter().any(|it| open[decided..].contains(it));
    let advanced = |mut placement: Placement<'a>, decided: usize| {
        let is_new = |rule: &&&Rule| {
            is_ready(rule, decided) && (decided == 0 || !is_ready(rule, decided - 1))
        };
        let broken = rules
            .iter()
            .filter(is_new)
            .filter(|it| !it.narrows() && !placement.apply(it))
            .count();
        (placement, broken as f64 * COST_OF_BROKEN_RULE)
    };
    let (given, mut kept) = (start.names.len(), vec![advanced(start.clone(), 0)]);
    for (index, &name) in open.iter().enumerate() {
        let is_size = rules.iter().any(|it| matches!(it, Rule::Bound { subject, .. } if subject.name == *name && subject.measure == Measure::Size));
        let is_relative = |rule: &&Rule| {
            rule.names().first() == Some(&name)
                && rule
                    .names()
                    .iter()
                    .any(|it| ["n", "m", "h", "w"].contains(&&*it.letters) && *it != name)
        };
        let is_value = !rules.iter().any(is_relative);
        let mut next = Vec::new();
        for (placement, cost) in &kept {
            for id in start.shape.lines().concat() {
                let is_free = placement.names.iter().all(|(_, it)| *it != id);
                let Some(mut oddness) =
                    oddness(&start.shape, name, id, is_size).filter(|_| is_free)
                else {
                    continue;
                };
                // To take an index for a value would make invalid inputs, and queries have no order to go by.
                if is_value && looks_like_index(&start.shape, id) {
                    oddness += if is_in_query(&start.shape, id) {
                        20.0
                    } else {
                        0.5
                    };
                }
                let is_inverted = |(other, its): &&(Name, FieldId)| {
                    (*its > id) != follows_in_alphabet(other, name)
                };
                let inversions = placement.names[given..].iter().filter(is_inverted).count();
                let mut placement = placement.clone();
                placement.give(name.clone(), id);
                let (placement, broken) = advanced(placement, index + 1);
                // Where nothing else decides, the earlier field is meant.
                let order = inversions as f64 * COST_OF_INVERSION + id as f64 * 0.01;
                next.push((placement, cost + oddness + broken + order));
            }
            let (placement, broken) = advanced(placement.clone(), index + 1);
            next.push((placement, cost + broken));
        }
        next.sort_by(|one, other| one.1.total_cmp(&other.1));
        next.truncate(MOST_KEPT);
        kept = next;
    }
    start.names = kept.swap_remove(0).0.names;
}

/// Then `name` is meant to come first, whichever the statement bounds first.
fn follows_in_alphabet(other: &Name, name: &Name) -> bool {
    matches!((other.letters.as_bytes(), name.letters.as_bytes()), ([next], [letter]) if *next == letter + 1 && !b"mnk".contains(next))
}

fn looks_like_index(shape: &Shape, id: FieldId) -> bool {
    shape.fields[id]
        .integers()
        .is_some_and(|it| it.high.follows().is_some())
}

fn is_in_query(shape: &Shape, id: FieldId) -> bool {
    let mut lines = shape.lines().into_iter();
    lines.any(|line| line.contains(&id) && shape.fields[line[0]].fixed_word().is_some())
}

fn is_range_of(rule: &Rule, name: &Name) -> bool {
    matches!(rule, Rule::Bound { subject, is_optional: false, .. } if subject.name == *name)
}

/// How unusual it is for a statement to call this field so. None, if it cannot be meant.
fn oddness(shape: &Shape, name: &Name, id: FieldId, is_size: bool) -> Option<f64> {
    let field = &shape.fields[id];
    let tests = tests_of(shape);
    let stands_once = once_in_a_test(shape).contains(&id);
    let counts_tests = tests.is_some_and(|(count, _)| count == id);
    let counts_long_tests = counts_tests && tests.is_some_and(|(_, it)| it.body.len() > 1);

    let by_kind = match field.domain {
        Domain::Text { .. } if is_size => 0.0,
        Domain::Text { .. } => 2.5,
        Domain::Integers(_) if is_size => 0.5 + 3.0 * f64::from(shape.is_count(id)),
        Domain::Integers(_) => 0.0,
        _ => return None,
    };
    let by_place = match (name.is_indexed, stands_once) {
        (true, true) => return None,
        (false, false) if field.length.is_some() => 2.0,
        (false, false) => 0.8,
        _ => 0.0,
    };
    let by_name = match &*name.letters {
        _ if name.is_indexed => 0.0,
        "t" if counts_tests => -2.0,
        _ if counts_long_tests => 2.0,
        "n" => -0.5 * f64::from(shape.is_size(id)) + 0.15 * id.min(6) as f64,
        "m" | "q" => -0.5 * f64::from(shape.is_count(id)),
        _ => 0.0,
    };
    Some(by_kind + by_place + by_name)
}
