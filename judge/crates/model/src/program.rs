//! Programs, before and after they are built.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::Outputs;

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
    /// It may read files that `key` does not cover, so its results must not be reused.
    pub has_unknown_dependencies: bool,
    /// Its main source, which some checkers read.
    pub source: Option<PathBuf>,
    /// It is no program, but stands for outputs that were handed in.
    pub outputs: Option<Arc<Outputs>>,
}

impl Program {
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
