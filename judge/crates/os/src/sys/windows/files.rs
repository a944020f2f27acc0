//! File operations that differ between systems.

use std::fs::{self, File};
use std::io;
use std::os::windows::fs::{FileExt, OpenOptionsExt};
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::ptr::null_mut;
use std::time::Duration;

use judge_model::Objection;
use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_CANT_RESOLVE_FILENAME, ERROR_SHARING_VIOLATION,
};
use windows_sys::Win32::Storage::FileSystem::*;

use super::errors::code_of;
use super::paths::for_system;

/// A virus scanner or an indexer holds a new file for a moment. Together these are about a second.
const PAUSES_MS: [u64; 7] = [1, 5, 20, 50, 150, 300, 500];

/// Opens a plain file and tells its size. A pipe or a console would block for ever.
pub fn open_regular(path: &Path) -> io::Result<(File, u64)> {
    open_with(path, 0)
}

/// [`open_regular`] for a file that a program made, which could be a link to the expected output.
pub fn open_untrusted(path: &Path) -> io::Result<(File, u64)> {
    open_with(path, FILE_FLAG_OPEN_REPARSE_POINT)
}

fn open_with(path: &Path, flags: u32) -> io::Result<(File, u64)> {
    let flags = flags | FILE_FLAG_BACKUP_SEMANTICS;
    let file = match File::options().read(true).custom_flags(flags).open(path) {
        Err(cause) if code_of(&cause) == ERROR_SHARING_VIOLATION => {
            return Err(Objection::OpenElsewhere.into());
        }
        opened => opened?,
    };
    // SAFETY: the handle is open.
    if unsafe { GetFileType(file.as_raw_handle()) } != FILE_TYPE_DISK {
        return Err(Objection::NotPlainFile.into());
    }
    let found = file.metadata()?;
    if !found.is_file() {
        return Err(Objection::NotPlainFile.into());
    }
    Ok((file, found.len()))
}

pub fn read_exact_at(file: &File, mut buffer: &mut [u8], mut offset: u64) -> io::Result<()> {
    while !buffer.is_empty() {
        let length = file.seek_read(buffer, offset)?;
        if length == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        buffer = &mut buffer[length..];
        offset += length as u64;
    }
    Ok(())
}

pub fn write_all_at(file: &File, mut bytes: &[u8], mut offset: u64) -> io::Result<()> {
    while !bytes.is_empty() {
        let length = file.seek_write(bytes, offset)?;
        if length == 0 {
            return Err(io::ErrorKind::WriteZero.into());
        }
        bytes = &bytes[length..];
        offset += length as u64;
    }
    Ok(())
}

/// Tries again for a while, if the operation fails as it does on a file that is open elsewhere.
pub fn patiently<T>(mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in PAUSES_MS {
        match operation() {
            Err(cause) if may_pass(&cause) => std::thread::sleep(Duration::from_millis(pause)),
            other => return other,
        }
    }
    operation()
}

fn may_pass(cause: &io::Error) -> bool {
    cause.kind() == io::ErrorKind::DirectoryNotEmpty
        || [ERROR_SHARING_VIOLATION, ERROR_ACCESS_DENIED].contains(&code_of(cause))
}

/// Fails if a file stays open in another program, such as a spreadsheet, and so cannot be replaced.
pub fn await_replaceable(path: &Path) -> io::Result<()> {
    let open_alone = || File::options().access_mode(DELETE).share_mode(0).open(path);
    match patiently(open_alone) {
        Err(cause) if code_of(&cause) == ERROR_SHARING_VIOLATION => {
            Err(Objection::OpenElsewhere.into())
        }
        _ => Ok(()),
    }
}

/// Fails at once if the place is taken.
pub fn move_folder(folder: &Path, place: &Path) -> io::Result<()> {
    patiently(|| match fs::rename(folder, place) {
        Err(_) if place.exists() => Err(io::ErrorKind::AlreadyExists.into()),
        other => other,
    })
}

/// The bytes that are left on the disk that holds a folder, if it tells.
pub fn free_space(folder: &Path) -> Option<u64> {
    let (name, mut free) = (for_system(folder).ok()?, 0);
    // SAFETY: the name ends in a NUL, and the other figures are optional.
    let succeeded =
        unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, null_mut(), null_mut()) };
    (succeeded != 0).then_some(free)
}

/// Few users may make symbolic links, so this gives a second name to a file that exists already.
pub fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    let original = link.parent().unwrap_or(link).join(target);
    // The caller has checked where the target leads on Unix, where these are ordinary characters.
    if target.to_string_lossy().contains(['\\', ':']) || !original.is_file() {
        return Err(Objection::NoLinks.into());
    }
    fs::hard_link(original, link)
}

pub fn is_link_loop(error: &io::Error) -> bool {
    code_of(error) == ERROR_CANT_RESOLVE_FILENAME
}
