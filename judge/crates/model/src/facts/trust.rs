//! What needs the user's trust, and what `judge trust` tells.

use std::path::{Path, PathBuf};

use super::*;

facts! {
    pub enum TrustError {
        /// `typed` names the folder in a shell. `changed` is its settings file, if that ended an earlier trust.
        Needed { privilege: Privilege, changed: Option<PathBuf>, folder: PathBuf, typed: String },
        NotAFolder,
        NoPlace,
    }

    /// What an untrusted folder asks for.
    pub enum Privilege {
        Settings { file: PathBuf, entries: Lines<String> },
        SettingsAmongSubmissions { file: PathBuf },
        Cargo { manifest: PathBuf },
        FileOutsideProblem { error: Box<Error> },
        ProgramsWithoutSandbox { problem: String },
    }

    pub enum TrustNews {
        Question { folder: PathBuf },
        Granted { folder: PathBuf, entries: Option<Lines<String>> },
        Revoked { folder: PathBuf },
        WasNotTrusted { folder: PathBuf },
    }
}

impl Error {
    /// The folder and its wish, if all that is wrong is a lack of trust.
    pub fn lacking_trust(&self) -> Option<(&Path, &Privilege)> {
        let Self::Usage { trouble } = self else {
            return None;
        };
        match &**trouble {
            Trouble::Trust(TrustError::Needed {
                folder, privilege, ..
            }) => Some((folder, privilege)),
            _ => None,
        }
    }
}
