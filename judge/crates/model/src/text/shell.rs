//! Words that the user's shell reads back exactly, and that a terminal only shows.

use std::ffi::OsStr;
use std::path::Path;

use super::escape::is_unprintable;
use super::powershell;

/// Elsewhere the shell is a POSIX one.
const IS_POWERSHELL: bool = std::path::MAIN_SEPARATOR == '\\';

/// A shell starts with a space, a tab and a line feed in `IFS`. This is the line feed.
const LINE_FEED: &str = "${IFS#??}";

/// Quotes any bytes for the shell, where they need that.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    if IS_POWERSHELL {
        return powershell::word(&word.to_string_lossy());
    }
    match word.to_str() {
        Some(text) if !text.contains(is_unprintable) => quoted(text),
        _ => through_printf(word.as_encoded_bytes()),
    }
}

/// [`shell_word`] for the first word. PowerShell would only print a quoted one.
pub fn shell_command(program: impl AsRef<OsStr>) -> String {
    let word = shell_word(program);
    if IS_POWERSHELL && word.starts_with(['\'', '"']) {
        return format!("& {word}");
    }
    word
}

/// [`shell_word`] for a path, which must not be taken for a flag.
pub fn shell_path(path: &Path) -> String {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        shell_word(Path::new(".").join(path))
    } else {
        shell_word(path)
    }
}

/// Quotes text, and leaves any control characters in it.
pub fn quoted(word: &str) -> String {
    let plain = |character: char| character.is_alphanumeric() || "-_./=+:,@".contains(character);
    if !word.is_empty() && word.chars().all(plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', "'\\''"))
    }
}

/// `$'…'` would be shorter, but dash does not know it.
fn through_printf(bytes: &[u8]) -> String {
    // `$(…)` drops the line feeds at its end.
    let line_feeds = bytes
        .iter()
        .rev()
        .take_while(|&&byte| byte == b'\n')
        .count();
    let octal =
        |bytes: &[u8]| -> String { bytes.iter().map(|byte| format!("\\{byte:03o}")).collect() };
    let mut format = String::new();
    for chunk in bytes[..bytes.len() - line_feeds].utf8_chunks() {
        for character in chunk.valid().chars() {
            // An interactive bash may expand `!` here, and printf takes a first `-` for a flag.
            let is_special = "'\\%!".contains(character) || character == '-' && format.is_empty();
            if character == '\n' {
                format += "\\n";
            } else if is_special || is_unprintable(character) {
                format += &octal(character.to_string().as_bytes());
            } else {
                format.push(character);
            }
        }
        format += &octal(chunk.invalid());
    }
    format!("\"$(printf '{format}'){}\"", LINE_FEED.repeat(line_feeds))
}
