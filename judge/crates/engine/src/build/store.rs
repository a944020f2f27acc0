//! Builds in the cache. A folder is named after its content and never changes, so a judge can run
//! one while another builds. A record, named after the build plan, says what that build plan gave.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use judge_model::{Action, CompilerComplaint, IoContext, Result};
use judge_os::digest::Digest;
use judge_os::files::{self, drafts};
use judge_os::sys;
use serde::{Deserialize, Serialize};

use super::contents::{Contents, Input};
use crate::workspace::{Cache, Compact, MemoKey};

/// The subfolder of a build's folder in which the compiler and the program see their files.
pub const FILES: &str = "files";

/// What a build plan gave.
#[derive(Serialize, Deserialize)]
pub struct Build {
    pub outcome: Outcome,
    /// What the compiler read or looked for, beyond what the build plan's key covers.
    pub inputs: Vec<Input>,
    /// The copies and the user's files that it read, if it told.
    pub read: Option<Vec<OsString>>,
    /// See [`BuildPlan::namesakes_key`](super::plan::BuildPlan::namesakes_key).
    pub namesakes: String,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Made(Product),
    Complaint(CompilerComplaint),
}

/// The files that a build left in its folder.
#[derive(Serialize, Deserialize)]
pub struct Product {
    /// A hash of the files.
    pub hash: String,
    names: Vec<OsString>,
}

impl Product {
    pub fn folder(&self, cache: &Cache) -> PathBuf {
        cache.builds().join(&self.hash).join(FILES)
    }

    pub fn files(&self, cache: &Cache) -> Vec<PathBuf> {
        let folder = self.folder(cache);
        self.names.iter().map(|name| folder.join(name)).collect()
    }

    fn is_intact(&self, cache: &Cache) -> bool {
        let folder = self.folder(cache);
        folder.is_dir() && hash_files(&folder, &self.names) == self.hash
    }
}

fn hash_files(folder: &Path, names: &[OsString]) -> String {
    let mut digest = Digest::default();
    for name in names {
        let path = folder.join(name);
        digest.add_value(name);
        match path.read_link() {
            Ok(target) => digest.add_value(target),
            Err(_) => digest.add_value(sys::is_executable(&path)).add_file(&path),
        };
    }
    digest.finish()
}

fn memo_key(key: &str) -> MemoKey<Build, Compact<3>> {
    MemoKey::beside_builds(key, "build")
}

impl Build {
    /// The last build of a build plan, if building again would give the same.
    pub fn find(cache: &Cache, key: &str, contents: &Contents) -> Option<Self> {
        let build = cache.recall(&memo_key(key))?;
        if !build.inputs.iter().all(|input| contents.is_current(input)) {
            return None;
        }
        if let Outcome::Made(product) = &build.outcome {
            if !product.is_intact(cache) {
                return None;
            }
            Cache::mark_used(files::parent(&product.folder(cache)));
        }
        Some(build)
    }

    pub fn paths_read(&self) -> Option<Vec<PathBuf>> {
        Some(self.read.as_ref()?.iter().map(PathBuf::from).collect())
    }

    pub fn remember(&self, cache: &Cache, key: &str) {
        cache.remember(&memo_key(key), self);
    }
}

/// A folder to build in, which is removed unless it is kept. If its judge is killed, the next build removes it.
pub struct Draft(tempfile::TempDir);

impl Draft {
    pub fn new(cache: &Cache) -> Result<Self> {
        let builds = cache.writable_builds()?;
        drafts::clear_once(&builds, usize::MAX);

        let folder = drafts::folder(&builds, drafts::SCRATCH);
        let draft = Self(folder.during(Action::CreateFolderIn, &builds)?);
        files::create_folder(&draft.folder())?;
        Ok(draft)
    }

    pub fn folder(&self) -> PathBuf {
        self.0.path().join(FILES)
    }

    pub fn keep_as(self, place: &Path) -> std::io::Result<()> {
        sys::move_folder(self.0.path(), place)
    }

    /// Moves the folder to the place that its content names.
    pub fn keep(self, cache: &Cache) -> Result<Product> {
        let names = names_below(&self.folder())?;
        let hash = hash_files(&self.folder(), &names);
        let place = cache.builds().join(&hash);
        let product = Product { hash, names };
        if sys::move_folder(self.0.path(), &place).is_ok() {
            return Ok(product);
        }

        // An earlier build or another judge gave the same files.
        if product.is_intact(cache) {
            Cache::mark_used(&place);
            return Ok(product);
        }

        // What lies there is damaged, and another judge may be replacing it too.
        let _ = fs::remove_dir_all(&place);
        if let Err(cause) = sys::move_folder(self.0.path(), &place)
            && !product.is_intact(cache)
        {
            return Err(cause).during(Action::Create, &place);
        }
        Ok(product)
    }
}

/// The files and links below a folder, in a fixed order.
fn names_below(folder: &Path) -> Result<Vec<OsString>> {
    let mut names = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.map_err(Into::into).during(Action::List, folder)?;
        if let Ok(name) = entry.path().strip_prefix(folder)
            && !entry.file_type().is_dir()
        {
            names.push(name.into());
        }
    }
    Ok(names)
}
