//! The files that a watch follows, and what has changed among them.
//!
//! Snapshots are compared, since a system's notifications miss too much: a link's target, a folder
//! that does not exist yet, all that overflows their queue, and any change on a network disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use judge_engine::snapshot::{self, Kind, Scope, Snapshot};
use judge_os::digest::Digest;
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

#[derive(Default)]
pub struct OwnWrites {
    /// What changed while the last round ran; for a source, with a hash of what it held afterwards.
    suspects: BTreeMap<PathBuf, Option<String>>,
    /// Those of them that the round is taken to have written.
    confirmed: BTreeSet<PathBuf>,
    /// The next round answers suspects of the last one.
    is_repeat: bool,
}

impl OwnWrites {
    /// Takes the files that changed during a whole round and that a program may have written. Each
    /// gets the benefit of the doubt once, and so starts one more round.
    pub fn sift(
        &mut self,
        changed: BTreeSet<PathBuf>,
        known_before: &BTreeSet<PathBuf>,
        is_source: impl Fn(&Path) -> bool,
    ) {
        let earlier = std::mem::take(&mut self.suspects);
        self.confirmed.clear();
        for path in changed {
            // An editor may save a source during every round, but not with the same text.
            let content = if is_source(&path) {
                Some(Digest::default().add_file(&path).finish())
            } else {
                None
            };
            let is_same_again = earlier.get(&path) == Some(&content);
            // A program may choose a new name for every run.
            let is_yet_another =
                self.is_repeat && content.is_none() && !known_before.contains(&path);

            if is_same_again || is_yet_another {
                self.confirmed.insert(path.clone());
            }
            self.suspects.insert(path, content);
        }
        self.is_repeat = self.confirmed.len() < self.suspects.len();
    }

    /// For a file that changed during a round that was cut short.
    pub fn suspect(&mut self, path: &Path) {
        self.suspects.entry(path.to_owned()).or_default();
    }

    pub fn is_suspect(&self, path: &Path) -> bool {
        self.suspects.contains_key(path)
    }

    /// The changes that call for no round.
    pub fn confirmed(&self) -> &BTreeSet<PathBuf> {
        &self.confirmed
    }

    /// For a file that changed while nothing ran.
    pub fn acquit(&mut self, path: &Path) {
        self.suspects.remove(path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths(names: &[&str]) -> BTreeSet<PathBuf> {
        names.iter().map(PathBuf::from).collect()
    }

    #[test]
    fn a_log_starts_one_more_round_and_no_further() {
        let mut writes = OwnWrites::default();
        writes.sift(paths(&["log"]), &paths(&["log"]), |_| false);
        assert_eq!(writes.confirmed(), &paths(&[]));
        writes.sift(paths(&["log"]), &paths(&["log"]), |_| false);
        assert_eq!(writes.confirmed(), &paths(&["log"]));
    }

    #[test]
    fn a_log_with_a_new_name_each_round_is_known_too() {
        let mut writes = OwnWrites::default();
        writes.sift(paths(&["1.log"]), &paths(&["1.in"]), |_| false);
        writes.sift(
            paths(&["2.log", "1.in"]),
            &paths(&["1.in", "1.log"]),
            |_| false,
        );
        assert_eq!(writes.confirmed(), &paths(&["2.log"]));
    }

    #[test]
    fn a_source_is_the_users_edit_unless_its_text_is_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let source = BTreeSet::from([folder.path().join("a.cpp")]);
        let mut writes = OwnWrites::default();
        for (text, is_own_write) in [("1", false), ("2", false), ("2", true)] {
            std::fs::write(source.first().unwrap(), text).unwrap();
            writes.sift(source.clone(), &source, |_| true);
            assert_eq!(!writes.confirmed().is_empty(), is_own_write, "{text}");
        }
    }
}
