//! Edits for edge lists, where taking a vertex away renumbers the others.

use std::collections::HashSet;
use std::ops::Range;

use super::dimensions::{Dimension, dimensions};
use super::tokens::{Spot, Text};

pub struct Graph {
    vertex_count: Spot,
    /// The same as `vertex_count` in a tree.
    edge_count: Spot,
    vertices: Range<i128>,
    pub edges: Vec<Edge>,
    /// A line with a value for each vertex.
    values: Option<Dimension>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    line: usize,
    pub ends: [i128; 2],
}

/// A vertex to take away.
#[derive(Clone, Copy)]
pub struct Removal {
    pub vertex: i128,
    /// The vertex that gets its edges, but for loops and repeats. Without one, they go too.
    pub heir: Option<i128>,
}

impl Edge {
    fn read(text: &Text, line: usize) -> Option<Self> {
        let end = |index| text.integer(Spot { line, index });
        let ends = [end(0)?, end(1)?];
        Some(Self { line, ends })
    }

    fn write(self, text: &mut Text, renumber: impl Fn(i128) -> i128) {
        let line = self.line;
        for (index, end) in self.ends.into_iter().enumerate() {
            text.set(Spot { line, index }, renumber(end));
        }
    }

    fn touches(self, vertex: i128) -> bool {
        self.ends.contains(&vertex)
    }

    /// Equal for edges that join the same vertices.
    fn sorted_ends(self) -> [i128; 2] {
        let [a, b] = self.ends;
        [a.min(b), a.max(b)]
    }
}

impl Graph {
    /// Finds lines that start with two numbers within the first number of their header.
    pub fn find(text: &Text) -> Option<Self> {
        let all = dimensions(text);
        let mut of_rows = all
            .iter()
            .filter(|found| !found.rows.is_empty() && found.lists.is_empty());
        of_rows.find_map(|rows| Self::read(text, rows, &all))
    }

    /// Takes a dimension's rows for edges, if they can be.
    fn read(text: &Text, rows: &Dimension, all: &[Dimension]) -> Option<Self> {
        let vertex_count = Spot::start_of(rows.count.line);
        let count = text.integer(vertex_count)?;
        let mut edges = Vec::new();
        for lines in &rows.rows {
            edges.push(Edge::read(text, lines.start)?);
        }

        let starts_at_zero = edges.iter().any(|edge| edge.touches(0));
        let first = if starts_at_zero { 0 } else { 1 };
        let vertices = first..first + count;
        let mut ends = edges.iter().flat_map(|edge| edge.ends);
        if !ends.all(|end| vertices.contains(&end)) {
            return None;
        }
        let must_be_tree = rows.count == vertex_count;
        if must_be_tree && edges.len() as i128 != count - 1 {
            return None;
        }

        let is_values = |other: &&Dimension| {
            other.count == vertex_count
                && other.rows.is_empty()
                && matches!(other.lists[..], [Spot { line, index: 0 }] if line < edges[0].line)
        };
        Some(Self {
            vertex_count,
            edge_count: rows.count,
            vertices,
            values: all.iter().find(is_values).cloned(),
            edges,
        })
    }

    /// Numbers the vertices that have edges from the start, and keeps `spare` others.
    pub fn compacted(&self, text: &Text, spare: usize) -> Text {
        let mut used: Vec<i128> = self.edges.iter().flat_map(|edge| edge.ends).collect();
        used.sort_unstable();
        used.dedup();
        let rank = |end: i128| used.partition_point(|&other| other < end) as i128;

        let mut text = text.clone();
        text.set(self.vertex_count, used.len() + spare);
        for edge in &self.edges {
            edge.write(&mut text, |end| self.vertices.start + rank(end));
        }
        text
    }

    pub fn without(&self, text: &Text, removal: Removal) -> Text {
        let vertex = removal.vertex;
        let index = (vertex - self.vertices.start) as usize;
        let mut text = match &self.values {
            Some(values) => values.without(text, index..index + 1),
            None => text.clone(),
        };

        let untouched = self.edges.iter().filter(|edge| !edge.touches(vertex));
        let mut joined: HashSet<[i128; 2]> = untouched.map(|edge| edge.sorted_ends()).collect();
        let mut kept = 0;
        // From the last, so that the others keep their lines.
        for &edge in self.edges.iter().rev() {
            if let Some(edge) = removal.what_is_left_of(edge, &mut joined) {
                edge.write(&mut text, |end| if end > vertex { end - 1 } else { end });
                kept += 1;
            } else {
                text.lines.remove(edge.line);
            }
        }

        // In a tree these are one token, which counts the vertices.
        text.set(self.edge_count, kept);
        let vertices = self.vertices.end - self.vertices.start;
        text.set(self.vertex_count, vertices - 1);
        text
    }
}

impl Removal {
    /// `joined` holds the pairs of vertices that have an edge already.
    fn what_is_left_of(self, edge: Edge, joined: &mut HashSet<[i128; 2]>) -> Option<Edge> {
        if !edge.touches(self.vertex) {
            return Some(edge);
        }
        let heir = self.heir?;
        let inherit = |end| if end == self.vertex { heir } else { end };
        let moved = Edge {
            ends: edge.ends.map(inherit),
            ..edge
        };
        let is_loop = moved.ends[0] == moved.ends[1];
        if is_loop || !joined.insert(moved.sorted_ends()) {
            return None;
        }
        Some(moved)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without(input: &str, vertex: i128, heir: Option<i128>) -> String {
        let text = Text::parse(input);
        let graph = Graph::find(&text).unwrap();
        graph.without(&text, Removal { vertex, heir }).render()
    }

    #[test]
    fn contracting_an_edge_leaves_a_tree_a_tree() {
        assert_eq!(without("4\n1 2\n2 3\n2 4\n", 2, Some(1)), "3\n1 2\n1 3\n");
    }

    #[test]
    fn a_vertex_without_an_heir_takes_its_edges_along() {
        assert_eq!(without("5 3\n1 2\n2 3\n3 5\n", 2, None), "4 1\n2 4\n");
    }
}
