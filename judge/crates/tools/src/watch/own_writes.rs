//! Tells the user's edits from the files that a round's own programs write, such as a log in the
//! problem's folder or a generated source. Without that, each round would start another.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use judge_os::digest::Digest;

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
