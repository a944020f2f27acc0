//! What concerns graders, passes, handed-in outputs, and the formats that came later.

use std::path::PathBuf;

use super::*;

facts! {
    /// Why a problem's way of judging cannot be followed.
    pub enum TaskError {
        PassesWithoutJudge,
        BadPasses { most: usize },
        OutputOnlyButRuns,
        ScorerNeedsAllCases,
        GraderIsNoFile { path: PathBuf },
    }

    /// In the settings of LemonLime, UOJ, CMS or Library Checker, or of a judge that we do not read.
    pub enum ForeignError {
        OtherJudge { judge: String },
        NotLemons { said: String },
        SeveralContests { files: Listing },
        NameOneTask { tasks: Listing },
        UnevenFiles { subtask: usize },
        BadValue { key: String, typed: String },
        MissingKey { key: String },
        BadLine { line: usize },
        StrayInteractor,
    }

    /// What a package holds that we do not apply.
    pub enum PackageWarning {
        ContestsLanguages { path: PathBuf },
        UnusedFile { path: PathBuf },
        NoProgram { path: PathBuf },
        KeyNotApplied { file: String, key: String },
        EmptySubtask { subtask: String },
        UnknownNeed { subtask: String, needed: String },
        FewerThanListed { stored: usize, listed: usize },
        DiffApproximated { arguments: String },
        IncompleteCmsScoring,
        InputsNotListed { inputs: Listing },
    }
}

wrapped_through!(TaskError, ForeignError => LoadError => Trouble);
wrapped_through!(PackageWarning => LoadWarning => Warning);
