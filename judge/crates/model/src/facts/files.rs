//! What can be wrong with a file or the cache.

use std::path::PathBuf;

use super::*;

facts! {
    /// Why a file cannot be used.
    pub enum FileError {
        CacheUnusable { error: Error },
        TooLarge { limit: Size },
        NotText,
        AlreadyExists,
        /// Something of the user's stands where the cache would write.
        NotOurs { path: PathBuf },
    }
}
