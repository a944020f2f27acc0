//! Keeps the helper's own memory below that of a trivial program.
//!
//! A program's `ru_maxrss` starts at the peak of the process that started it. Nearly all of the
//! helper's peak is code that it will never run again, or that was only mapped along with code it ran.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::ops::Range;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// A page fault maps the pages around it too, but stops at the ends of its mapping.
/// Smaller pieces take longer to set up, but unoptimised code is spread too widely for larger ones.
const PAGES_PER_PIECE: usize = if cfg!(debug_assertions) { 1 } else { 4 };

pub struct Footprint {
    mappings: Vec<Mapping>,
}

/// A read-only mapping of a file.
struct Mapping {
    addresses: Range<usize>,
    is_code: bool,
}

impl Footprint {
    pub fn new() -> Self {
        let mappings = untouched_file_mappings();
        for mapping in &mappings {
            if mapping.is_code {
                split_into_pieces(&mapping.addresses);
            }
        }
        Self { mappings }
    }

    pub fn shrink(&self) {
        for mapping in &self.mappings {
            advise(&mapping.addresses, libc::MADV_DONTNEED);
        }
        // This resets the peak to the present size.
        let _ = fs::write("/proc/self/clear_refs", "5");
    }
}

/// Different advice for every other piece makes each piece a mapping of its own.
fn split_into_pieces(addresses: &Range<usize>) {
    let piece = PAGES_PER_PIECE * rustix::param::page_size();
    for start in addresses.clone().step_by(2 * piece) {
        let end = addresses.end.min(start + piece);
        advise(&(start..end), libc::MADV_RANDOM);
    }
}

/// The mappings that hold nothing but their file's bytes.
fn untouched_file_mappings() -> Vec<Mapping> {
    let table = fs::read_to_string("/proc/self/smaps").unwrap_or_default();
    let mut mappings = Vec::new();
    let mut current = None;
    for line in table.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            [bounds, mode @ ("r--p" | "r-xp"), _, _, _, path, ..] if path.starts_with('/') => {
                let is_code = mode == "r-xp";
                current = parse_bounds(bounds).map(|addresses| Mapping { addresses, is_code });
            }
            ["Anonymous:", "0", _] => mappings.extend(current.take()),
            // Pages that the loader has written to count as anonymous.
            ["Anonymous:", _, _] => current = None,
            _ => {}
        }
    }
    mappings
}

fn parse_bounds(bounds: &str) -> Option<Range<usize>> {
    let address = |text| usize::from_str_radix(text, 16).ok();
    let (start, end) = bounds.split_once('-')?;
    Some(address(start)?..address(end)?)
}

fn advise(addresses: &Range<usize>, advice: i32) {
    let start = addresses.start as *mut libc::c_void;
    // SAFETY: the range is read-only and all of it comes from a file, so a dropped page comes back the same.
    unsafe { libc::madvise(start, addresses.len(), advice) };
}

/// More open files than these count as any number of bytes.
const MOST_OPEN_FILES: usize = 10_000;

pub fn size_of_deleted(processes: &[i32], scratch: &Path) -> u64 {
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
