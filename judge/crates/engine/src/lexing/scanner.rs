//! Cuts a source into tokens. Each cut is next to an ASCII byte, so none splits a character.

use super::{Kind, Syntax, Token, is_in_word};

/// Where one starts another, the longer comes first.
const OPERATORS: [&str; 23] = [
    "<<=", ">>=", "..=", "<=>", "<<", ">>", "<=", ">=", "==", "!=", "->", "=>", "::", "..", "++",
    "--", "+=", "-=", "*=", "/=", "&&", "||", ":=",
];
const LONGEST_RAW_DELIMITER: usize = 16;

pub struct Scanner<'a> {
    source: &'a str,
    syntax: Syntax,
    position: usize,
    is_line_blank: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a str, syntax: Syntax) -> Self {
        Self {
            source,
            syntax,
            position: 0,
            is_line_blank: true,
        }
    }
}

impl<'a> Iterator for Scanner<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let rest = &self.source[self.position..];
        let (kind, length) = first_token(rest, self.syntax)?;
        let token = Token {
            kind,
            text: &rest[..length],
            start: self.position,
            starts_line: self.is_line_blank,
        };
        self.position += length;
        self.is_line_blank = kind == Kind::LineEnd || self.is_line_blank && !token.is_code();
        Some(token)
    }
}

/// Its kind and its length.
fn first_token(text: &str, syntax: Syntax) -> Option<(Kind, usize)> {
    let bytes = text.as_bytes();
    let is_python = syntax == Syntax::Python;
    let comment_to_line_end = || (Kind::Comment, line_length(bytes, syntax));
    Some(match bytes {
        [] => return None,
        [b'\r', b'\n', ..] => (Kind::LineEnd, 2),
        [b'\r' | b'\n', ..] => (Kind::LineEnd, 1),
        [first, ..] if is_space(*first) => (Kind::Space, run_length(bytes, is_space)),
        [b'#', ..] if is_python => comment_to_line_end(),
        [b'#', b' ', ..] if syntax == Syntax::Other => comment_to_line_end(),
        [b'/', b'/', ..] if !is_python => comment_to_line_end(),
        [b'/', b'*', ..] if !is_python => (Kind::Comment, block_comment_length(bytes, syntax)),
        [b'"' | b'\'', ..] => literal(text, 0, syntax).unwrap_or((Kind::Sign, 1)),
        [b'\\', ..] if is_python || syntax == Syntax::C => {
            splice_length(bytes).map_or((Kind::Sign, 1), |length| (Kind::Splice, length))
        }
        [first, ..] if is_word_byte(*first) => {
            let length = word_length(bytes, syntax);
            literal(text, length, syntax).unwrap_or((Kind::Word, length))
        }
        [
            _,
            b'<' | b'>' | b'=' | b':' | b'.' | b'+' | b'-' | b'&' | b'|',
            ..,
        ] => {
            let operator = OPERATORS.iter().find(|it| text.starts_with(**it));
            (Kind::Sign, operator.map_or(1, |it| it.len()))
        }
        _ => (Kind::Sign, 1),
    })
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\x0b' | b'\x0c')
}

fn is_word_byte(byte: u8) -> bool {
    is_in_word(char::from(byte))
}

fn run_length(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    let end = bytes.iter().position(|byte| !belongs(*byte));
    end.unwrap_or(bytes.len())
}

/// GCC and Clang allow spaces after the backslash.
fn splice_length(bytes: &[u8]) -> Option<usize> {
    let length = 1 + run_length(bytes.strip_prefix(b"\\")?, is_space);
    match bytes[length..] {
        [b'\r', b'\n', ..] => Some(length + 2),
        [b'\r' | b'\n', ..] => Some(length + 1),
        _ => None,
    }
}

/// Only in C does a splice make a comment go on.
fn line_length(bytes: &[u8], syntax: Syntax) -> usize {
    let mut at = 0;
    while let Some(byte) = bytes.get(at) {
        at += match byte {
            b'\r' | b'\n' => break,
            b'\\' if syntax == Syntax::C => splice_length(&bytes[at..]).unwrap_or(1),
            _ => 1,
        };
    }
    at
}

