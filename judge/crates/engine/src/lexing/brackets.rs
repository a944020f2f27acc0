//! Pairs the brackets in a row of tokens.

use super::{Token, text_at};

/// The index of the bracket that closes the one at `index`. Any other token is its own partner.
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

pub fn find_outside_brackets(tokens: &[Token], wanted: &str) -> Option<usize> {
    let mut at = 0;
    while tokens.get(at)?.text != wanted {
        at = partner(tokens, at)? + 1;
    }
    Some(at)
}

/// The index after a statement of Python, which ends with the first line that leaves no bracket open.
pub fn end_of_statement(tokens: &[Token], start: usize) -> usize {
    let mut end = start;
    loop {
        end = partner(tokens, end).unwrap_or(end) + 1;
        if tokens.get(end).is_none_or(|token| token.starts_line) {
            return end;
        }
    }
}

/// The index of the last `;` or `}` of a statement of C or Java, with any `else`.
pub fn last_of_c_statement(tokens: &[Token], mut at: usize) -> Option<usize> {
    let is_choice = text_at(tokens, at) == "if";
    loop {
        let end = partner(tokens, at)?;
        let is_over = [";", "{"].contains(&tokens[at].text);
        if is_over && !(is_choice && text_at(tokens, end + 1) == "else") {
            return Some(end);
        }
        at = end + 1;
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
