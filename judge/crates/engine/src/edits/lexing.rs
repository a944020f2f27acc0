//! As much of C, C++, Java, Rust and Python as it takes to tell code from text.

use std::ops::Range;

const OPERATORS: [&str; 23] = [
    "<<=", ">>=", "..=", "<=>", "<<", ">>", "<=", ">=", "==", "!=", "->", "=>", "::", "..", "++",
    "--", "+=", "-=", "*=", "/=", "&&", "||", ":=",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// And C++ and Java.
    C,
    Rust,
    Python,
}

impl Syntax {
    pub fn of_language(key: &str) -> Option<Self> {
        match key {
            "c" | "cpp" | "java" => Some(Self::C),
            "rust" => Some(Self::Rust),
            "python" | "pypy" => Some(Self::Python),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_name(self) -> bool {
        self.text
            .starts_with(|first: char| first.is_alphabetic() || first == '_')
    }

    pub fn ends_operand(self) -> bool {
        self.text != "return"
            && self
                .text
                .ends_with(|c| is_in_word(c) || c == ')' || c == ']')
    }
}

pub fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The source with `~` for each byte of a string, and a space for each of a comment or an `#include`.
pub fn without_text(source: &str, syntax: Syntax) -> String {
    let mut code = String::new();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let (length, filler) = match (comment_length(rest, syntax), string_length(rest, syntax)) {
            (Some(length), _) => (length, ' '),
            (None, Some(length)) => (length, '~'),
            (None, None) => {
                code.push(first);
                rest = &rest[first.len_utf8()..];
                continue;
            }
        };
        let hidden = rest[..length].bytes();
        code.extend(hidden.map(|byte| if byte == b'\n' { '\n' } else { filler }));
        rest = &rest[length..];
    }
    code
}

fn comment_length(rest: &str, syntax: Syntax) -> Option<usize> {
    let starts: &[&str] = match syntax {
        Syntax::C => &["//", "#include", "#pragma"],
        Syntax::Rust => &["//", "#[", "#!["],
        Syntax::Python => &["#"],
    };
    if starts.iter().any(|start| rest.starts_with(start)) {
        return Some(rest.find('\n').unwrap_or(rest.len()));
    }
    let inside = rest
        .strip_prefix("/*")
        .filter(|_| syntax != Syntax::Python)?;
    Some(inside.find("*/").map_or(rest.len(), |end| end + 4))
}

fn string_length(rest: &str, syntax: Syntax) -> Option<usize> {
    let quotes: &[&str] = match syntax {
        Syntax::Python => &["\"\"\"", "'''", "\"", "'"],
        _ => &["\"", "'"],
    };
    let quote = quotes.iter().find(|quote| rest.starts_with(**quote))?;
    let mut characters = rest.char_indices().skip(quote.len());
    while let Some((at, character)) = characters.next() {
        if rest[at..].starts_with(quote) {
            // A lifetime or a separator of digits has no second quote this near.
            let is_character = at <= 2 || rest[1..].starts_with('\\');
            let is_string = syntax == Syntax::Python || *quote == "\"";
            return (is_string || is_character).then_some(at + quote.len());
        }
        if character == '\\' {
            characters.next();
        }
    }
    None
}

pub fn tokens(code: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = code;
    loop {
        let trimmed = rest.trim_start();
        let Some(first) = trimmed.chars().next() else {
            return tokens;
        };
        let operator = OPERATORS.iter().find(|it| trimmed.starts_with(**it));
        let length = match operator {
            Some(operator) => operator.len(),
            None if is_in_word(first) => trimmed.find(|c| !is_in_word(c)).unwrap_or(trimmed.len()),
            None => first.len_utf8(),
        };
        tokens.push(Token {
            text: &trimmed[..length],
            start: code.len() - trimmed.len(),
            starts_line: tokens.is_empty() || rest[..rest.len() - trimmed.len()].contains('\n'),
        });
        rest = &trimmed[length..];
    }
}

/// Whether a `<` is closed before anything comes that no type holds.
pub fn opens_template(tokens: &[Token]) -> bool {
    let (mut depth, mut brackets) = (0, 0);
    for token in tokens.iter().take(40) {
        match token.text {
            "<" => depth += 1,
            ">" | ">>" => depth -= token.text.len() as i32,
            "(" | "[" => brackets += 1,
            ")" | "]" if brackets > 0 => brackets -= 1,
            ";" if brackets > 0 => {}
            ")" | "]" | ";" | "{" | "&&" | "||" | "?" | "=" | "==" => return false,
            _ => {}
        }
        if depth <= 0 {
            return true;
        }
    }
    false
}

/// The index of the bracket that closes the one at `index`.
pub fn partner(tokens: &[Token], index: usize) -> Option<usize> {
    let mut depth = 0_usize;
    for (at, token) in tokens.iter().enumerate().skip(index) {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.checked_sub(1)?,
            _ => {}
        }
        if depth == 0 {
            return Some(at);
        }
    }
    None
}

/// What closes the bracket that the tokens start with.
pub fn closing<'a>(tokens: &[Token<'a>]) -> Option<Token<'a>> {
    let (opening, inside) = tokens.split_first()?;
    first_outside_brackets(inside, ")").filter(|_| opening.text == "(")
}

pub fn first_outside_brackets<'a>(tokens: &[Token<'a>], wanted: &str) -> Option<Token<'a>> {
    let mut depth = 0_usize;
    for token in tokens {
        match token.text {
            text if text == wanted && depth == 0 => return Some(*token),
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    None
}
