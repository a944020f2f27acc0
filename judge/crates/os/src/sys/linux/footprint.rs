//! Keeps the helper's own memory below that of a trivial program.
//!
//! A program's `ru_maxrss` starts at the peak of the process that started it. Nearly all of the
//! helper's peak is code that it will never run again, or that was only mapped along with code it ran.

use std::fs;
use std::ops::Range;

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
