//! The programs that come with a problem, and what it claims about them.

use std::path::PathBuf;
use std::time::Duration;

use super::Verdict;

/// A program that comes with a problem, and what is claimed about it.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    /// Such as `wrong_answer/greedy.py`.
    pub name: String,
    pub path: PathBuf,
    /// Empty where its folder's name claims nothing that we know.
    pub claims: Vec<Expectation>,
    pub build: BuildChoices,
}

/// What a problem says about a program, where its files do not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BuildChoices {
    /// A key of the table of languages.
    pub language: Option<String>,
    /// The file or class to start.
    pub entry_point: Option<String>,
}

impl Submission {
    /// Whether it is claimed to pass every case.
    pub fn is_correct(&self) -> bool {
        let passes =
            |claim: &Expectation| claim.cases.is_none() && claim.permitted == [Verdict::Accepted];
        self.claims.iter().any(passes) && self.claims.iter().all(|claim| !claim.partial)
    }
}

/// What a submission is said to get.
#[derive(Clone, Debug, Default)]
pub struct Expectation {
    /// The names of the cases that it is about; all if absent.
    pub cases: Option<Vec<String>>,
    /// Every case has one of these. Any, if empty.
    pub permitted: Vec<Verdict>,
    /// Some case has one of these. None needed, if empty.
    pub required: Vec<Verdict>,
    /// It earns some points, but not all.
    pub partial: bool,
    /// Bounds for the score: of `group`, or else of the problem.
    pub score: Option<(f64, f64)>,
    pub group: Option<String>,
    /// What the checker says of some case contains this.
    pub message: Option<String>,
    /// Its time is a lower bound for a derived time limit.
    pub sets_time_limit: bool,
    /// Its time is to say nothing about the limit.
    pub untimed: bool,
}

impl Expectation {
    pub fn covers(&self, case: &str) -> bool {
        match &self.cases {
            Some(names) => names.iter().any(|name| name == case),
            None => true,
        }
    }

    /// Whether the limit must stay well below its time.
    pub fn caps_time_limit(&self) -> bool {
        self.required == [Verdict::TimeLimit] && !self.untimed
    }
}

/// How a problem relates its time limit to its submissions.
#[derive(Clone, Copy, Debug)]
pub struct TimeRule {
    /// Nobody has stated the limit, so it is still to be derived.
    pub derive: bool,
    /// The limit is at least this many times the slowest accepted run.
    pub multiplier: f64,
    /// A slow submission needs at least this many times the limit.
    pub slow_factor: f64,
    /// A derived limit is a multiple of this many seconds.
    pub resolution: f64,
}

impl Default for TimeRule {
    /// As in Kattis 2025-09.
    fn default() -> Self {
        Self {
            derive: false,
            multiplier: 2.0,
            slow_factor: 1.5,
            resolution: 1.0,
        }
    }
}

impl TimeRule {
    /// The limit that follows from the slowest accepted run.
    pub fn limit_for(&self, slowest: Duration) -> Duration {
        let least = slowest.as_secs_f64() * self.multiplier;
        let steps = (least / self.resolution).ceil().max(1.0);
        Duration::from_secs_f64((steps * self.resolution).clamp(0.001, 3600.0))
    }
}
