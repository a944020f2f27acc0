//! What is said about a problem or a whole run, whichever part of the judge found it.
//!
//! Each `Quoted` is a sentence from a stored report.

use std::time::Duration;

use serde::Serialize;

use super::*;
use crate::Verdict;

facts! {
    pub enum Finding {
        /// What `verify` found to hold.
        Holds(Message),
        Warning(Warning),
        /// What `verify` found wrong with a problem.
        Fault(Message),
    }

    pub enum Warning {
        /// Outside `verify`, a flaw stops nothing.
        Flaw(Flaw),
        Quoted(Quoted),
        NotJudged { student: String, problem: String, why: NoFile },
        BarelyTooSlow { submission: String, factor: Unrounded, time: Duration },
        /// Generated files, whose place others in the cache have taken.
        Outdated { files: Listing },
        Other(Message),
    }

    /// Why none of a program's cases ran.
    pub enum Unjudged {
        Unbuilt(Unbuilt),
        /// A submission in a language that `verify` cannot run.
        NotChecked { cause: Unbuilt },
        NoFile(NoFile),
        /// The problem can judge nothing.
        Error(Error),
        Quoted(Quoted),
    }
}

/// A finding, with the problem that it is about.
#[derive(Clone, Debug, Serialize)]
pub struct Remark {
    pub problem: Option<String>,
    pub finding: Finding,
}

impl Unjudged {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Unbuilt(unbuilt) => unbuilt.verdict(),
            Self::NoFile(no_file) => no_file.verdict(),
            Self::NotChecked { .. } | Self::Quoted(_) => Verdict::Skipped,
            Self::Error(_) => Verdict::JudgeError,
        }
    }

    /// What the compiler said, if it rejected the program.
    pub fn compilers_words(&self) -> Option<&str> {
        let Self::Unbuilt(Unbuilt::Rejected(
            Rejection::Compiler(complaint)
            | Rejection::NoTestlib { complaint, .. }
            | Rejection::OutOfSight { complaint, .. },
        )) = self
        else {
            return None;
        };
        match complaint {
            CompilerComplaint::Said { words, .. } => Some(words),
            _ => None,
        }
    }

    /// Without a long remedy, for a table's row.
    pub fn in_brief(&self) -> Self {
        match self {
            Self::NotChecked { cause } => Self::NotChecked {
                cause: cause.in_brief(),
            },
            other => other.clone(),
        }
    }
}
