//! Why a case could not be judged.

use std::path::PathBuf;

use super::*;

facts! {
    pub enum CheckError {
        NoAnswer { input: PathBuf, answer: PathBuf },
        DiskFull { folder: PathBuf },
        ChecksDoNotStart,
        CheckerFailed { role: Role, fault: CheckerFault },
        CheckerFailedSaying {
            role: Role,
            fault: CheckerFault,
            words: String,
            refusal: Option<Refusal>,
        },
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
