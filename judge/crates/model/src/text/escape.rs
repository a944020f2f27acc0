//! Spells out what a terminal would hide or obey.

use std::fmt::Write;

/// The full-width space, which pads two-character names in Chinese lists.
const WIDE_SPACE: char = '\u{3000}';

/// Spells out every byte that a terminal would hide or obey. Applying it twice changes nothing.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    spelled_out(bytes.as_ref(), is_hidden)
}

/// [`visible`] for names and sentences, where a full-width space is no surprise and stays as it is.
pub fn printable(bytes: impl AsRef<[u8]>) -> String {
    spelled_out(bytes.as_ref(), is_unprintable)
}

pub(super) fn is_unprintable(character: char) -> bool {
    is_hidden(character) && character != WIDE_SPACE
}

fn spelled_out(bytes: &[u8], needs_escape: fn(char) -> bool) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            let _ = match character {
                '\0' => text.write_str("\\0"),
                '\t' => text.write_str("\\t"),
                '\n' => text.write_str("\\n"),
                '\r' => text.write_str("\\r"),
                _ if character.is_ascii_control() => write!(text, "\\x{:02x}", character as u32),
                _ if needs_escape(character) => write!(text, "\\u{{{:x}}}", character as u32),
                _ => text.write_char(character),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

fn is_hidden(character: char) -> bool {
    let is_invisible_mark = matches!(
        character,
        '\u{ad}'
            | '\u{61c}'
            | '\u{180e}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{3164}'
            | '\u{feff}'
            | '\u{fff9}'..='\u{fffb}'
            | '\u{fffe}'
            | '\u{ffff}'
            | '\u{e0000}'..='\u{e007f}'
    );
    let is_unusual_space = character.is_whitespace() && character != ' ';
    character.is_control() || is_unusual_space || is_invisible_mark
}

/// [`visible`] for prose such as a compiler's messages: line breaks stay, and tabs indent.
pub fn visible_lines(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let prose = bytes.as_ref().trim_ascii_end();
    let mut lines = Vec::new();
    for line in prose.split_inclusive(|&byte| byte == b'\n') {
        let between_tabs = line.trim_ascii_end().split(|&byte| byte == b'\t');
        lines.push(between_tabs.map(visible).collect::<Vec<_>>().join("    "));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_bytes_are_spelled_out_once() {
        let once = visible(b"4\xff\0\x1b[2J\xe2\x80\xae\xc2\x9b\xe4\xb9\x9d");
        assert_eq!(once, "4\\xff\\0\\x1b[2J\\u{202e}\\u{9b}九");
        assert_eq!(visible(&once), once);
    }
}
