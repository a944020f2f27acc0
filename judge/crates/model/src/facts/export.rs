//! What `export` cannot carry, and what it finds on reading its zip back.

use super::*;
use crate::Verdict;

facts! {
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

    pub enum ExportError {
        NotAZip,
        Exists,
        IsTheProblem,
        NoAnswer,
        /// The target would judge otherwise without it.
        CannotExpress { target: ExportTarget, part: Part },
        NeedsNewerFormat { part: Part },
        NotConfirmed { submission: String, cause: Unbuilt },
        NoSingleSource { role: Role },
        DoesNotBuildThere { target: ExportTarget, standard: String, cause: Unbuilt },
        TooManyCases { target: ExportTarget, count: usize, most: usize },
        TooMuchTime { target: ExportTarget, seconds: u64, most: u64 },
        TooMuchMemory { target: ExportTarget, mib: u64, most: u64 },
        OutputTooLarge { target: ExportTarget, case: String, most: u64 },
        DataTooLarge { target: ExportTarget, is_zipped: bool, megabytes: u64, most: u64 },
    }

    pub enum ExportWarning {
        LeftOut { target: ExportTarget, part: Part },
        ValidatorLeftOut { error: Error },
        WholePoints { target: ExportTarget },
        NoStatement,
        NoSamples,
        NoValidator,
        NoAcceptedSubmission,
        SampleNotShown { case: String },
        UnusualText { cases: Listing },
        ScoresUnread,
        TimeLimitDerived { seconds: String },
        SubmissionsLeftOut { submissions: Listing },
        NewFormatUnread,
        ChooseLowest,
        TagSpecialJudge,
        TagInteractive,
        Unconfirmed { submission: String, verdict: Verdict },
        Borderline { submission: String },
        Rounded { submission: String, was: String, is: String },
        Unchecked,
    }

    /// How an export judges otherwise than its problem.
    pub enum ExportFault {
        OtherCases { written: usize, read: usize },
        DoesNotRun { error: Error },
        InvalidInput { case: String, objection: Complaint },
        OutputJudgedOtherwise { case: String, is_empty: bool, was: Verdict, is: Verdict },
        Unjudged { submission: String, cause: Box<Unjudged> },
        OtherVerdict {
            submission: String,
            case: String,
            was: Verdict,
            is: Verdict,
            reason: Option<Box<Reason>>,
        },
        OtherScore { submission: String, was: String, is: String },
    }
}

wrapped_through!(ExportError => SettingError => Trouble);
wrapped_through!(ExportWarning => SettingWarning => Finding);
wrapped_through!(ExportFault => SettingFault => Finding);
