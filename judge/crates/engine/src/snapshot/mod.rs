//! The state of some files at one moment. Two snapshots tell what changed, whatever the dates say.
//!
//! Builds, reused results, generated cases and `--watch` all look at a tree of files through one.

mod scope;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use judge_os::digest::Digest;
use judge_os::files::{self, drafts};
use judge_os::sys::{self, FileStamp, RealPath};

pub use self::scope::{Reach, Scope, is_build_folder};
use crate::workspace::Cache;

/// For each scope. A script may lie in the home folder, so the search for sources ends early.
const MOST_ENTRIES: usize = 500_000;
const MOST_ENTRIES_FOR_SOURCES: usize = 10_000;

/// What a path leads to, through any links.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    File {
        stamp: FileStamp,
        size: u64,
    },
    Folder,
    /// A device, a pipe or a dangling link.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub kind: Kind,
    /// Where it really is, if it is a link.
    target: Option<PathBuf>,
    /// The link's own, so that turning it away and back is a change too.
    link: Option<FileStamp>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Snapshot {
    pub scopes: BTreeSet<Scope>,
    /// What does not exist has no entry.
    pub entries: BTreeMap<PathBuf, State>,
    /// A folder was too large to go through, or could not be listed.
    pub has_gaps: bool,
}

/// Whether to leave out something below a scope's path, given its real path.
pub type Skips<'a> = &'a dyn Fn(&Path, &Kind) -> bool;

impl Kind {
    fn of(path: &Path, found: &Metadata) -> Self {
        if found.is_file() {
            Self::File {
                stamp: FileStamp::of(path, found),
                size: found.len(),
            }
        } else if found.is_dir() {
            Self::Folder
        } else {
            Self::Other
        }
    }
}

impl State {
    fn of(path: &Path) -> Option<Self> {
        let own = path.symlink_metadata().ok()?;
        if !own.is_symlink() {
            return Some(Self {
                kind: Kind::of(path, &own),
                target: None,
                link: None,
            });
        }

        let target = path.real_path().ok();
        let kind = match path.metadata() {
            Ok(found) => Kind::of(path, &found),
            Err(_) => Kind::Other,
        };
        let link = Some(FileStamp::of(path, &own));
        Some(Self { kind, target, link })
    }
}

impl Snapshot {
    pub fn take(scopes: impl IntoIterator<Item = Scope>, skips: Skips) -> Self {
        let mut snapshot = Self::default();
        for scope in scopes {
            if let Some(state) = State::of(&scope.path) {
                if state.kind == Kind::Folder && scope.reach != Reach::Itself {
                    snapshot.add_below(&scope, skips);
                }
                snapshot.entries.insert(scope.path.clone(), state);
            }
            snapshot.scopes.insert(scope);
        }
        snapshot
    }

    pub fn of(scopes: impl IntoIterator<Item = Scope>) -> Self {
        Self::take(scopes, &|_, _| false)
    }

    /// Of all that is at or below a path, hidden files and those behind links too.
    pub fn of_tree(root: &Path) -> Self {
        Self::of([Scope::new(root, Reach::Everything)])
    }

    /// Goes level by level and keeps only whole levels, so that a huge tree is always cut at one place.
    fn add_below(&mut self, scope: &Scope, skips: Skips) {
        let mut room = match scope.reach {
            Reach::Sources(_) => MOST_ENTRIES_FOR_SOURCES,
            _ => MOST_ENTRIES,
        };
        let mut search = Search::new(scope, skips);
        while !search.next_level.is_empty() {
            for folder in std::mem::take(&mut search.next_level) {
                let names = self.names_in(&folder.path);
                if names.len() > room && folder.path != scope.path {
                    self.has_gaps = true;
                    return;
                }
                room = room.saturating_sub(names.len());
                for name in names {
                    search.look_at(&folder, &name);
                }
            }
            self.entries.extend(search.found.drain(..));
        }
    }

    fn names_in(&mut self, folder: &Path) -> Vec<OsString> {
        match sorted_names(folder) {
            Ok(names) => names,
            Err(cause) => {
                self.has_gaps |= cause.kind() != io::ErrorKind::NotFound;
                Vec::new()
            }
        }
    }

    /// The regular files, and the links to such.
    pub fn files(&self) -> impl Iterator<Item = (&Path, FileStamp)> {
        self.entries
            .iter()
            .filter_map(|(path, state)| match state.kind {
                Kind::File { stamp, .. } => Some((path.as_path(), stamp)),
                Kind::Folder | Kind::Other => None,
            })
    }

