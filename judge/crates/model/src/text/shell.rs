//! Words that the user's shell reads back exactly, and that a terminal only shows.

use std::ffi::OsStr;
use std::path::Path;

use super::escape::is_unprintable;

/// Elsewhere the shell is a POSIX one.
const IS_POWERSHELL: bool = std::path::MAIN_SEPARATOR == '\\';

/// A shell starts with a space, a tab and a line feed in `IFS`. This is the line feed.
const LINE_FEED: &str = "${IFS#??}";

/// Quotes any bytes for the shell, where they need that.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    if IS_POWERSHELL {
        return powershell_word(&word.to_string_lossy());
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

/// PowerShell takes typographic quotes for plain ones.
const SINGLE_QUOTES: &str = "'‘’‚‛";
const SPECIAL_IN_DOUBLE_QUOTES: &str = "\"“”„`$";

pub fn powershell_word(word: &str) -> String {
    if is_plain(word) {
        return word.to_owned();
    }
    if word.contains(is_unprintable) {
        return with_character_codes(word);
    }
    let mut quoted = String::from("'");
    for character in word.chars() {
        if SINGLE_QUOTES.contains(character) {
            quoted.push(character);
        }
        quoted.push(character);
    }
    quoted + "'"
}

fn is_plain(word: &str) -> bool {
    let is_ordinary =
        |character: char| character.is_alphanumeric() || r"-_./=+:\".contains(character);
    // It takes `-a.b` and `-a:b` for two words.
    let is_split = word.starts_with('-') && word.contains(['.', ':']);
    !word.is_empty() && word.chars().all(is_ordinary) && !is_split
}

/// `` `u{…} `` would be shorter, but the PowerShell that comes with Windows does not know it.
fn with_character_codes(word: &str) -> String {
    let mut quoted = String::from("\"");
    for character in word.chars() {
        if is_unprintable(character) || SPECIAL_IN_DOUBLE_QUOTES.contains(character) {
            for unit in character.encode_utf16(&mut [0; 2]) {
                quoted += &format!("$([char]{unit})");
            }
        } else {
            quoted.push(character);
        }
    }
    quoted + "\""
}

/// Splits `gen.cpp -n 10`, unless the whole of it is a file's name.
pub fn program_and_arguments(typed: &str, is_file: bool) -> (String, Vec<String>) {
    // Without quotes a backslash is left alone, since it may be a path's.
    let mut words: Vec<String> = typed.split_whitespace().map(String::from).collect();
    if typed.contains(['"', '\'']) {
        words = shlex::split(typed).unwrap_or(words);
    }
    if is_file || words.len() < 2 {
        return (typed.to_owned(), Vec::new());
    }
    (words.remove(0), words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_quoted_only_where_powershell_would_change_them() {
        for (plain, expected) in [
            (r"D:\题目\a.cpp", r"D:\题目\a.cpp"),
            ("-DLOCAL", "-DLOCAL"),
            ("-I../lib", "'-I../lib'"),
            ("a,b", "'a,b'"),
            ("@a", "'@a'"),
            ("$HOME x", "'$HOME x'"),
            ("it's ‘a’", "'it''s ‘‘a’’'"),
            ("a\x1b$", "\"a$([char]27)$([char]36)\""),
        ] {
            assert_eq!(powershell_word(plain), expected);
        }
    }
}
