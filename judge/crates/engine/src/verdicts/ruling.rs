//! A verdict, before the figures of its run are added.

use judge_model::{Credit, Error, Note, Reason, Result, Verdict};

use super::Mismatch;

pub struct Ruling {
    pub verdict: Verdict,
    /// Only an accepted output may have none.
    pub reason: Option<Reason>,
    pub credit: Option<Credit>,
    pub mismatch: Option<Mismatch>,
    /// What the comparison forgave.
    pub(super) note: Option<Note>,
}

impl Ruling {
    pub(super) fn accepted() -> Self {
        Self {
            verdict: Verdict::Accepted,
            reason: None,
            credit: None,
            mismatch: None,
            note: None,
        }
    }

    pub fn because(verdict: Verdict, reason: impl Into<Reason>) -> Self {
        Self {
            verdict,
            reason: Some(reason.into()),
            credit: None,
            mismatch: None,
            note: None,
        }
    }
}

/// Keeps the solution's time and output in the result when its checker fails.
pub fn or_judge_error(ruling: Result<Ruling>) -> Result<Ruling> {
    match ruling {
        Err(error @ Error::Judge { .. }) => Ok(Ruling::because(Verdict::JudgeError, error)),
        other => other,
    }
}
