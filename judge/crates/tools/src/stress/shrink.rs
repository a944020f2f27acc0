//! Makes a failing input smaller without knowing its grammar: it proposes edits, and keeps those that still fail.
//!
//! Many of them break the input, so whoever is asked must check it with a shape or a validator.

use std::collections::BTreeMap;

use super::dimensions::dimensions;
use super::graph::{Edge, Graph, Removal};
use super::sequence::Sequence;
use super::tokens::{Spot, Text, to_ranks};

/// An edit that is invalid this many times running was a wrong guess.
const PATIENCE: usize = 4;
/// Up to this many items, every one is tried whatever the answers.
const FEW: usize = 40;

/// What came of trying a candidate.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Fails,
    Passes,
    /// The shape, the validator or the reference does not take it.
    Invalid,
    Stop,
}

/// Returns the last candidate for which `ask` answered [`Answer::Fails`].
pub fn shrink(input: &str, ask: &mut dyn FnMut(&str) -> Answer) -> String {
    let mut shrinker = Shrinker {
        text: Text::parse(input),
        ask,
        stopped: false,
    };
    while !shrinker.stopped {
        let before = shrinker.text.clone();
        shrinker.remove_announced();
        shrinker.remove_vertices();
        shrinker.remove_unannounced();
        // Numbers are many while there is more to remove, so they wait.
        if shrinker.text == before {
            shrinker.lower_numbers();
            shrinker.shorten_strings();
        }
        if shrinker.text == before {
            break;
        }
    }
    shrinker.text.render()
}

struct Shrinker<'a> {
    /// The smallest that fails, so far.
    text: Text,
    ask: &'a mut dyn FnMut(&str) -> Answer,
    stopped: bool,
}

