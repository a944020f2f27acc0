//! How programs did.

use serde::{Deserialize, Serialize};

use super::{
    Cause, Format, Group, Hint, InteractionLine, Note, Reason, SavedOutput, Unjudged, Unscored,
    Verdict, Warning,
};

/// Which part of a partitioned run a report holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardOfRun {
    /// From 1.
    pub index: usize,
    pub count: usize,
    /// Equal in all shards of one run.
    pub fingerprint: String,
    /// How many results the whole run has.
    pub results: usize,
}

/// How one program did on one problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub problem: String,
    pub program: String,
    pub student: Option<String>,
    pub verdict: Verdict,
    pub score: f64,
    pub max_score: f64,
    /// Why no case ran, such as the compiler's messages.
    pub unjudged: Option<Box<Unjudged>>,
    /// Why it does not compile. The cause of any other failure is among its case's details.
    pub cause: Option<Box<Cause>>,
    /// A stored report may name none.
    pub format: Option<Format>,
    pub warnings: Vec<Warning>,
    pub subtasks: Vec<SubtaskResult>,
    pub standing: Option<Standing>,
    pub shard: Option<Box<ShardOfOutcome>>,
    pub cases: Vec<CaseResult>,
}

impl Outcome {
    /// How many cases are accepted.
    pub fn accepted(&self) -> usize {
        let is_accepted = |case: &&CaseResult| case.verdict == Verdict::Accepted;
        self.cases.iter().filter(is_accepted).count()
    }

    pub fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| case.verdict.is_failure())
    }

    /// The first cause that was found, wherever it is kept.
    pub fn any_cause(&self) -> Option<&Cause> {
        let mut cases = self.cases.iter();
        self.cause.as_deref().or(cases.find_map(CaseResult::cause))
    }

    /// Whether it failed before any case ran.
    pub fn has_failed_unjudged(&self) -> bool {
        self.unjudged.is_some() && self.verdict.is_failure()
    }

    pub fn slowest_ms(&self) -> f64 {
        let times = self.cases.iter().map(|case| case.cpu_ms);
        times.fold(0.0, f64::max)
    }

    pub fn peak_kib(&self) -> u64 {
        let peaks = self.cases.iter().map(|case| case.memory_kib);
        peaks.max().unwrap_or(0)
    }

    /// Gives the verdict and the scores that follow from the cases, and skips those that a subtask's needs rule out.
    ///
    /// `positions` tells where each case stands among the problem's `total`.
    pub fn settle(&mut self, scoring: Option<&Group>, positions: &[usize], total: usize) {
        let mut by_position: Vec<Option<&mut CaseResult>> = (0..total).map(|_| None).collect();
        for (case, &position) in self.cases.iter_mut().zip(positions) {
            by_position[position] = Some(case);
        }
        // Only a problem without subtasks has cases that are not compared. They count for nothing.
        by_position.retain(|case| !case.as_ref().is_some_and(|case| case.is_not_compared()));
        let scores = super::score(scoring, &mut by_position);
        self.score = scores.score;
        self.max_score = scores.max_score;
        self.subtasks = scores.subtasks;
        if self.unjudged.is_none() {
            let compared = self.cases.iter().filter(|case| !case.is_not_compared());
            self.verdict = Verdict::of_all(compared.map(|case| case.verdict));
        }
    }
}

/// How a submission that `verify` judged compares with what is claimed about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    AsClaimed,
    NotAsClaimed,
    Unclaimed,
    NotChecked,
}

/// What `merge` needs to put an outcome's parts together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardOfOutcome {
    /// The outcome's place in the whole run.
    pub position: usize,
    pub case_positions: Vec<usize>,
    pub case_count: usize,
    pub scoring: Option<Group>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SubtaskResult {
    pub name: String,
    pub verdict: Verdict,
    pub score: f64,
    pub max_score: f64,
    pub accepted: usize,
    pub total: usize,
    pub reason: Option<Unscored>,
}

/// How one program did on one case.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    /// It is copied from the case when the outcome is complete.
    #[serde(default)]
    pub is_sample: bool,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
    /// Absent where there is nothing to say, as for most accepted cases.
    pub reason: Option<Box<Reason>>,
    pub time_limit_ms: f64,
    pub memory_limit_kib: u64,
    /// A checker's partial score.
    pub credit: Option<Credit>,
    /// What is worth knowing although it did not change the verdict, one line each.
    pub notes: Vec<Note>,
    pub details: Option<Box<Details>>,
}

impl CaseResult {
    /// A case on which the program did not run.
    pub fn unrun(name: &str, verdict: Verdict, reason: Option<Reason>) -> Self {
        Self {
            name: name.into(),
            verdict,
            reason: reason.map(Box::new),
            ..Self::default()
        }
    }

    pub fn cause(&self) -> Option<&Cause> {
        self.details.as_ref()?.cause.as_ref()
    }

    pub fn set_cause(&mut self, cause: Cause) {
        self.details.get_or_insert_default().cause = Some(cause);
    }

    pub fn is_not_compared(&self) -> bool {
        self.reason.as_deref() == Some(&Reason::NotCompared)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Credit {
    /// A share of what the case is worth, from 0 to 1.
    Fraction(f64),
    Points(f64),
}

/// What a reader needs to understand a case. All text is already escaped and clipped.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Details {
    pub input_path: String,
    pub input: Vec<String>,
    pub diff: Vec<DiffRow>,
    /// The start of the output, where there is no diff.
    pub output: Vec<String>,
    pub dialogue: Vec<InteractionLine>,
    pub stderr: Vec<String>,
    pub hints: Vec<Hint>,
    pub cause: Option<Cause>,
    pub test: Option<crate::FailingTest>,
    pub fix: Option<crate::Fix>,
    pub saved_output: Option<SavedOutput>,
    pub rerun: Option<String>,
    /// SVG from the problem's visualizer.
    pub picture: Option<String>,
    /// Only for an editor, so it is not escaped.
    pub printed: Option<crate::Printed>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DiffRow {
    pub side: Side,
    pub line: u64,
    /// Unchanged and changed text in turn, starting with unchanged.
    pub parts: Vec<String>,
}

/// Which text a row of a diff is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Both,
    Expected,
    Output,
}
