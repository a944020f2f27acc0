//! The order in which a search makes inputs from a shape: small and familiar ones first.

use judge_shape::Order;

const ANY: i128 = i128::MAX;
/// The size that stands for the largest input.
const LARGEST: i128 = 1 << 30;
const RUNS_PER_ROUND: usize = 1000;

#[derive(Clone, Copy)]
pub struct Level {
    /// It goes beyond what the cases show.
    pub is_wide: bool,
    pub size: i128,
    magnitude: i128,
    pub runs: usize,
}

const fn level(is_wide: bool, size: i128, magnitude: i128, runs: usize) -> Level {
    Level {
        is_wide,
        size,
        magnitude,
        runs,
    }
}

/// Magnitudes grow before sizes do, so that it is known which of them is too much for the reference.
const ROUND: [Level; 12] = [
    level(false, 8, ANY, 180),
    level(false, 100, ANY, 70),
    level(true, 8, 20, 160),
    level(true, 8, 1000, 90),
    level(true, 8, 1_000_000, 60),
    level(true, 8, ANY, 180),
    level(true, 30, ANY, 140),
    level(true, 100, ANY, 80),
    level(true, 1000, ANY, 28),
    level(true, 10_000, ANY, 8),
    level(true, 100_000, ANY, 2),
    level(true, LARGEST, ANY, 2),
];

impl Level {
    /// Sizes rise over the level's runs.
    pub fn order(self, seed: u64, run: usize) -> Order {
        if self.size == LARGEST && run == 0 {
            return Order::largest(seed);
        }
        let size = self.size.min(1 << 20);
        let from = if size <= 8 { 1 } else { size / 3 };
        let size = from + (size + 1 - from) * run as i128 / self.runs as i128;
        Order {
            magnitude: self.magnitude,
            ..Order::of_size(
                seed,
                if self.runs <= 2 {
                    self.size.min(1 << 20)
                } else {
                    size
                },
            )
        }
    }
}

pub struct Levels {
    next: usize,
    /// The runs that one round is to have.
    round: usize,
    has_seen_ranges: bool,
    /// The most that the reference has managed, and the most that it is to be given.
    managed: Level,
    allowed: Level,
}

impl Levels {
    pub fn new(runs: usize, has_seen_ranges: bool) -> Self {
        Self {
            next: 0,
            round: runs.min(RUNS_PER_ROUND),
            has_seen_ranges,
            managed: level(true, 0, 0, 0),
            allowed: level(true, ANY, ANY, 0),
        }
    }

    pub fn next(&mut self) -> Level {
        let is_wanted = |level: &&Level| level.is_wide || self.has_seen_ranges;
        let levels: Vec<&Level> = ROUND.iter().filter(is_wanted).collect();
        let shares: usize = levels.iter().map(|level| level.runs).sum();
        let planned = *levels[self.next % levels.len()];
        self.next += 1;
        Level {
            size: planned.size.min(self.allowed.size),
            magnitude: planned.magnitude.min(self.allowed.magnitude),
            runs: (planned.runs * self.round / shares).max(1),
            ..planned
        }
    }

    pub fn note_managed(&mut self, level: Level) {
        if level.is_wide {
            self.managed.size = self.managed.size.max(level.size);
            self.managed.magnitude = self.managed.magnitude.max(level.magnitude);
        }
    }

    /// The reference ran out of time or memory at this level.
    pub fn note_too_much(&mut self, level: Level) {
        let managed = self.managed;
        if !level.is_wide {
            return;
        }
        if level.magnitude > managed.magnitude && managed.magnitude > 0 {
            self.allowed.magnitude = managed.magnitude;
        } else if level.size > managed.size && managed.size > 0 {
            self.allowed.size = managed.size;
        } else {
            self.allowed.size = (level.size / 2).max(1);
        }
    }

    pub fn size_limit(&self) -> Option<u64> {
        self.allowed.size.try_into().ok()
    }
}
