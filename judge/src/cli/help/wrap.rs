//! Breaks lines by terminal columns. Chinese has no spaces, so it may break between characters.

use judge_model::text;

const NEVER_FIRST: &str = "，。、；：？！）”]";
const NEVER_LAST: &str = "（“[";

/// A word that is wider than `columns` gets a line to itself.
pub fn wrap(paragraph: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for piece in unbreakable_pieces(paragraph) {
        let fits = text::width(&line) + text::width(piece.trim_end()) <= columns;
        if !fits && !line.is_empty() {
            lines.push(line.trim_end().to_owned());
            line.clear();
        }
        line += piece;
    }
    lines.push(line);
    lines
}

/// Each piece keeps the spaces that follow it.
fn unbreakable_pieces(paragraph: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    // The label of a note, such as `[默认：2s]`, stays whole and beside its first value.
    let mut is_in_label = false;
    let neighbours = paragraph.chars().zip(paragraph.char_indices().skip(1));
    for (before, (index, after)) in neighbours {
        if !is_in_label && may_break_between(before, after) {
            pieces.push(&paragraph[start..index]);
            start = index;
        }
        if after == '[' {
            is_in_label = true;
        } else if before == '：' || after == ' ' {
            is_in_label = false;
        }
    }
    pieces.push(&paragraph[start..]);
    pieces
}

fn may_break_between(before: char, after: char) -> bool {
    if after == ' ' || NEVER_FIRST.contains(after) || NEVER_LAST.contains(before) {
        return false;
    }
    before == ' ' || is_wide(before) || is_wide(after)
}

fn is_wide(character: char) -> bool {
    unicode_width::UnicodeWidthChar::width(character) == Some(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_breaks_at_spaces() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("unordered-lines or", 7), ["unordered-lines", "or"]);
    }

    #[test]
    fn chinese_breaks_between_characters_and_keeps_its_punctuation() {
        assert_eq!(wrap("每个测试点", 7), ["每个测", "试点"]);
        assert_eq!(wrap("测试点，如 500ms", 6), ["测试", "点，如", "500ms"]);
        assert_eq!(wrap("规则（优先）", 6), ["规则", "（优", "先）"]);
        assert_eq!(wrap("时间 [默认：2s]", 10), ["时间", "[默认：2s]"]);
    }
}