    /// The bytes in all files.
    pub fn size(&self) -> u64 {
        let mut total = 0u64;
        for state in self.entries.values() {
            if let Kind::File { size, .. } = state.kind {
                total = total.saturating_add(size);
            }
        }
        total
    }

    /// Changes whenever a file does, and reads none.
    pub fn stamps_hash(&self) -> String {
        let mut digest = Digest::default();
        for entry in self.hashed_entries() {
            digest.add_value(entry);
        }
        digest.finish()
    }

    /// Hashes names and contents, and nothing that depends on where `root` lies.
    pub fn content_hash(&self, root: &Path) -> String {
        self.content_hash_by(root, |digest, file, _| _ = digest.add_file(file))
    }

    /// The same, where `add_file` has a cheaper way than to read each file. It is told the size.
    pub fn content_hash_by(
        &self,
        root: &Path,
        add_file: impl Fn(&mut Digest, &Path, u64),
    ) -> String {
        let mut digest = Digest::default();
        for (path, state) in self.hashed_entries() {
            digest.add_value(path.strip_prefix(root).unwrap_or(path));
            if let Some(target) = &state.target {
                digest.add_value(target.strip_prefix(root).unwrap_or(target));
            }
            match state.kind {
                Kind::File { size, .. } => {
                    digest.add_value(sys::is_executable(path));
                    add_file(&mut digest, path, size);
                }
                Kind::Folder | Kind::Other => _ = digest.add_value(&state.kind),
            }
        }
        digest.finish()
    }

    /// A folder counts through what is in it, unless it is a link.
    fn hashed_entries(&self) -> impl Iterator<Item = (&PathBuf, &State)> {
        let entries = self.entries.iter();
        entries.filter(|(_, state)| state.kind != Kind::Folder || state.link.is_some())
    }

    /// The paths that changed, appeared or went.
    pub fn changes_since(&self, earlier: &Self) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        for (path, state) in &self.entries {
            if earlier.entries.get(path) != Some(state) {
                changed.push(path.clone());
            }
        }
        for path in earlier.entries.keys() {
            if !self.entries.contains_key(path) {
                changed.push(path.clone());
            }
        }
        changed
    }
}

/// The way down through one scope's folders.
struct Search<'a> {
    reach: &'a Reach,
    skips: Skips<'a>,
    /// Real paths. Links can make a loop, or lead to one folder by countless ways.
    entered: HashSet<PathBuf>,
    /// What counts on the level that is being listed.
    found: Vec<(PathBuf, State)>,
    next_level: Vec<PendingFolder>,
}

struct PendingFolder {
    path: PathBuf,
    real: PathBuf,
}

impl<'a> Search<'a> {
    fn new(scope: &'a Scope, skips: Skips<'a>) -> Self {
        let path = scope.path.clone();
        let real = path.real_path().unwrap_or_else(|_| path.clone());
        Self {
            reach: &scope.reach,
            skips,
            entered: HashSet::from([real.clone()]),
            found: Vec::new(),
            next_level: vec![PendingFolder { path, real }],
        }
    }

    fn look_at(&mut self, folder: &PendingFolder, name: &OsStr) {
        let path = folder.path.join(name);
        let Some(state) = State::of(&path) else {
            return;
        };
        let real = match &state.target {
            Some(target) => target.clone(),
            None => folder.real.join(name),
        };
        if is_written_by_judging(&real, &state.kind) || (self.skips)(&real, &state.kind) {
            return;
        }

        let is_entered = state.kind == Kind::Folder && self.reach.enters(&path);
        if is_entered && self.entered.insert(real.clone()) {
            let path = path.clone();
            self.next_level.push(PendingFolder { path, real });
        }
        if self.reach.covers(&path, &state.kind) {
            self.found.push((path, state));
        }
    }
}

pub(crate) fn sorted_names(folder: &Path) -> io::Result<Vec<OsString>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name());
    }
    names.sort();
    Ok(names)
}

/// Our cache and drafts, and what Python makes of the modules that it imports.
fn is_written_by_judging(path: &Path, kind: &Kind) -> bool {
    if files::file_name(path).starts_with(drafts::HIDDEN) {
        return true;
    }
    *kind == Kind::Folder && (path.ends_with("__pycache__") || Cache::is_own_folder(path))
}
