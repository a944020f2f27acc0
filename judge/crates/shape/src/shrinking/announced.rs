//! Finds the sequences and graphs that a shape announces in an input.

use std::collections::HashMap;

use judge_model::{Domain, FieldId, Repeat, Shape, ShapeItem, Span};

use super::graph::Graph;
use super::sequence::Sequence;
use crate::reading::{self, Lines, Observer, Position};
use crate::tokens::{Spot, Text};

#[derive(Default)]
pub struct Announced {
    /// The outermost come first.
    pub sequences: Vec<Sequence>,
    pub graphs: Vec<Graph>,
}

impl Announced {
    /// Nothing, unless the text has the shape's lines.
    pub fn find(shape: &Shape, text: &Text) -> Self {
        let fields = 0..shape.fields.len();
        let mut finder = Finder {
            shape,
            is_size: fields.map(|id| shape.is_size(id)).collect(),
            latest: HashMap::new(),
            found: Self::default(),
        };
        let input = text.render();
        match reading::read(&layout_of(shape), &reading::lines_of(&input), &mut finder) {
            Ok(()) => finder.found,
            Err(_) => Self::default(),
        }
    }
}

/// A shape that takes any values, since a validator may let an input shrink beyond what was inferred.
fn layout_of(shape: &Shape) -> Shape {
    let mut layout = shape.clone();
    for field in &mut layout.fields {
        (field.is_sorted, field.is_distinct, field.total) = (false, false, None);
        if field.fixed_word().is_none() {
            field.domain = Domain::Any;
        }
    }
    drop_graph_rules(&mut layout.items);
    layout
}

fn drop_graph_rules(items: &mut [ShapeItem]) {
    for item in items {
        if let ShapeItem::Repeat(repeat) = item {
            repeat.graph = None;
            drop_graph_rules(&mut repeat.body);
        }
    }
}

struct Finder<'a> {
    shape: &'a Shape,
    is_size: Vec<bool>,
    /// Which of the sequences each field's latest value counts.
    latest: HashMap<FieldId, usize>,
    found: Announced,
}

impl Finder<'_> {
    /// Which sequence's count a span ends at, as `1..n` and `n-1` do.
    fn followed_by(&self, span: &Span) -> Option<usize> {
        self.latest.get(&span.high.follows()?).copied()
    }

    /// The sequence that a length follows, or a new one for a length that nothing states.
    fn sequence_of(&mut self, span: &Span, length: usize) -> Option<&mut Sequence> {
        if span.is_exact() {
            let place = self.followed_by(span)?;
            return self.found.sequences.get_mut(place);
        }
        self.found.sequences.push(Sequence {
            length,
            ..Sequence::default()
        });
        self.found.sequences.last_mut()
    }

    /// Whether indexes in this span count from 0 or from 1. A range's end counts as its start does.
    fn first_index(&self, span: &Span) -> i128 {
        let start = span.low.follows();
        match start.and_then(|id| self.shape.fields[id].integers()) {
            Some(start) => self.first_index(start),
            None => span.low.number().unwrap_or(0).clamp(0, 1),
        }
    }

    /// Rows are taken for edges if they start with two indexes of one sequence.
    fn graph(&self, repeat: &Repeat, starts: &[usize]) -> Option<Graph> {
        let [one, other] = repeat.ends()?.map(|id| self.shape.fields[id].integers());
        let vertices = self.followed_by(one?)?;
        if self.followed_by(other?)? != vertices {
            return None;
        }
        let edges = self.followed_by(&repeat.count);
        Some(Graph {
            vertices,
            first_vertex: self.first_index(one?),
            edge_count: edges.and_then(|place| self.found.sequences[place].count),
            edge_lines: starts[0]..starts[starts.len() - 1],
        })
    }
}

impl Observer for Finder<'_> {
    fn token(&mut self, id: FieldId, token: &str, at: &Position) {
        let (line, index) = (at.line, at.column);
        let (spot, field) = (Spot { line, index }, &self.shape.fields[id]);
        match &field.domain {
            Domain::Integers(_) if self.is_size[id] => {
                self.latest.insert(id, self.found.sequences.len());
                self.found.sequences.push(Sequence {
                    count: Some(spot),
                    length: token.parse().unwrap_or(0),
                    ..Sequence::default()
                });
            }
            // A permutation's values go with its places only by chance.
            Domain::Integers(span) if !field.is_distinct => {
                if let Some(place) = self.followed_by(span) {
                    let first = self.first_index(span);
                    self.found.sequences[place].indexes.push((spot, first));
                }
            }
            Domain::Text { length, .. } => {
                if let Some(sequence) = self.sequence_of(length, token.chars().count()) {
                    sequence.strings.push(spot);
                }
            }
            _ => {}
        }
    }

    fn list(&mut self, id: FieldId, tokens: &[&str], at: &Position) {
        let (line, index) = (at.line, at.column - tokens.len());
        let shape = self.shape;
        if let Some(length) = &shape.fields[id].length
            && let Some(sequence) = self.sequence_of(length, tokens.len())
        {
            sequence.lists.push((Spot { line, index }, tokens.len()));
        }
    }

    fn rows(&mut self, repeat: &Repeat, starts: &[usize], _: &Lines, _: &Position) {
        if let Some(sequence) = self.sequence_of(&repeat.count, starts.len() - 1) {
            sequence.rows.push(starts.to_vec());
        }
        self.found.graphs.extend(self.graph(repeat, starts));
    }
}
