//! What a problem adds to the programs that are built for it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// All that a build takes from its problem, beside the program's own files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Assembly {
    /// For solutions and the reference. The first that suits the language is used.
    pub graders: Vec<Grader>,
    /// What stands for `{{name}}` in the problem's own programs and in graders.
    pub constants: BTreeMap<String, String>,
    /// The standard that one of the problem's own programs is written in, such as `c++14`.
    pub standards: BTreeMap<PathBuf, String>,
    /// Where the problem's own programs include files by paths that climb.
    pub tree: Option<SharedTree>,
    /// The problem's own programs may use headers that link to anywhere in this folder.
    pub repository: Option<PathBuf>,
}

impl Assembly {
    pub fn has_graders_file(&self, path: &Path) -> bool {
        let mut files = self.graders.iter().flat_map(|grader| &grader.files);
        files.any(|file| file.path == path)
    }
}

/// A folder in which programs keep their places when they are built.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SharedTree {
    pub root: PathBuf,
    /// Files that the format writes there before it builds, with their text.
    pub written: BTreeMap<PathBuf, String>,
}

/// Files that are built together with a solution.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grader {
    pub kind: GraderKind,
    pub files: Vec<PlacedFile>,
    /// The key of the only language that it is for.
    pub language: Option<String>,
    /// The only solutions that it is for. Empty, if it is for all.
    pub only_for: Vec<PathBuf>,
    /// What it may import the solution as, beside `solution`.
    pub solution_stem: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GraderKind {
    /// The program starts in its source of the solution's language. Other languages are refused.
    #[default]
    Calls,
    /// Its files replace the solution's of the same names, as Kattis's `include/` does.
    Overlays,
    /// Its files are there to be included, and none is compiled by itself.
    Accompanies,
    /// `prepend.EXT` goes before the solution's text, and `append.EXT` after it.
    Encloses,
}

/// A file, and the relative path at which a program finds its copy.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlacedFile {
    pub name: PathBuf,
    pub path: PathBuf,
}

impl PlacedFile {
    pub fn by_own_name(path: &Path) -> Self {
        Self {
            name: path.file_name().unwrap_or_default().into(),
            path: path.to_owned(),
        }
    }

    pub fn below(folder: &Path, path: &Path) -> Self {
        Self {
            name: path.strip_prefix(folder).unwrap_or(path).to_owned(),
            path: path.to_owned(),
        }
    }
}

impl Grader {
    /// Each file keeps its own name.
    pub fn of(kind: GraderKind, paths: &[PathBuf]) -> Self {
        let files = paths.iter().map(|path| PlacedFile::by_own_name(path));
        Self {
            kind,
            files: files.collect(),
            ..Self::default()
        }
    }
}

/// The files that are handed in for an output-only problem.
#[derive(Debug, Default)]
pub struct Outputs {
    /// By their paths below the folder or zip, in lower case.
    pub files: BTreeMap<String, PathBuf>,
    /// One file was handed in by itself.
    pub is_single: bool,
    /// Holds what a zip was unpacked to.
    pub _scratch: Option<tempfile::TempDir>,
}
