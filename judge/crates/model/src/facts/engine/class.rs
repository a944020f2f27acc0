//! What `grade` has to tell about a class.

use std::path::PathBuf;

use crate::*;

facts! {
    /// Why a class cannot be graded as it was asked.
    pub enum ClassError {
        TooManyFiles { limit: usize },
        UnknownStudent { typed: String, suggestion: Suggestion },
        SeveralStudents { typed: String, names: Listing },
        NoCaseToUnscore { pattern: String, suggestion: Suggestion },
        NothingScored { problem: String },
        FolderInClass { flag: String },
        NotAFolder { flag: String },
        LeftFromEarlierRun { flag: String, files: Listing },
        CollectedDiffers,
        Roster(RosterFault),
    }

    /// What is wrong with a class list.
    pub enum RosterFault {
        Workbook,
        Empty,
        UnclearColumns { line: u64 },
        OpenQuote { line: u64 },
        RoundedId { line: u64, id: String },
        Repeated { first: u64, line: u64, text: String },
    }

    pub enum ClassWarning {
        NotOnRoster { path: PathBuf },
        UnclearOwner { path: PathBuf, students: Listing },
        PagesWithoutSandbox,
        UndefinedBehaviour { place: String },
    }

    /// What is worth knowing about a run, although nothing is wrong.
    pub enum ClassNote {
        Layout { layout: SubmissionLayout, has_rooms: bool },
        MarkChanged { student: String, problem: String, before: String, now: String },
        NoMarkChanged,
        WouldScore { student: String, problem: String, slip: MinorMistake, score: String },
        PagesWritten { count: usize, folder: PathBuf },
        Collected { count: usize, folder: PathBuf },
    }

    /// How the names of files and folders tell whose work is for which problem.
    #[derive(Copy)]
    pub enum SubmissionLayout {
        StudentFolders,
        StudentZips,
        FlatNames,
        ProblemFolders,
        Moodle,
        Canvas,
        LemonLime,
    }

    /// Why no file is taken for a problem, although the student may have meant one for it.
    pub enum UnclearSubmission {
        /// `wanted` is the name that would do.
        Misnamed { paths: Listing, wanted: String },
        Unassigned { paths: Listing, wanted: String },
        NotASource { paths: Listing, wanted: String },
        OtherArchive { path: PathBuf },
        NestedTooDeep { path: PathBuf, limit: usize },
        BadZip { cause: Error },
        UnclearOwner { path: PathBuf },
    }

    /// A mistake that is not in a program's logic.
    #[derive(Copy)]
    pub enum MinorMistake {
        FileName,
        InputOrOutputFile,
        Standard,
    }
}

wrapped_through!(ClassError => EngineError => Trouble);
wrapped_through!(UnclearSubmission => BadSubmission => NoFile);
impl From<ClassNote> for Finding {
    fn from(note: ClassNote) -> Self {
        Confirmation::from(DerivedLimit::from(note)).into()
    }
}

impl From<RosterFault> for Trouble {
    fn from(fault: RosterFault) -> Self {
        ClassError::from(fault).into()
    }
}

impl From<ClassWarning> for Warning {
    fn from(warning: ClassWarning) -> Self {
        EngineWarning::from(warning).into()
    }
}
