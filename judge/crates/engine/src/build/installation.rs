//! Finds an installed program, and the files that belong to it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use judge_os::sys::RealPath;
use judge_os::{files, sys};
use judge_run::run::SYSTEM_PATH;

/// What a toolchain keeps in its home.
const PARTS: &[&str] = &[
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "jre",
    "release",
    "pyvenv.cfg",
];

/// Homes that much else shares. The sandbox grants their parts by rules of its own.
const SHARED_HOMES: &[&str] = &["/", "/usr", "/usr/local"];

/// Whether a shell would take a command for a path, and not look for it on the PATH.
pub fn is_typed_as_path(command: &OsStr) -> bool {
    command.to_string_lossy().contains(std::path::is_separator)
}

/// Finds a program as a shell would.
pub fn which(name: &OsStr) -> Option<PathBuf> {
    if is_typed_as_path(name) {
        let path = sys::with_program_extension(name.as_ref());
        return std::path::absolute(path).ok().filter(|path| path.is_file());
    }
    let folders = std::env::var_os("PATH").unwrap_or_else(|| SYSTEM_PATH.clone());
    for folder in std::env::split_paths(&folders) {
        let path = sys::with_program_extension(&folder.join(name));
        if sys::is_executable(&path) {
            return std::path::absolute(path).ok();
        }
    }
    None
}

/// An executable and the parts of its installation. A home may be a folder such as `~/.local`
/// that holds private files too, so only the subfolders that installations use are taken.
pub fn parts_of(executable: &Path, mut homes: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut parts = Vec::new();
    for program in [Some(executable.to_owned()), interpreter_of(executable)]
        .iter()
        .flatten()
    {
        let real = super::paths::real_path(program);
        homes.extend(home_of(program));
        homes.extend(home_of(&real));
        parts.push(real);
    }
    homes.retain(|home| !is_shared(home));

    for home in &homes {
        for path in files::list(home).unwrap_or_default() {
            if is_part(&path) {
                parts.extend(path.real_path());
            }
        }
    }
    parts.sort();
    parts.dedup();
    parts
}

/// What a script's first line names. A command that pip installs starts its environment's Python so.
fn interpreter_of(script: &Path) -> Option<PathBuf> {
    const LONGEST_LINE: u64 = 256;
    let start = files::head(script, LONGEST_LINE);
    let line = String::from_utf8_lossy(start.strip_prefix(b"#!")?);
    let path = PathBuf::from(line.split_whitespace().next()?);
    (path.is_absolute() && path.is_file()).then_some(path)
}

/// HOME, for `HOME/bin/NAME`.
fn home_of(executable: &Path) -> Option<PathBuf> {
    let folder = executable.parent()?;
    if !folder.ends_with("bin") {
        return None;
    }
    folder.parent().map(Path::to_owned)
}

fn is_shared(home: &Path) -> bool {
    let is_users = std::env::var_os("HOME").is_some_and(|users| home == Path::new(&users));
    is_users || SHARED_HOMES.iter().any(|shared| home == Path::new(shared))
}

fn is_part(path: &Path) -> bool {
    let name = files::file_name(path);
    // Such as `x86_64-conda-linux-gnu`, which holds a compiler's own system root.
    PARTS.contains(&name.as_str()) || name.contains("-linux-") || name.contains("mingw32")
}
