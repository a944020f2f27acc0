//! What `verify` finds.

use std::path::PathBuf;
use std::time::Duration;

use super::*;
use crate::Verdict;

facts! {
    /// What is wrong with a problem.
    pub enum VerifyFault {
        Shape(ShapeFinding),
        NoCases { folder: PathBuf },
        InvalidInput { input: PathBuf, objection: Box<Complaint> },
        /// A validator could not be run on it.
        UnvalidatedInput { input: PathBuf, error: Error },
        AnswerRejected { answer: PathBuf, reason: Option<Box<Reason>> },
        EmptyOutputUnjudged { case: String, error: Error },
        EmptyOutputPasses,
        HashesDiffer { count: usize, files: Listing },

        StaleAnswer { answer: PathBuf, reason: Option<Clipped<Reason>>, remedy: StaleRemedy },
        IncomparableAnswer { answer: PathBuf, reason: Option<Clipped<Reason>>, remedy: StaleRemedy },

        SavedCaseInNoSubtask { input: PathBuf },
        FailedCaseInNoSubtask { input: PathBuf, submission: String, verdict: Verdict },

        InvalidInputAccepted { input: PathBuf },
        OutputTestsInteractor { output: PathBuf },
        WrongOutputAccepted { output: PathBuf },
        OutputMisjudged { output: PathBuf, verdict: Verdict, reason: Option<Box<Reason>> },

        NotAsClaimed { submission: String, breach: UnmetExpectation },
    }

    /// How to write an expected output anew.
    pub enum StaleRemedy {
        UnpackFirst,
        Run { command: String },
    }

    /// How a submission departs from what is claimed about it.
    pub enum UnmetExpectation {
        /// `line` is the compiler's.
        CompilerError { line: String },
        NotCompiled { cause: Clipped<Unjudged> },
        Unjudged { cause: Option<Box<Unjudged>> },
        CaseUnjudged { case: String, reason: Option<Box<Reason>> },
        ForbiddenVerdict {
            case: String,
            verdict: Verdict,
            permitted: AnyVerdictOf,
            reason: Option<Clipped<Reason>>,
        },
        Undefeated { required: Verdict },
        FailsOtherwise { required: AnyVerdictOf },
        FullMarks,
        NoPoints,
        ScoreOutOfRange { score: Unrounded, low: Unrounded, high: Unrounded },
        MessageMissing { words: String },
        OtherScore { score: String, stated: Unrounded },
        InSubtask { subtask: String, breach: Box<UnmetExpectation> },
        Skipped,
    }

    pub enum AnyVerdictOf {
        One { verdict: Verdict },
        Several { first: Verdict, others: Box<AnyVerdictOf> },
    }

    /// What is doubtful about a problem, or went unchecked.
    pub enum VerifyWarning {
        ToolNotRun { role: Role, path: PathBuf, cause: Box<Unbuilt> },
        NoValidator,
        NoValidatorRan,
        InvalidInputsUntried { count: usize },
        DuplicateInputs { cases: Listing },
        SubmissionsNotJudged,
        AnswersUnchecked { count: usize, cases: Listing },
        TimeLimitUntested,
        ThinMargin { margin: TimeMargin, wanted: Unrounded },
        BarelyTooSlow { submission: String, factor: Unrounded, time: Duration },
    }

    /// What was checked and holds.
    pub enum VerifyNote {
        Shape(ShapeFinding),
        InputsValid { count: usize },
        AnswersAccepted { count: usize },
        EmptyOutputFails { failed: usize, judged: usize },
        ValidatorTestsPass { count: usize },
        ReferenceAgrees { count: usize },
        AnswersConfirmed { count: usize, time: Duration, cases: Listing },
        Margin(TimeMargin),
        CutShort { count: usize, submissions: Listing },
        HashesMatch { count: usize },
    }

    /// The accepted run that comes closest to its time limit.
    pub enum TimeMargin {
        Closest { ratio: Tenths, time: Duration, limit: Duration, submission: String, case: String },
    }
}

impl AnyVerdictOf {
    /// Each once, in the order of their codes. None, if there is no verdict.
    pub fn new(verdicts: &[Verdict]) -> Option<Self> {
        let mut verdicts = verdicts.to_vec();
        verdicts.sort_by_key(|verdict| verdict.code());
        verdicts.dedup();

        let verdict = verdicts.pop()?;
        let mut any = Self::One { verdict };
        for first in verdicts.into_iter().rev() {
            let others = Box::new(any);
            any = Self::Several { first, others };
        }
        Some(any)
    }
}

/// A number that is written with all its decimals, as the user gave it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unrounded(pub f64);

impl Field for Unrounded {
    fn value(&self) -> Value<'_> {
        Value::Text(self.0.to_string().into())
    }
}

/// A number that is written with one decimal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tenths(pub f64);

impl Field for Tenths {
    fn value(&self) -> Value<'_> {
        Value::Text(format!("{:.1}", self.0).into())
    }
}

stored_as_its_field!(Unrounded, Tenths);
