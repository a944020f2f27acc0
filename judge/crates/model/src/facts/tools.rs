//! What can go wrong with a problem's own programs.

use std::path::PathBuf;

use super::*;

facts! {
    pub enum ToolError {
        CannotBeBuilt { role: Role, cause: Unbuilt },
        NotBuilt { role: Role },
        Failed { role: Role, complaint: Complaint },
        NoPicture { most: Size },

        InvalidGenerated { objection: Complaint },
        /// The solution got JE on an input that `stress` tried.
        TrialUnjudged { reason: Option<Box<Reason>> },
        OnGeneratedInput { trouble: Box<Trouble>, seed: u64, size: usize },

        NoReferenceForAnswer { problem: String },
        NoInputs { folder: PathBuf },
        NoAnswerFiles,
        AnswerRejected { reason: Option<Reason> },
        AnswerIsInput { path: PathBuf },
        AnswerIsShared { path: PathBuf },
        AnswerIsSource { path: PathBuf },
    }

    /// Why a tool failed, or a validator rejected an input.
    pub enum Complaint {
        Silent { ending: Option<Reason> },
        /// `words` are the last on its stderr, and `refusal` is what the sandbox denied it.
        Spoken { ending: Option<Reason>, words: String, refusal: Option<Refusal> },
        InSubtask { subtask: String, complaint: Box<Complaint> },
    }

    /// Why a checker's or an interactor's run gives no verdict.
    pub enum CheckerFault {
        Ending(BadEnding),
        Stopped,
        UncaughtException,
        KeptSolutionWaiting,
        UnknownCode { code: i32 },

        SaysProblemIsFaulty,
        CodeForFaultyProblem,
        NoPoints,
        PointsForWorthlessCase,
        /// The points are text, so that none of their decimals are lost.
        TooManyPoints { points: String },

        UnknownKattisCode { code: i32 },
        ScoreIsNoNumber { file: String },
        ScoreForRejectedCase,
        NoScore,
        NoScoreForUnboundedCase,
        TwoScores,
        ScoreOutOfRange,
        ScoreInWholeGroup,

        TooManyPasses { most: usize },
        NoScorePrinted,
        NoScoreWritten,
        NoGroupResult,
    }
}
