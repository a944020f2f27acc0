//! Goes beyond the ranges that some inputs show, since samples are small and bugs often are not.

use judge_model::{Domain, FieldId, Formula, GraphRules, Shape, ShapeItem, Span};

use super::making::{self, End, Order};
use super::{Inferred, reading, writing};

/// Without a validator, no count is taken further than this, and no value further than that.
const BLIND_SIZE: i128 = 1000;
const BLIND_VALUE: i128 = 1_000_000_000;
const LARGEST_SIZE: i128 = 1 << 20;

/// As far as most statements would allow.
pub fn widen_blindly(inferred: &Inferred) -> Shape {
    let mut shape = inferred.shape.clone();
    for id in 0..shape.fields.len() {
        let (tally, is_doubtful) = (&inferred.tallies[id], inferred.is_doubtful[id]);
        let is_size = inferred.shape.is_size(id);
        let is_end = shape
            .repeats()
            .iter()
            .any(|it| it.graph.is_some() && it.ends().is_some_and(|ends| ends.contains(&id)));
        let is_permutation = writing::is_permutation(&shape, id);
        let field = &mut shape.fields[id];
        field.is_distinct &= !is_doubtful;
        // A sample or two are often in order by chance.
        field.is_sorted &= tally.lists > 2;
        field.is_distinct &=
            field.is_sorted || is_permutation || !inferred.shape.fields[id].is_sorted;
        if let Some(length) = &mut field.length {
            raise_open(length, BLIND_SIZE);
        }

        match &mut field.domain {
            Domain::Text { length, .. } => raise_open(length, BLIND_SIZE),
            Domain::Integers(span) if is_size => raise(span, BLIND_SIZE),
            Domain::Integers(span) if !is_end && !is_permutation => {
                if is_doubtful && field.length.is_none() {
                    *span = Span::between(tally.integers.least, tally.integers.most);
                }
                // A few values that keep coming back are all that there are.
                let is_choice = tally.words.len() <= 3 && tally.count >= 4 * tally.words.len();
                if span.high.number().is_some() && !is_choice {
                    raise(span, BLIND_VALUE);
                    span.low = match span.low.number() {
                        Some(1..) => Formula::Number(1),
                        Some(low @ ..=-1) => Formula::Number(low.min(-BLIND_VALUE)),
                        _ => span.low.clone(),
                    };
                }
            }
            _ => {}
        }
    }
    edit_repeats(&mut shape.items, &mut |count, graph, first| {
        raise_open(count, BLIND_SIZE);
        if let Some(rules) = graph {
            rules.is_connected &= !inferred.is_doubtful[first];
        }
    });
    shape
}

fn raise(span: &mut Span, at_least: i128) {
    if let Formula::Number(high) = &mut span.high {
        *high = at_least.max(*high);
    }
}

fn raise_open(span: &mut Span, at_least: i128) {
    if !span.is_exact() {
        raise(span, at_least);
    }
}

/// `edit` gets the count, the rules and the first field of each `repeat` of one line.
fn edit_repeats(
    items: &mut [ShapeItem],
    edit: &mut dyn FnMut(&mut Span, &mut Option<GraphRules>, FieldId),
) {
    for item in items {
        let ShapeItem::Repeat(repeat) = item else {
            continue;
        };
        match &repeat.body[..] {
            [ShapeItem::Line(kinds)] => edit(&mut repeat.count, &mut repeat.graph, kinds[0][0]),
            _ => edit_repeats(&mut repeat.body, edit),
        }
    }
}

/// As far as a validator allows. `is_valid` is asked about a few inputs for each bound.
pub fn widen_by_asking(inferred: &Inferred, is_valid: &mut dyn FnMut(&str) -> bool) -> Shape {
    let mut asker = Asker {
        shape: inferred.shape.clone(),
        is_valid,
    };
    let ids = 0..asker.shape.fields.len();
    let (sizes, others): (Vec<_>, Vec<_>) = ids.partition(|&id| inferred.shape.is_size(id));
    asker.loosen_graphs();
    for &id in &others {
        asker.loosen_rules(id, inferred);
        asker.widen(id, false);
    }
    for &id in &sizes {
        asker.widen(id, true);
    }
    // A start or a size may now be larger than what was tried for the field that follows it.
    for &id in &others {
        asker.widen_high(id, false);
    }
    edit_repeats(&mut asker.shape.items, &mut |count, _, _| {
        raise_open(count, BLIND_SIZE)
    });
    asker.shape
}

struct Asker<'a> {
    shape: Shape,
    is_valid: &'a mut dyn FnMut(&str) -> bool,
}

