//! What `harden` comes to.

use std::path::PathBuf;

use serde::Serialize;

use super::{KeptInput, Verdict, facts};

#[derive(Clone, Debug, Default, Serialize)]
pub struct HardenResult {
    pub problem: String,
    pub program: String,
    pub seed: u64,
    /// Mutants that a stored case fails.
    pub defeated: usize,
    /// Mutants that pass the cases, and fail another valid input.
    pub exposed: Vec<ExposedMutant>,
    /// Mutants that pass the cases, and for which no such input was found. They may be right.
    pub undecided: usize,
    /// Mutants for which the time did not suffice.
    pub untried: usize,
    /// Together they defeat every exposed mutant.
    pub inputs: Vec<DefeatingInput>,
}

impl HardenResult {
    pub fn tried(&self) -> usize {
        self.defeated + self.exposed.len() + self.undecided
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct ExposedMutant {
    pub change: Change,
    pub file: String,
    /// Absent where a crate's line could not be told from others like it.
    pub line: Option<usize>,
    /// The line, escaped and clipped.
    pub before: String,
    pub after: String,
    pub verdict: Verdict,
    /// Its place among the result's `inputs`.
    pub input: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct DefeatingInput {
    pub input: KeptInput,
    /// The case that `--save` added, and the subtasks that it was put in.
    pub saved: Option<PathBuf>,
    pub subtasks: Vec<String>,
}

facts! {
    /// The kinds of mistake that a mutant has.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Change {
        Comparison,
        OffByOne,
        NarrowerType,
        DroppedStatement,
        DroppedCase,
    }
}
