//! The user's files behind a program, for watching them and for telling one program from another.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use judge_model::{ProgramRef, Result};
use judge_os::files;
use judge_os::sys::RealPath;

use super::installation::is_typed_as_path;
use super::sources::Sources;
use super::{BuildRequest, Builder, locked, paths};

/// The kernel follows no more for one path.
const MOST_LINKS: usize = 40;

impl Builder {
    /// The user's files that a program is likely made from. It builds nothing.
    pub fn ingredients(&self, request: &BuildRequest) -> Result<Vec<PathBuf>> {
        match &request.program {
            ProgramRef::Binary(name) => match self.packages()? {
                Some(packages) => Ok(packages.folders_behind(name)),
                None => Ok(Vec::new()),
            },
            ProgramRef::Path(path) => {
                let as_copy = BuildRequest {
                    is_own: false,
                    ..request.clone()
                };
                if let Some(choice) = self.likeliest_language(request)
                    && let Ok(sources) = Sources::gather(path, &choice.language, &as_copy)
                {
                    let parts = sources.likely_parts();
                    return Ok(parts.iter().map(|place| sources.original(place)).collect());
                }
                Ok(vec![path.clone()])
            }
            ProgramRef::Command(words) => {
                let paths = words.iter().flat_map(std::path::absolute);
                Ok(paths.filter(|path| path.is_file()).collect())
            }
        }
    }

    /// The user's files and folders whose change or removal can change a program.
    /// They are absolute, need not exist, and a folder stands for all that is below it.
    pub fn dependencies(&self, request: &BuildRequest) -> Result<Vec<PathBuf>> {
        let mut named = match &request.program {
            ProgramRef::Binary(name) => match self.packages()? {
                Some(packages) => packages.dependencies(name),
                None => Vec::new(),
            },
            ProgramRef::Path(path) => self.behind_source(path, request),
            ProgramRef::Command(words) => self.behind_command(words),
        };
        if let Some(read) = locked(&self.read_by_compiler).get(&request.program) {
            named.extend(read.iter().cloned());
        }

        let mut paths = BTreeSet::new();
        for path in named.iter().flat_map(std::path::absolute) {
            add_with_links(path, &mut paths);
        }
        Ok(paths.into_iter().collect())
    }

    /// The folders in which a new file with one of these extensions can change a source's meaning.
    pub fn folders_searched(&self, request: &BuildRequest) -> (Vec<PathBuf>, Vec<String>) {
        let (ProgramRef::Path(path), Some(choice)) =
            (&request.program, self.likeliest_language(request))
        else {
            return Default::default();
        };
        let language = &choice.language;
        let mut folders = Vec::from_iter(language.search_paths.iter().map(|it| it.path.clone()));
        folders.extend(request.includes.iter().cloned());
        folders.extend(
            request
                .sees_neighbours
                .then(|| files::parent(path).to_owned()),
        );
        let mut extensions = language.companions.clone();
        // An edit of another C++ program in the folder matters only if this one has read it.
        if !language.preprocessed {
            extensions.extend(language.extensions.iter().cloned());
        }
        (folders, extensions)
    }

    fn behind_source(&self, path: &Path, request: &BuildRequest) -> Vec<PathBuf> {
        let mut found = vec![path.to_owned()];
        for choice in self.languages_for(path, request).unwrap_or_default() {
            let Ok(sources) = Sources::gather(path, &choice.language, request) else {
                continue;
            };
            found.extend(
                sources
                    .likely_parts()
                    .iter()
                    .map(|place| sources.original(place)),
            );
            // The user's script may import any module that it can reach.
            if let Some(surroundings) = self.surroundings(&choice.language, &sources, request)
                && choice.language.is_interpreted()
            {
                let pieces = surroundings.for_interpreter().pieces.into_iter();
                found.extend(pieces.filter(|piece| piece.is_file()));
            }

            let plan = self.recipe_without_tools(&choice.language, sources, request.sandboxed);
            found.extend(plan.includes.iter().cloned());
            let mut outside = plan.named_paths(&choice.language.compile);
            outside.extend(plan.named_paths(&choice.language.run));
            found.extend(outside.into_iter().filter(|path| !paths::is_system(path)));
        }
        found
    }

    fn behind_command(&self, words: &[OsString]) -> Vec<PathBuf> {
        let mut found = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let Ok(path) = std::path::absolute(word) else {
                continue;
            };
            let is_command = index == 0;
            let is_from_search_path = is_command && !is_typed_as_path(word);
            if is_from_search_path || paths::is_system(&path) || path.is_dir() {
                continue;
            }
            // A command or a source counts even before it exists.
            if path.is_file() || is_command || self.settings.language_of(&path).is_some() {
                found.push(path);
            }
        }
        found
    }
}

/// Adds a path, its real place, and each link in between, even if they lead nowhere.
fn add_with_links(mut path: PathBuf, paths: &mut BTreeSet<PathBuf>) {
    for _ in 0..MOST_LINKS {
        let in_real_folder = match (files::parent(&path).real_path(), path.file_name()) {
            (Ok(folder), Some(name)) => folder.join(name),
            _ => path.clone(),
        };
        paths.extend([path, in_real_folder.clone()]);
        match in_real_folder.read_link() {
            Ok(target) => path = files::parent(&in_real_folder).join(target),
            Err(_) => return,
        }
    }
}
