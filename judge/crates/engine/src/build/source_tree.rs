//! Where a source's headers and modules are looked for, for those who join it into one file.

use std::path::Path;

use judge_model::Unbuilt;

use super::options::SearchPath;
use super::{BuildRequest, Builder};

pub struct SourceTree {
    /// Its language has C's preprocessor.
    pub is_preprocessed: bool,
    /// Where its compiler looks, before the system's folders or after them.
    pub search_paths: Vec<SearchPath>,
}

impl Builder {
    pub fn source_tree(&self, path: &Path, request: &BuildRequest) -> Result<SourceTree, Unbuilt> {
        let choice = self.languages_for(path, request)?.remove(0);
        let shared = self.settings.include.iter().chain(&request.includes);
        let shared = shared.map(|path| SearchPath {
            option: "-I".into(),
            path: path.clone(),
        });
        Ok(SourceTree {
            is_preprocessed: choice.language.preprocessed,
            search_paths: shared
                .chain(choice.language.search_paths.iter().cloned())
                .collect(),
        })
    }
}
