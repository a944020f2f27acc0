//! What `new`, `listen`, `export`, `verify` and `--thorough` have to tell.

use super::*;
use crate::Verdict;

facts! {
    /// What a command that has no report tells as it goes.
    pub enum Notice {
        News(Message),
        Warning(Message),
        Refusal(RequestFault),
    }

    /// Why a problem cannot have a name.
    #[derive(Copy)]
    pub enum NameFault {
        FirstCharacter,
        OtherCharacter,
        TooLong { most_bytes: usize },
        Reserved,
    }

    /// Why `listen` refused a request.
    pub enum RequestFault {
        TooSlow { most_seconds: u64 },
        EndedEarly,
        HeadTooLong,
        NotHttp { cause: String },
        FromWebPage { origin: String },
        ForOtherHost { host: String },
        NotPost,
        NotJson,
        TooLarge { limit: Size },
        NoLength,
        /// The request was sound, but its problem could not be added.
        Error(Error),
    }

    #[derive(Copy)]
    pub enum ExportTarget {
        /// The legacy format.
        Kattis,
        Kattis2025,
        Hydro,
        Luogu,
    }

    /// Something of a problem that a target may have no place for.
    #[derive(Copy)]
    pub enum Part {
        Grader,
        OutputOnly,
        Passes,
        Constants,
        CheckerFiles,
        SeveralJudges,
        CaseExtras,
        RulesPerCase,
        NamedFiles,
        Scoring,
        UnscoredBelowHundred,
        Requirements,
        Protocol,
        CheckerArguments,
        CheckerLanguage,
        PartialScores,
        LimitsPerCase,
        OutputLimit,
        LanguageFactors,
        Statement,
        Latex,
        Validator,
        Submissions,
    }

    #[derive(Copy)]
    pub enum ThoroughCheck {
        Cases,
        Sanitizers,
        LargestInputs,
        StressTest,
    }

    pub enum AnyVerdictOf {
        One { verdict: Verdict },
        Several { first: Verdict, others: Box<AnyVerdictOf> },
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
    fn value(&self) -> Value {
        Value::Text(self.0.to_string())
    }
}

/// A number that is written with one decimal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tenths(pub f64);

impl Field for Tenths {
    fn value(&self) -> Value {
        Value::Text(format!("{:.1}", self.0))
    }
}

stored_as_its_field!(Unrounded, Tenths);
