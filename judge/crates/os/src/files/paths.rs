//! The parts of a path, and where it really leads.

use std::fs;
use std::path::{Component, Path, PathBuf};

use judge_model::{Error, Result, text};

use crate::sys::RealPath;

/// Linux gives up on a path after as many.
const MOST_LINKS_FOLLOWED: usize = 40;

pub fn file_name(path: &Path) -> String {
    text::name_of(path.file_name().unwrap_or_default())
}

pub fn stem(path: &Path) -> String {
    text::name_of(path.file_stem().unwrap_or_default())
}

/// The extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// The folder that holds a path, which for a bare name is `.`.
pub fn parent(path: &Path) -> &Path {
    match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    }
}

/// The absolute path, with links resolved, of a file that the user named.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    path.real_path()
        .map_err(|cause| Error::unreadable(path, &cause))
}

/// [`resolve`] for a file that is still to be written, in folders that may not exist yet either.
pub fn destination(path: &Path) -> PathBuf {
    let mut real = with_real_folder(path);
    for _ in 0..MOST_LINKS_FOLLOWED {
        match fs::read_link(&real) {
            Ok(target) => real = with_real_folder(&parent(&real).join(target)),
            Err(_) => break,
        }
    }
    real
}

/// The absolute path with every link resolved but its last part.
pub fn with_real_folder(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    if let Ok(folder) = parent(path).real_path() {
        return folder.join(name);
    }

    // The folder does not exist yet, so resolve as much of it as does.
    let mut folder = Path::new(".").real_path().unwrap_or_default();
    for part in parent(path).components() {
        if part == Component::ParentDir {
            folder.pop();
        } else {
            folder.push(part);
            folder = folder.real_path().unwrap_or(folder);
        }
    }
    folder.join(name)
}

/// Whether anything has this path, be it a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether a path leads to a device or a pipe.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}
