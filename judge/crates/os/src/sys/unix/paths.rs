//! A path is any bytes, and every program takes it as it is.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// An argument as a C program can take it.
pub fn within_code_page(argument: &OsStr) -> OsString {
    argument.to_owned()
}

/// A path as a compiler printed it.
pub fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    OsString::from_vec(bytes).into()
}

pub fn text_from_tool(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// Whether a file can have this name.
pub fn is_possible_name(name: &str) -> bool {
    !name.contains(['/', '\0'])
}
