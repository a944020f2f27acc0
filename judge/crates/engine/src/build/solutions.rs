//! Answers what solves a problem of the workspace: a crate's binary, or `solutions/NAME/main.EXT`.

use std::path::{Path, PathBuf};

use judge_model::{Error, Result, message};
use judge_os::files;

use super::{Builder, Packages};
use crate::workspace::{self, Workspace};

pub enum Solution {
    /// Cargo builds it. `passed_over` are sources that would be the solution if there were no crate.
    Binary {
        passed_over: Vec<PathBuf>,
    },
    Source(PathBuf),
}

impl Builder {
    /// A binary is the answer where there is nothing else, even if the workspace lacks it.
    pub fn solution_called(&self, name: &str) -> Result<Solution> {
        let Some(workspace) = &self.workspace else {
            let passed_over = Vec::new();
            return Ok(Solution::Binary { passed_over });
        };
        let folder = workspace.solutions().join(name);
        let mut sources = self.main_sources(&folder)?;

        if let Some(source) = self.in_requested_language(&sources) {
            return Ok(Solution::Source(source.clone()));
        }
        if sources.is_empty() || workspace::is_crate(&folder) || self.cargo_knows(name) {
            let passed_over = sources;
            return Ok(Solution::Binary { passed_over });
        }
        if sources.len() > 1 {
            return Err(Error::usage(message!(
                "BuildError-SeveralSolutions",
                problem = name,
                sources
            )));
        }
        Ok(Solution::Source(sources.remove(0)))
    }

    /// Lets Cargo run without trust, if the solution that the user asked to judge is a crate.
    pub fn allow_cargo_for(&self, name: &str) -> Result<()> {
        if let Some(workspace) = &self.workspace
            && self.packages.get().is_none()
            && let Ok(Solution::Binary { .. }) = self.solution_called(name)
        {
            let _ = self
                .packages
                .set(Packages::read_on_request(workspace, &self.cancel)?);
        }
        Ok(())
    }

    pub fn has_solution(&self, name: &str) -> Result<bool> {
        let has_crate =
            |workspace: &Workspace| workspace::is_crate(&workspace.solutions().join(name));
        Ok(self.workspace.as_ref().is_some_and(has_crate)
            || self.cargo_knows(name)
            || self.source_solutions()?.iter().any(|known| known == name))
    }

    /// The names of the folders in `solutions` that hold a source and no crate.
    pub fn source_solutions(&self) -> Result<Vec<String>> {
        let Some(workspace) = &self.workspace else {
            return Ok(Vec::new());
        };
        let mut names = Vec::new();
        for folder in files::list_if_present(&workspace.solutions())? {
            if !workspace::is_crate(&folder) && !self.main_sources(&folder)?.is_empty() {
                names.push(files::file_name(&folder));
            }
        }
        Ok(names)
    }

    fn main_sources(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let is_crate = workspace::is_crate(folder);
        let mut sources = workspace::mains_in(folder)?;
        sources.retain(|path| {
            let is_crates_own = is_crate && files::extension(path) == "rs";
            !is_crates_own && self.settings.language_of(path).is_some()
        });
        Ok(sources)
    }

    /// The one source that `--language` can mean.
    fn in_requested_language<'a>(&self, sources: &'a [PathBuf]) -> Option<&'a PathBuf> {
        let language = &self.settings.language[self.options.language.as_ref()?];
        let is_meant = |path: &&PathBuf| language.extensions.contains(&files::extension(path));
        let mut meant = sources.iter().filter(is_meant);
        let first = meant.next()?;
        meant.next().is_none().then_some(first)
    }

    /// A source needs no Cargo, so Cargo's troubles must not stop it.
    fn cargo_knows(&self, binary: &str) -> bool {
        matches!(self.packages(), Ok(Some(packages)) if packages.binary(binary).is_some())
    }
}
