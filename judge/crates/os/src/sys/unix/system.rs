//! Where the system keeps what programs need, and where a user's files belong.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub const PATH_SEPARATOR: &str = ":";
pub static SYSTEM_PATH: LazyLock<OsString> =
    LazyLock::new(|| "/usr/local/bin:/usr/bin:/bin".into());

/// What any program needs to start. Not all of `/usr`, since containers keep projects in `/usr/src`.
const SYSTEM_FOLDERS: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/include",
    "/nix/store",
    // Apple's compilers, and their headers.
    "/Library/Developer/CommandLineTools",
    "/Applications/Xcode.app",
    "/etc/ld.so.cache",
    // Free Pascal stops without it, and does not say that it was refused.
    "/etc/fpc.cfg",
    // PyPy sizes its collector by the processor's cache.
    "/proc/cpuinfo",
    "/dev/urandom",
    "/dev/random",
    "/dev/zero",
    "/sys/devices/system/cpu",
];

/// The system's folders that exist, each once.
pub fn system_folders() -> &'static [PathBuf] {
    static FOUND: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let mut found: Vec<PathBuf> = SYSTEM_FOLDERS
            .iter()
            .flat_map(|path| Path::new(path).canonicalize())
            .collect();
        found.sort();
        found.dedup();
        found
    });
    &FOUND
}

/// What a program needs beside the variables that it gets on every system.
pub fn system_variables(scratch: &Path) -> Vec<(&'static str, OsString)> {
    vec![("TMPDIR", scratch.into())]
}

pub fn users_caches() -> Option<PathBuf> {
    let home = env::var_os("HOME").filter(|home| !home.is_empty())?;
    Some(Path::new(&home).join(".cache"))
}

pub fn users_settings() -> Option<PathBuf> {
    Some(Path::new(&env::var_os("HOME")?).join(".config"))
}

/// The variables tell it.
pub fn display_language() -> Option<&'static str> {
    None
}