impl Shrinker<'_> {
    /// Tries a candidate if it is smaller, and goes on from it if it fails.
    fn offer(&mut self, candidate: Text) -> Answer {
        if self.stopped {
            return Answer::Stop;
        }
        if candidate.weight() >= self.text.weight() {
            return Answer::Passes;
        }

        let answer = (self.ask)(&candidate.render());
        match answer {
            Answer::Fails => self.text = candidate,
            Answer::Stop => self.stopped = true,
            Answer::Passes | Answer::Invalid => {}
        }
        answer
    }

    fn remove_announced(&mut self) {
        for dimension in dimensions(&self.text) {
            self.remove_in_chunks(&Sequence::Announced(dimension));
        }
    }

    fn remove_unannounced(&mut self) {
        let mut lists = vec![Sequence::Lines];
        let lines = 0..self.text.lines.len().min(FEW);
        lists.extend(lines.map(|line| Sequence::Tokens { line }));
        for list in &lists {
            self.remove_in_chunks(list);
        }
    }

    fn shorten_strings(&mut self) {
        let mut strings: Vec<Spot> = self.text.spots().collect();
        strings.retain(|&spot| self.may_be_string(spot));

        for token in strings {
            self.remove_in_chunks(&Sequence::Characters { token });
        }
    }

    /// A number that has a line to itself may be a string of digits.
    fn may_be_string(&self, spot: Spot) -> bool {
        let is_alone = self.text.lines[spot.line].len() == 1;
        self.text.integer(spot).is_none() || is_alone
    }

    /// Removes halves, then quarters and so on.
    fn remove_in_chunks(&mut self, sequence: &Sequence) {
        let Some(mut sequence) = sequence.find_in(&self.text) else {
            return;
        };
        let mut chunk = sequence.length(&self.text).div_ceil(2);
        while chunk > 0 && !self.stopped {
            let Some(rest) = self.remove_each_chunk(sequence, chunk) else {
                return;
            };
            sequence = rest;
            chunk = if chunk == 1 { 0 } else { chunk.div_ceil(2) };
        }
    }

    /// Returns what is left of the sequence, if there is a point in going on with it.
    fn remove_each_chunk(&mut self, mut sequence: Sequence, chunk: usize) -> Option<Sequence> {
        let (mut start, mut invalid_running) = (0, 0);
        loop {
            let length = sequence.length(&self.text);
            if start >= length || (invalid_running >= PATIENCE && length > FEW) {
                return Some(sequence);
            }

            let items = start..(start + chunk).min(length);
            match self.offer(sequence.without(&self.text, items)) {
                Answer::Fails => {
                    sequence = sequence.find_in(&self.text)?;
                    invalid_running = 0;
                }
                Answer::Passes => {
                    start += chunk;
                    invalid_running = 0;
                }
                Answer::Invalid => {
                    start += chunk;
                    invalid_running += 1;
                }
                Answer::Stop => return None,
            }
        }
    }

    fn remove_vertices(&mut self) {
        // A bug may need one vertex without edges.
        for spare in [0, 1] {
            if let Some(graph) = Graph::find(&self.text) {
                self.offer(graph.compacted(&self.text, spare));
            }
        }

        let mut next = 0;
        while !self.stopped
            && let Some(graph) = Graph::find(&self.text)
            && let Some(&edge) = graph.edges.get(next)
        {
            if !self.remove_an_end(&graph, edge) {
                next += 1;
            }
        }
    }

    /// Returns whether one could go.
    fn remove_an_end(&mut self, graph: &Graph, edge: Edge) -> bool {
        let [one, other] = edge.ends;
        let (low, high) = (one.min(other), one.max(other));
        let removal = |vertex, heir| Removal { vertex, heir };
        let mut removals = Vec::new();
        if low != high {
            removals.extend([removal(high, Some(low)), removal(low, Some(high))]);
        }
        removals.extend([removal(one, None), removal(other, None)]);

        for removal in removals {
            if self.offer(graph.without(&self.text, removal)) == Answer::Fails {
                return true;
            }
        }
        false
    }

    fn lower_numbers(&mut self) {
        let fixed = self.fixed_spots();
        let is_free = |line: &usize| fixed.iter().all(|spot| spot.line != *line);
        for line in (0..self.text.lines.len()).filter(is_free).take(FEW) {
            let mut candidate = self.text.clone();
            to_ranks(&mut candidate.lines[line]);
            self.offer(candidate);
        }

        let mut spots: Vec<Spot> = self.text.spots().collect();
        spots.retain(|spot| !fixed.contains(spot));
        // Equal values go down together first, since a bug may need them equal.
        let mut by_value: BTreeMap<i128, Vec<Spot>> = BTreeMap::new();
        for &spot in &spots {
            if let Some(value) = self.text.integer(spot) {
                by_value.entry(value).or_default().push(spot);
            }
        }
        for equals in by_value.values().filter(|equals| equals.len() > 1) {
            self.lower(equals);
        }
        for spot in spots {
            self.lower(&[spot]);
        }
    }

    /// The tokens that give the input its form, and so are not to be lowered as numbers.
    fn fixed_spots(&self) -> Vec<Spot> {
        let mut fixed = Vec::new();
        for dimension in dimensions(&self.text) {
            if dimension.count.line == 0 {
                fixed.extend(dimension.strings);
                fixed.push(dimension.count);
            }
        }
        fixed
    }

    /// Brings tokens that hold the same number as near to zero as it goes.
    fn lower(&mut self, spots: &[Spot]) {
        let Some(value) = self.text.integer(spots[0]) else {
            return;
        };
        if self.stopped {
            return;
        }
        for small in [0, 1, -1] {
            if self.fails_with(spots, small) {
                return;
            }
        }

        let (mut passing, mut failing) = (value.signum(), value);
        while (failing - passing).abs() > 1 {
            let middle = passing + (failing - passing) / 2;
            if self.fails_with(spots, middle) {
                failing = middle;
            } else {
                passing = middle;
            }
        }
    }

    fn fails_with(&mut self, spots: &[Spot], value: i128) -> bool {
        let mut candidate = self.text.clone();
        for &spot in spots {
            candidate.set(spot, value);
        }
        self.offer(candidate) == Answer::Fails
    }
}
