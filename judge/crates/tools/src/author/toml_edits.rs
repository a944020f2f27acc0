//! Changes one value in a TOML file of the user's, and leaves its comments and layout as they are.

use std::path::Path;

use judge_formats::toml_file;
use judge_model::{Error, MIB, Result, text};
use judge_os::files::{self, Existing};
use toml_edit::DocumentMut;

/// A file that is not there starts empty. One that was saved with CRLF keeps it.
pub fn edit(path: &Path, change: impl FnOnce(&mut DocumentMut)) -> Result<()> {
    let mut original = String::new();
    if files::is_taken(path) {
        toml_file::read::<toml::Table>(path)?;
        original = text::decode(&files::read_limited(path, MIB)?).unwrap_or_default();
    }
    let parsed = original.replace("\r\n", "\n").replace('\r', "\n").parse();
    let mut document: DocumentMut = parsed.map_err(|error: toml_edit::TomlError| {
        Error::bad_file(path, toml_file::parser_fault(error.message()))
    })?;

    change(&mut document);
    let mut edited = document.to_string();
    if original.contains("\r\n") {
        edited = edited.replace('\n', "\r\n");
    }
    files::write_atomically(path, Existing::Replace, |file| {
        file.write_all(edited.as_bytes())
    })
}
