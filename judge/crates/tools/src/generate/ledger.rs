//! The file in a problem's folder that tells which files its own programs made, and with what content.
//!
//! It is committed with the cases, so it holds nothing that depends on the machine.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use judge_model::{Error, MIB, Problem, Result, message, text};
use judge_os::digest::Digest;
use judge_os::files::{self, Existing};

pub(super) const FILE: &str = "generated.lock";
const HEADER: &str =
    "# `judge generate` wrote these files, and replaces one only while it has this hash.\n";
const LARGEST: u64 = 64 * MIB;

/// Who made a file, as it is now.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Absent,
    Generated,
    Edited,
    HandMade,
}

pub fn has_ledger(problem: &Problem) -> bool {
    problem.root.join(FILE).exists()
}

/// Lists expected outputs that the problem's own reference has just made, so that they follow it.
pub fn note_answers<'a>(
    problem: &Problem,
    paths: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    // Other judges' packages get no file of ours unless `generate` is asked to write there.
    if !problem.format.is_own() && !has_ledger(problem) {
        return Ok(());
    }
    let mut ledger = Ledger::read(&problem.root)?;
    for path in paths {
        ledger.note(path, &hash_of(path));
    }
    ledger.save()
}

pub fn hash_of(file: &Path) -> String {
    Digest::default().add_file(file).finish()
}

pub struct Ledger {
    root: PathBuf,
    /// By the file's path below the root, with forward slashes. One that is being replaced has two.
    hashes: BTreeMap<String, Vec<String>>,
    has_changed: bool,
}

impl Ledger {
    pub fn read(root: &Path) -> Result<Self> {
        let path = root.join(FILE);
        let mut text = String::new();
        if path.exists() {
            text = files::read_text(&path, LARGEST)?;
        }

        let mut hashes: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let Some((name, hash)) = entry(line) else {
                let error = message!("MakingError-BadLedger", line = number);
                return Err(Error::bad_file(&path, error));
            };
            hashes.entry(name.into()).or_default().push(hash.into());
        }
        Ok(Self {
            root: root.to_owned(),
            hashes,
            has_changed: false,
        })
    }

    pub fn lists(&self, path: &Path) -> bool {
        !self.hashes.is_empty() && self.hashes.contains_key(&self.name_of(path))
    }

    /// Whether the file had this hash when it was written.
    pub fn lists_as(&self, path: &Path, hash: &str) -> bool {
        let known = self.hashes.get(&self.name_of(path));
        known.is_some_and(|known| known.iter().any(|one| one == hash))
    }

    /// Whether the file was written with other content than this.
    pub fn lists_otherwise(&self, path: &Path, hash: &str) -> bool {
        let known = self.hashes.get(&self.name_of(path));
        known.is_some_and(|known| known.iter().any(|one| one != hash))
    }

    pub fn origin(&self, path: &Path) -> Origin {
        if !files::is_taken(path) {
            Origin::Absent
        } else if !self.lists(path) {
            Origin::HandMade
        } else if self.lists_as(path, &hash_of(path)) {
            Origin::Generated
        } else {
            Origin::Edited
        }
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        let names = self.hashes.keys();
        names.map(|name| self.root.join(name)).collect()
    }

    pub fn note(&mut self, path: &Path, hash: &str) {
        let name = self.name_of(path);
        // A line that could not be read again would make the whole file unreadable.
        if entry(format!("{hash}  {name}").trim()) == Some((&name, hash)) {
            let earlier = self.hashes.insert(name, vec![hash.to_owned()]);
            self.has_changed |= earlier.is_none_or(|earlier| earlier != [hash]);
        }
    }

    /// Lists what a file is about to become, so that it is ours whenever the judge is killed.
    pub fn announce(&mut self, path: &Path, hash: &str) {
        match self.hashes.get_mut(&self.name_of(path)) {
            Some(known) if known.iter().any(|one| one == hash) => {}
            Some(known) => {
                known.push(hash.to_owned());
                self.has_changed = true;
            }
            None => self.note(path, hash),
        }
    }

    pub fn forget(&mut self, path: &Path) {
        self.has_changed |= self.hashes.remove(&self.name_of(path)).is_some();
    }

    pub fn save(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.has_changed) {
            return Ok(());
        }
        let mut entries = Vec::from_iter(&self.hashes);
        entries.sort_by(|(a, _), (b, _)| text::natural_order(a, b));
        files::write_atomically(&self.root.join(FILE), Existing::ReplaceLink, |file| {
            file.write_all(HEADER.as_bytes())?;
            for (name, hashes) in entries {
                for hash in hashes {
                    writeln!(file, "{hash}  {name}")?;
                }
            }
            Ok(())
        })
    }

    fn name_of(&self, path: &Path) -> String {
        let below = path.strip_prefix(&self.root).unwrap_or(path);
        Vec::from_iter(below.iter().map(text::name_of)).join("/")
    }
}

/// Its name must stay within the problem, since `--prune` removes what it names.
fn entry(line: &str) -> Option<(&str, &str)> {
    let (hash, name) = line.split_once(char::is_whitespace)?;
    let name = name.trim_start();
    let is_inside = name.split('/').all(|part| !["", ".", ".."].contains(&part));
    let is_sound = hash.len() == Digest::DIGITS && is_inside && !name.contains(['\\', ':']);
    is_sound.then_some((name, hash))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_ours_only_while_it_has_the_listed_content() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("1.in");
        let mut ledger = Ledger::read(folder.path()).unwrap();
        assert!(ledger.origin(&path) == Origin::Absent);
        std::fs::write(&path, "1").unwrap();
        assert!(ledger.origin(&path) == Origin::HandMade);

        ledger.note(&path, &hash_of(&path));
        ledger.save().unwrap();
        let stored = Ledger::read(folder.path()).unwrap();
        assert!(stored.origin(&path) == Origin::Generated);
        std::fs::write(&path, "2").unwrap();
        assert!(stored.origin(&path) == Origin::Edited);
    }

    #[test]
    fn no_line_can_name_a_file_outside_the_problem() {
        let hash = "0".repeat(Digest::DIGITS);
        assert_eq!(
            entry(&format!("{hash}  a b/1.in")),
            Some(("a b/1.in", &*hash))
        );
        for name in ["../1.in", "/etc/x", "a/../../x", "C:x", r"..\x"] {
            assert_eq!(entry(&format!("{hash}  {name}")), None, "{name}");
        }
    }
}
