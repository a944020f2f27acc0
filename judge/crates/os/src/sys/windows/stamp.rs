//! A file's identity and times. The standard library's metadata lacks both its number and its last change.

use std::fs::{File, Metadata};
use std::io;
use std::os::windows::fs::MetadataExt;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use windows_sys::Win32::Storage::FileSystem::*;

use super::access::open_for;
use super::calls::check;
use super::job::NANOSECONDS_PER_TICK;
use crate::sys::{FileId, FileStamp};

/// Windows counts from 1601.
const TICKS_UNTIL_1970: i128 = 116_444_736_000_000_000;
/// How far the clock that dates files may lag, in nanoseconds.
pub const CLOCK_TICK: i128 = 16_000_000;

fn since_1970(ticks: impl Into<i128>) -> i128 {
    (ticks.into() - TICKS_UNTIL_1970) * i128::from(NANOSECONDS_PER_TICK)
}

impl FileStamp {
    /// `found` is the metadata of `path`, or of the link there.
    pub fn of(path: &Path, found: &Metadata) -> Self {
        let flags = if found.is_symlink() {
            FILE_FLAG_OPEN_REPARSE_POINT
        } else {
            0
        };
        let opened = open_for(path, FILE_READ_ATTRIBUTES, flags);
        let known = opened.and_then(|file| Ok((FileId::of(&file)?, last_change(&file)?)));
        // A file that tells nothing counts as changed just now.
        let (id, changed) = known.unwrap_or_else(|_| {
            let now = SystemTime::now()
                .duration_since(UNIX_EPOCH)
                .unwrap_or_default();
            (
                FileId {
                    device: 0,
                    inode: 0,
                },
                now.as_nanos() as i128,
            )
        });
        Self {
            device: id.device,
            inode: id.inode,
            size: found.len(),
            modified: since_1970(found.last_write_time()),
            changed,
        }
    }
}

fn last_change(file: &File) -> io::Result<i128> {
    let mut times = FILE_BASIC_INFO::default();
    let (answer, size) = ((&raw mut times).cast(), size_of::<FILE_BASIC_INFO>() as u32);
    // SAFETY: the structure is of that class and size.
    check(unsafe {
        GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, answer, size)
    })?;
    Ok(since_1970(match times.ChangeTime {
        // FAT keeps none.
        0 => times.LastWriteTime.max(times.CreationTime),
        changed => changed,
    }))
}

impl FileId {
    fn of(file: &File) -> io::Result<Self> {
        let mut found = BY_HANDLE_FILE_INFORMATION::default();
        // SAFETY: the handle is open.
        check(unsafe { GetFileInformationByHandle(file.as_raw_handle(), &mut found) })?;
        let inode = u64::from(found.nFileIndexHigh) << 32 | u64::from(found.nFileIndexLow);
        // Some network shares give every file the same number.
        if inode == 0 || inode == u64::MAX {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let device = found.dwVolumeSerialNumber.into();
        Ok(Self { device, inode })
    }

    /// Of the file that a path leads to, if there is one.
    pub fn at(path: &Path) -> Option<Self> {
        Self::of(&open_for(path, FILE_READ_ATTRIBUTES, 0).ok()?).ok()
    }
}
