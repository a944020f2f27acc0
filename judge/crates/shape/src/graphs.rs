//! Checks and makes lists of edges. Their direction does not count.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use judge_model::{GraphRules, Repeat, Shape};

use super::{Random, numbers};

pub type Edge = [i128; 2];

pub fn edges_in(lines: &[Vec<&str>]) -> Vec<Edge> {
    let edge = |tokens: &Vec<&str>| {
        let [one, other] = tokens.first_chunk()?.map(numbers::integer);
        Some([one?, other?])
    };
    lines.iter().filter_map(edge).collect()
}

/// From the least that the first end may be to the most that either may, so that `v:u+1..n` works too.
pub fn vertices(shape: &Shape, repeat: &Repeat, values: &[i128]) -> RangeInclusive<i128> {
    let spans = repeat
        .ends()
        .map(|ends| ends.map(|id| shape.fields[id].integers()));
    let Some([Some(one), Some(other)]) = spans else {
        return 0..=0;
    };
    let highest = one.high.value(values, 1).max(other.high.value(values, 1));
    one.low.value(values, 1)..=highest
}

pub fn obeys(rules: GraphRules, edges: &[Edge], vertices: RangeInclusive<i128>) -> bool {
    let count = vertices.end() - vertices.start() + 1;
    if rules.is_tree {
        return edges.len() as i128 == count - 1 && joins(edges) == edges.len();
    }
    !(rules.has_no_loops && has_loops(edges)
        || rules.has_no_repeats && has_repeats(edges)
        || rules.is_connected && joins(edges) as i128 != count - 1)
}

pub fn has_loops(edges: &[Edge]) -> bool {
    edges.iter().any(|[one, other]| one == other)
}

pub fn has_repeats(edges: &[Edge]) -> bool {
    edges
        .iter()
        .copied()
        .map(sorted)
        .collect::<HashSet<_>>()
        .len()
        < edges.len()
}

pub fn sorted([one, other]: Edge) -> Edge {
    [one.min(other), one.max(other)]
}

/// How many of the edges join parts that the earlier ones left apart.
pub fn joins(edges: &[Edge]) -> usize {
    let mut numbers = HashMap::new();
    let mut parents: Vec<usize> = (0..2 * edges.len()).collect();
    let mut joined = 0;
    for edge in edges {
        let [one, other] = edge.map(|vertex| {
            let next = numbers.len();
            let mut at = *numbers.entry(vertex).or_insert(next);
            while parents[at] != at {
                parents[at] = parents[parents[at]];
                at = parents[at];
            }
            at
        });
        joined += usize::from(one != other);
        parents[one] = other;
    }
    joined
}

/// None, if no graph has that many edges.
pub fn make(
    rules: GraphRules,
    vertices: RangeInclusive<i128>,
    count: usize,
    is_deep: bool,
    random: &mut Random,
) -> Option<Vec<Edge>> {
    let order = usize::try_from(vertices.end() - vertices.start() + 1).ok()?;
    let is_connected = rules.is_connected || rules.is_tree;
    let pairs = order as u128 * order.saturating_sub(1) as u128 / 2;
    let is_impossible = (is_connected && count + 1 < order)
        || (rules.is_tree && count + 1 != order)
        || (rules.has_no_repeats && count as u128 > pairs)
        || (count > 0 && order < 1 + usize::from(rules.has_no_loops));
    if is_impossible {
        return None;
    }

    let mut edges = Vec::new();
    if is_deep {
        edges = Vec::from_iter((1..order.min(count + 1) as i128).map(|it| [it - 1, it]));
    } else if is_connected || random.one_in(2) {
        edges = tree(order.min(count + 1), random);
    }
    fill(&mut edges, rules, order, count, random);

    // Numbers and order are sometimes left as they grew, since paths in order are a hazard of their own.
    if !is_deep && !random.one_in(4) && order <= 4 * count + 4 {
        let mut names: Vec<i128> = (0..order as i128).collect();
        random.shuffle(&mut names);
        for edge in &mut edges {
            *edge = edge.map(|vertex| names[vertex as usize]);
            random.shuffle(edge);
        }
        random.shuffle(&mut edges);
    }
    for end in edges.iter_mut().flatten() {
        *end += vertices.start();
    }
    Some(edges)
}

/// Each vertex's parent is an earlier one.
pub fn tree(order: usize, random: &mut Random) -> Vec<Edge> {
    let style = random.below(7);
    let parent = |child: usize| match style {
        0 => child - 1,
        1 => 0,
        2 => (child - 1) / 2,
        3 => child - 1 - random.below(child.min(3)),
        4 => (child - 1).min(order / 2),
        _ => random.below(child),
    };
    let parents = (1..order).map(parent).zip(1..);
    parents
        .map(|(parent, child)| [parent as i128, child])
        .collect()
}

fn fill(edges: &mut Vec<Edge>, rules: GraphRules, order: usize, count: usize, random: &mut Random) {
    let mut taken: HashSet<Edge> = HashSet::new();
    if rules.has_no_repeats {
        taken.extend(edges.iter().copied().map(sorted));
    }
    // Near neighbours make short cycles and cliques, and edges that all go forward make no directed cycle.
    let mut reach = random.pick(&[2, 4, order, order, order]).min(order);
    let goes_forward = random.one_in(4);
    let mut misses = 0;
    while edges.len() < count {
        let one = random.below(order);
        let mut edge = [one, (one + random.below(reach + 1)) % order].map(|it| it as i128);
        if goes_forward {
            edge = sorted(edge);
        } else {
            random.shuffle(&mut edge);
        }
        let is_barred_loop =
            (rules.has_no_loops || goes_forward && order > 1) && edge[0] == edge[1];
        if is_barred_loop || (rules.has_no_repeats && !taken.insert(sorted(edge))) {
            misses += 1;
            if misses > count {
                reach = order;
            }
            continue;
        }
        edges.push(edge);
    }
}
