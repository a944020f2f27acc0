//! Chooses cases by name, for `--case` and for subtasks.

use globset::{GlobBuilder, GlobSet};
use judge_model::{Message, message};

const LONGEST_GLOB: usize = 1000;

/// A case's name, a folder of cases, or a glob.
pub struct CaseFilter {
    text: String,
    /// Absent if the text is a case's name, or no valid glob.
    glob: Option<GlobSet>,
}

impl CaseFilter {
    /// `names` are all the cases. One that is called `a[20]` or `*` is meant literally.
    pub fn new<'a>(text: &str, mut names: impl Iterator<Item = &'a str>) -> Self {
        let glob = if names.any(|name| name == text) {
            None
        } else {
            let pattern = text.strip_suffix(".in").unwrap_or(text);
            compile(pattern, Star::CrossesFolders).ok()
        };
        let text = text.trim_end_matches('/').to_owned();
        Self { text, glob }
    }

    pub fn matches(&self, name: &str) -> bool {
        if name == self.text {
            return true;
        }
        let Some(glob) = &self.glob else {
            return false;
        };
        let rest = name.strip_prefix(&self.text);
        let is_in_folder = rest.is_some_and(|rest| rest.starts_with('/'));
        is_in_folder || glob.is_match(name)
    }
}

/// A glob whose `*` stays within one folder.
pub fn path_glob(text: &str) -> Result<GlobSet, Message> {
    compile(text, Star::StaysInFolder)
}

#[derive(PartialEq)]
enum Star {
    CrossesFolders,
    StaysInFolder,
}

/// A set reports a pattern that is too large, where a single matcher would panic.
fn compile(text: &str, star: Star) -> Result<GlobSet, Message> {
    if text.len() > LONGEST_GLOB {
        return Err(message!("ValueFault-GlobTooLong", limit = LONGEST_GLOB));
    }
    let fault = |error: globset::Error| message!("ValueFault-BadGlob", said = error.to_string());
    let glob = GlobBuilder::new(text)
        .literal_separator(star == Star::StaysInFolder)
        .empty_alternates(true)
        .build()
        .map_err(fault)?;
    GlobSet::new([glob]).map_err(fault)
}