fn block_comment_length(bytes: &[u8], syntax: Syntax) -> usize {
    let nests = matches!(syntax, Syntax::Rust | Syntax::Kotlin);
    let (mut depth, mut at) = (1, "/*".len());
    while depth > 0 && at < bytes.len() {
        match bytes[at..] {
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            [b'/', b'*', ..] if nests => (depth, at) = (depth + 1, at + 2),
            _ => at += 1,
        }
    }
    at
}

/// A number of C may be `1'000`.
fn word_length(bytes: &[u8], syntax: Syntax) -> usize {
    let has_separators = syntax == Syntax::C && bytes[0].is_ascii_digit();
    let mut length = run_length(bytes, is_word_byte);
    while has_separators
        && let [b'\'', next, ..] = bytes[length..]
        && next.is_ascii_alphanumeric()
    {
        length += 1 + run_length(&bytes[length + 1..], is_word_byte);
    }
    length
}

/// How a literal starts, and what that says of its end.
struct Quoting {
    /// Without the prefix.
    opening_length: usize,
    closing: String,
    has_escapes: bool,
    spans_lines: bool,
}

/// The literal that the text starts with, if the word of `prefix_length` bytes at its start belongs to one.
fn literal(text: &str, prefix_length: usize, syntax: Syntax) -> Option<(Kind, usize)> {
    let (prefix, rest) = text.split_at(prefix_length);
    if !matches!(rest.as_bytes(), [b'"' | b'\'' | b'#', ..]) {
        return None;
    }
    let quoting = match (syntax, prefix) {
        (Syntax::C, "R" | "LR" | "uR" | "UR" | "u8R") => raw_in_c(rest),
        (Syntax::Rust, "r" | "br" | "cr") => raw_in_rust(rest),
        (_, "") | (Syntax::C, "L" | "u" | "U" | "u8") | (Syntax::Rust, "b" | "c") => {
            plain(rest, syntax)
        }
        (Syntax::Python, _) if is_prefix_in_python(prefix) => plain(rest, syntax),
        _ => None,
    }?;

    let bytes = text.as_bytes();
    let (opening, closing) = (
        prefix_length + quoting.opening_length,
        quoting.closing.len(),
    );
    let mut at = opening;
    while at < bytes.len() {
        if bytes[at..].starts_with(quoting.closing.as_bytes()) {
            return Some((Kind::Literal { opening, closing }, at + closing));
        }
        at += match bytes[at] {
            b'\\' if quoting.has_escapes => splice_length(&bytes[at..]).unwrap_or(2),
            b'\r' | b'\n' if !quoting.spans_lines => break,
            _ => 1,
        };
    }
    Some((Kind::Unclosed, at.min(bytes.len())))
}

fn is_prefix_in_python(word: &str) -> bool {
    const PREFIXES: [&str; 11] = ["r", "u", "b", "f", "t", "br", "rb", "fr", "rf", "tr", "rt"];
    PREFIXES.iter().any(|it| it.eq_ignore_ascii_case(word))
}

fn plain(text: &str, syntax: Syntax) -> Option<Quoting> {
    let quotes: &[&str] = match syntax {
        Syntax::Python => &["\"\"\"", "'''", "\"", "'"],
        Syntax::Java | Syntax::Kotlin => &["\"\"\"", "\"", "'"],
        Syntax::Rust if is_lifetime(text) => &[],
        _ => &["\"", "'"],
    };
    let quote = *quotes.iter().find(|quote| text.starts_with(**quote))?;
    let is_triple = quote.len() == 3;
    Some(Quoting {
        opening_length: quote.len(),
        closing: quote.into(),
        has_escapes: !(is_triple && syntax == Syntax::Kotlin),
        spans_lines: is_triple || syntax == Syntax::Rust && quote == "\"",
    })
}

