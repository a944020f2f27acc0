//! The operators that an edit may change.

use crate::lexing::{self, Syntax, Token};

/// The index of each token, but for the angle brackets of templates, which only look like comparisons.
pub fn without_template_brackets(tokens: &[Token], syntax: Syntax) -> Vec<usize> {
    let mut indices = Vec::new();
    let mut open_templates = 0_usize;
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "<" if syntax != Syntax::Python && lexing::opens_template(&tokens[index..]) => {
                open_templates += 1;
            }
            ">" | ">>" if open_templates > 0 => {
                open_templates = open_templates.saturating_sub(token.text.len());
            }
            _ => indices.push(index),
        }
    }
    indices
}

/// The comparison that differs only where both sides are equal.
pub fn with_other_bound(comparison: &str) -> Option<&'static str> {
    match comparison {
        "<" => Some("<="),
        "<=" => Some("<"),
        ">" => Some(">="),
        ">=" => Some(">"),
        _ => None,
    }
}

pub fn follows_operand(tokens: &[Token], index: usize) -> bool {
    index > 0 && tokens[index - 1].ends_operand()
}

/// Whether the `+ 1` or `- 1` of a sum starts here.
pub fn is_step_of_one(tokens: &[Token], index: usize) -> bool {
    matches!(tokens[index].text, "+" | "-")
        && lexing::text_at(tokens, index + 1) == "1"
        && follows_operand(tokens, index)
}

/// The index of each sign that no bracket holds.
pub fn outside_brackets(tokens: &[Token], syntax: Syntax) -> Vec<usize> {
    let (mut indices, mut end_of_bracket) = (without_template_brackets(tokens, syntax), None);
    indices.retain(|&index| {
        let is_outside = end_of_bracket.is_none_or(|end| index > end);
        if is_outside {
            end_of_bracket = lexing::partner(tokens, index);
        }
        is_outside && tokens[index].kind == lexing::Kind::Sign && end_of_bracket == Some(index)
    });
    indices
}
