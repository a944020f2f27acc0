//! Hashes of the files and folders that builds depend on. An unchanged file is not read again.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;
use std::{fs, io};

use judge_model::MIB;
use judge_os::digest::Digest;
use judge_os::files;
use judge_os::sys::{self, FileStamp};
use serde::{Deserialize, Serialize};

use super::locked;
use crate::snapshot::{self, Snapshot};
use crate::workspace::{Cache, Compact, MemoKey};

/// From this many bytes, a hash is kept between runs.
const WORTH_KEEPING: u64 = 2 * MIB;
/// How many files' hashes stay in memory.
const MOST_REMEMBERED: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    Missing,
    Unreadable,
    /// A hash of its bytes.
    File(String),
    /// A hash of the names in it.
    Folder(String),
}

/// A path, and what a build found there.
#[derive(Clone, Serialize, Deserialize)]
pub struct Input {
    path: OsString,
    pub content: Content,
    /// While this stays the same, so does the content.
    stamp: Option<FileStamp>,
}

impl Input {
    pub fn path(&self) -> &Path {
        Path::new(&self.path)
    }
}

/// Whether each file, and each link on the way to it, is as it was at `moment`.
pub fn are_unchanged_since<'a>(
    inputs: impl IntoIterator<Item = &'a Input>,
    moment: SystemTime,
) -> bool {
    let is_old = |path, found: &fs::Metadata| FileStamp::of(path, found).is_older_than(moment);
    let is_new_link = |step: &'a Path| {
        let found = step.symlink_metadata();
        found.is_ok_and(|found| found.is_symlink() && !is_old(step, &found))
    };
    let mut seen = HashSet::new();
    inputs.into_iter().all(|input| {
        let file_is_old = match input.path().metadata() {
            Ok(found) => is_old(input.path(), &found),
            Err(_) => input.content == Content::Missing,
        };
        let steps = input.path().ancestors();
        file_is_old
            && !steps
                .take_while(|step| seen.insert(step.as_os_str()))
                .any(is_new_link)
    })
}

/// The hashes of a [`Snapshot::of_tree`].
#[derive(Default)]
pub struct Tree {
    stamps: String,
    /// There is none if the snapshot has gaps.
    pub content: Option<String>,
}

impl Tree {
    pub fn has_changed(&self, root: &Path) -> bool {
        Snapshot::of_tree(root).stamps_hash() != self.stamps
    }
}

/// Looks at files and trees, and remembers their hashes.
pub struct Contents {
    cache: Cache,
    hashes: Mutex<HashMap<FileStamp, String>>,
    trees: Mutex<HashMap<PathBuf, Arc<Tree>>>,
    stamps: Mutex<HashMap<PathBuf, String>>,
}

impl Contents {
    pub fn new(cache: Cache) -> Self {
        Self {
            cache,
            hashes: Mutex::default(),
            trees: Mutex::default(),
            stamps: Mutex::default(),
        }
    }

    /// What is at a path now.
    pub fn observe(&self, path: &Path) -> Input {
        let without_stamp = |content| Input {
            path: path.into(),
            content,
            stamp: None,
        };
        let found = match path.metadata() {
            Ok(found) => found,
            Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => {
                return without_stamp(Content::Unreadable);
            }
            Err(_) => return without_stamp(Content::Missing),
        };

        let stamp = Some(FileStamp::of(path, &found)).filter(FileStamp::is_settled);
        let content = if found.is_dir() {
            hash_names(path).map(Content::Folder)
        } else {
            self.hash_file(path, stamp, found.len()).map(Content::File)
        };
        match content {
            Ok(content) => Input {
                path: path.into(),
                content,
                stamp,
            },
            Err(_) => without_stamp(Content::Unreadable),
        }
    }

    /// Whether a path still has the content that was observed.
    pub fn is_current(&self, input: &Input) -> bool {
        if let Ok(found) = input.path().metadata()
            && input.stamp == Some(FileStamp::of(input.path(), &found))
        {
            return true;
        }
        self.observe(input.path()).content == input.content
    }

