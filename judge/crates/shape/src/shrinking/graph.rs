//! Takes a vertex out of a list of edges.

use std::collections::HashSet;
use std::ops::Range;

use super::sequence::Sequence;
use crate::graphs::{Edge, sorted};
use crate::tokens::{Spot, Text};

pub struct Graph {
    /// Which of the input's sequences they are.
    pub vertices: usize,
    pub first_vertex: i128,
    /// In a tree, this is the count of the vertices.
    pub edge_count: Option<Spot>,
    pub edge_lines: Range<usize>,
}

/// A vertex to take away.
#[derive(Clone, Copy)]
pub struct Removal {
    pub vertex: i128,
    /// The vertex that gets its edges, but for loops and repeats. Without one, they go too.
    pub heir: Option<i128>,
}

pub fn edge_on(text: &Text, line: usize) -> Option<Edge> {
    let end = |index| text.integer(Spot { line, index });
    Some([end(0)?, end(1)?])
}

impl Graph {
    /// None if the vertex, or the end of an edge, is not one of the graph's.
    pub fn without(&self, text: &Text, sequences: &[Sequence], removal: Removal) -> Option<Text> {
        let mut vertices = sequences[self.vertices].clone();
        let position = usize::try_from(removal.vertex - self.first_vertex).ok();
        let position = position.filter(|position| *position < vertices.length)?;
        let lines = self.edge_lines.clone();
        let edges: Vec<Edge> = lines
            .map(|line| edge_on(text, line))
            .collect::<Option<_>>()?;

        let mut text = text.clone();
        let untouched = edges.iter().filter(|edge| !edge.contains(&removal.vertex));
        let mut joined: HashSet<Edge> = untouched.copied().map(sorted).collect();
        let mut removed_lines = HashSet::new();
        for (line, &edge) in self.edge_lines.clone().zip(&edges) {
            let Some(edge) = removal.what_is_left_of(edge, &mut joined) else {
                removed_lines.insert(line);
                continue;
            };
            for (index, end) in edge.into_iter().enumerate() {
                text.set(Spot { line, index }, end);
            }
        }

        let removed_edges = removed_lines.len() as i128;
        if let Some(count) = self.edge_count {
            text.set(count, text.integer(count)? - removed_edges);
        }
        // A tree's edges are counted with its vertices, but the one that goes is chosen above.
        vertices
            .rows
            .retain(|starts| starts[0] != self.edge_lines.start);
        let item = position..position + 1;
        vertices.remove_within_lines(&mut text, &item);
        removed_lines.extend(vertices.lines_of(&item));
        text.remove_lines(&removed_lines);
        Some(text)
    }
}

impl Removal {
    /// The ways to take away an end of this edge. Those that contract it come first.
    pub fn of_either_end(edge: Edge) -> Vec<Self> {
        let [low, high] = sorted(edge);
        let removal = |vertex, heir| Self { vertex, heir };
        let mut removals = Vec::new();
        if low != high {
            removals.extend([removal(high, Some(low)), removal(low, Some(high))]);
        }
        removals.extend(edge.map(|end| removal(end, None)));
        removals
    }

    /// `joined` holds the pairs of vertices that have an edge already.
    fn what_is_left_of(self, edge: Edge, joined: &mut HashSet<Edge>) -> Option<Edge> {
        if !edge.contains(&self.vertex) {
            return Some(edge);
        }
        let heir = self.heir?;
        let moved = edge.map(|end| if end == self.vertex { heir } else { end });
        let is_loop = moved[0] == moved[1];
        (!is_loop && joined.insert(sorted(moved))).then_some(moved)
    }
}
