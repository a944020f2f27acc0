//! What the file system knows about a file's identity and changes, without reading it.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::os::stamp::CLOCK_TICK;

pub(super) const SECOND: i128 = 1_000_000_000;

/// Differs after any write, rename or change of date: no program can set the time of last change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FileStamp {
    pub(super) device: u64,
    pub(super) inode: u64,
    pub(super) size: u64,
    /// Nanoseconds since 1970.
    pub(super) modified: i128,
    pub(super) changed: i128,
}

impl FileStamp {
    /// Whether the last change certainly came before `moment`.
    pub fn is_older_than(&self, moment: SystemTime) -> bool {
        // FAT rounds to 2 s.
        let rounding = if self.changed % SECOND == 0 {
            2 * SECOND
        } else {
            CLOCK_TICK
        };
        let moment = moment.duration_since(UNIX_EPOCH).unwrap_or_default();
        self.changed + rounding < moment.as_nanos() as i128
    }

    /// Whether any further change will give another stamp. Two changes within one tick may not.
    pub fn is_settled(&self) -> bool {
        self.is_older_than(SystemTime::now() - Duration::from_secs(2))
    }
}

/// Tells a file from every other, whatever links lead to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId {
    pub(super) device: u64,
    pub(super) inode: u64,
}
