//! What can be wrong with one value, whether a flag or a file gives it.

use super::{Suggestion, facts};

facts! {
    pub enum ValueFault {
        NotATime { typed: String },
        NotASize { typed: String },
        NotATolerance { typed: String },
        NotAFileName { typed: String },
        UnknownComparison { typed: String, suggestion: Suggestion },
        ToleranceWithoutOrder,
        GlobTooLong { limit: usize },
        /// `said` is the glob parser's text.
        BadGlob { said: String },
    }
}
