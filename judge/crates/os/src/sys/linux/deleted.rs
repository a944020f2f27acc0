//! Measures scratch files that have lost their names but are still open, and so still fill the disk.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// More open files than these count as any number of bytes.
const MOST_OPEN_FILES: usize = 10_000;

pub fn size(processes: &[i32], scratch: &Path) -> u64 {
    // By inode, since one file may be open many times.
    let mut sizes = BTreeMap::new();
    let mut open_files = 0;
    for pid in processes {
        let Ok(descriptors) = fs::read_dir(format!("/proc/{pid}/fd")) else {
            continue;
        };
        for descriptor in descriptors.flatten() {
            if open_files > MOST_OPEN_FILES {
                return u64::MAX;
            }
            open_files += 1;
            if let Some(file) = deleted_file(&descriptor.path(), scratch) {
                sizes.insert(file.ino(), file.len());
            }
        }
    }
    sizes.into_values().fold(0, u64::saturating_add)
}

/// The file behind a descriptor's link, if it was deleted from the scratch folder.
fn deleted_file(link: &Path, scratch: &Path) -> Option<Metadata> {
    let file = fs::metadata(link).ok()?;
    if !file.is_file() || file.nlink() > 0 {
        return None;
    }
    let old_name = fs::read_link(link).ok()?;
    old_name.starts_with(scratch).then_some(file)
}
