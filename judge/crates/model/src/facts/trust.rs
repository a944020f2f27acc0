//! What needs the user's trust, and what `judge trust` tells.

use std::path::{Path, PathBuf};

use super::*;

facts! {
    pub enum TrustError {
        /// `typed` names the folder in a shell. `changed` is its settings file, if that ended an earlier trust.
        Needed { privilege: Message, changed: Option<PathBuf>, folder: PathBuf, typed: String },
        NotAFolder,
        NoPlace,
    }
}

impl Error {
    /// The folder and its wish, if all that is wrong is a lack of trust.
    pub fn lacking_trust(&self) -> Option<(&Path, &Message)> {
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
