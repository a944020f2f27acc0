//! What `stress` and `answer` come to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::Serialize;

use crate::{
    Case, CaseResult, Error, Message, Problem, ProgramRef, Rules, Unjudged, Verdict, facts,
};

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
    /// The reference's output on it.
    pub expected: Option<String>,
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
    /// In how many places the change is made, of which the line has the first.
    pub places: usize,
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

/// How to make one of a problem's cases, whose files need not exist.
///
/// The case's paths tell where `generate` stores it. Its expected output is the reference's.
#[derive(Clone, Debug)]
pub struct GeneratedCase {
    /// The name of the case.
    pub case: String,
    /// What prints the input. Without it, the input is a stored file.
    pub generator: Option<Call>,
}

/// A program with its arguments.
#[derive(Clone, Debug)]
pub struct Call {
    pub program: ProgramRef,
    pub args: Vec<String>,
}

/// How the validator is told to hold a subtask's cases to that subtask's bounds.
#[derive(Clone, Debug)]
pub struct SubtaskBounds {
    pub subtask: String,
    pub validator_args: Vec<String>,
    /// The names of the subtask's cases.
    pub cases: BTreeSet<String>,
}

impl SubtaskBounds {
    /// The rules under which every validator gets these arguments.
    pub fn applied_to(&self, rules: &Rules) -> Rules {
        Rules {
            validator_args: BTreeMap::from([(String::new(), self.validator_args.clone())]),
            ..rules.clone()
        }
    }
}

impl Problem {
    /// The bounds of the subtasks that a case is in.
    pub fn bounds_of(&self, case: &Case) -> Vec<&SubtaskBounds> {
        let all = self.subtask_bounds.iter();
        all.filter(|bounds| bounds.cases.contains(&case.name))
            .collect()
    }
}
