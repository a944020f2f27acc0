//! Gives an input format that was inferred from the samples the bounds that the statement has.
//!
//! The statement's names go to the fields in their order, and a bound is placed only where every sample obeys it. A
//! field without one keeps the range that the samples show.

mod reading;

use std::collections::HashMap;

use judge_model::{Domain, FieldId, Formula, Operator, Repeat, Shape, ShapeItem, Span};
use reading::{Bound, Meaning};

use crate::Inferred;

pub struct Constrained {
    pub shape: Shape,
    /// The clauses that found no place. Inputs may break them.
    pub unplaced: Vec<String>,
}

pub fn constrain(inferred: &Inferred, samples: &[&str], text: &str) -> Constrained {
    let mut placer = Placer {
        shape: inferred.shape.clone(),
        samples,
        fields: HashMap::new(),
    };
    let mut clauses = reading::clauses(text);
    // A bound such as `a_i ≤ n` needs `n` placed, wherever the statement has that.
    for _ in 0..3 {
        clauses.retain_mut(|(_, meaning)| match meaning {
            Meaning::Bounds(bounds) => {
                bounds.retain(|bound| placer.place(bound).is_none());
                !bounds.is_empty()
            }
            Meaning::Distinct => placer.make_distinct().is_none(),
            Meaning::Nothing => false,
            Meaning::Unknown => true,
        });
    }

    let mut shape = placer.shape;
    for (id, field) in shape.fields.iter_mut().enumerate() {
        match placer.fields.iter().find(|(_, placed)| **placed == id) {
            Some((name, _)) => field.name = name.clone(),
            None if placer.fields.contains_key(&field.name) => field.name += &format!("{id}"),
            None => {}
        }
    }
    let unplaced = clauses.into_iter().map(|(clause, _)| clause).collect();
    Constrained { shape, unplaced }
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

struct Placer<'a> {
    shape: Shape,
    samples: &'a [&'a str],
    /// By the statement's names.
    fields: HashMap<String, FieldId>,
}

