//! Empties folders that a hostile program has filled.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

pub fn remove_tree(folder: &Path) -> io::Result<()> {
    clear_folder(folder)?;
    fs::remove_dir(folder)
}

/// Empties a folder, however deep or locked its contents are.
///
/// Each round moves the folders two levels down up to the top. Unlike descending, that keeps paths
/// short and needs no stack.
pub fn clear_folder(folder: &Path) -> io::Result<()> {
    let mut free_names = FreeNames { folder, next: 0 };
    unlock(folder);
    loop {
        let entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        if entries.is_empty() {
            return Ok(());
        }
        for entry in entries {
            if entry.file_type()?.is_dir() {
                dissolve(&entry.path(), &mut free_names)?;
            } else {
                fs::remove_file(entry.path())?;
            }
        }
    }
}

/// Removes a folder and its files, after moving its folders out.
fn dissolve(folder: &Path, destinations: &mut FreeNames) -> io::Result<()> {
    unlock(folder);
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            unlock(&path);
            fs::rename(path, destinations.find())?;
        } else {
            fs::remove_file(path)?;
        }
    }
    fs::remove_dir(folder)
}

fn unlock(folder: &Path) {
    let _ = fs::set_permissions(folder, Permissions::from_mode(0o700));
}

/// Numbers that name nothing in a folder yet.
struct FreeNames<'a> {
    folder: &'a Path,
    next: u64,
}

impl FreeNames<'_> {
    fn find(&mut self) -> PathBuf {
        loop {
            let path = self.folder.join(self.next.to_string());
            self.next += 1;
            if fs::symlink_metadata(&path).is_err() {
                return path;
            }
        }
    }
}
