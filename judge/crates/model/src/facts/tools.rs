//! What keeps a problem's own programs, and so `stress` and `answer`, from doing their work.

use std::path::PathBuf;

use super::*;

facts! {
    pub enum ToolError {
        CannotBeBuilt { role: Role, cause: Unbuilt },
        NotBuilt { role: Role },
        Failed { role: Role, complaint: Complaint },
        NoPicture { most: Size },

        InvalidGenerated { objection: Complaint },
        /// The solution got JE on an input that `stress` tried.
        TrialUnjudged { reason: Option<Box<Reason>> },
        OnGeneratedInput { trouble: Box<Trouble>, seed: u64, size: usize },

        NoReferenceForAnswer { problem: String },
        NoInputs { folder: PathBuf },
        NoAnswerFiles,
        AnswerRejected { reason: Option<Reason> },
        AnswerIsInput { path: PathBuf },
        AnswerIsShared { path: PathBuf },
        AnswerIsSource { path: PathBuf },
    }

    /// Why a tool failed, or a validator rejected an input.
    pub enum Complaint {
        Silent { ending: Option<Reason> },
        /// `words` are the last on its stderr, and `refusal` is what the sandbox denied it.
        Spoken { ending: Option<Reason>, words: String, refusal: Option<Refusal> },
        InSubtask { subtask: String, complaint: Box<Complaint> },
    }
}
