//! The kinds of largest input that break programs in different ways.

use judge_model::{Domain, FieldId, Shape, ShapeField, Span};
use judge_shape::Order;

pub struct Pattern {
    pub name: &'static str,
    pub shape: Shape,
    pub order: Order,
}

/// No two of them are the same.
pub fn of(shape: &Shape) -> Vec<Pattern> {
    let tests = judge_shape::tests_of(shape).filter(|(_, tests)| tests.body.len() > 1);
    let is_count_of_tests = |id| tests.is_some_and(|(count, _)| count == id);
    let once = judge_shape::once_in_a_test(shape);
    let values = |is_high: &dyn Fn(FieldId) -> bool| {
        changed(shape, |id, field| {
            if !shape.is_size(id) {
                pin(field, is_high(id));
            }
        })
    };
    let count_of_tests = |is_high| {
        changed(shape, |id, field| {
            _ = is_count_of_tests(id).then(|| pin(field, is_high))
        })
    };
    let sorted = changed(shape, |_, field| {
        field.is_sorted |= field.length.is_some()
            && field
                .integers()
                .is_some_and(|it| it.high.number().is_some());
    });

    let mut patterns = Vec::<Pattern>::new();
    let order = Order::largest(1);
    for (name, shape) in [
        ("random", shape.clone()),
        ("highest-values", values(&|_| true)),
        ("lowest-values", values(&|_| false)),
        ("lowest-items", values(&|id| once.contains(&id))),
        ("sorted", sorted),
        ("one-test", count_of_tests(false)),
        ("most-tests", count_of_tests(true)),
    ] {
        if patterns.iter().all(|it| it.shape != shape) {
            patterns.push(Pattern { name, shape, order });
        }
    }
    if shape.repeats().iter().any(|it| it.graph.is_some()) {
        patterns.push(Pattern {
            name: "path",
            shape: shape.clone(),
            order: Order {
                is_deep: true,
                ..order
            },
        });
    }
    patterns
}

/// The ends of edges are left alone, since the graph decides them.
fn changed(shape: &Shape, change: impl Fn(FieldId, &mut ShapeField)) -> Shape {
    let graphs = shape.repeats().into_iter().filter(|it| it.graph.is_some());
    let ends = Vec::from_iter(graphs.filter_map(|it| it.ends()).flatten());
    let mut changed = shape.clone();
    for (id, field) in changed.fields.iter_mut().enumerate() {
        if !ends.contains(&id) {
            change(id, field);
        }
    }
    changed
}

fn pin(field: &mut ShapeField, is_high: bool) {
    let is_free = !field.is_distinct && !field.is_prime && field.total.is_none();
    match &mut field.domain {
        Domain::Integers(span) if is_free => {
            *span = Span::exactly(if is_high { &span.high } else { &span.low }.clone());
        }
        Domain::Text { alphabet, once, .. } if once.is_empty() => {
            let letter = if is_high {
                alphabet.last()
            } else {
                alphabet.first()
            };
            *alphabet = Vec::from_iter(letter.copied());
        }
        _ => {}
    }
}
