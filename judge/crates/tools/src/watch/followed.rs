//! The files that a watch follows, and what has changed among them.
//!
//! Snapshots are compared, since a system's notifications miss too much: a link's target, a folder
//! that does not exist yet, all that overflows their queue, and any change on a network disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use judge_engine::snapshot::{self, Kind, Scope, Snapshot};
use judge_os::files;

const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
/// Looking at a huge problem takes at most this share of one CPU.
const SHARE_OF_TIME: f64 = 0.05;

/// Whose verdict some files bear on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    AllProblems,
    Problem(String),
    /// The files only tell which problems and solutions there are.
    Membership,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub path: PathBuf,
    pub subject: Subject,
}

#[derive(Default)]
pub struct Followed {
    groups: BTreeMap<Subject, Snapshot>,
    /// The real paths of the reports that we write.
    reports: Vec<PathBuf>,
    /// Files that only the user writes, and folders whose sources only the user writes.
    pub users_files: BTreeSet<PathBuf>,
    pub source_extensions: Vec<String>,
    /// Seen, and not yet taken.
    pub changes: BTreeSet<Change>,
    last_look: Duration,
}

impl Followed {
    pub fn new(reports: Vec<PathBuf>) -> Self {
        Self {
            reports,
            ..Self::default()
        }
    }

    /// Follows more files, and returns whether any scope is new. Some are known only once they have
    /// been read, so one that was written after `read_since` counts as changed.
    pub fn add(&mut self, subject: Subject, scopes: Vec<Scope>, read_since: SystemTime) -> bool {
        let group = self.groups.entry(subject.clone()).or_default();
        let mut new = scopes;
        new.retain(|scope| group.scopes.insert(scope.clone()));
        let has_new = !new.is_empty();

        for (path, state) in snapshot(new, &self.reports).entries {
            if group.entries.contains_key(&path) {
                continue;
            }
            if let Kind::File { stamp, .. } = &state.kind
                && !stamp.is_older_than(read_since)
            {
                self.changes.insert(Change {
                    path: path.clone(),
                    subject: subject.clone(),
                });
            }
            group.entries.insert(path, state);
        }
        has_new
    }

    /// Adds to `changes`, and returns whether anything changed since the last look.
    pub fn look(&mut self) -> bool {
        let started = Instant::now();
        let mut has_changed = false;
        for (subject, group) in &mut self.groups {
            let now = snapshot(group.scopes.clone(), &self.reports);
            for path in now.changes_since(group) {
                has_changed = true;
                let subject = subject.clone();
                self.changes.insert(Change { path, subject });
            }
            *group = now;
        }
        self.last_look = started.elapsed();
        has_changed
    }

    pub fn forget_changes_to(&mut self, paths: &BTreeSet<PathBuf>) {
        self.changes.retain(|change| !paths.contains(&change.path));
    }

    /// Those that existed at the last look.
    pub fn paths(&self) -> BTreeSet<PathBuf> {
        let snapshots = self.groups.values();
        snapshots
            .flat_map(|found| found.entries.keys())
            .cloned()
            .collect()
    }

    /// How long to wait before the next look.
    pub fn pause(&self) -> Duration {
        self.last_look.div_f64(SHARE_OF_TIME).max(SHORTEST_PAUSE)
    }

    /// Whether no program that we run would have written this file.
    pub fn is_users(&self, path: &Path) -> bool {
        let is_settings = ["toml", "yaml", "yml"].contains(&files::extension(path).as_str());
        if is_settings || self.users_files.contains(path) {
            return true;
        }
        let mut folders = path.ancestors();
        self.is_source(path) && folders.any(|folder| self.users_files.contains(folder))
    }

    pub fn is_source(&self, path: &Path) -> bool {
        self.source_extensions.contains(&files::extension(path))
    }
}

fn snapshot(scopes: impl IntoIterator<Item = Scope>, reports: &[PathBuf]) -> Snapshot {
    Snapshot::take(scopes, &|path, kind| {
        reports.iter().any(|report| report == path)
            || is_editors_draft(&files::file_name(path))
            || (*kind == Kind::Folder && is_tools_folder(path))
    })
}

fn is_tools_folder(folder: &Path) -> bool {
    folder.ends_with(".git") || snapshot::is_build_folder(folder)
}

/// Editors write these at every key. Vim tries out a folder by creating a file called 4913.
fn is_editors_draft(name: &str) -> bool {
    let is_swap = [".swp", ".swo", ".swx"]
        .iter()
        .any(|end| name.ends_with(end));
    let is_emacs = name.starts_with(".#") || (name.starts_with('#') && name.ends_with('#'));
    is_swap || is_emacs || name.ends_with('~') || name == "4913"
}
