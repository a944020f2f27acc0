//! The verdicts, and how those of several cases make one.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "CE")]
    CompileError,
    /// The fault of the problem or the judge.
    #[serde(rename = "JE")]
    JudgeError,
    #[default]
    #[serde(rename = "SKIP")]
    Skipped,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::JudgeError => "JE",
            Self::Skipped => "SKIP",
        }
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Skipped)
    }

    /// JE if any, else the first failure. Only work that was all done and all right is AC.
    pub fn of_all(verdicts: impl IntoIterator<Item = Self>) -> Self {
        let precedence = |verdict: &Self| match verdict {
            Self::JudgeError => 0,
            Self::Skipped => 2,
            Self::Accepted => 3,
            _ => 1,
        };
        // Of equals, this keeps the first.
        let decisive = verdicts.into_iter().min_by_key(precedence);
        decisive.unwrap_or(Self::Skipped)
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(self.code())
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{self, *};

    #[test]
    fn a_whole_is_accepted_only_if_it_has_parts_and_all_are() {
        assert_eq!(Verdict::of_all([Accepted, Accepted]), Accepted);
        assert_eq!(Verdict::of_all([Accepted, Skipped]), Skipped);
        assert_eq!(Verdict::of_all([]), Skipped);
    }

    #[test]
    fn the_first_failure_decides_unless_the_judge_failed() {
        assert_eq!(
            Verdict::of_all([Skipped, TimeLimit, WrongAnswer]),
            TimeLimit
        );
        assert_eq!(Verdict::of_all([WrongAnswer, JudgeError]), JudgeError);
    }
}
