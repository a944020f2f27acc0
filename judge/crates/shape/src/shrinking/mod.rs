//! Makes a failing input smaller: it proposes edits, and keeps those that still fail.
//!
//! Some of them break the input, so whoever is asked must check it with a shape or a validator.

mod announced;
mod graph;
mod guessed;
mod sequence;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use judge_model::Shape;

use self::announced::Announced;
use self::graph::Removal;
use self::sequence::Sequence;
use crate::infer;
use crate::tokens::{Spot, Text, to_ranks};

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
///
/// It goes by the shape, if one is known, and then by the one that the input itself suggests.
pub fn shrink(shape: Option<&Shape>, input: &str, ask: &mut dyn FnMut(&str) -> Answer) -> String {
    let mut shrinker = Shrinker {
        text: Text::parse(input),
        ask,
        stopped: false,
    };
    if let Some(shape) = shape {
        shrinker.shrink_by(shape);
    }
    if !shrinker.stopped {
        let inferred = infer(&[&shrinker.text.render()]);
        shrinker.shrink_by(&inferred.map(|it| it.shape).unwrap_or_default());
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
    fn shrink_by(&mut self, shape: &Shape) {
        while !self.stopped {
            let before = self.text.clone();
            self.remove_items(&|text| Announced::find(shape, text).sequences);
            self.remove_vertices(shape);
            // Guesses and numbers are many while there is more to remove, so they wait.
            if self.text == before {
                self.remove_items(&guessed::lines_and_tokens);
            }
            if self.text == before && !self.stopped {
                self.lower_numbers(shape);
                self.remove_items(&guessed::strings);
            }
            if self.text == before {
                return;
            }
        }
    }

    /// Tries a candidate if it is smaller, and goes on from it if it fails.
    fn offer(&mut self, candidate: Text) -> Answer {
        if self.stopped {
            return Answer::Stop;
        }
        if candidate.weight() >= self.text.weight() {
            return Answer::Passes;
        }

        let input = candidate.render();
        let answer = (self.ask)(&input);
        match answer {
            // A string that has lost all its letters is no token any more.
            Answer::Fails => self.text = Text::parse(&input),
            Answer::Stop => self.stopped = true,
            Answer::Passes | Answer::Invalid => {}
        }
        answer
    }

    /// Removes halves of each sequence, then quarters and so on.
    fn remove_items(&mut self, find: &dyn Fn(&Text) -> Vec<Sequence>) {
        if self.stopped {
            return;
        }
        let mut sequences = find(&self.text);
        let mut which = 0;
        while let Some(sequence) = sequences.get(which) {
            let mut chunk = sequence.length;
            while !self.stopped {
                chunk = chunk.div_ceil(2);
                self.remove_each_chunk(find, &mut sequences, which, chunk);
                if sequences
                    .get(which)
                    .is_none_or(|it| chunk <= it.smallest_chunk())
                {
                    break;
                }
            }
            which += 1;
        }
    }

    /// Keeps `sequences` up to date with the text.
    fn remove_each_chunk(
        &mut self,
        find: &dyn Fn(&Text) -> Vec<Sequence>,
        sequences: &mut Vec<Sequence>,
        which: usize,
        chunk: usize,
    ) {
        // From the end, where a removal disturbs least of what came before.
        let (mut end, mut invalid_running) = (usize::MAX, 0);
        while let Some(sequence) = sequences.get(which) {
            end = end.min(sequence.length);
            if end == 0 || (invalid_running >= PATIENCE && sequence.length > FEW) {
                return;
            }
            let items = end.saturating_sub(chunk)..end;
            end = items.start;
            match self.offer(sequence.without(&self.text, items)) {
                Answer::Fails => (*sequences, invalid_running) = (find(&self.text), 0),
                Answer::Passes => invalid_running = 0,
                Answer::Invalid => invalid_running += 1,
                Answer::Stop => return,
            }
        }
    }

    fn remove_vertices(&mut self, shape: &Shape) {
        let mut announced = Announced::find(shape, &self.text);
        let mut line = 0;
        while !self.stopped && line < self.text.lines.len() {
            if self.remove_an_end(&announced, line).is_some() {
                announced = Announced::find(shape, &self.text);
            } else {
                line += 1;
            }
        }
    }

    /// Returns the end that could go, if the line is an edge.
    fn remove_an_end(&mut self, announced: &Announced, line: usize) -> Option<Removal> {
        let mut graphs = announced.graphs.iter();
        let graph = graphs.find(|graph| graph.edge_lines.contains(&line))?;
        let removals = Removal::of_either_end(graph::edge_on(&self.text, line)?);
        removals.into_iter().find(|&removal| {
            let candidate = graph.without(&self.text, &announced.sequences, removal);
            candidate.is_some_and(|it| self.offer(it) == Answer::Fails)
        })
    }

    fn lower_numbers(&mut self, shape: &Shape) {
        let fixed = self.fixed_spots(shape);
        let fixed_lines: BTreeSet<usize> = fixed.iter().map(|spot| spot.line).collect();
        let is_free = |line: &usize| !fixed_lines.contains(line);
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
    fn fixed_spots(&self, shape: &Shape) -> BTreeSet<Spot> {
        let mut fixed = BTreeSet::new();
        for sequence in Announced::find(shape, &self.text).sequences {
            if sequence.takes_room() {
                fixed.extend(sequence.count);
                fixed.extend(sequence.strings);
            }
        }
        fixed
    }

    /// Brings tokens that hold the same number as near to zero as it goes.
    fn lower(&mut self, spots: &[Spot]) {
        let Some(value) = self.text.integer(spots[0]) else {
            return;
        };
        if self.stopped || value == 0 {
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
