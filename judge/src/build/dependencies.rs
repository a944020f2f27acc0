//! The user's files behind a program, for watching them and for keeping reports off them.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::installation::is_typed_as_path;
use super::reach::{self, Reach};
use super::sources::Sources;
use super::{BuildRequest, Builder, locked};
use crate::files;
use crate::model::{ProgramRef, Result};
use crate::sys::RealPath;

/// The kernel follows no more for one path.
const MOST_LINKS: usize = 40;

impl Builder {
    /// The user's files that a program is made from.
    pub fn ingredients(&self, request: &BuildRequest) -> Result<Vec<PathBuf>> {
        match &request.program {
            ProgramRef::Binary(name) => match self.packages()? {
                Some(packages) => Ok(packages.folders_behind(name)),
                None => Ok(Vec::new()),
            },
            ProgramRef::Path(path) => {
                if request.is_own
                    && let Some(choice) = self.likeliest_language(request)
                    && let Ok(sources) = Sources::gather(path, &choice.language, request)
                {
                    return Ok(sources.originals);
                }
                if let Some((_, language)) = self.settings.language_of(path)
                    && let Ok(sources) = Sources::gather(path, language, request)
                {
                    return Ok(sources.originals);
                }
                Ok(vec![path.clone()])
            }
            ProgramRef::Command(words) => {
                let paths = words.iter().flat_map(std::path::absolute);
                Ok(paths.filter(|path| path.is_file()).collect())
            }
        }
    }

    /// The user's files that the last build of a program used. Before one, those that it mentions.
    pub fn files_used(&self, request: &BuildRequest) -> Result<Vec<PathBuf>> {
        self.ingredients(request)
    }

    /// The user's files and folders whose change, appearance or removal can change a program.
    /// They are absolute, need not exist, and a folder stands for all that is below it.
    pub fn dependencies(&self, request: &BuildRequest) -> Result<Vec<PathBuf>> {
        let mut named = match &request.program {
            ProgramRef::Binary(name) => match self.packages()? {
                Some(packages) => packages.dependencies(name),
                None => Vec::new(),
            },
            ProgramRef::Path(path)
                if self.is_source(path) || request.choices.language.is_some() =>
            {
                self.behind_source(path, request)
            }
            ProgramRef::Path(path) => behind_file(path),
            ProgramRef::Command(words) => self.behind_command(words, request),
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

    fn behind_source(&self, path: &Path, request: &BuildRequest) -> Vec<PathBuf> {
        let mut paths = vec![path.to_owned()];
        for choice in self.languages_for(path, request).unwrap_or_default() {
            let Ok(sources) = Sources::gather(path, &choice.language, request) else {
                continue;
            };
            paths.extend(sources.originals.iter().cloned());
            paths.extend(sources.looked_for.iter().cloned());

            let recipe = self.recipe_without_tools(&choice.language, sources, request.sandboxed);
            paths.extend(recipe.includes.iter().cloned());
            let mut outside = recipe.named_paths(&choice.language.compile);
            outside.extend(recipe.named_paths(&choice.language.run));
            if !request.sandboxed {
                outside.extend(recipe.probes(&BTreeSet::new()).paths);
            }
            paths.extend(outside.into_iter().filter(|path| !reach::is_system(path)));
        }
        paths
    }

    fn behind_command(&self, words: &[OsString], request: &BuildRequest) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let Ok(path) = std::path::absolute(word) else {
                continue;
            };
            let is_command = index == 0;
            let is_from_search_path = is_command && !is_typed_as_path(word);
            if is_from_search_path || reach::is_system(&path) || path.is_dir() {
                continue;
            }

            // A command or a source counts even before it exists.
            let language = self.settings.language_of(&path);
            if path.is_file() || is_command || language.is_some() {
                paths.extend(behind_file(&path));
            }
            if let Some((_, language)) = language
                && let Ok(sources) = Sources::gather(&path, language, request)
            {
                paths.extend(sources.looked_for);
            }
        }
        paths
    }
}

/// A file, and for a script the scripts that it names. Other files that it names may be its output.
fn behind_file(path: &Path) -> Vec<PathBuf> {
    let mut paths = vec![path.to_owned()];
    if is_script(path) {
        let named = Reach::of(path).files.into_iter();
        paths.extend(named.filter(|file| is_script(file)));
    }
    paths
}

fn is_script(path: &Path) -> bool {
    let extension = files::extension(path);
    ["py", "js", "mjs", "cjs", "sh", "rb", "pl"].contains(&extension.as_str())
        || reach::has_shebang(path)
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
