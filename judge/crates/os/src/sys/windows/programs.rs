//! Which files are programs, and where compilers and interpreters are installed.

use std::env;
use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::files::open_regular;

const EXTENSIONS: [&str; 4] = ["com", "exe", "bat", "cmd"];

/// Installers that leave the PATH alone: the variable that names a base, and the folder below it.
const COMPILER_FOLDERS: &[(&str, &str)] = &[
    ("SystemDrive", r"msys64\ucrt64\bin"),
    ("SystemDrive", r"msys64\mingw64\bin"),
    ("SystemDrive", r"msys64\clang64\bin"),
    ("SystemDrive", r"mingw64\bin"),
    ("ProgramFiles", r"RedPanda-Cpp\mingw64\bin"),
    ("ProgramFiles", r"CodeBlocks\MinGW\bin"),
    ("SystemDrive", r"TDM-GCC-64\bin"),
    ("ProgramFiles(x86)", r"Embarcadero\Dev-Cpp\TDM-GCC-64\bin"),
    ("ProgramFiles(x86)", r"Dev-Cpp\MinGW64\bin"),
    ("ProgramFiles", r"Dev-Cpp\MinGW64\bin"),
    ("ProgramFiles(x86)", r"Dev-Cpp\MinGW32\bin"),
    ("SystemDrive", r"Dev-Cpp\MinGW64\bin"),
    ("SystemDrive", r"MinGW\bin"),
];

fn head(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Ok((file, _)) = open_regular(path) {
        let _ = file.take(256).read_to_end(&mut bytes);
    }
    bytes
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|known| own.eq_ignore_ascii_case(known))
}

pub fn is_executable(path: &Path) -> bool {
    if has_extension(path, &EXTENSIONS) {
        // The Store's programs are links that only the system can follow.
        return path.symlink_metadata().is_ok_and(|found| !found.is_dir());
    }
    let is_bare_image = path.extension().is_none() && head(path).starts_with(b"MZ");
    is_bare_image || interpreter_named_in(path).is_some()
}

/// NAME, for a script that starts with `#!/any/folder/NAME` or `#!/usr/bin/env NAME`.
pub(super) fn interpreter_named_in(script: &Path) -> Option<String> {
    if !has_extension(script, &["", "sh", "py"]) {
        return None;
    }
    let head = head(script);
    let head = String::from_utf8_lossy(head.strip_prefix(b"#!")?);
    let mut words = head.lines().next()?.split_whitespace();
    match words.next()?.rsplit_once('/')? {
        (_, "env") => words.next().map(String::from),
        (_, name) => Some(name.to_owned()),
    }
}

/// The file that is started for a path: `main.exe` for `main`.
pub fn with_program_extension(path: &Path) -> PathBuf {
    if has_extension(path, &EXTENSIONS) {
        return path.to_owned();
    }
    let order = env::var("PATHEXT").unwrap_or_default().to_lowercase();
    let mut extensions = EXTENSIONS;
    extensions.sort_by_key(|extension| order.find(extension).unwrap_or(usize::MAX));
    let mut extended = extensions.iter().map(|it| path.with_added_extension(it));
    extended
        .find(|path| is_executable(path))
        .unwrap_or_else(|| path.to_owned())
}

/// The programs that may be the tool with this name, the likeliest first.
pub fn tool_candidates(name: &str) -> Vec<PathBuf> {
    let names = match name {
        "python3" => vec!["python3", "python", "py"],
        "pypy3" => vec!["pypy3", "pypy"],
        "g++" => vec!["g++", "clang++"],
        "gcc" | "cc" => vec![name, "gcc", "clang"],
        _ => vec![name],
    };
    let mut folders: Vec<PathBuf> =
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    folders.retain(|folder| folder.is_absolute());
    folders.extend(compiler_folders());

    let mut found = Vec::new();
    for name in names {
        let paths = folders
            .iter()
            .map(|folder| with_program_extension(&folder.join(name)));
        found.extend(
            paths
                .filter(|path| is_executable(path))
                .flat_map(std::path::absolute),
        );
    }
    // Unless Python is installed from the Store, its `python3` there only advertises it.
    found.sort_by_key(|path| path.iter().any(|part| part == "WindowsApps"));
    found.dedup();
    found
}

fn compiler_folders() -> impl Iterator<Item = PathBuf> {
    COMPILER_FOLDERS.iter().filter_map(|(variable, below)| {
        let base = env::var_os(variable)?;
        Some([&base, OsStr::new(below)].join(OsStr::new(r"\")).into())
    })
}
