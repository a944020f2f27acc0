//! What can be wrong with a problem as it is stored, whatever its format.

use std::path::PathBuf;

use super::*;

facts! {
    /// Why a problem cannot be read. Each is said of a file or folder, which the [`Error`] names.
    pub enum LoadError {
        NotAProblem,
        SeveralProblems { folders: Listing },
        SeveralProblemsInArchive { folders: Listing },
        Unsupported { feature: Feature },
        SameCaseName { other: PathBuf, case: String },
        Archive(ArchiveError),
        Package(PackageError),
        Subtask(SubtaskError),
        Beside(BesideError),
        Compete(CompeteError),
        Hydro(HydroError),
        Kattis(KattisError),
        Luogu(LuoguError),
        Native(NativeError),
        Polygon(PolygonError),
        Task(TaskError),
        Foreign(ForeignError),
    }

    /// Why the cases that an editor keeps for a source cannot be read.
    pub enum BesideError {
        NotOfCph { said: String },
        SeveralOfCph { paths: Vec<PathBuf> },
        NotOfCompetitest,
    }

    /// Why a zip is not unpacked.
    pub enum ArchiveError {
        /// `said` is the unpacker's text.
        Damaged { said: String },
        EntryLargerThanStated,
        TooManyEntries { count: usize, limit: usize },
        TooLarge { limit: Size },
        OverSharedLimit { entries: usize, size: Size },
        TooDeep { limit: usize },
        EntryLeaves { name: String },
        LinkLeaves { link: PathBuf },
        RepeatedEntry { path: PathBuf },
    }

    /// What is wrong with a problem's files and links.
    pub enum PackageError {
        NotAPlainFile,
        TooManyFiles { most_files: usize, most_links: usize },
        LinkLeaves { target: PathBuf },
        LinkToNothing,
        LinkLoop,
        NamesOutside { name: String },
        NamesMissing { name: String },
    }

    /// Why a problem's subtasks cannot be scored.
    pub enum SubtaskError {
        TooMany { limit: usize },
        NeedsUnknown { subtask: String, needed: String, suggestion: Suggestion },
        NeedsItself { subtask: String },
        /// The score is text, because JSON has no number for an infinity or a NaN.
        BadScore { subtask: String, score: String },
    }

    /// What was assumed or left aside while reading a problem.
    pub enum LoadWarning {
        PartOfProblem { problem: PathBuf },
        AnswersDiffer { chosen: PathBuf, other: PathBuf },
        UnknownKey { file: String, key: String },
        InNoSubtask { input: PathBuf },
        LeftToOtherSources { inputs: Listing },
        SubtasksGetLowest,
        SubtasksGetSum,
        OneTestSet { name: String },
        Package(PackageWarning),
        LanguagesNotChecked { languages: Vec<String> },
    }

    /// What is wrong with a problem, but leaves it able to judge.
    pub enum Flaw {
        AnswerWithoutInput { answer: PathBuf },
        /// A part that judging does not need cannot be read.
        Error(Error),
    }
}

wrapped_through!(
    ArchiveError, BesideError, PackageError, SubtaskError, CompeteError, HydroError, KattisError, LuoguError,
    NativeError, PolygonError => LoadError => Trouble
);
