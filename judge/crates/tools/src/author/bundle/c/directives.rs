//! Splits C or C++ into the preprocessor's directives and the text between them.

const SPLICE: &str = "\\\n";

pub enum Piece<'a> {
    Text(&'a str),
    Directive(Directive<'a>),
}

pub struct Directive<'a> {
    /// From its `#` to the end of its line, with any comments.
    pub written: &'a str,
    /// Such as `include`.
    pub name: String,
    /// What follows the name, without comments.
    pub argument: String,
}

impl Piece<'_> {
    pub fn directive(&self) -> Option<&Directive<'_>> {
        match self {
            Self::Directive(directive) => Some(directive),
            Self::Text(_) => None,
        }
    }
}

/// The source has plain line ends. A `#` in a comment or a string starts nothing.
pub fn split(source: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let (mut text_start, mut position) = (0, 0);
    let mut is_line_blank = true;
    while position < source.len() {
        let rest = &source[position..];
        if is_line_blank && rest.starts_with('#') {
            let directive = directive_at(rest);
            pieces.push(Piece::Text(&source[text_start..position]));
            position += directive.written.len();
            text_start = position;
            pieces.push(Piece::Directive(directive));
            continue;
        }
        let token = first_token(rest);
        is_line_blank = token == "\n" || (is_line_blank && is_blank(token));
        position += token.len();
    }
    pieces.push(Piece::Text(&source[text_start..]));
    pieces
}

/// Whether text holds anything but blanks and comments.
pub fn has_code(mut text: &str) -> bool {
    while !text.is_empty() {
        let token = first_token(text);
        if !is_blank(token) {
            return true;
        }
        text = &text[token.len()..];
    }
    false
}

fn directive_at(text: &str) -> Directive<'_> {
    let mut plain = String::new();
    let mut length = "#".len();
    while length < text.len() && !text[length..].starts_with('\n') {
        let token = first_token(&text[length..]);
        length += token.len();
        if token != SPLICE {
            plain += if is_comment(token) { " " } else { token };
        }
    }

    let plain = plain.trim();
    let name_length = plain.find(|next| !is_in_word(next)).unwrap_or(plain.len());
    Directive {
        written: &text[..length],
        name: plain[..name_length].to_owned(),
        argument: plain[name_length..].trim().to_owned(),
    }
}

fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
}

fn is_blank(token: &str) -> bool {
    is_comment(token) || token == SPLICE || token.trim().is_empty()
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// A comment, a literal, a word, a splice of two lines, or else one character.
fn first_token(text: &str) -> &str {
    let first = text.chars().next().unwrap_or_default();
    let length = if let Some(inside) = text.strip_prefix("/*") {
        inside
            .find("*/")
            .map_or(text.len(), |end| end + "/**/".len())
    } else if text.starts_with("//") {
        let mut ends = text.match_indices('\n').map(|(end, _)| end);
        ends.find(|&end| !text[..end].ends_with('\\'))
            .unwrap_or(text.len())
    } else if text.starts_with(SPLICE) {
        SPLICE.len()
    } else if first == '"' || first == '\'' {
        quoted_length(text, first)
    } else if is_in_word(first) {
        word_length(text, first.is_ascii_digit())
    } else {
        first.len_utf8()
    };
    &text[..length]
}

/// A quote that is never closed, as in the words of an `#error`, ends with its line.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((index, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '\n' => return index,
            _ if character == quote => return index + 1,
            _ => {}
        }
    }
    text.len()
}

/// A number may be `1'000`, and a word may start the raw string `R"end(…)end"`.
fn word_length(text: &str, is_number: bool) -> usize {
    let continues = |next: char| is_in_word(next) || (is_number && next == '\'');
    let length = text.find(|next| !continues(next)).unwrap_or(text.len());

    let (word, rest) = text.split_at(length);
    if ["R", "LR", "uR", "UR", "u8R"].contains(&word)
        && let Some((delimiter, _)) = rest.strip_prefix('"').and_then(|raw| raw.split_once('('))
        && let ending = format!("){delimiter}\"")
        && let Some(end) = rest.find(&ending)
    {
        return length + end + ending.len();
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    fn directives(source: &str) -> Vec<String> {
        let pieces = split(source);
        let found = pieces.iter().filter_map(Piece::directive);
        found
            .map(|one| format!("{} {}", one.name, one.argument))
            .collect()
    }

    #[test]
    fn a_directive_is_read_through_comments_and_splices() {
        let source =
            "/* a */ # /* b\n*/ include \\\n\"x.h\" // c\nint n = 1'000; /* '\n#no */\n#endif";
        assert_eq!(directives(source), ["include \"x.h\"", "endif "]);
    }

    #[test]
    fn comments_and_strings_hold_no_directive() {
        for source in [
            "// a \\\n#include <a>",
            "s = R\"x(\n#include <a>\n)\"\n#if\n)x\";",
            "s = \"a\\\n#include <a>\";",
            "a # b",
        ] {
            assert_eq!(directives(source), [""; 0], "{source}");
        }
        assert_eq!(directives("s = \"/*\"; c = '\"';\n#else"), ["else "]);
    }
}
