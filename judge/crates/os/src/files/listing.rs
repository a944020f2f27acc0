//! Lists folders, without hidden files and editors' or archivers' litter.

use std::path::{Path, PathBuf};
use std::{fs, io};

use judge_model::{Error, Result, text};
use walkdir::{DirEntry, WalkDir};

use super::file_name;

const LITTER_NAMES: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];

/// A folder's entries in natural order.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = all_entries(folder).map_err(|cause| Error::unreadable(folder, &cause))?;
    paths.retain(|path| !is_litter(&file_name(path)));
    paths.sort_by(|a, b| text::natural_order(&file_name(a), &file_name(b)));
    Ok(paths)
}

fn all_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    Ok(paths)
}

/// [`list`], where a folder that is not there has no entries.
pub fn list_if_present(folder: &Path) -> Result<Vec<PathBuf>> {
    if folder.is_dir() {
        list(folder)
    } else {
        Ok(Vec::new())
    }
}

/// Every file below a folder, in a fixed order. Links are listed, not followed.
pub fn walk(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_wanted =
        |entry: &DirEntry| entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy());
    WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
        .flatten()
        .filter(|entry| !entry.file_type().is_dir())
        .map(DirEntry::into_path)
}

pub fn is_litter(name: &str) -> bool {
    let is_hidden = name.starts_with('.');
    let is_autosave = name.starts_with('#') && name.ends_with('#');
    let is_backup = name.ends_with('~');
    let has_name = |known: &&str| name.eq_ignore_ascii_case(known);
    is_hidden || is_autosave || is_backup || LITTER_NAMES.iter().any(has_name)
}
