//! Programs, before and after they are built.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A program as a flag or a problem names it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ProgramRef {
    /// A binary of the Cargo workspace.
    Binary(String),
    /// A source file, a folder of sources, or an executable.
    Path(PathBuf),
    /// A command line, started without a shell.
    Command(Vec<OsString>),
}

/// A program that is ready to start.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The absolute path of the executable, then its arguments. `{memory_mib}` and its kin follow the limits.
    pub argv: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    pub sandboxed: bool,
    /// What the sandbox lets it read, beside the system's folders.
    pub readable: Vec<PathBuf>,
    /// More that it may read, of which any may vanish without harm.
    pub surroundings: Vec<PathBuf>,
    /// Folders whose names it may list, without the right to read what they hold.
    pub listable: Vec<PathBuf>,
    /// Set for `-- COMMAND`, which starts in the caller's folder where it can.
    pub caller: Option<Caller>,
    /// The key of its language, where the judge built it.
    pub language: Option<String>,
    /// Its language multiplies every time limit by this.
    pub time_factor: Option<f64>,
    /// What its runtime prints on stderr when it cannot get memory.
    pub out_of_memory: Option<String>,
    /// Changes whenever the program's behaviour may.
    pub key: String,
    /// The same as far as that is known, so it stays from run to run even with unknown dependencies.
    pub known_key: String,
    /// Files that must exist for it to run: its executable, or its build in the cache.
    pub own_files: Vec<PathBuf>,
    /// The folder of its build, where the judge built it.
    pub folder: Option<PathBuf>,
    /// Each source's path from that folder, and the name that its owner knows it by.
    pub real_names: Vec<(PathBuf, String)>,
    /// The user's files that it is made of, as far as its compiler has told.
    pub parts: Vec<PathBuf>,
    /// It stops at undefined behaviour, which costs time and memory that its limits must allow for.
    pub has_checks: bool,
    /// Its stderr is searched for a report, so more of that is kept.
    pub is_observed: bool,
    /// It is a compiler, of whose stderr only the places of the errors matter, but all of those.
    pub lists_errors: bool,
    /// It may read files that `key` does not cover, so its results must not be reused.
    pub has_unknown_dependencies: bool,
    /// Its main source, which some checkers read.
    pub source: Option<PathBuf>,
    /// It is no program, but stands for outputs that were handed in.
    pub outputs: Option<Arc<Outputs>>,
}

impl Program {
    /// Has the system load a shared library into it first.
    pub fn preload(&mut self, library: &std::path::Path) {
        if let (Some(folder), Some(name)) = (library.parent(), library.file_name()) {
            // `LD_PRELOAD` takes a space for the end of a path.
            self.env.push(("LD_PRELOAD".into(), name.into()));
            self.env.push(("LD_LIBRARY_PATH".into(), folder.into()));
            self.readable.push(folder.to_owned());
        }
    }

    /// Sets `key` from a hash of what is known. If that is not all, no other run has the same key.
    pub fn set_key(&mut self, hash: String) {
        self.known_key = hash.clone();
        self.key = hash;
        if self.has_unknown_dependencies {
            let run = (std::process::id(), std::time::SystemTime::now());
            self.key += &format!(" {run:?}");
        }
    }
}

/// Where the user typed a command.
#[derive(Clone, Debug)]
pub struct Caller {
    pub folder: PathBuf,
    /// The command line with relative paths as they were typed.
    pub argv: Vec<OsString>,
}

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
