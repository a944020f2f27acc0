//! Finds out from its access time whether a program read the input that it was given as a file.

use std::fs::{File, FileTimes};
use std::io::Read;
use std::path::Path;
use std::time::{Duration, SystemTime};

use judge_os::sys;

/// A time that every file system can hold, in 2001.
fn long_ago() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)
}

/// If this fails, the file only counts as read.
pub fn mark_unread(path: &Path) {
    let times = FileTimes::new().set_accessed(long_ago());
    let _ = File::open(path).and_then(|file| file.set_times(times));
}

pub fn is_surely_unread(path: &Path) -> bool {
    let Ok((mut file, _)) = sys::open_untrusted(path) else {
        return false;
    };
    if !is_marked_unread(&file) {
        return false;
    }
    // Reading it ourselves shows whether this file system records reads at all.
    file.read_exact(&mut [0]).is_ok() && !is_marked_unread(&file)
}

fn is_marked_unread(file: &File) -> bool {
    let accessed = file.metadata().and_then(|metadata| metadata.accessed());
    accessed.is_ok_and(|accessed| accessed == long_ago())
}
