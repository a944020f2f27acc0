//! Small files of facts about builds. One that is lost or damaged only means building again.

use std::path::Path;

use judge_os::digest::Digest;
use judge_os::files::{self, Existing};
use serde::Serialize;
use serde::de::DeserializeOwned;

const CHECKSUM_LENGTH: usize = 32;

/// A value that is kept in a file of its own, after a checksum.
pub trait Record: Serialize + DeserializeOwned {
    /// The encoding names no fields or variants, so old bytes could pass for a changed type.
    /// Raise this with any change to the type or its parts, and older records are not found.
    const SHAPE: u32;

    fn read(path: &Path) -> Option<Self> {
        let bytes = std::fs::read(path).ok()?;
        let (sum, body) = bytes.split_at_checked(CHECKSUM_LENGTH)?;
        if sum != checksum(Self::SHAPE, body).as_bytes() {
            return None;
        }
        postcard::from_bytes(body).ok()
    }

    fn write(&self, path: &Path) {
        let Ok(body) = postcard::to_stdvec(self) else {
            return;
        };
        let _ = files::write_atomically(path, Existing::Replace, |writer| {
            writer.write_all(checksum(Self::SHAPE, &body).as_bytes())?;
            writer.write_all(&body)
        });
    }
}

fn checksum(shape: u32, body: &[u8]) -> String {
    let mut digest = Digest::default();
    digest.add(format!("record {shape}")).add(body).finish()
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Shaped<const N: u32>(u8);

    impl<const N: u32> Record for Shaped<N> {
        const SHAPE: u32 = N;
    }

    #[test]
    fn a_record_in_an_older_shape_is_not_found() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("record");
        Shaped::<1>(7).write(&path);

        assert_eq!(Shaped::<1>::read(&path), Some(Shaped(7)));
        assert_eq!(Shaped::<2>::read(&path), None);
    }
}
