//! Applies rules to the fields that their names stand for. A rule that a sample breaks is not applied.

use judge_model::{
    Domain, FieldId, Formula, GraphRules, Operator, Repeat, Shape, ShapeField, ShapeItem, Span,
};

use super::clauses::{Measure, Rule, Subject};
use super::expressions::{Expression, Name};
use crate::making::End;
use crate::reading::{self, Lines};
use crate::writing;

#[derive(Clone)]
pub struct Placement<'a> {
    pub shape: Shape,
    pub names: Vec<(Name, FieldId)>,
    /// The ends of ranges that come from the statement, and no longer from the samples.
    pub stated: Vec<(FieldId, End)>,
    /// The fields whose range follows from words, as that of a tree's vertices or of a permutation.
    pub described: Vec<FieldId>,
    samples: &'a [Lines<'a>],
    /// For each field, the numbers that are known where it is read.
    visible: &'a [Vec<FieldId>],
}

impl Rule {
    /// Such a rule leaves out valid inputs, samples too, so it comes after all others.
    pub fn narrows(&self) -> bool {
        match self {
            // Edges count as the same in both directions, which a statement need not mean.
            Self::Graph(rules) => !rules.is_tree && !rules.is_connected,
            _ => matches!(self, Self::Differs(..) | Self::Fixed { .. }),
        }
    }
}

