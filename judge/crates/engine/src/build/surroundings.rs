//! What the sandbox grants of the user's files to a source that is not merely a copy.
//!
//! Landlock has no rule that denies, so a folder with a case somewhere below it is granted piece by piece.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use judge_formats::load::CPH_FOLDER;
use judge_os::files::{self, drafts};

use super::language::Language;
use super::paths::real_path;
use super::sources::Sources;
use super::{BuildRequest, Builder};
use crate::workspace::Cache;

/// No source of the user's is there, unless the one that is judged is.
const MACHINES_FOLDERS: [&str; 7] = ["/boot", "/dev", "/etc", "/proc", "/run", "/sys", "/var"];
/// An interpreter gets only the source files among the nearest so many entries, and whole folders beyond.
const ENTRIES_SORTED_FOR_INTERPRETER: usize = 2000;

pub struct Surroundings<'a> {
    pub language: &'a Language,
    pub request: &'a BuildRequest,
    /// The user's own source, where it lies.
    pub own_source: Option<PathBuf>,
    /// It holds generated cases, and outputs.
    pub cache: &'a Path,
}

#[derive(Default)]
pub struct Grants {
    /// The likeliest to be needed come first.
    pub pieces: Vec<PathBuf>,
    /// Folders whose names an interpreter must list to find a module.
    pub tops: Vec<PathBuf>,
}

impl Builder {
    /// None for a source that sees only the copies in its build's folder.
    pub(super) fn surroundings<'a>(
        &'a self,
        language: &'a Language,
        sources: &Sources,
        request: &'a BuildRequest,
    ) -> Option<Surroundings<'a>> {
        let own_source = sources.own_source.clone();
        (own_source.is_some() || !language.search_paths.is_empty()).then(|| Surroundings {
            language,
            request,
            own_source,
            cache: self.cache.root(),
        })
    }
}

impl Surroundings<'_> {
    /// The user's own source is trusted with any file but a case's. Any other gets the sources that `-I` names.
    pub fn for_compiler(&self) -> Grants {
        match self.own_source {
            Some(_) => self.grants(false, 0),
            None => self.grants(true, usize::MAX),
        }
    }

    pub fn for_interpreter(&self) -> Grants {
        self.grants(true, ENTRIES_SORTED_FOR_INTERPRETER)
    }

    fn grants(&self, only_sources: bool, entries_to_sort: usize) -> Grants {
        let mut starts =
            Vec::from_iter(self.language.search_paths.iter().map(|it| it.path.clone()));
        if let Some(source) = &self.own_source {
            let real = real_path(source);
            let above = source.ancestors().chain(real.ancestors());
            starts.splice(..0, above.map(real_path));
            starts.extend(std::env::home_dir().as_deref().map(real_path));
            starts.retain(|path| !only_sources || path.parent().is_some());
        }

        let of_cases = self.request.cases.iter().flat_map(|cases| cases.folders());
        let guarded = of_cases.map(PathBuf::as_path).chain([self.cache]);
        let guarded = guarded.chain(self.own_source.as_deref());
        let mut walk = Walk {
            of: self,
            only_sources,
            entries_to_sort,
            guarded: guarded.flat_map(Path::ancestors).collect(),
            seen: HashSet::new(),
            grants: Grants::default(),
        };
        for start in starts {
            walk.add_top(start);
        }
        let mut grants = walk.grants;
        // A folder may hold thousands of other solutions, and few are ever included.
        let is_unit = |path: &PathBuf| self.language.extensions.contains(&files::extension(path));
        grants
            .pieces
            .sort_by_cached_key(|path| !only_sources && is_unit(path));
        grants
    }
}

struct Walk<'a> {
    of: &'a Surroundings<'a>,
    only_sources: bool,
    entries_to_sort: usize,
    /// The folders that are never granted whole.
    guarded: HashSet<&'a Path>,
    seen: HashSet<PathBuf>,
    grants: Grants,
}

impl Walk<'_> {
    fn add_top(&mut self, real: PathBuf) {
        if real.is_file() {
            self.add_file(real);
        } else if real.is_dir() && !self.is_closed(&real) {
            self.grants.tops.push(real.clone());
            self.add_folder(real);
        }
    }

    fn add_file(&mut self, real: PathBuf) {
        let is_wanted = !self.only_sources || self.of.language.is_source_file(&real);
        if is_wanted && !self.of.request.is_cases_file(&real) && self.seen.insert(real.clone()) {
            self.grants.pieces.push(real);
        }
    }

    fn is_closed(&self, folder: &Path) -> bool {
        let is_machines =
            |top: &&str| folder.starts_with(top) && !self.guarded.contains(Path::new(top));
        let is_caches =
            |top: &Path| top.parent() == Some(self.of.cache) && Cache::is_own_folder(top);
        folder.ancestors().any(is_caches)
            || folder.ends_with(CPH_FOLDER)
            || folder.ancestors().any(drafts::is_draft)
            || MACHINES_FOLDERS.iter().any(is_machines)
    }

    fn add_folder(&mut self, real: PathBuf) {
        if self.is_closed(&real) || !self.seen.insert(real.clone()) {
            return;
        }
        let is_private = self.only_sources && real.ancestors().any(is_hidden);
        if self.entries_to_sort == 0 && !is_private && !self.guarded.contains(real.as_path()) {
            return self.grants.pieces.push(real);
        }

        let entries = fs::read_dir(&real).into_iter().flatten().flatten();
        let mut entries =
            Vec::from_iter(entries.flat_map(|it| Some((it.path(), it.file_type().ok()?))));
        self.entries_to_sort = self.entries_to_sort.saturating_sub(entries.len());
        entries.sort_by(|(one, _), (other, _)| one.cmp(other));
        for (path, kind) in entries {
            if self.only_sources && is_hidden(&path) {
                continue;
            } else if kind.is_dir() {
                self.add_folder(path);
            } else if kind.is_file() {
                self.add_file(path);
            } else if kind.is_symlink() && !self.of.request.is_cases_file(&path) {
                self.add_top(real_path(&path));
            }
        }
    }
}

/// Keys and passwords are kept in such folders.
fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
