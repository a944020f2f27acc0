//! What can go wrong, and right, while a workspace or a problem is written.

use std::path::PathBuf;

use super::*;

facts! {
    /// What a command that has no report tells as it goes.
    pub enum Notice {
        News(AuthorNews),
        Warning(AuthorWarning),
        Refusal(RequestFault),
    }

    /// What `init`, `new`, `listen` and `try` have done, or wait for.
    pub enum AuthorNews {
        Shape(ShapeNews),
        WorkspaceCreated { folder: PathBuf },
        /// `command` judges the new problem.
        ProblemCreated { solution: PathBuf, source: PathBuf, cases: PathBuf, command: String },
        LanguageRemembered { language: String, file: PathBuf },
        Listening { port: u16 },
        Received { problem: String, title: String, samples: usize },
        ReceivedAgain { problem: String, title: String, new_samples: usize },
        TypeInput,
        TypeInputOnWindows,
        AsksToConfirm,
        CaseSaved { input: PathBuf },
        CaseKnown { name: String },
        CaseNotSaved { copy: PathBuf },
    }

    /// What was left aside, or done beyond what was asked.
    pub enum AuthorWarning {
        LanguageNotRemembered { language: String, file: PathBuf },
        SettingsHidden { file: PathBuf },
        ExcludedFromCargo { manifest: PathBuf, problem: String },
        SettingLeftOut { problem: String, key: String, cause: ValueFault },
        InputNamedByPattern { problem: String },
        InteractiveSamples { problem: String },
        Command(CommandWarning),
    }

    /// Why a file of the workspace, or one to hand in, was not written.
    pub enum AuthorError {
        NoWorkspace,
        BadName { name: String, fault: NameFault, better: String },
        NotAWorkspaceMember,
        TemplateLacksName,
        TemplateUnsuitable { cause: Box<Trouble> },
        CannotSaveCase,
        DialogueIsNoCase,
        NobodyToConfirm,
        OtherAnswerSaved,
        CannotListen { port: u16, cause: OsError },
        NotFromCompanion { cause: String },
        OversizedProblem { most_samples: usize, longest_names: Size },
        Bundle(BundleError),
    }

    /// Why a problem cannot have a name.
    #[derive(Copy)]
    pub enum NameFault {
        FirstCharacter,
        OtherCharacter,
        TooLong { most_bytes: usize },
        Reserved,
    }

    /// Why a solution cannot be joined into one file.
    pub enum BundleError {
        NoWorkspace,
        UnknownBinary { name: String, suggestion: Suggestion },
        Unparsable { line: usize, cause: String },
        TooDeep { most_depth: usize },
        OutsideLibrary { line: usize, package: String, manifest: PathBuf },
        IncludesFile { line: usize, macro_name: String },
        DoesNotCompile { said: String },
        TooLarge { limit: Size },
        FailsSample { case: String, verdict: crate::Verdict },
        CannotJoin { files: Vec<PathBuf> },
        DoesNotBuildAlone { cause: Unbuilt },
        NotProven { cause: Unbuilt },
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
}

wrapped_through!(BundleError => AuthorError => Trouble);
