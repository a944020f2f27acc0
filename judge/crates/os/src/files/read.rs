//! Reads files, never more of one than was asked for.

use std::io::{self, Read};
use std::path::Path;

use judge_model::{Error, Result, Size, message, text};

use crate::sys;

/// Reads a whole file of at most `limit` bytes.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    read_start(path, limit + 1, &mut bytes).map_err(|cause| Error::unreadable(path, &cause))?;
    if bytes.len() as u64 > limit {
        let limit = Size(limit);
        return Err(Error::bad_file(path, message!("FileError-TooLarge", limit)));
    }
    Ok(bytes)
}

/// Reads a text file in any encoding that editors save, with plain line ends.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    match text::decode(&read_limited(path, limit)?) {
        Some(text) if !text.contains('\0') => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        _ => Err(Error::bad_file(path, message!("FileError-NotText"))),
    }
}

/// The first bytes of a file, or none if it cannot be read.
pub fn head(path: &Path, length: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = read_start(path, length, &mut bytes);
    bytes
}

fn read_start(path: &Path, length: u64, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let (file, _) = sys::open_regular(path)?;
    file.take(length).read_to_end(bytes)
}
