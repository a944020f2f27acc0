//! A case's expected output, as a comparison and as a checker need it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use judge_model::{Action, Case, Checker, Error, IoContext, Marks, Protocol, Result, message};
use judge_os::files;
use judge_run::compare::{self, Bytes, FileBytes};
use judge_run::run::Worker;

/// The bytes to compare with as the output arrives, where a built-in comparison judges.
pub fn expected_output(case: &Case) -> Result<Option<FileBytes>> {
    if !case.rules.needs_answer() || case.is_only_shown() {
        return Ok(None);
    }
    if !case.has_answer {
        return Err(Error::judge(message!(
            "CheckError-NoAnswer",
            input = case.input.path(),
            answer = case.answer
        )));
    }
    if !case.rules.compares() {
        return Ok(None);
    }
    let expected = FileBytes::open(&case.answer).during(Action::Read, &case.answer)?;
    Ok(Some(expected))
}

/// The expected output as a checker should get it: empty if there is none, and as a clean copy if
/// Windows saved it.
pub fn for_checker(worker: &mut Worker, case: &Case, checker: &Checker) -> Result<PathBuf> {
    if !case.has_answer {
        return worker.write_private("clean-answer", b"");
    }
    // Kattis defines its files as bytes.
    let is_raw = matches!(checker.protocol, Protocol::Kattis(_))
        && case.rules.comparison.marks == Marks::Kept;
    if is_raw || !is_from_windows(&case.answer) {
        return Ok(case.answer.clone());
    }

    let copy = worker.private_file("clean-answer")?;
    files::write_atomically(&copy, files::Existing::Replace, |writer| {
        copy_clean(&case.answer, writer)
    })?;
    Ok(copy)
}

/// Writes a text file as UTF-8 without a byte-order mark, and with plain line ends.
pub fn copy_clean(path: &Path, writer: &mut dyn Write) -> io::Result<()> {
    let original = FileBytes::open(path)?;
    copy_with_plain_line_ends(&*compare::decoded(&original)?, writer)
}

pub fn is_from_windows(path: &Path) -> bool {
    let head = files::head(path, compare::CHUNK as u64);
    if compare::mark_of(&head).is_some() {
        return true;
    }
    let is_text = !head.contains(&0);
    is_text && memchr::memmem::find(&head, b"\r\n").is_some()
}

/// Turns each CRLF into LF.
fn copy_with_plain_line_ends(text: &dyn Bytes, writer: &mut dyn Write) -> io::Result<()> {
    // A CR waits for the byte after it, which may be in the next chunk.
    let mut holds_return = false;
    text.for_chunks(0..text.size(), &mut |chunk| {
        let mut clean = Vec::with_capacity(chunk.len() + 1);
        for &byte in chunk {
            if holds_return && byte != b'\n' {
                clean.push(b'\r');
            }
            holds_return = byte == b'\r';
            if !holds_return {
                clean.push(byte);
            }
        }
        writer.write_all(&clean)
    })?;

    if holds_return {
        writer.write_all(b"\r")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_return_before_a_line_feed_is_dropped_even_between_chunks() {
        let filler = "x".repeat(compare::CHUNK - 1);
        let text = format!("{filler}\r\na\rb\r\r\n\r").into_bytes();

        let mut clean = Vec::new();
        copy_with_plain_line_ends(&text, &mut clean).unwrap();

        assert_eq!(
            clean.strip_prefix(filler.as_bytes()).unwrap(),
            b"\na\rb\r\n\r"
        );
    }
}
