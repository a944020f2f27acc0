//! Text that arrives in pieces, which may end within a character.

use super::printable;

#[derive(Default)]
pub struct Pieces {
    unfinished: Vec<u8>,
}

impl Pieces {
    /// What has arrived so far, up to a character that is not whole yet.
    pub fn whole_characters(&mut self, piece: &[u8]) -> Vec<u8> {
        let mut bytes = std::mem::take(&mut self.unfinished);
        bytes.extend(piece);
        let last = bytes.utf8_chunks().last();
        let rest = last.map_or(&[][..], |chunk| chunk.invalid());
        if str::from_utf8(rest).is_err_and(|error| error.error_len().is_none()) {
            self.unfinished = bytes.split_off(bytes.len() - rest.len());
        }
        bytes
    }

    pub fn rest(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.unfinished)
    }
}

/// [`printable`] for a program's output, whose lines and tabs stay as they are.
pub fn printable_output(bytes: &[u8]) -> String {
    let mut text = String::new();
    for part in bytes.split_inclusive(|byte| b"\n\t".contains(byte)) {
        match part.split_last() {
            Some((&last @ (b'\n' | b'\t'), before)) => {
                text += &printable(before);
                text.push(last.into());
            }
            _ => text += &printable(part),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_that_is_cut_in_two_waits_for_its_end() {
        let bytes = "a和".as_bytes();
        let mut pieces = Pieces::default();
        assert_eq!(pieces.whole_characters(&bytes[..2]), b"a");
        assert_eq!(pieces.whole_characters(&bytes[2..]), "和".as_bytes());
        assert_eq!(pieces.whole_characters(b"\xff"), b"\xff");
        assert_eq!(printable_output(b"a\tb\x1b[2J\n"), "a\tb\\x1b[2J\n");
    }
}
