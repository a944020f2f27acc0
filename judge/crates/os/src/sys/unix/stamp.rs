//! A file's identity and times.

use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use crate::sys::stamp::{FileId, FileStamp, SECOND};

/// How far the clock that dates files may lag, in nanoseconds.
pub const CLOCK_TICK: i128 = SECOND / 100;

impl FileStamp {
    /// `found` is the metadata of the path, or of the link there.
    pub fn of(_path: &Path, found: &Metadata) -> Self {
        Self {
            device: found.dev(),
            inode: found.ino(),
            size: found.size(),
            modified: i128::from(found.mtime()) * SECOND + i128::from(found.mtime_nsec()),
            changed: i128::from(found.ctime()) * SECOND + i128::from(found.ctime_nsec()),
        }
    }
}

impl FileId {
    pub(super) fn of(metadata: &Metadata) -> Self {
        Self {
            device: metadata.dev(),
            inode: metadata.ino(),
        }
    }

    /// Of the file that a path leads to, if there is one.
    pub fn at(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().map(|found| Self::of(&found))
    }
}
