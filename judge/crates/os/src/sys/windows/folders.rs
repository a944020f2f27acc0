//! Empties folders that a program has filled.

use std::path::Path;
use std::{fs, io};

use super::files::patiently;

pub fn remove_tree(folder: &Path) -> io::Result<()> {
    patiently(|| fs::remove_dir_all(folder))
}

/// The standard library copes with any depth, and follows no link.
pub fn clear_folder(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            remove_tree(&path)?;
        } else {
            patiently(|| fs::remove_file(&path))?;
        }
    }
    Ok(())
}
