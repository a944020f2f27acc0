//! The one store for all that the judge remembers between runs, apart from files.
//!
//! A record that is missing, damaged or of another shape counts as absent, and is pruned like any entry of the cache.

use std::marker::PhantomData;
use std::path::Path;

use judge_os::digest::Digest;
use judge_os::files::{self, Existing};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Cache;
use super::cache::{self, is_free_or_plain_file};

/// Names a record of type `T`.
pub struct MemoKey<T, E = Json> {
    name: String,
    is_beside_builds: bool,
    record: PhantomData<fn() -> (T, E)>,
}

impl<T> MemoKey<T> {
    /// `digest` covers all that the record depends on, and `kind` becomes its file's extension.
    pub fn new(digest: &Digest, kind: &str) -> Self {
        Self {
            is_beside_builds: false,
            ..Self::beside_builds(&digest.finish(), kind)
        }
    }
}

impl<T, E> MemoKey<T, E> {
    /// For a record that all workspaces share, as they do builds.
    pub fn beside_builds(hash: &str, kind: &str) -> Self {
        Self {
            name: format!("{hash}.{kind}"),
            is_beside_builds: true,
            record: PhantomData,
        }
    }
}

impl Cache {
    pub fn recall<T: DeserializeOwned, E: Encoding>(&self, key: &MemoKey<T, E>) -> Option<T> {
        let (parent, folder) = self.shelf(key.is_beside_builds);
        let path = cache::place_mark(parent, folder).join(&key.name);
        let record = E::read(&path)?;
        Self::mark_used(&path);
        Some(record)
    }

    pub fn remember<T: Serialize, E: Encoding>(&self, key: &MemoKey<T, E>, record: &T) {
        let (parent, folder) = self.shelf(key.is_beside_builds);
        E::write(&cache::claim_folder(parent, folder).join(&key.name), record);
    }
}

/// How a record is laid out in its file, after a checksum.
pub trait Encoding {
    /// Of an encoding that cannot tell by itself that a record has another shape.
    const VERSION: Option<u32>;

    fn encode<T: Serialize>(record: &T) -> Option<Vec<u8>>;

    fn decode<T: DeserializeOwned>(body: &[u8]) -> Option<T>;

    /// For a record that must lie with what it describes. All others have a [`MemoKey`].
    fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
        Self::decode(&read_checked(path, Self::VERSION)?)
    }

    /// A failure only means doing the work again, so it must not end the run.
    fn write<T: Serialize>(path: &Path, record: &T) {
        if let Some(body) = Self::encode(record) {
            write_checked(path, Self::VERSION, &body);
        }
    }
}

pub struct Json;

impl Encoding for Json {
    const VERSION: Option<u32> = None;

    fn encode<T: Serialize>(record: &T) -> Option<Vec<u8>> {
        serde_json::to_vec(record).ok()
    }

    fn decode<T: DeserializeOwned>(body: &[u8]) -> Option<T> {
        serde_json::from_slice(body).ok()
    }
}

/// For the long lists of paths that every run reads. It names no fields or variants, so old bytes
/// could pass for a changed type: raise `VERSION` with any change to the type or its parts.
pub struct Compact<const VERSION: u32>;

impl<const VERSION: u32> Encoding for Compact<VERSION> {
    const VERSION: Option<u32> = Some(VERSION);

    fn encode<T: Serialize>(record: &T) -> Option<Vec<u8>> {
        postcard::to_stdvec(record).ok()
    }

    fn decode<T: DeserializeOwned>(body: &[u8]) -> Option<T> {
        postcard::from_bytes(body).ok()
    }
}

fn read_checked(path: &Path, version: Option<u32>) -> Option<Vec<u8>> {
    let bytes = files::read_limited(path, u32::MAX.into()).ok()?;
    let (sum, body) = bytes.split_at_checked(Digest::DIGITS)?;
    (sum == checksum(version, body).as_bytes()).then(|| body.to_vec())
}

fn write_checked(path: &Path, version: Option<u32>, body: &[u8]) {
    if is_free_or_plain_file(path) {
        let _ = files::write_atomically(path, Existing::Replace, |file| {
            file.write_all(checksum(version, body).as_bytes())?;
            file.write_all(body)
        });
    }
}

fn checksum(version: Option<u32>, body: &[u8]) -> String {
    let mut digest = Digest::default();
    if let Some(version) = version {
        digest.add(format!("record {version}"));
    }
    digest.add(body).finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_in_an_older_shape_is_not_found() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("record");
        Compact::<1>::write(&path, &7u8);

        assert_eq!(Compact::<1>::read(&path), Some(7u8));
        assert_eq!(Compact::<2>::read::<u8>(&path), None);
    }
}