/// Such as `'a`, but not `'a'`.
fn is_lifetime(text: &str) -> bool {
    let mut characters = text.chars();
    characters.next() == Some('\'')
        && characters.next().is_some_and(is_in_word)
        && characters.next() != Some('\'')
}

/// `R"end(…)end"`
fn raw_in_c(text: &str) -> Option<Quoting> {
    let inside = text.strip_prefix('"')?;
    let mut start = inside.bytes().take(LONGEST_RAW_DELIMITER + 1);
    let length = start.position(|byte| !byte.is_ascii_graphic() || b"()\\".contains(&byte))?;
    let delimiter = inside.get(..=length)?.strip_suffix('(')?;
    Some(raw("\"(".len() + length, format!("){delimiter}\"")))
}

/// `r#"…"#`
fn raw_in_rust(text: &str) -> Option<Quoting> {
    let (hashes, rest) = text.split_at(run_length(text.as_bytes(), |byte| byte == b'#'));
    rest.starts_with('"')
        .then(|| raw(hashes.len() + 1, format!("\"{hashes}")))
}

fn raw(opening_length: usize, closing: String) -> Quoting {
    Quoting {
        opening_length,
        closing,
        has_escapes: false,
        spans_lines: true,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{scan, tokens, without_comments};
    use super::Syntax::{self, *};

    /// `expected` has a `·` between tokens.
    #[track_caller]
    fn check(syntax: Syntax, source: &str, expected: &str) {
        let texts = Vec::from_iter(tokens(source, syntax).iter().map(|token| token.text));
        assert_eq!(texts.join("·"), expected);
    }

    #[test]
    fn comments_end_where_their_language_says() {
        check(C, "a // b \\ \r\n c\r d /* /* */ e /*/ f", "a·d·e");
        check(Java, "a // C:\\\n b", "a·b");
        check(Rust, "a /* /* */ b */ c", "a·c");
        check(Python, "a // b # c \\\n d \\\n e", "a·/·/·b·d·e");
        check(Other, "a #13 # b\n c // d", "a·#·13·c");
    }

    #[test]
    fn a_quote_may_start_no_literal() {
        check(C, "1'000'000<<=u8'a'", "1'000'000·<<=·u8'a'");
        check(Rust, "&'a x('é','\\'')", "&·'·a·x·(·'é'·,·'\\''·)");
        check(C, "don't // a\nb", "don·'t // a·b");
    }

    #[test]
    fn a_literal_is_one_token_with_its_prefix_and_quotes() {
        for (syntax, literal, inside) in [
            (C, r#""/*\"""#, r#"/*\""#),
            (C, "L\"a\\\r\nb\"", "a\\\r\nb"),
            (C, "R\"x(\n)\"\\)x\"", "\n)\"\\"),
            (Java, "\"\"\"\n\\\"\"\" }\"\"\"", "\n\\\"\"\" }"),
            (Kotlin, r#""""a"\""""#, r#"a"\"#),
            (Rust, "br#\"\"\\\"#", "\"\\"),
            (Rust, "\"a\n//\"", "a\n//"),
            (Python, "Rb'''a'\n#'''", "a'\n#"),
            (Python, r"r'\''", r"\'"),
            (Python, "''", ""),
        ] {
            let source = format!("{literal};");
            check(syntax, &source, &format!("{literal}·;"));
            let range = tokens(&source, syntax)[0].between_quotes();
            assert_eq!(range.map(|range| &source[range]), Some(inside));
        }
    }

    proptest! {
        #[test]
        fn any_text_is_cut_without_loss(source in r#"(["'\\/*#()\r\n <=1aRré答]|"""|R"){0,24}"#) {
            for syntax in [C, Java, Kotlin, Rust, Python, Other] {
                let whole = String::from_iter(scan(&source, syntax).map(|token| token.text));
                prop_assert_eq!(&whole, &source);
                for inside in scan(&source, syntax).filter_map(|token| token.between_quotes()) {
                    prop_assert!(source.get(inside).is_some());
                }
                prop_assert_eq!(without_comments(&source, syntax).len(), source.len());
            }
        }
    }
}
