//! Content hashes, for caches and for telling whether two shards belong together.

use std::fmt::Debug;
use std::io::{self, Read};
use std::path::Path;

use crate::sys;

#[derive(Clone, Default)]
pub struct Digest(blake3::Hasher);

impl Digest {
    /// The length of what [`Digest::finish`] gives.
    pub const DIGITS: usize = 32;

    /// The length goes first, so that no two sequences of parts hash alike.
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Self {
        let part = part.as_ref();
        self.0.update(&(part.len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    /// Hashes what `Debug` prints, so a renamed field changes the hash.
    pub fn add_value(&mut self, value: impl Debug) -> &mut Self {
        self.add(format!("{value:?}"))
    }

    pub fn add_reader(&mut self, reader: impl Read) -> io::Result<&mut Self> {
        let mut content = blake3::Hasher::new();
        content.update_reader(reader)?;
        Ok(self.add(content.finalize().as_bytes()))
    }

    /// Hashes a file's content. One that cannot be read hashes unlike any that can.
    pub fn add_file(&mut self, path: &Path) -> &mut Self {
        let is_read = match sys::open_regular(path) {
            Ok((file, _)) => self.add_reader(file).is_ok(),
            Err(_) => false,
        };
        if !is_read {
            self.add("unreadable");
        }
        self
    }

    /// Hashes a file's place and [stamp](sys::FileStamp), for those too large to read on every run.
    pub fn add_stamp(&mut self, path: &Path) -> &mut Self {
        let stamp = path
            .metadata()
            .ok()
            .map(|found| sys::FileStamp::of(path, &found));
        self.add_value((path, stamp))
    }

    /// The hash of all parts so far, in hexadecimal.
    pub fn finish(&self) -> String {
        self.0.finalize().to_hex()[..Self::DIGITS].to_owned()
    }
}
