//! The one lexer for sources: it tells code from comments and strings, and finds words, brackets and directives.
//!
//! It takes any text, since a source may not compile. Bytes that are not UTF-8 are replaced before they get here.

mod brackets;
pub mod directives;
pub mod preamble;
mod scanner;

use std::ops::Range;

pub use brackets::{
    end_of_statement, find_outside_brackets, last_of_c_statement, opens_template, partner,
};
use scanner::Scanner;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    /// And C++.
    C,
    Java,
    Kotlin,
    Rust,
    Python,
    /// The comments and quotes that most languages have.
    Other,
}

impl Syntax {
    pub fn of_language(key: &str) -> Self {
        match key {
            "c" | "cpp" => Self::C,
            "java" => Self::Java,
            "kotlin" => Self::Kotlin,
            "rust" => Self::Rust,
            "python" | "pypy" => Self::Python,
            _ => Self::Other,
        }
    }

    pub fn has_statements_of_c(self) -> bool {
        matches!(self, Self::C | Self::Java)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Space,
    LineEnd,
    /// A backslash and the line end that it cancels.
    Splice,
    Comment,
    /// A string or a character. The numbers are the lengths of its quotes, with any prefix.
    Literal {
        opening: usize,
        closing: usize,
    },
    /// A literal that lacks its closing quote, as in `#error don't`. It ends with its line, unless it may span lines.
    Unclosed,
    /// A name, a keyword, or a number up to its point.
    Word,
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    /// No code stands before it in its line. Spliced lines count as one.
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_code(self) -> bool {
        !matches!(
            self.kind,
            Kind::Space | Kind::LineEnd | Kind::Splice | Kind::Comment
        )
    }

    pub fn is_name(self) -> bool {
        self.kind == Kind::Word && !self.text.starts_with(|first: char| first.is_ascii_digit())
    }

    pub fn ends_operand(self) -> bool {
        self.kind == Kind::Word && self.text != "return" || matches!(self.text, ")" | "]")
    }

    /// None, if it is no literal.
    pub fn between_quotes(self) -> Option<Range<usize>> {
        let Kind::Literal { opening, closing } = self.kind else {
            return None;
        };
        Some(self.start + opening..self.range().end - closing)
    }
}

/// Every byte of the source lies in one of these, blanks and comments too.
pub fn scan(source: &str, syntax: Syntax) -> impl Iterator<Item = Token<'_>> {
    Scanner::new(source, syntax)
}

/// Without blanks and comments.
pub fn tokens(source: &str, syntax: Syntax) -> Vec<Token<'_>> {
    Vec::from_iter(scan(source, syntax).filter(|token| token.is_code()))
}

pub fn lines<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.chunk_by(|_, next| !next.starts_line)
}

/// Empty for an index beyond either end, so that a neighbour can be asked for without a check.
pub fn text_at<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    tokens.get(index).map_or("", |token| token.text)
}

/// Compilers take far more than letters from beyond ASCII, so all of it counts.
pub fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '$') || !character.is_ascii()
}

/// The source with a space for each byte of a comment.
pub fn without_comments(source: &str, syntax: Syntax) -> String {
    let mut code = source.to_owned();
    for comment in scan(source, syntax).filter(|token| token.kind == Kind::Comment) {
        cover(&mut code, comment.range(), ' ');
    }
    code
}

/// Overwrites a part with an ASCII filler, and keeps every offset and line number.
pub fn cover(text: &mut String, part: Range<usize>, filler: char) {
    let covered = |byte| if byte == b'\n' { '\n' } else { filler };
    let covering = String::from_iter(text[part.clone()].bytes().map(covered));
    text.replace_range(part, &covering);
}
