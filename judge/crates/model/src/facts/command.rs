//! What can be wrong with what a command was asked to do.

use std::path::PathBuf;

use super::*;

facts! {
    pub enum CommandError {
        NoProblems { folder: PathBuf },
        NoWorkspaceToJudge,
        NoWorkspaceToGrade,
        NothingToTry,
        SeveralCasesToTry { names: Listing },
        UnknownProblem { typed: String, suggestion: Suggestion },
        SeveralWithLetter { typed: String, names: Listing },
        NeedsOneProblem,
        OneFileForProblems { first: PathBuf, second: PathBuf },
        FileAndProgram { file: PathBuf },
        NoCasesBeside { source: PathBuf, stem: String, warnings: Lines<Warning> },
        NoCases { folder: PathBuf },
        NothingToJudge { folder: PathBuf, warnings: Lines<Warning> },
        NoCaseMatches { pattern: String, suggestion: Suggestion },
        NeedsProgram { problem: String },
        NotASource { cause: Unavailable },
        NoSubmissions { warnings: Lines<Warning> },
        ReportsShareFile { first_flag: String, second_flag: String, path: PathBuf },
        ReportUnwritable,
        NotOurReport { flag: String },
        ReportWasChanged { flag: String },
        ReportOfOtherStudents { flag: String },
        ReportReplacesInput { flag: String, report: PathBuf, input: PathBuf },
        SheetWithoutClass,
        NoThread { cause: OsError },
        Cli(CliError),
    }

    pub enum CommandWarning {
        FlagsDoNotApply { problem: String },
        ProblemRenamed { shared: String, typed: String, name: String },
        EmptyShard,
        NoSandboxHere,
        NoStackLimitHere,
        SourcesBesideCrate { problem: String, sources: Vec<PathBuf> },
        OptionDoesNotApply { flag: String },
    }

    /// Why `merge` cannot use a stored report.
    pub enum ReportFault {
        NotAReport { cause: String },
        NewerSchema { schema: u32, known: u32 },
        Interrupted,
        NotAShard,
        OtherRun { first: PathBuf },
        RepeatedShard { index: usize, count: usize, other: PathBuf },
        MissingShards { missing: Listing, count: usize },
        NoReports,
        Damaged,
    }
}
