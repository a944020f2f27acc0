//! Tells whether a file is a report of this judge's, whether anyone has changed it, and whom it covers.
//!
//! Pages and JUnit files end in a seal. Our CSV has no room for one, and goes by its cells. Other files go by a record in the cache.

use std::collections::BTreeSet;
use std::io::{self, Write};

use judge_model::Report;

use super::sheet;

const SEAL_START: &str = "<!-- judge seal ";
const SEAL_END: &str = " -->\n";
const DIGITS: usize = 12;

/// What a file holds.
pub enum Earlier {
    Foreign,
    Changed,
    /// `students` are from [`student_key`]. The first releases did not seal a class's page.
    Report {
        students: Option<Vec<String>>,
    },
    Sheet(sheet::Written),
}

/// A page may be passed on, so its seal holds no names.
pub fn student_key(name: &str) -> String {
    blake3::hash(name.as_bytes()).to_hex()[..DIGITS].to_owned()
}

pub fn student_keys(report: &Report) -> Vec<String> {
    let students = BTreeSet::from_iter(report.results.iter().flat_map(|it| &it.student));
    students.into_iter().map(|name| student_key(name)).collect()
}

/// Git may change the line ends.
fn checksum(text: &[u8]) -> String {
    let mut hasher = blake3::Hasher::new();
    for piece in text.split(|&byte| byte == b'\r') {
        hasher.update(piece);
    }
    hasher.finalize().to_hex()[..DIGITS].to_owned()
}

/// Writes a page or a JUnit file, and then its seal.
pub fn write_sealed<'a>(
    writer: &mut dyn Write,
    students: impl IntoIterator<Item = &'a String>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut text = Vec::new();
    write(&mut text)?;
    let keys = students.into_iter().map(|name| student_key(name) + " ");
    let keys: String = BTreeSet::from_iter(keys).into_iter().collect();
    writer.write_all(&text)?;
    write!(writer, "{SEAL_START}{keys}{}{SEAL_END}", checksum(&text))
}

pub fn examine(text: &str) -> Earlier {
    if let Some(earlier) = sheet::examine(text) {
        return earlier;
    }
    let is_page = text.starts_with("<!doctype html>")
        && (text.contains("<title>judge ") || text.contains("content=\"judge feedback\""));
    let is_junit = text.starts_with("<?xml") && text.contains("<testsuites name=\"judge\"");
    if !is_page && !is_junit {
        return Earlier::Foreign;
    }
    let Some((body, seal)) = text.rsplit_once(SEAL_START) else {
        let students = (!text.contains("<title>judge grade")).then(Vec::new);
        return Earlier::Report { students };
    };
    let words = seal
        .trim_end()
        .strip_suffix(SEAL_END.trim_end())
        .unwrap_or_default();
    let mut keys: Vec<String> = words.split(' ').map(String::from).collect();
    match keys.pop() == Some(checksum(body.as_bytes())) {
        true => Earlier::Report {
            students: Some(keys),
        },
        false => Earlier::Changed,
    }
}