impl<'a> Placement<'a> {
    pub fn new(shape: Shape, samples: &'a [Lines<'a>], visible: &'a [Vec<FieldId>]) -> Self {
        Self {
            shape,
            names: Vec::new(),
            stated: Vec::new(),
            described: Vec::new(),
            samples,
            visible,
        }
    }

    pub fn give(&mut self, name: Name, id: FieldId) {
        self.names.push((name, id));
    }

    /// A statement may write `u` for the `u[i]` of its format.
    pub fn fields_of(&self, name: &Name) -> Vec<FieldId> {
        let called = |fits: &dyn Fn(&Name) -> bool| {
            Vec::from_iter(
                self.names
                    .iter()
                    .filter(|(it, _)| fits(it))
                    .map(|(_, id)| *id),
            )
        };
        let exact = called(&|it| it == name);
        if exact.is_empty() {
            called(&|it| it.letters == name.letters)
        } else {
            exact
        }
    }

    /// Whether the rule holds for every input from now on.
    pub fn apply(&mut self, rule: &Rule) -> bool {
        // The first item of `p[i] < i` may be called 0, 1 or 2.
        for first_index in 0..=2 {
            let mut changed = self.clone();
            if changed.change(rule, first_index).is_none() {
                return false;
            }
            let fits = |lines| reading::read(&changed.shape, lines, &mut ()).is_ok();
            if rule.narrows() || self.samples.iter().all(fits) {
                *self = changed;
                return true;
            }
            if !rule.names().into_iter().any(|name| self.is_index(name)) {
                break;
            }
        }
        false
    }

    pub fn is_index(&self, name: &Name) -> bool {
        name.letters == "i" && self.fields_of(name).is_empty()
    }

    fn change(&mut self, rule: &Rule, first_index: i128) -> Option<()> {
        let fields = rule.names().first().map(|name| self.fields_of(name));
        match rule {
            Rule::Graph(rules) => return self.add_graph_rules(*rules, None),
            Rule::Letters(letters) => return self.set_letters(letters),
            Rule::Distinct(None) => {
                let fields = &self.shape.fields;
                let lists =
                    Vec::from_iter((0..fields.len()).filter(|id| fields[*id].length.is_some()));
                let [only] = lists[..] else { return None };
                return self.make_distinct(only);
            }
            Rule::Compared(_, other) => {
                let is_kept = |id: &FieldId| {
                    let mut others = self.fields_of(other).into_iter();
                    others
                        .any(|it| self.visible[*id].contains(&it) || self.visible[it].contains(id))
                };
                return (self.is_index(other) || fields?.iter().any(is_kept)).then_some(());
            }
            Rule::Bound {
                subject,
                is_optional: true,
                ..
            } if self.is_index(&subject.name) => return Some(()),
            _ => {}
        }
        for id in fields.filter(|it| !it.is_empty())? {
            let field = &mut self.shape.fields[id];
            let is_list = field.length.is_some() && field.integers().is_some();
            match rule {
                Rule::Bound {
                    subject,
                    end,
                    limits,
                    is_optional,
                } => {
                    let limit = self.limit(id, limits, *end, first_index, *is_optional);
                    if limit.is_some() || !is_optional {
                        self.bound(id, subject, *end, limit?)?;
                    }
                }
                Rule::Sorted { is_strict, .. } if is_list => {
                    (field.is_sorted, field.is_distinct) = (true, *is_strict);
                }
                Rule::Distinct(_) if is_list => self.make_distinct(id)?,
                Rule::Prime(_) if field.integers().is_some() => field.is_prime = true,
                Rule::Differs(_, other) => self.keep_apart(id, other)?,
                Rule::Fixed { end, value, .. } if is_list => self.split_off(id, *end, *value)?,
                _ => return None,
            }
        }
        Some(())
    }

    /// The first limit that is known at this field. Else the furthest that the last one can be, which keeps room for it.
    fn limit(
        &self,
        id: FieldId,
        limits: &[Expression],
        end: End,
        first_index: i128,
        is_optional: bool,
    ) -> Option<Formula> {
        let known = |name: &Name| {
            if self.is_index(name) {
                return Some(Formula::Index.plus(first_index - 1));
            }
            let is_known = |it: &FieldId| {
                self.visible[id].contains(it) && self.shape.fields[*it].integers().is_some()
            };
            self.fields_of(name)
                .into_iter()
                .rfind(is_known)
                .map(Formula::Field)
        };
        // The end of a chain has its own bounds, and takes only those of its neighbours.
        let names_a_field = |it: &&Expression| !is_optional || !it.names().is_empty();
        let found = limits
            .iter()
            .filter(names_a_field)
            .find_map(|it| it.formula(&known));
        let later = |name: &Name| self.fields_of(name).into_iter().find(|it| *it > id);
        let furthest = |name: &Name| Some(Formula::Number(self.extremes(end)[later(name)?]));
        found.or_else(|| {
            limits
                .last()?
                .formula(&furthest)
                .filter(|_| !is_optional || !self.stated.contains(&(id, end)) && end == End::High)
        })
    }

    /// By field, as far as its formulas grow with what they name.
    fn extremes(&self, end: End) -> Vec<i128> {
        let mut values = vec![0; self.shape.fields.len()];
        for (id, field) in self.shape.fields.iter().enumerate() {
            if let Some(span) = field.integers() {
                values[id] = if end == End::Low {
                    &span.low
                } else {
                    &span.high
                }
                .value(&values, 1);
            }
        }
        values
    }

    fn bound(&mut self, id: FieldId, subject: &Subject, end: End, limit: Formula) -> Option<()> {
        let field = &mut self.shape.fields[id];
        match (subject.measure, &field.domain, end) {
            (Measure::Sum, Domain::Integers(_), End::Low) => {}
            (Measure::Sum, Domain::Integers(_), End::High) if field.length.is_none() => {
                field.total = Some(limit.number()?)
            }
            (Measure::Size, Domain::Integers(_), End::Low) => {
                return (limit.number()? <= 0).then_some(());
            }
            (Measure::Size, Domain::Integers(_), End::High) => {
                self.set(
                    id,
                    End::Low,
                    Formula::Number(0).folded(Operator::Minus, limit.clone()),
                )?;
                self.set(id, End::High, limit)?;
            }
            // The characters of a row of digits, which keep those of the samples.
            (Measure::Value, Domain::Text { .. }, _)
                if subject.name.is_indexed && limit.number()? <= 9 => {}
            // A number too large for any integer type.
            (Measure::Value, Domain::Text { alphabet, .. }, _)
                if alphabet.len() > 2
                    && alphabet.iter().all(char::is_ascii_hexdigit)
                    && alphabet[0].is_ascii_digit() =>
            {
                return None;
            }
            (Measure::Value | Measure::Size, Domain::Text { length, .. }, _)
                if !length.is_exact() || length.low.number().is_some() =>
            {
                self.set(id, end, limit)?
            }
            (Measure::Value, Domain::Integers(_), _) => self.set(id, end, limit)?,
            _ => return None,
        }
        Some(())
    }

    fn set(&mut self, id: FieldId, end: End, limit: Formula) -> Option<()> {
        let is_first = !self.stated.contains(&(id, end));
        let is_permutation = writing::is_permutation(&self.shape, id);
        let field = &mut self.shape.fields[id];
        // Only a small sample suggested these, and the statement would have said so.
        if !self.stated.iter().any(|(it, _)| *it == id) {
            field.is_sorted = false;
            field.is_distinct &= is_permutation;
        }
        field.is_distinct &=
            !(is_permutation && is_first && end == End::High && limit.number().is_some());
        let (Domain::Integers(span) | Domain::Text { length: span, .. }) = &mut field.domain else {
            return None;
        };
        let (bound, tighter) = match end {
            End::Low => (&mut span.low, Operator::Greatest),
            End::High => (&mut span.high, Operator::Least),
        };
        *bound = if is_first {
            limit
        } else {
            bound.clone().folded(tighter, limit)
        };
        self.stated.push((id, end));
        Some(())
    }

    fn make_distinct(&mut self, id: FieldId) -> Option<()> {
        self.shape.fields[id].integers()?;
        self.shape.fields[id].is_distinct = true;
        self.described
            .extend(writing::is_permutation(&self.shape, id).then_some(id));
        Some(())
    }

    /// Only the values on one side are kept.
    fn keep_apart(&mut self, id: FieldId, other: &Expression) -> Option<()> {
        let (id, value) = match other {
            Expression::Name(name) => {
                let other = *self.fields_of(name).first()?;
                let loopless = GraphRules {
                    has_no_loops: true,
                    ..GraphRules::default()
                };
                if self
                    .add_graph_rules(loopless, Some([id.min(other), id.max(other)]))
                    .is_some()
                {
                    return Some(());
                }
                let (earlier, later) = (id.min(other), id.max(other));
                (
                    later,
                    self.visible[later]
                        .contains(&earlier)
                        .then_some(Formula::Field(earlier))?,
                )
            }
            _ => (id, other.formula(&|_| None)?),
        };
        self.shape.fields[id].integers()?;
        self.set(
            id,
            End::Low,
            value.folded(Operator::Plus, Formula::Number(1)),
        )
    }

    /// Makes the first or the last item of a list a field of its own.
    fn split_off(&mut self, id: FieldId, end: End, value: i128) -> Option<()> {
        let length = self.shape.fields[id]
            .length
            .as_mut()
            .filter(|it| it.is_exact())?;
        *length = Span::exactly(
            length
                .low
                .clone()
                .folded(Operator::Minus, Formula::Number(1)),
        );
        let word = self.shape.add(ShapeField::word(&value.to_string()));
        self.shape.change_items(|item| {
            if let ShapeItem::Line(kinds) = item
                && let Some(column) = kinds[0].iter().position(|it| *it == id)
            {
                kinds[0].insert(column + usize::from(end == End::High), word);
            }
        });
        Some(())
    }

    fn set_letters(&mut self, letters: &[char]) -> Option<()> {
        let mut found = None;
        for field in &mut self.shape.fields {
            if let Domain::Text { alphabet, .. } = &mut field.domain
                && alphabet.iter().all(|it| letters.contains(it))
            {
                (*alphabet, found) = (letters.to_vec(), Some(()));
            }
        }
        found
    }

    /// To the first rows that can be edges, or to those with these ends.
    fn add_graph_rules(&mut self, added: GraphRules, ends: Option<[FieldId; 2]>) -> Option<()> {
        let (fields, mut found) = (self.shape.fields.clone(), None);
        self.shape.change_items(|item| {
            if let ShapeItem::Repeat(repeat) = item
                && found.is_none()
                && has_edges(&fields, repeat)
                && ends.is_none_or(|it| repeat.ends() == Some(it))
            {
                let rules = repeat.graph.get_or_insert_default();
                rules.is_tree |= added.is_tree;
                rules.is_connected |= added.is_connected;
                rules.has_no_repeats |= added.has_no_repeats;
                rules.has_no_loops |= added.has_no_loops || added.has_no_repeats;
                found = repeat.ends();
            }
        });
        self.described.extend(found?);
        Some(())
    }

    /// The samples may have suggested a graph whose ends the statement shows to be none.
    pub fn drop_false_graphs(&mut self) {
        let fields = self.shape.fields.clone();
        self.shape.change_items(|item| {
            if let ShapeItem::Repeat(repeat) = item {
                repeat.graph = repeat.graph.filter(|_| has_edges(&fields, repeat));
            }
        });
    }
}

fn has_edges(fields: &[ShapeField], repeat: &Repeat) -> bool {
    let order = |id: FieldId| {
        fields[id]
            .integers()
            .filter(|_| fields[id].length.is_none())?
            .high
            .follows()
    };
    repeat
        .ends()
        .is_some_and(|[one, other]| order(one).is_some() && order(one) == order(other))
}
