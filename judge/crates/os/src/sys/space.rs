//! How much a program has written, and how much room is left.

use std::io;
use std::path::Path;

use super::free_space;

/// Deeper or more entries than these count as any number of bytes.
const MOST_DEPTH: usize = 64;
const MOST_ENTRIES: usize = 10_000;

/// The bytes in the files below a folder.
pub fn tree_size(folder: &Path) -> u64 {
    let entries = walkdir::WalkDir::new(folder).min_depth(1);
    let mut size = 0u64;
    for (count, entry) in entries.into_iter().enumerate() {
        if count > MOST_ENTRIES {
            return u64::MAX;
        }
        let entry = match entry {
            Ok(entry) => entry,
            // A folder that we may not list could hide anything.
            Err(error) if is_denied(&error) => return u64::MAX,
            Err(_) => continue,
        };
        if entry.depth() > MOST_DEPTH {
            return u64::MAX;
        }
        if entry.file_type().is_file()
            && let Ok(found) = entry.metadata()
        {
            size = size.saturating_add(found.len());
        }
    }
    size
}

fn is_denied(error: &walkdir::Error) -> bool {
    error.io_error().map(io::Error::kind) == Some(io::ErrorKind::PermissionDenied)
}

/// Whether the disk that holds `path` has next to no room.
pub fn is_disk_full(path: &Path) -> bool {
    const LEAST_ROOM: u64 = 64 * 1024;
    free_space(path).is_some_and(|free| free < LEAST_ROOM)
}
