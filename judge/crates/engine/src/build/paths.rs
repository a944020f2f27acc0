//! Tells the system's paths from the user's, and finds the paths in a command of the settings.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use judge_os::sys::RealPath;
use judge_os::{files, sys};
use judge_run::run::system_folders;
use regex::bytes::Regex;

use super::pattern;

const LONGEST_PATH: usize = 4096;
const DEVICE_FOLDERS: [&str; 3] = ["/dev", "/proc", "/sys"];

static ABSOLUTE_PATH: LazyLock<Regex> = LazyLock::new(|| {
    pattern::built_in(
        r#"(?:^|[\s"'`=:,;@(<>|&]|(?:^|\s)-[A-Za-z]+)(/[^/\s"'`:,;()<>|&][^\s"'`:,;()<>|&]*)"#,
    )
});

static PATH_ON_DRIVE: LazyLock<Regex> =
    LazyLock::new(|| pattern::built_in(r#"(?:^|\W|-[A-Za-z])([A-Za-z]:[/\\][^\s"'`,;()<>|&]*)"#));

/// Whether a path belongs to the system, whose files only its package manager changes.
pub fn is_system(path: &Path) -> bool {
    let is_device = DEVICE_FOLDERS.iter().any(|folder| path.starts_with(folder));
    if !climbs(path) && (is_device || is_below_system_folder(path)) {
        return true;
    }
    let real = real_path(path);
    // A folder such as `/usr` holds the system's folders.
    let is_above = |folder: &PathBuf| folder.starts_with(&real);
    is_below_system_folder(&real) || system_folders().iter().any(is_above)
}

/// By its spelling alone.
pub fn is_below_system_folder(path: &Path) -> bool {
    system_folders()
        .iter()
        .any(|folder| path.starts_with(folder))
}

/// Whether a path has a `..`.
pub fn climbs(path: &Path) -> bool {
    path.iter().any(|part| part == "..")
}

/// Where a path leads, or the path itself if it leads nowhere.
pub fn real_path(path: &Path) -> PathBuf {
    path.real_path().unwrap_or_else(|_| path.to_owned())
}

pub fn has_shebang(path: &Path) -> bool {
    files::head(path, 2) == b"#!"
}

/// The absolute paths in a text, such as `-I/opt/lib` or `CPATH=/a:/b`.
pub fn absolute_paths(text: &[u8]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    if !text.contains(&b'/') && !text.contains(&b'\\') {
        return paths;
    }
    let pattern = if sys::IS_WINDOWS {
        &PATH_ON_DRIVE
    } else {
        &ABSOLUTE_PATH
    };
    for groups in pattern.captures_iter(text) {
        let Some(path) = groups.get(1) else { continue };
        // One word of a command may be a path with spaces.
        let rest = &text[path.start()..];
        let has_spaces = rest.len() < LONGEST_PATH && sys::path_from_bytes(rest.into()).exists();
        let bytes = if has_spaces { rest } else { path.as_bytes() };
        paths.push(sys::path_from_bytes(bytes.into()));
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_found_within_options_and_lists() {
        let found = absolute_paths(b"-I/a/b CPATH=/c:/d {dir}/main x/y // z");
        assert_eq!(found, ["/a/b", "/c", "/d"].map(PathBuf::from));
    }
}
