//! Which files are programs, and where compilers and interpreters are installed.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::system::SYSTEM_PATH;

pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.is_file() && found.mode() & 0o111 != 0)
}

/// The file that is started for a path.
pub fn with_program_extension(path: &Path) -> PathBuf {
    path.to_owned()
}

/// The programs that may be the tool with this name: the first on the PATH, or else Clang for GCC.
pub fn tool_candidates(name: &str) -> Vec<PathBuf> {
    let found = match name {
        "g++" => on_path(name).or_else(|| on_path("clang++")),
        "gcc" => on_path(name).or_else(|| on_path("clang")),
        _ => on_path(name),
    };
    Vec::from_iter(found)
}

fn on_path(name: &str) -> Option<PathBuf> {
    let folders = env::var_os("PATH").unwrap_or_else(|| SYSTEM_PATH.clone());
    let mut paths = env::split_paths(&folders).map(|folder| folder.join(name));
    // An empty or relative entry would let a download bring its own compiler.
    paths.find(|path| path.is_absolute() && is_executable(path))
}
