//! Paths as their owner knows them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

use super::{decode, printable, visible};

struct Alias {
    folder: PathBuf,
    shown_as: PathBuf,
}

static ALIASES: Mutex<Vec<Alias>> = Mutex::new(Vec::new());

/// Makes [`shown`] name the archive instead of the scratch folder that it was unpacked into.
pub fn show_as(folder: &Path, alias: &Path) {
    if let Ok(mut aliases) = ALIASES.lock() {
        aliases.push(Alias {
            folder: folder.to_owned(),
            shown_as: alias.to_owned(),
        });
    }
}

fn aliased(path: &Path) -> Option<PathBuf> {
    for alias in ALIASES.lock().ok()?.iter() {
        if let Ok(below) = path.strip_prefix(&alias.folder) {
            return Some(alias.shown_as.join(below));
        }
    }
    None
}

/// A path as its owner would type it.
pub fn shown(path: &Path) -> String {
    let aliased = aliased(path);
    let path = aliased.as_deref().unwrap_or(path);
    let without_last_slash = path.components().as_path();
    printable(name_of(from_here(without_last_slash)))
}

/// A path for another program to open, wherever that stands.
pub fn absolute(path: &Path) -> String {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    whole.to_string_lossy().into_owned()
}

/// A path from the current folder, if it lies below that.
pub fn from_here(path: &Path) -> &Path {
    static HERE: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_default());
    let short = path.strip_prefix(&*HERE).unwrap_or(path);
    if short.as_os_str().is_empty() {
        Path::new(".")
    } else {
        short
    }
}

/// A file name as text.
///
/// Folders are joined by `/` on every system, so that a case has the same name everywhere.
pub fn name_of(name: impl AsRef<OsStr>) -> String {
    if let Some(text) = name.as_ref().to_str() {
        return text.replace(std::path::MAIN_SEPARATOR, "/");
    }
    // Each folder on the way may have an encoding of its own.
    let parts = name.as_ref().as_encoded_bytes().split(|&byte| byte == b'/');
    parts.map(part_of_name).collect::<Vec<_>>().join("/")
}

fn part_of_name(bytes: &[u8]) -> String {
    decode(bytes).unwrap_or_else(|| visible(bytes))
}