    fn hash_file(&self, path: &Path, settled: Option<FileStamp>, size: u64) -> io::Result<String> {
        let Some(stamp) = settled else {
            return hash_bytes(path);
        };
        if let Some(hash) = locked(&self.hashes).get(&stamp) {
            return Ok(hash.clone());
        }

        let hash = if size < WORTH_KEEPING {
            hash_bytes(path)?
        } else {
            let name = Digest::default().add_value(stamp).finish();
            self.kept_hash(&name, || hash_bytes(path))?
        };

        let mut hashes = locked(&self.hashes);
        if hashes.len() < MOST_REMEMBERED {
            hashes.insert(stamp, hash.clone());
        }
        Ok(hash)
    }

    /// The hash of a large file or tree, under a name that follows from its stamps.
    fn kept_hash(
        &self,
        name: &str,
        compute: impl FnOnce() -> io::Result<String>,
    ) -> io::Result<String> {
        let key = MemoKey::<String, Compact<1>>::beside_builds(name, "hash");
        if let Some(hash) = self.cache.recall(&key) {
            return Ok(hash);
        }
        let hash = compute()?;
        self.cache.remember(&key, &hash);
        Ok(hash)
    }

    /// Makes each tree be looked at anew. Until then, the programs of a class share one look.
    pub fn forget_trees(&self) {
        locked(&self.trees).clear();
        locked(&self.stamps).clear();
    }

    pub fn tree(&self, root: &Path) -> Arc<Tree> {
        let mut trees = locked(&self.trees);
        let tree = trees.entry(root.to_owned());
        tree.or_insert_with(|| Arc::new(self.read_tree(root)))
            .clone()
    }

    /// The stamps alone, for installed software, which is large and seldom touched.
    pub fn stamps(&self, root: &Path) -> String {
        let mut stamps = locked(&self.stamps);
        let hash = stamps.entry(root.to_owned());
        hash.or_insert_with(|| Snapshot::of_tree(root).stamps_hash())
            .clone()
    }

    /// Changes when a package in a site folder does. One that an installer put there changes only
    /// through the installer, which replaces its folder, so its many files need no look.
    pub fn installed_modules(&self, site: &Path) -> String {
        let mut entries = files::list(site).unwrap_or_default();
        entries.retain(|path| !path.ends_with("__pycache__"));
        let is_record = |path: &&PathBuf| files::extension(path).ends_with("-info");
        let package_of = |path: &PathBuf| {
            let name = files::file_name(path).to_lowercase();
            name.split('-').next().map(String::from)
        };
        let installed: Vec<_> = entries.iter().filter(is_record).map(package_of).collect();

        let mut digest = Digest::default();
        for path in &entries {
            if installed.contains(&package_of(path)) {
                digest.add_stamp(path);
            } else {
                digest.add(self.stamps(path));
            }
        }
        digest.finish()
    }

    fn read_tree(&self, root: &Path) -> Tree {
        let snapshot = Snapshot::of_tree(root);
        let stamps = snapshot.stamps_hash();
        let hash_all = || {
            snapshot.content_hash_by(root, |digest, file, _| {
                digest.add_value(self.observe(file).content);
            })
        };

        let is_settled = snapshot.files().all(|(_, stamp)| stamp.is_settled());
        let content = if snapshot.has_gaps {
            None
        } else if is_settled && snapshot.size() >= WORTH_KEEPING {
            self.kept_hash(&stamps, || Ok(hash_all())).ok()
        } else {
            Some(hash_all())
        };
        Tree { stamps, content }
    }
}

fn hash_bytes(path: &Path) -> io::Result<String> {
    let (file, _) = sys::open_regular(path)?;
    Ok(Digest::default().add_reader(file)?.finish())
}

fn hash_names(folder: &Path) -> io::Result<String> {
    let names = snapshot::sorted_names(folder)?;
    Ok(Digest::default().add_value(names).finish())
}
