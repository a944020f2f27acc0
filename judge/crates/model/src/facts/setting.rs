//! What setting a problem can run into: its generator commands, its stated intent, and its export.

use std::path::PathBuf;
use std::time::Duration;

use super::*;

facts! {
    pub enum SettingError {
        GeneratedCase(GenerateTableError),
        Expectation(ExpectationError),
        Making(MakingError),
        Export(ExportError),
        NoSuchStatement { path: PathBuf },
        BoundsWithoutValidator,
    }

    /// In a `[[generate]]` table.
    pub enum GenerateTableError {
        BadName { name: String },
        RepeatedCase { case: String },
        BadCount { most: usize },
        BadCommand,
        ProgramNotFirst { program: String },
        UnknownPlaceholder { typed: String },
        CasesAllAlike,
    }

    /// In a `[[submission]]` table.
    pub enum ExpectationError {
        UnknownSubmission { path: String, suggestion: Suggestion },
        NothingExpected,
        ImpossibleScore { most: Unrounded },
        NoSubtasks,
        UnknownVerdict { typed: String },
    }

    /// Why a generator command's case could not be made.
    pub enum MakingError {
        OfGenerated { case: String, command: String, cause: Box<Error> },
        OfStored { case: String, cause: Box<Error> },
        OfSeveral { first: Box<MakingError>, others: usize },
        InvalidInput { objection: Complaint },
        NotDeterministic,
        EmptyInput,
        AnswerOfOtherInput { answer: PathBuf },
        NoRecipes,
        InArchive,
        BadLedger { line: usize },
    }

    /// What was checked of a setter's intent, and holds.
    pub enum SettingNote {
        WithinBounds { count: usize },
        BoundsReached,
        /// `slow` is the least that the quickest slow submission needs.
        ProposedLimit { limit: Duration, accepted: Duration, slow: Option<Duration> },
    }

    pub enum SettingWarning {
        NoReference,
        Leftovers { files: Listing },
        /// Generated files, whose place others in the cache have taken.
        Outdated { files: Listing },
        MayBeOutdated { cases: Listing, cause: Box<Error> },
        DiffersFromRecipe { files: Listing },
        IdenticalInputs { cases: Listing },
        ConstantOutputPasses { subtask: String, count: usize, case: String },
        BoundsUnreached { bounds: Vec<TestlibBound> },
        SubtaskBoundsUnreached { subtask: String, bounds: Vec<TestlibBound> },
        NoLimitFits { accepted: Duration, slow: Duration, submission: String },
        Export(ExportWarning),
    }

    /// What a testlib validator allows. `value` is there if it is the same in every input.
    pub enum TestlibBound {
        Least { variable: String, value: Option<String> },
        Most { variable: String, value: Option<String> },
        Feature { name: String },
    }

    pub enum SettingFault {
        Edited { path: PathBuf },
        Foreign { path: PathBuf },
        Outdated { path: PathBuf },
        AnswerWouldBeStale { path: PathBuf, answer: PathBuf },
        /// What is only a warning elsewhere.
        Checked(SettingWarning),
        Export(ExportFault),
    }
}

wrapped_through!(GenerateTableError, ExpectationError, MakingError => SettingError => Trouble);
wrapped_through!(SettingNote => Confirmation => Finding);
wrapped_through!(SettingWarning => Warning => Finding);
wrapped_through!(SettingFault => Fault => Finding);
