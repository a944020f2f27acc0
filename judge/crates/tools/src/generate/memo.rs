//! What a problem's programs printed before, so that only what changed is made again.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use judge_engine::workspace::{Cache, MemoKey};
use judge_model::Problem;
use judge_os::digest::Digest;

/// Three for each case, and as many again for a few earlier versions of the programs.
const MOST_ENTRIES_PER_CASE: usize = 12;

/// The hash of each step's output, by the hash of all that the step depends on.
pub struct Memo {
    cache: Cache,
    /// The latest come first.
    key: MemoKey<Vec<(String, String)>>,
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
        let key = MemoKey::new(Digest::default().add_value(&problem.origin), "recipes");
        let stored: Vec<_> = cache.recall(&key).unwrap_or_default();
        let mut entries = Entries::default();
        for ((step, hash), age) in stored.into_iter().zip(1..) {
            entries.by_key.insert(step, Entry { hash, age });
        }
        Self {
            cache: cache.clone(),
            key,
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
        latest.truncate(self.most_entries);
        let pairs = latest
            .into_iter()
            .map(|(step, entry)| (step.clone(), entry.hash.clone()));
        self.cache.remember(&self.key, &pairs.collect());
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
