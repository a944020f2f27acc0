//! Which files a snapshot takes in.

use std::path::{Path, PathBuf};

use judge_formats::load;
use judge_os::{files, sys};

use super::Kind;

const SETTING_EXTENSIONS: [&str; 11] = [
    "toml",
    "yaml",
    "yml",
    "xml",
    "ini",
    "name",
    "timelimit",
    "cdf",
    "conf",
    "gen",
    "ctd",
];

/// A path, which need not exist, and what counts below it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scope {
    pub path: PathBuf,
    pub reach: Reach,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Itself,
    /// A folder's own entries, and nothing in them.
    Listing,
    /// The cases and settings among a folder's own entries.
    LooseCases,
    /// Files with these extensions.
    Sources(Vec<String>),
    /// What loading a problem looks at: cases, settings, executables, and files with these extensions.
    Package(Vec<String>),
    /// Hidden files and litter too.
    Everything,
}

impl Scope {
    pub fn new(path: impl Into<PathBuf>, reach: Reach) -> Self {
        let path = path.into();
        Self { path, reach }
    }
}

impl Reach {
    /// Whether an entry below the scope's path counts.
    pub(super) fn covers(&self, path: &Path, kind: &Kind) -> bool {
        match (self, kind) {
            (Self::Everything | Self::Listing, _) => true,
            (Self::Itself, _) | (_, Kind::Folder) => false,
            (Self::LooseCases, _) => {
                let is_case = load::is_case_file(path) && !sys::is_executable(path);
                is_case || load::is_editors_file(path) || is_setting(path)
            }
            (Self::Sources(extensions), _) => {
                !is_litter(path) && extensions.contains(&files::extension(path))
            }
            (Self::Package(_), _) if is_litter(path) => path.ends_with(".timelimit"),
            (Self::Package(extensions), _) => {
                load::is_case_file(path)
                    || is_setting(path)
                    || extensions.contains(&files::extension(path))
                    || is_bare_executable(path)
            }
        }
    }

    /// Whether anything in a folder below the scope's path counts.
    pub(super) fn enters(&self, folder: &Path) -> bool {
        match self {
            Self::Itself | Self::Listing | Self::LooseCases => false,
            Self::Sources(_) | Self::Package(_) => {
                let is_installed =
                    folder.ends_with("node_modules") || folder.join("pyvenv.cfg").exists();
                !is_litter(folder) && !is_installed && !is_build_folder(folder)
            }
            Self::Everything => true,
        }
    }
}

fn is_litter(path: &Path) -> bool {
    files::is_litter(&files::file_name(path))
}

/// Whether Cargo or a like tool fills this folder. Its name does not tell: cases may lie in a `target`.
pub fn is_build_folder(folder: &Path) -> bool {
    ["CACHEDIR.TAG", ".rustc_info.json"]
        .iter()
        .any(|mark| folder.join(mark).exists())
}

fn is_setting(path: &Path) -> bool {
    SETTING_EXTENSIONS.contains(&files::extension(path).as_str())
}

fn is_bare_executable(path: &Path) -> bool {
    path.extension().is_none() && sys::is_executable(path)
}
