//! Measures text in a terminal's columns, of which a Chinese character takes two.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Shortens text to a number of terminal columns.
pub fn clip(text: &str, columns: usize) -> String {
    let mut used = 0;
    let mut cut = 0;
    for (index, character) in text.char_indices() {
        if used < columns {
            cut = index;
        }
        // Combining marks count too, so that the length in bytes is bounded.
        used += character.width().unwrap_or(1).max(1);
        if used > columns {
            return format!("{}…", &text[..cut]);
        }
    }
    text.to_owned()
}

pub fn width(text: &str) -> usize {
    text.width()
}

/// The columns that the widest of some texts takes.
pub fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    let widths = texts.into_iter().map(|text| width(text.as_ref()));
    widths.max().unwrap_or(0)
}

pub fn pad_left(text: &str, columns: usize) -> String {
    format!("{}{text}", " ".repeat(columns.saturating_sub(text.width())))
}

/// Pads on the right by terminal columns, so that Chinese names line up.
pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipping_counts_columns() {
        assert_eq!(clip("九宫幻方", 8), "九宫幻方");
        assert_eq!(clip("九宫幻方", 7), "九宫幻…");
        assert_eq!(clip("abcdef", 4), "abc…");
    }
}
