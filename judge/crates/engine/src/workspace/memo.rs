//! The one store for all that the judge remembers between runs, apart from builds and files.
//!
//! A record that is missing, damaged or of another shape counts as absent, and is pruned like any entry of the cache.

use std::marker::PhantomData;

use judge_os::digest::Digest;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Cache;

/// Names a record of type `T`.
pub struct MemoKey<T> {
    name: String,
    record: PhantomData<fn() -> T>,
}

impl<T> MemoKey<T> {
    /// `digest` covers all that the record depends on, and `kind` becomes its file's extension.
    pub fn new(digest: &Digest, kind: &str) -> Self {
        let name = format!("{}.{kind}", digest.finish());
        Self {
            name,
            record: PhantomData,
        }
    }
}

impl Cache {
    pub fn recall<T: DeserializeOwned>(&self, key: &MemoKey<T>) -> Option<T> {
        let bytes = self.record(&key.name)?;
        let (checksum, json) = bytes.split_at_checked(Digest::DIGITS)?;
        let is_intact = checksum == checksum_of(json).as_bytes();
        serde_json::from_slice(json).ok().filter(|_| is_intact)
    }

    /// A failure only means doing the work again, so it must not end the run.
    pub fn remember<T: Serialize>(&self, key: &MemoKey<T>, record: &T) {
        if let Ok(json) = serde_json::to_vec(record) {
            self.store_record(&key.name, &[checksum_of(&json).as_bytes(), &json].concat());
        }
    }
}

fn checksum_of(json: &[u8]) -> String {
    Digest::default().add(json).finish()
}
