//! What can be wrong with the settings of each format of problems.

use std::path::PathBuf;

use super::{Listing, Size, Suggestion, ValueFault, facts};

facts! {
    /// What a format offers and this judge cannot do.
    pub enum Feature {
        MultiPass,
        ProblemType { name: String },
        CheckerProtocol { name: String },
        CphInteractive,
        CphChecker,
        CompeteInteractive,
        CompeteSuiteType { name: String },
        CompeteExtendType { name: String },
        HustojTpj,
        KattisVersion { version: String },
        KattisStaticValidator,
        KattisMinimising,
        KattisDraftScoring,
        PolygonPointsPolicy { name: String },
        Setting { setting: String },
        OwnJudgingProgram { name: String },
        Communication,
    }

    /// In `problem.toml`.
    pub enum NativeError {
        Misnamed,
        TooLarge { limit: Size },
        NoProgramName,
        NoSuchProgram { path: PathBuf },
        InteractorOffStreams,
        IncompleteSubtask,
        UnknownSubtask { name: String, suggestion: Suggestion },
        NoCaseMatches { pattern: String, suggestion: Suggestion },
    }

    pub enum CompeteError {
        SeveralSuites { suites: Listing },
        NoMatcher,
    }

    pub enum HydroError {
        BadIni,
        BadRate { language: String },
        NoChecker,
        NoInteractor,
        UnknownSubtaskType { subtask: String, typed: String },
        CaseWithoutInput { subtask: String },
    }

    pub enum LuoguError {
        BadLimit { case: String, fault: ValueFault },
        UnknownFile { name: String },
    }

    pub enum PolygonError {
        NoTestSet,
        NoTag { tag: String },
        NoSource { tag: String },
        NoChecker,
        BadPoints { typed: String },
        BadTestCount,
        BadPathPattern { tag: String },
        TestLeftOut,
    }

    pub enum KattisError {
        NoMetadata,
        NoData,
        BadTimeFactor,
        NoOutputValidator,
        NotOneInteractor,
        UnknownValidatorFlag { flag: String },
        FlagNeedsNumber { flag: String },
        RepeatedTolerance { flag: String },
        UnknownGraderFlag { flag: String },
        BadMaxScore { typed: String },
        UnknownAggregation { typed: String },
        PassFailWithoutScore,
        UnboundedWithoutValidator,
        GroupsBesideCases,
        NotGenerated,
        NotOneGrader,
        BadClaim { pattern: String, fault: KattisExpectationFault },
    }

    /// In an entry of `submissions.yaml`.
    pub enum KattisExpectationFault {
        UnknownKey { key: String },
        UnknownVerdict { key: String },
        BadScore,
        BadTimeUse { typed: String },
        Glob(ValueFault),
    }
}
