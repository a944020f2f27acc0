//! Turns the name of a program into something that can be started.
//!
//! A caller describes each program in a [`BuildRequest`], and [`Builder::prepare`] builds them:
//!
//! - A binary of the workspace goes to Cargo (`cargo_build`).
//! - A source gets a language (`choice`), and its files are gathered (`sources`) into a `plan`.
//!   The `compiler` runs unless the `store` has that build plan's build. `options` change its command,
//!   and a `precompiled` header may spare it work. A `profile` adds what a diagnosis needs.
//! - An executable or a command line needs no building (`command`).
//!
//! Only the compiler knows which files a source uses. The user's own is built where it lies, with its
//! `surroundings` in reach. Any other is copied with all its `neighbours`. Either way, the compiler
//! then tells what it read (`inputs`).

mod assemble;
mod blame;
mod cargo;
mod cargo_build;
mod cargo_units;
mod case_files;
mod choice;
mod command;
mod compile;
mod compiler;
mod complaint;
mod contents;
mod dependencies;
mod endings;
mod inputs;
mod installation;
mod java;
mod language;
mod listed;
mod neighbours;
mod options;
mod outputs;
mod packaged;
mod paths;
mod pattern;
mod plan;
mod precompiled;
mod prepare;
mod profile;
mod request;
mod settings;
mod solutions;
mod sources;
mod store;
mod surroundings;
mod toolchain;
mod units;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use judge_model::{Program, ProgramRef, Result, Unavailable, Unbuilt};
use judge_os::sys::{self, Cancel};

use crate::workspace::{Cache, Workspace};
pub use cargo::{Packages, folder_of};
use case_files::CaseFiles;
pub use command::find_command;
use contents::Contents;
pub use installation::which;
pub use language::Language;
pub use neighbours::SourceTree;
pub use options::CompileOptions;
use precompiled::MissingHeaders;
pub use precompiled::serve_if_precompiler;
pub use profile::{Profile, WARNINGS, static_size};
pub use request::{BuildRequest, Sandbox};
pub use settings::Settings;
pub use solutions::Solution;
pub use toolchain::Installed;
use toolchain::Toolchains;

pub type Built = Result<Arc<Program>, Unbuilt>;

/// Builds the programs of one command, and remembers what it has learnt on the way.
pub struct Builder {
    pub settings: Settings,
    pub workspace: Option<Workspace>,
    pub cache: Cache,
    sandbox: Sandbox,
    options: CompileOptions,
    cancel: Cancel,
    toolchains: Toolchains,
    packages: OnceLock<Packages>,
    contents: Contents,
    missing_headers: MissingHeaders,
    case_files: Mutex<Vec<Arc<CaseFiles>>>,
    /// The user's files that the last build of each program read or may have looked for.
    read_by_compiler: Mutex<HashMap<ProgramRef, Vec<PathBuf>>>,
    /// Binaries and problems' tools, which are asked for again and again.
    built: Mutex<HashMap<BuildRequest, Built>>,
}

impl Builder {
    pub fn new(workspace: Option<Workspace>, sandbox: Sandbox, cancel: Cancel) -> Result<Self> {
        let settings = Settings::load(workspace.as_ref())?;
        let cache = Cache::locate(workspace.as_ref())?;
        cache.prune();
        Ok(Self::with(settings, workspace, cache, sandbox, cancel))
    }

    fn with(
        settings: Settings,
        workspace: Option<Workspace>,
        cache: Cache,
        sandbox: Sandbox,
        cancel: Cancel,
    ) -> Self {
        Self {
            settings,
            workspace,
            contents: Contents::new(cache.clone()),
            cache,
            sandbox,
            options: CompileOptions::default(),
            cancel,
            toolchains: Toolchains::default(),
            packages: OnceLock::new(),
            case_files: Mutex::default(),
            read_by_compiler: Mutex::default(),
            built: Mutex::default(),
            missing_headers: MissingHeaders::default(),
        }
    }

    /// Finds a compiler or an interpreter by its command.
    pub fn tool(&self, name: &str) -> Result<Arc<Installed>, Unavailable> {
        self.toolchains.find(name, &self.settings, &self.cancel)
    }

    /// The workspace's packages, if there is a workspace. Cargo is asked once.
    pub fn packages(&self) -> Result<Option<&Packages>> {
        let Some(workspace) = &self.workspace else {
            return Ok(None);
        };
        if self.packages.get().is_none() {
            let _ = self.packages.set(Packages::read(workspace, &self.cancel)?);
        }
        Ok(self.packages.get())
    }

    pub fn is_source(&self, path: &Path) -> bool {
        path.is_dir() || self.settings.language_of(path).is_some()
    }

    /// Whether we know how to start a program, which a `.ctd` validator, say, does not tell us.
    pub fn can_run(&self, program: &ProgramRef) -> bool {
        match program {
            ProgramRef::Path(path) => self.is_source(path) || sys::is_executable(path),
            ProgramRef::Binary(_) | ProgramRef::Command(_) => true,
        }
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }
}

/// Each of this module's locks guards a memo, which stays usable after a panic.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