impl Placer<'_> {
    fn place(&mut self, bound: &Bound) -> Option<()> {
        let subject = &bound.subject;
        let candidates = match self.fields.get(&subject.name) {
            Some(&id) => vec![id],
            None if subject.is_sum => return None,
            None => self.free_fields(bound),
        };
        let id = candidates.into_iter().find(|&id| {
            self.try_edit(|shape, placer| placer.bounded(shape, id, bound))
                .is_some()
        })?;
        self.fields.insert(subject.name.clone(), id);
        Some(())
    }

    fn make_distinct(&mut self) -> Option<()> {
        let mut lists =
            (0..self.shape.fields.len()).filter(|id| self.shape.fields[*id].length.is_some());
        let only = lists.next().filter(|_| lists.next().is_none())?;
        self.try_edit(|shape, _| {
            shape.fields[only].is_distinct = true;
            Some(())
        })
    }

    fn try_edit(&mut self, edit: impl FnOnce(&mut Shape, &Self) -> Option<()>) -> Option<()> {
        let mut shape = self.shape.clone();
        edit(&mut shape, self)?;
        let fits = self
            .samples
            .iter()
            .all(|sample| crate::check(&shape, sample).is_ok());
        fits.then(|| self.shape = shape)
    }

    /// Those that a name may mean, the likeliest first.
    fn free_fields(&self, bound: &Bound) -> Vec<FieldId> {
        let (shape, subject) = (&self.shape, &bound.subject);
        let is_test_count = subject.name == "t" && !subject.is_indexed && !subject.is_length;
        let tests = tests_of(shape).filter(|(_, tests)| {
            is_test_count || self.fields.contains_key("t") || tests.body.len() > 1
        });
        let lines = shape
            .items
            .iter()
            .chain(tests.iter().flat_map(|(_, tests)| &tests.body));
        let once = lines.flat_map(|item| {
            if let ShapeItem::Line(kinds) = item {
                kinds.concat()
            } else {
                Vec::new()
            }
        });
        let once = Vec::from_iter(once.filter(|id| shape.fields[*id].length.is_none()));

        let mut free = shape.lines().concat();
        free.sort();
        free.retain(|id| {
            let fits = match shape.fields[*id].domain {
                Domain::Text { .. } => subject.is_length,
                Domain::Integers(_) => {
                    !(subject.is_length || subject.is_indexed && once.contains(id))
                }
                _ => false,
            };
            let counts_tests = tests.is_some_and(|(count, _)| count == *id);
            fits && counts_tests == (is_test_count && tests.is_some())
                && !self.fields.values().any(|it| it == id)
        });
        let is_usual_size = ["n", "m", "q"].contains(&subject.name.as_str());
        free.sort_by_key(|id| {
            (
                once.contains(id) == subject.is_indexed,
                shape.is_count(*id) != is_usual_size,
            )
        });
        free
    }

    fn bounded(&self, shape: &mut Shape, id: FieldId, bound: &Bound) -> Option<()> {
        let is_new = !self.fields.values().any(|it| *it == id);
        let formula = |text: &Option<String>| text.as_deref().map(|it| self.formula(it, id));
        let field = &mut shape.fields[id];
        if bound.subject.is_sum {
            field.total = Some(formula(&bound.high)??.number()?);
            return field.integers().map(drop);
        }
        let (Domain::Integers(span) | Domain::Text { length: span, .. }) = &mut field.domain else {
            return None;
        };
        if let Some(low) = formula(&bound.low) {
            span.low = low?;
        }
        if let Some(high) = formula(&bound.high) {
            span.high = high?;
        }
        // Only a small sample suggested these, and the statement would have said so.
        if is_new && field.length.is_some() && span.high.number().is_some() {
            (field.is_sorted, field.is_distinct) = (false, false);
        }
        Some(())
    }

    /// It may use the fields before `id`.
    fn formula(&self, text: &str, id: FieldId) -> Option<Formula> {
        use Operator::*;
        for operators in [
            &[('+', Plus), ('-', Minus)][..],
            &[('*', Times), ('/', Over)],
            &[('^', Power)],
        ] {
            let mut signs = text.char_indices().rev();
            let found = signs
                .find_map(|(at, sign)| Some((at, operators.iter().find(|it| it.0 == sign)?.1)));
            if let Some((at, operator)) = found {
                let left = if at == 0 {
                    Formula::Number(0)
                } else {
                    self.formula(&text[..at], id)?
                };
                let right = self.formula(&text[at + 1..], id)?;
                let is_constant = left.number().and(right.number()).is_some();
                let whole = left.with(operator, right);
                return Some(if is_constant {
                    Formula::Number(whole.value(&[], 0))
                } else {
                    whole
                });
            }
        }
        match (text.parse(), text.split_once('e'), self.fields.get(text)) {
            (Ok(number), ..) => Some(Formula::Number(number)),
            (_, _, Some(&used)) => (used < id && self.shape.fields[used].length.is_none())
                .then_some(Formula::Field(used)),
            (_, Some((digits, power)), _) if digits.parse::<u64>().is_ok() => {
                self.formula(&format!("{digits}*10^{power}"), id)
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn understood(samples: &[&str], text: &str) -> (String, Vec<String>) {
        let Constrained { shape, unplaced } =
            constrain(&crate::infer(samples).unwrap(), samples, text);
        let ranges = shape.fields.iter().map(|field| {
            let (span, values) = (field.integers().unwrap(), [1000; 9]);
            let total = field.total.map_or(String::new(), |it| format!("/{it}"));
            format!(
                "{}:{}..{}{total}",
                field.name,
                span.low.value(&values, 1),
                span.high.value(&values, 1)
            )
        });
        (Vec::from_iter(ranges).join(" "), unplaced)
    }

    #[test]
    fn every_way_to_write_a_bound_gives_the_same() {
        for text in [
            "1 <= n <= 200000, -1e9 <= a[i] <= 1e9",
            "1 ≤ n ≤ 2·10⁵, −10^9 ≤ aᵢ ≤ 10^9. All values are integers.",
            r"$-10^{9} \leq a_1, a_2, \ldots, a_n \le 10^9$ and $1 \le N \le 2 \times 10^5$",
            "对于 100% 的数据，保证 1≤n≤200,000，-10^9≤a_i≤10^9。",
        ] {
            let found = understood(&["3\n1 2 3\n", "5\n4 1 9 9 2\n"], text);
            assert_eq!(
                found,
                ("n:1..200000 a:-1000000000..1000000000".into(), vec![]),
                "{text}"
            );
        }
    }

    #[test]
    fn tests_sums_and_chains_are_placed_and_the_rest_is_named() {
        let sample = "3\n2 1\n1 2\n3 2\n4 4 9\n1 1\n4\n";
        let text = "1 ≤ t ≤ 10^4, 1 ≤ k ≤ n, 1 ≤ n ≤ 10^5, 0 ≤ a_i < 100. The sum of n over all test cases does not exceed 2·10^5. n is lucky";
        let expected = "t:1..10000 n:1..100000/200000 k:1..1000 a:0..99";
        assert_eq!(
            understood(&[sample], text),
            (expected.into(), vec!["n is lucky".to_owned()])
        );
    }
}
