//! Splits C or C++ into the preprocessor's directives and the text between them.

use super::{Kind, Syntax, is_in_word, scan};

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

/// A `#` in a comment or a string starts nothing.
pub fn split(source: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut text_start = 0;
    for token in scan(source, Syntax::C).filter(|token| token.starts_line) {
        if let Some(directive) = Directive::at_start_of(&source[token.start..]) {
            pieces.push(Piece::Text(&source[text_start..token.start]));
            text_start = token.start + directive.written.len();
            pieces.push(Piece::Directive(directive));
        }
    }
    pieces.push(Piece::Text(&source[text_start..]));
    pieces
}

impl<'a> Directive<'a> {
    pub fn at_start_of(text: &'a str) -> Option<Self> {
        let mut plain = String::new();
        let mut length = "#".len();
        for token in scan(text.strip_prefix('#')?, Syntax::C) {
            plain += match token.kind {
                Kind::LineEnd => break,
                Kind::Splice => "",
                Kind::Comment => " ",
                _ => token.text,
            };
            length += token.text.len();
        }

        let plain = plain.trim();
        let name_length = plain.find(|next| !is_in_word(next)).unwrap_or(plain.len());
        Some(Self {
            written: &text[..length],
            name: plain[..name_length].to_owned(),
            argument: plain[name_length..].trim().to_owned(),
        })
    }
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
