//! Where the system keeps what programs need, and where a user's files belong.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use windows_sys::Win32::Globalization::GetUserDefaultUILanguage;

use super::paths::{real_path, within_code_page};

pub const PATH_SEPARATOR: &str = ";";

/// Runtimes and linkers find the system by these. None holds a secret.
const PASSED_VARIABLES: [&str; 10] = [
    "SystemRoot",
    "SystemDrive",
    "windir",
    "ComSpec",
    "PATHEXT",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "NUMBER_OF_PROCESSORS",
    "PROCESSOR_ARCHITECTURE",
];

fn windows_folder() -> PathBuf {
    env::var_os("SystemRoot")
        .unwrap_or(r"C:\Windows".into())
        .into()
}

pub static SYSTEM_PATH: LazyLock<OsString> = LazyLock::new(|| {
    let windows = windows_folder();
    [windows.join("System32").into_os_string(), windows.into()].join(OsStr::new(PATH_SEPARATOR))
});

/// Not all of the Windows folder, which has a `Temp` that anyone may write to.
pub fn system_folders() -> &'static [PathBuf] {
    static FOUND: LazyLock<Vec<PathBuf>> =
        LazyLock::new(|| Vec::from_iter(real_path(&windows_folder().join("System32"))));
    &FOUND
}

/// What a program needs beside the variables that it gets on every system.
pub fn system_variables(scratch: &Path) -> Vec<(&'static str, OsString)> {
    let mut variables = Vec::new();
    for name in PASSED_VARIABLES {
        variables.extend(env::var_os(name).map(|value| (name, value)));
    }
    let scratch = within_code_page(scratch.as_os_str());
    for name in ["TEMP", "TMP", "TMPDIR", "USERPROFILE"] {
        variables.push((name, scratch.clone()));
    }
    // Go keeps its cache there, and a build's `.cache` is removed.
    variables.push(("LOCALAPPDATA", Path::new(&scratch).join(".cache").into()));
    variables
}

pub fn users_caches() -> Option<PathBuf> {
    env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

pub fn users_settings() -> Option<PathBuf> {
    env::var_os("APPDATA").map(PathBuf::from)
}

/// The language of the user's menus, if it is one that we speak beside English.
pub fn display_language() -> Option<&'static str> {
    const PRIMARY_LANGUAGE: u16 = 0x3ff;
    const CHINESE: u16 = 0x04;
    // SAFETY: it takes no arguments.
    (unsafe { GetUserDefaultUILanguage() } & PRIMARY_LANGUAGE == CHINESE).then_some("zh")
}
