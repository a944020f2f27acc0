//! What `stress` and `answer` come to.

use std::path::PathBuf;

use crate::Message;
use serde::Serialize;

use super::{CaseResult, Error, Unjudged, Verdict};

#[derive(Clone, Debug, Default, Serialize)]
pub struct StressResult {
    pub problem: String,
    pub seed: u64,
    /// The inputs that were tried.
    pub runs: usize,
    pub verdict: Verdict,
    /// Why the search could not start or go on.
    pub stopped_by: Option<Unjudged>,
    /// The lines of the shape that inputs were made from.
    pub shape: Option<Vec<String>>,
    pub found: Option<Counterexample>,
}

/// One call of a generator.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Draw {
    pub seed: u64,
    pub size: usize,
}

/// An input on which a solution fails.
#[derive(Clone, Debug, Serialize)]
pub struct Counterexample {
    /// How the solution did on the shrunk input.
    pub result: CaseResult,
    pub shrunk: KeptInput,
    pub original: KeptInput,
    /// Absent where no generator made it.
    pub draw: Option<Draw>,
    /// A validator or a saved shape accepted the shrunk input.
    pub validated: bool,
    /// Where it goes beyond what the cases show, if nothing vouches for it.
    pub leaves_ranges: Option<Message>,
    pub shrink_tries: usize,
    pub out_of_budget: bool,
    /// The case that `--save` added.
    pub saved: Option<PathBuf>,
    /// Those that the saved case is in, if the problem has any.
    pub subtasks: Option<Vec<String>>,
    pub rerun: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct KeptInput {
    pub text: String,
    /// Its first lines, escaped and clipped.
    pub start: Vec<String>,
    /// A copy in the cache, if one could be written.
    pub copy: Option<PathBuf>,
}

/// What became of one case's expected output, or of another file that a command writes.
#[derive(Clone, Debug, Serialize)]
pub struct AnswerResult {
    pub problem: String,
    pub case: String,
    pub path: PathBuf,
    pub answered: Answered,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Answered {
    Written,
    Replaced,
    /// The reference gave what was there already.
    Unchanged,
    /// It was there already, and `--force` was not given.
    Kept,
    /// `generate --prune` found no generator command for it.
    Removed,
    Failed(Error),
}
