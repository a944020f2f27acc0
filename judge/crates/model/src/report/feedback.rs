//! What one student is told. It holds nothing that the student may not see.

use std::path::PathBuf;

use serde::Serialize;

use crate::{BadEnding, CaseResult, MinorMistake, Outcome, Reason};

#[derive(Clone, Debug, Serialize)]
pub struct Feedback {
    pub student: String,
    /// Where the page goes.
    pub path: PathBuf,
    /// One for each problem.
    pub works: Vec<Work>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Work {
    /// A secret case has a name, a verdict and limits, but no input or output.
    pub outcome: Outcome,
    /// The handed-in file, and any other of the student's that holds the cause.
    pub sources: Vec<SourceText>,
    /// Where `--suggest` found a change that passes.
    pub line_to_change: Option<u32>,
    pub would_score: Option<WouldScore>,
    /// How the program does on an input that is none of the problem's.
    pub counterexample: Option<CaseResult>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SourceText {
    /// As a cause names it.
    pub name: String,
    pub text: String,
    pub is_cut: bool,
}

/// What a program earns once one slip is set aside.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct WouldScore {
    pub slip: MinorMistake,
    pub score: f64,
    pub max_score: f64,
}

/// Whether a reason holds only names and limits, and nothing that the program or a checker chose.
pub fn tells_nothing_of_case(reason: &Reason) -> bool {
    matches!(
        reason,
        Reason::Skipped(_)
            | Reason::NoOutputFile { .. }
            | Reason::InteractorFlooded
            | Reason::Ending(
                BadEnding::TooMuchStdout { .. }
                    | BadEnding::TooMuchInFiles { .. }
                    | BadEnding::TooMuchOutputInAll { .. }
                    | BadEnding::TooManyProcesses { .. }
            )
    )
}
