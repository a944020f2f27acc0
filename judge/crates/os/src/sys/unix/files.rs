//! File operations that differ between systems, or that must hold against a hostile program.

use std::fs::File;
use std::io;
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::Path;

use judge_model::Objection;

/// Opens a plain file and tells its size. A named pipe would block for ever, and a device never end.
pub fn open_regular(path: &Path) -> io::Result<(File, u64)> {
    open_with(path, 0)
}

/// [`open_regular`] for a file that a program made, which could be a link to the expected output.
pub fn open_untrusted(path: &Path) -> io::Result<(File, u64)> {
    open_with(path, libc::O_NOFOLLOW)
}

fn open_with(path: &Path, flags: i32) -> io::Result<(File, u64)> {
    let file = File::options()
        .read(true)
        .custom_flags(flags | libc::O_NONBLOCK)
        .open(path)?;
    let found = file.metadata()?;
    if !found.is_file() {
        return Err(Objection::NotPlainFile.into());
    }
    Ok((file, found.len()))
}

pub fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    file.read_exact_at(buffer, offset)
}

pub fn write_all_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.write_all_at(bytes, offset)
}

/// The bytes that are left on the disk that holds a path, if it tells.
pub fn free_space(path: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(path).ok()?;
    // Some file systems report no blocks at all.
    (disk.f_blocks > 0).then(|| disk.f_bavail * disk.f_frsize)
}

pub fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

pub fn is_link_loop(error: &io::Error) -> bool {
    error.raw_os_error() == Some(libc::ELOOP)
}

/// An open file can always be replaced.
pub fn await_replaceable(_path: &Path) -> io::Result<()> {
    Ok(())
}

pub fn move_folder(folder: &Path, place: &Path) -> io::Result<()> {
    std::fs::rename(folder, place)
}
