//! What a problem's programs printed before, so that only what changed is made again.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use judge_engine::workspace::Cache;
use judge_model::Problem;
use judge_os::digest::Digest;

/// Three for each case, and as many again for a few earlier versions of the programs.
const MOST_ENTRIES_PER_CASE: usize = 12;

/// The hash of each step's output, by the hash of all that the step depends on.
pub struct Memo {
    cache: Cache,
    name: String,
    most_entries: usize,
    entries: Mutex<Entries>,
}

#[derive(Default)]
struct Entries {
    by_key: HashMap<String, Entry>,
    has_changed: bool,
}

struct Entry {
    hash: String,
    /// Zero if this run used it. The others keep their order.
    age: usize,
}

impl Memo {
    /// One file for a whole problem costs far less than one for each step.
    pub fn of(problem: &Problem, cache: &Cache) -> Self {
        let name = Digest::default().add_value(&problem.origin).finish() + ".recipes";
        let stored = cache.result(&name).unwrap_or_default();

        let mut entries = Entries::default();
        for (line, age) in String::from_utf8_lossy(&stored).lines().zip(1..) {
            if let Some((key, hash)) = line.split_once(' ')
                && hash.len() == Digest::DIGITS
                && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
            {
                let hash = hash.to_owned();
                entries.by_key.insert(key.to_owned(), Entry { hash, age });
            }
        }
        Self {
            cache: cache.clone(),
            name,
            most_entries: (problem.cases.len() + problem.left_out.len()) * MOST_ENTRIES_PER_CASE,
            entries: Mutex::new(entries),
        }
    }

    pub fn recall(&self, key: &str) -> Option<String> {
        let mut entries = self.entries();
        let entry = entries.by_key.get_mut(key)?;
        entry.age = 0;
        Some(entry.hash.clone())
    }

    pub fn note(&self, key: String, hash: &str) {
        let mut entries = self.entries();
        let hash = hash.to_owned();
        entries.by_key.insert(key, Entry { hash, age: 0 });
        entries.has_changed = true;
    }

    pub fn forget(&self, key: &str) {
        let mut entries = self.entries();
        entries.has_changed |= entries.by_key.remove(key).is_some();
    }

    pub fn save(&self) {
        let entries = self.entries();
        if !entries.has_changed {
            return;
        }
        let mut latest = Vec::from_iter(&entries.by_key);
        latest.sort_by_key(|(_, entry)| entry.age);
        let mut text = String::new();
        for (key, entry) in latest.into_iter().take(self.most_entries) {
            text += &format!("{key} {}\n", entry.hash);
        }
        self.cache.store_result(&self.name, text.as_bytes());
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
