//! Where the problems, the settings and the judge's own files are.

mod cache;
mod memo;

use std::env;
use std::path::{Path, PathBuf};

use judge_model::{Error, Result, text};
use judge_os::files;

use crate::trust;
pub use cache::Cache;
pub use memo::{Compact, Encoding, MemoKey};

const ARCHIVE_EXTENSIONS: [&str; 2] = ["zip", "kpp"];

/// A folder with `cases/`, and usually with `solutions/` and a `Cargo.toml` or `judge.toml`.
#[derive(Clone, Debug)]
pub struct Workspace {
    pub root: PathBuf,
}

/// A folder or an archive under `cases/`.
pub struct ProblemEntry {
    pub name: String,
    pub path: PathBuf,
}

pub fn current_folder() -> Result<PathBuf> {
    env::current_dir().map_err(|cause| Error::unreadable(Path::new("."), &cause))
}

impl Workspace {
    /// `run.sh` names its own; otherwise the nearest one at or above the current folder.
    pub fn find() -> Result<Option<Self>> {
        if let Some(root) = env::var_os("JUDGE_WORKSPACE") {
            let root = files::resolve(root.as_ref())?;
            return Ok(Some(Self { root }));
        }

        let here = current_folder()?;
        if let Some(root) = here.ancestors().find(|folder| is_root(folder)) {
            let root = root.to_owned();
            return Ok(Some(Self { root }));
        }
        if here.join("cases").is_dir() {
            return Ok(Some(Self { root: here }));
        }
        Ok(None)
    }

    pub fn cases(&self) -> PathBuf {
        self.root.join("cases")
    }

    pub fn solutions(&self) -> PathBuf {
        self.root.join("solutions")
    }

    pub fn manifest(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    pub fn settings(&self) -> PathBuf {
        self.root.join(trust::SETTINGS_FILE)
    }

    pub fn is_trusted(&self) -> bool {
        trust::covers_surroundings(&self.root)
    }

    /// In natural order.
    pub fn problems(&self) -> Result<Vec<ProblemEntry>> {
        let mut problems = Vec::new();
        for path in files::list_if_present(&self.cases())? {
            // A broken link is listed, so that it is reported and not passed over.
            let is_broken_link = path.is_symlink() && !path.exists();
            if path.is_dir() || is_broken_link {
                let name = files::file_name(&path);
                problems.push(ProblemEntry { name, path });
            } else if ARCHIVE_EXTENSIONS.contains(&files::extension(&path).as_str()) {
                let name = files::stem(&path);
                problems.push(ProblemEntry { name, path });
            }
        }
        Ok(problems)
    }

    /// NAME, if the current folder is within `solutions/NAME` or `cases/NAME`.
    pub fn problem_here(&self) -> Option<String> {
        self.problem_at(&env::current_dir().ok()?)
    }

    /// [`Workspace::problem_here`] for any real folder.
    pub fn problem_at(&self, folder: &Path) -> Option<String> {
        for parent in [self.solutions(), self.cases()] {
            if let Ok(below) = folder.strip_prefix(parent) {
                return below.iter().next().map(text::name_of);
            }
        }
        None
    }
}

pub fn is_crate(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file()
}

/// The files in a folder that are called `main.EXT`, in any letter case.
pub fn mains_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = files::list_if_present(folder)?;
    paths.retain(|path| files::stem(path).eq_ignore_ascii_case("main") && !path.is_dir());
    Ok(paths)
}

fn is_root(folder: &Path) -> bool {
    let has = |name: &str| folder.join(name).exists();
    // Git keeps no empty folder, so a new workspace may lack one of the two.
    let has_problems = has("cases") || has("solutions");
    has_problems && (has("Cargo.toml") || has("judge.toml"))
}
