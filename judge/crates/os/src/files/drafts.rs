//! Temporary files and folders, which a later run clears away if their judge was killed.
//!
//! A name that ends in its own checksum shows that a judge made the thing, and a lock on it
//! shows that this judge is alive. The kernel drops the lock however the judge ends.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use judge_model::{Action, IoContext, Result};
use tempfile::{NamedTempFile, TempDir};

use crate::sys::{self, RealPath};

/// For what lies among the user's files.
pub const HIDDEN: &str = ".judge-";
/// For what lies in the system's temporary folder.
pub const SCRATCH: &str = "judge-";

/// The length of a name's random part, and of its checksum.
const DIGITS: usize = 8;
const MOST_TRIES: usize = 100;
/// Every run makes a scratch folder, and must not pay for listing a crowded temporary folder.
const MOST_ENTRIES_CLEARED: usize = 500;

/// This judge's drafts, and the locks of those that are folders.
fn own() -> MutexGuard<'static, Vec<(PathBuf, Option<File>)>> {
    static OWN: Mutex<Vec<(PathBuf, Option<File>)>> = Mutex::new(Vec::new());
    OWN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn note_own(path: &Path, lock: Option<File>) {
    let mut own = own();
    // Looking for each one every time would slow the writing of many small files.
    if lock.is_some() || own.len() == own.capacity() {
        own.retain(|(path, _)| path.exists());
    }
    own.push((path.to_owned(), lock));
}

/// For a judge that is about to exit without dropping them. No thread gets another draft afterwards.
pub fn remove_all_own() {
    let mut own = own();
    for (path, lock) in own.drain(..) {
        drop(lock);
        remove(&path);
    }
    std::mem::forget(own);
}

fn remove(draft: &Path) {
    let _ = if draft.is_dir() {
        sys::remove_tree(draft)
    } else {
        fs::remove_file(draft)
    };
}

fn checksum(random: &str) -> String {
    let key = blake3::derive_key("judge draft name", random.as_bytes());
    blake3::Hash::from(key).to_hex()[..DIGITS].to_owned()
}

fn new_name(prefix: &str) -> String {
    let random = format!("{:08x}", RandomState::new().hash_one(()) as u32);
    format!("{prefix}{random}{}", checksum(&random))
}

pub fn is_draft(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let Some(digits) = name.strip_prefix(HIDDEN).or(name.strip_prefix(SCRATCH)) else {
        return false;
    };
    match digits.split_at_checked(DIGITS) {
        Some((random, sum)) => sum == checksum(random),
        None => false,
    }
}

/// Fails if another judge took the new thing for abandoned, in the moment before it was locked.
fn claim(file: &File, path: &Path) -> io::Result<()> {
    if !sys::hold(file) || !path.exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    Ok(())
}

/// Tries names until `make` finds one free.
fn with_new_name<T>(prefix: &str, make: impl Fn(&str) -> io::Result<T>) -> io::Result<T> {
    for _ in 1..MOST_TRIES {
        match make(&new_name(prefix)) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            made => return made,
        }
    }
    make(&new_name(prefix))
}

/// A hidden file that will be renamed into place.
pub fn file(folder: &Path, is_private: bool) -> io::Result<NamedTempFile> {
    clear_once(folder, usize::MAX);
    with_new_name(HIDDEN, |name| {
        let draft = tempfile::Builder::new()
            .prefix(name)
            .rand_bytes(0)
            .make_in(folder, |path| sys::create_draft(path, is_private))?;
        claim(draft.as_file(), draft.path())?;
        note_own(draft.path(), None);
        Ok(draft)
    })
}

/// A private folder. It stays locked for as long as it exists, so its owner may `keep` it.
pub fn folder(parent: &Path, prefix: &str) -> io::Result<TempDir> {
    with_new_name(prefix, |name| {
        let folder = sys::named_private_folder(parent, name)?;
        let lock = match sys::open_to_hold(folder.path()) {
            // Another judge has cleared it already.
            Err(_) if !folder.path().exists() => return Err(io::ErrorKind::AlreadyExists.into()),
            opened => opened?,
        };
        claim(&lock, folder.path())?;
        note_own(folder.path(), Some(lock));
        Ok(folder)
    })
}

/// A private folder that is removed when it is dropped, or by a later run if this one is killed.
pub fn scratch_folder() -> Result<TempDir> {
    let parent = std::env::temp_dir();
    clear_once(&parent, MOST_ENTRIES_CLEARED);

    let action = Action::CreateScratchFolderIn;
    let real_parent = parent.real_path().during(action, &parent)?;
    folder(&real_parent, SCRATCH).during(action, &parent)
}

/// Removes what killed judges left among a folder's first entries, unless this run has looked already.
pub fn clear_once(folder: &Path, most_entries: usize) {
    static CLEARED: Mutex<BTreeSet<(PathBuf, usize)>> = Mutex::new(BTreeSet::new());
    let is_new = CLEARED
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .insert((folder.to_owned(), most_entries));
    if is_new && let Ok(entries) = fs::read_dir(folder) {
        for entry in entries.take(most_entries).flatten() {
            clear_if_abandoned(&entry.path());
        }
    }
}

/// Removes a draft that no living judge holds, and nothing else.
pub fn clear_if_abandoned(path: &Path) {
    if !is_draft(path) {
        return;
    }
    let Some(_draft) = sys::open_abandoned(path) else {
        return;
    };
    remove(path);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{Existing, write_atomically};

    #[test]
    fn only_a_draft_that_nobody_holds_is_cleared() {
        let root = tempfile::tempdir().unwrap();
        let held = file(root.path(), false).unwrap();
        let kept = folder(root.path(), SCRATCH).unwrap().keep();
        let (_, abandoned) = file(root.path(), false).unwrap().keep().unwrap();
        let users = [".judge-notes", ".judge-0123456789abcdef"].map(|name| root.path().join(name));
        for path in &users {
            fs::write(path, "mine").unwrap();
        }
        let link = root.path().join(new_name(SCRATCH));
        let has_link = sys::make_link(root.path(), &link).is_ok();
        // A child that another test is starting holds every descriptor until it executes.
        File::open(&abandoned).unwrap().lock_shared().unwrap();

        for entry in fs::read_dir(root.path()).unwrap() {
            clear_if_abandoned(&entry.unwrap().path());
        }
        assert!(!abandoned.exists());
        for path in [held.path(), &kept, &users[0], &users[1]] {
            assert!(path.exists(), "{path:?}");
        }
        assert_eq!(link.exists(), has_link);
    }

    #[test]
    fn a_draft_is_no_more_open_than_the_file_that_it_replaces() {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join("marks.csv");
        let private = sys::create_draft(&path, true).unwrap();
        let permissions = private.metadata().unwrap().permissions();
        write_atomically(&path, Existing::Replace, |_| {
            let found: Vec<_> = fs::read_dir(root.path())?
                .map(|entry| entry.unwrap().metadata().unwrap().permissions())
                .collect();
            assert_eq!(found, [permissions.clone(), permissions]);
            Ok(())
        })
        .unwrap();
    }
}