impl Asker<'_> {
    /// Takes a change if inputs that only it allows are valid: `needed` of the first `asked`.
    fn try_out(&mut self, changed: Shape, orders: &[Order], needed: usize, asked: usize) -> bool {
        if changed == self.shape {
            return false;
        }
        let inputs = orders
            .iter()
            .filter_map(|&order| making::make(&changed, order, &|| false));
        let new = inputs.filter(|input| reading::check(&self.shape, input).is_err());
        let valid = new.take(asked).filter(|input| (self.is_valid)(input));
        let is_taken = valid.take(needed).count() == needed;
        if is_taken {
            self.shape = changed;
        }
        is_taken
    }

    fn try_rule(&mut self, change: impl FnOnce(&mut Shape)) -> bool {
        let mut changed = self.shape.clone();
        change(&mut changed);
        let orders: Vec<Order> = (0..60).map(|seed| Order::of_size(seed, 6)).collect();
        self.try_out(changed, &orders, 4, 5)
    }

    fn loosen_graphs(&mut self) {
        let loosenings: [fn(&mut GraphRules); 3] = [
            |rules| rules.is_connected = false,
            |rules| rules.has_no_repeats = false,
            |rules| rules.has_no_loops &= rules.has_no_repeats,
        ];
        for loosen in loosenings {
            self.try_rule(|shape| {
                edit_repeats(&mut shape.items, &mut |_, graph, _| {
                    graph.iter_mut().for_each(loosen)
                });
            });
        }
    }

    fn loosen_rules(&mut self, id: FieldId, inferred: &Inferred) {
        self.try_rule(|shape| shape.fields[id].is_sorted = false);
        self.try_rule(|shape| shape.fields[id].is_distinct = false);
        self.try_rule(|shape| shape.fields[id].is_prime = false);
        self.try_rule(|shape| {
            if let Domain::Text { alphabet, .. } = &mut shape.fields[id].domain
                && alphabet.iter().any(char::is_ascii_lowercase)
            {
                alphabet.extend('a'..='z');
                alphabet.sort_unstable();
                alphabet.dedup();
            }
        });

        let Some(span) = self.shape.fields[id].integers().cloned() else {
            return;
        };
        let seen = inferred.tallies[id].integers;
        let mut set = |low: Formula, high: Formula| {
            self.try_rule(|shape| shape.fields[id].domain = Domain::Integers(Span { low, high }))
        };
        let mut low = span.low.clone();
        if let Some(start) = span.low.follows() {
            let start_low = inferred.shape.fields[start]
                .integers()
                .map(|it| it.low.clone());
            let looser = start_low.filter(|it| it.number().is_some()).into_iter();
            let mut looser = looser.chain([Formula::Field(start)]);
            low = looser
                .find(|it| set(it.clone(), span.high.clone()))
                .unwrap_or(low);
        }
        if let Some(size) = span.high.follows()
            && !set(
                low.clone(),
                Formula::Number(seen.most.max(inferred.tallies[size].integers.most) + 20),
            )
        {
            set(low, Formula::Field(size));
        }
    }

    fn span(shape: &mut Shape, id: FieldId) -> Option<&mut Span> {
        match &mut shape.fields[id].domain {
            Domain::Integers(span) => Some(span),
            Domain::Text { length, .. } if !length.is_exact() => Some(length),
            _ => None,
        }
    }

    fn try_bound(&mut self, id: FieldId, end: End, bound: i128, is_size: bool) -> bool {
        let mut changed = self.shape.clone();
        match (Self::span(&mut changed, id), end) {
            (Some(span), End::Low) => span.low = Formula::Number(bound),
            (Some(span), End::High) => span.high = Formula::Number(bound),
            (None, _) => return false,
        }
        // A large count may need others to be large, as edges need vertices.
        let sizes = if is_size && end == End::High {
            [4, bound, bound]
        } else {
            [4, 3, 2]
        };
        let order = |(seed, size)| Order {
            focus: Some((id, end)),
            ..Order::of_size(seed, size)
        };
        let orders: Vec<Order> = (0..).zip(sizes).map(order).collect();
        self.try_out(changed, &orders, 1, 3)
    }

    fn widen(&mut self, id: FieldId, is_size: bool) {
        self.widen_high(id, is_size);
        let Some(Span { low, high }) = self.shape.fields[id].integers().cloned() else {
            return;
        };
        let (Some(low), high) = (low.number(), high.number().unwrap_or(0)) else {
            return;
        };
        let mut bounds = vec![1, 0];
        if !is_size && high > 0 {
            bounds.insert(0, -high);
        }
        for bound in bounds {
            let now = self.shape.fields[id]
                .integers()
                .and_then(|it| it.low.number());
            if bound < now.unwrap_or(low) {
                self.try_bound(id, End::Low, bound, is_size);
            }
        }
    }

    /// Searches the bounds that statements use, by halves.
    fn widen_high(&mut self, id: FieldId, is_size: bool) {
        let is_size = is_size || matches!(self.shape.fields[id].domain, Domain::Text { .. });
        let Some(high) = Self::span(&mut self.shape, id).and_then(|it| it.high.number()) else {
            return;
        };
        let mut bounds = usual_bounds(is_size);
        bounds.retain(|&bound| bound > high);
        // Most that were widened before are at their end already.
        if bounds.is_empty() || !self.try_bound(id, End::High, bounds[0], is_size) {
            return;
        }
        let (mut valid, mut invalid) = (0, bounds.len());
        while invalid - valid > 1 {
            let middle = valid.midpoint(invalid);
            if self.try_bound(id, End::High, bounds[middle], is_size) {
                valid = middle;
            } else {
                invalid = middle;
            }
        }
    }
}

fn usual_bounds(is_size: bool) -> Vec<i128> {
    let mut bounds = vec![26, 998_244_352, 1_000_000_006];
    for exponent in 0..=18 {
        let power = 10_i128.pow(exponent);
        bounds.extend([1, 2, 3, 5].map(|digit| digit * power));
    }
    if is_size {
        bounds.extend([1 << 17, 1 << 18, 1 << 19, 1 << 20]);
        bounds.retain(|&bound| bound <= LARGEST_SIZE);
    } else {
        bounds.extend([20, 30, 31, 32, 60, 63, 64].map(|bits| (1 << bits) - 1));
    }
    bounds.sort_unstable();
    bounds.dedup();
    bounds
}
