//! The headers and modules that are copied into a build beside its source.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use judge_formats::load;
use judge_model::Unbuilt;
use judge_os::files;
use judge_os::sys::RealPath;

use super::language::Language;
use super::options::SearchPath;
use super::{BuildRequest, Builder, pattern};

/// No further subfolder is opened after so many entries, since a source may lie in a home folder.
const MOST_ENTRIES: usize = 20_000;
/// How much of a file without an extension is searched for signs of code.
const SAMPLE_BYTES: u64 = 64 * 1024;

pub struct Neighbours<'a> {
    pub language: &'a Language,
    pub request: &'a BuildRequest,
    /// The real folder of the source.
    pub home: &'a Path,
}

impl Neighbours<'_> {
    /// The source files below a real folder. Those below the source's own come first, and then the shallowest.
    pub fn below(&self, root: &Path) -> Vec<PathBuf> {
        let mut found = Vec::new();
        let mut folders = VecDeque::from([root.to_owned()]);
        if self.home != root && self.home.starts_with(root) {
            folders.push_front(self.home.to_owned());
        }
        let mut entries_seen = 0;
        while entries_seen < MOST_ENTRIES
            && let Some(folder) = folders.pop_front()
        {
            let entries = files::list(&folder).unwrap_or_default();
            entries_seen += entries.len() + 1;
            for path in entries {
                if !path.is_dir() {
                    found.extend(self.takes_file(&path, root).then_some(path));
                } else if path != self.home && self.enters(&path, root) {
                    folders.push_back(path);
                }
            }
        }
        found
    }

    /// Where a path leads, unless it is a link out of what the program may see.
    fn target(&self, path: &Path, root: &Path) -> Option<PathBuf> {
        let real = path.real_path().ok()?;
        let request = self.request;
        let repository = request.assembly.repository.as_ref();
        let is_shared = request.is_packaged && repository.is_some_and(|top| real.starts_with(top));
        let may_leave = !request.sandboxed || request.is_own || is_shared;
        (may_leave || real.starts_with(root)).then_some(real)
    }

    fn enters(&self, folder: &Path, root: &Path) -> bool {
        let Some(real) = self.target(folder, root) else {
            return false;
        };
        let is_loop = files::parent(folder)
            .real_path()
            .is_ok_and(|above| above.starts_with(&real));
        let mut cases = self.request.cases.iter();
        let is_out_of_bounds = load::is_tool_folder(&real)
            || cases.any(|cases| cases.lie_in(&real))
            || self.is_someone_elses(&real);
        !is_loop && (self.home.starts_with(&real) || !is_out_of_bounds)
    }

    fn takes_file(&self, path: &Path, root: &Path) -> bool {
        // What counts is where a link leads, so `answer.h` cannot stand for `1.out`.
        let may_be_source = self.language.has_extension_of(path) || path.extension().is_none();
        may_be_source
            && self.target(path, root).is_some_and(|real| {
                real.is_file()
                    && !self.request.is_cases_file(&real)
                    && !self.is_someone_elses(&real)
                    && self.language.is_source_file(&real)
            })
    }

    /// A solution must not borrow from its problem's. An interpreted tool does without the submissions,
    /// or else each edit of one would outdate all that it has judged.
    fn is_someone_elses(&self, real: &Path) -> bool {
        let (request, Some(cases)) = (self.request, &self.request.cases) else {
            return false;
        };
        if request.is_solution() && !request.is_packaged {
            let mut others = request.others_folders.iter().chain([&cases.root]);
            others.any(|folder| real.starts_with(folder) && !self.home.starts_with(folder))
                || !request.is_own && cases.has_program(real)
        } else {
            self.language.is_interpreted() && cases.has_submission(real)
        }
    }
}

impl Language {
    pub(super) fn has_extension_of(&self, path: &Path) -> bool {
        let extension = files::extension(path);
        self.extensions.contains(&extension) || self.companions.contains(&extension)
    }

    /// A header such as `atcoder/dsu` has no extension, but neither has a compiled program or a note.
    pub(super) fn is_source_file(&self, path: &Path) -> bool {
        match &self.bare_companions {
            Some(sign_of_code) if path.extension().is_none() => {
                let start = files::head(path, SAMPLE_BYTES);
                !start.contains(&0) && pattern::is_match(sign_of_code, &start)
            }
            _ => self.has_extension_of(path),
        }
    }
}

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
