//! Finds the text of an operation in a line of C or C++, from its operator.

use judge_model::text;

use crate::edits::operators::follows_operand;
use crate::lexing::{self, Kind, Syntax, Token};

const WIDEST: usize = 60;

/// `column` counts bytes from 1. Where the operator is not there, the line must have only one.
pub fn around(line: &str, column: Option<usize>, operator: u8) -> Option<String> {
    let tokens = lexing::tokens(line, Syntax::C);
    let is_operator = |at: &usize| {
        let text = tokens[*at].text.as_bytes();
        (text == [operator] || text == [operator, b'=']) && follows_operand(&tokens, *at)
    };
    let all = Vec::from_iter((0..tokens.len()).filter(is_operator));
    let in_column = all.iter().find(|at| Some(tokens[**at].start + 1) == column);
    let at = *in_column.or(all.first().filter(|_| all.len() == 1))?;

    let (left_joins, right_joins) = match tokens[at].text {
        "*=" | "+=" | "-=" => ("", "*/%+-"),
        "*" => ("*/%", ""),
        _ => ("*/%+-", "*/%"),
    };
    let first = far_end(tokens[..at].iter().rev(), [")]", "(["], left_joins)?;
    let last = far_end(tokens[at + 1..].iter(), ["([", ")]"], right_joins)?;

    let found = &line[first.start..last.range().end];
    (found.len() <= WIDEST).then(|| text::visible(found))
}

/// The token of an operand that is furthest from its operator, in either direction. `joins` bind at least as tightly.
fn far_end<'a>(
    tokens: impl Iterator<Item = &'a Token<'a>>,
    [opening, closing]: [&str; 2],
    joins: &str,
) -> Option<Token<'a>> {
    let (mut depth, mut wants_operand) = (0, true);
    let mut end: Option<Token> = None;
    for &token in tokens {
        let is_one_of = |signs: &str| token.text.len() == 1 && signs.contains(token.text);
        if depth == 0 {
            if is_one_of(joins) && !wants_operand {
                wants_operand = true;
                continue;
            }
            let touches = end
                .is_some_and(|it| it.range().end == token.start || token.range().end == it.start);
            let is_operand = token.kind == Kind::Word || token.text == "." || is_one_of(opening);
            if !(is_operand && (wants_operand || touches)) {
                // The other half of `->` or `::` would be cut off.
                if wants_operand || matches!(token.text, "->" | "::") {
                    return None;
                }
                break;
            }
        }
        depth += i32::from(is_one_of(opening)) - i32::from(is_one_of(closing));
        (end, wants_operand) = (Some(token), false);
    }
    end.filter(|_| depth == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operands_reach_as_far_as_they_bind() {
        for (line, column, operator, expected) in [
            ("cout << n*n << endl;", None, b'*', Some("n*n")),
            ("return n * (n + 1) / 2;", None, b'*', Some("n * (n + 1)")),
            ("x = a*b*c[i + 1];", Some(8), b'*', Some("a*b*c[i + 1]")),
            (
                "for (;; i++) sum += a[i] * 2;",
                None,
                b'+',
                Some("sum += a[i] * 2"),
            ),
            ("f(x, d[u] + e.w);", None, b'+', Some("d[u] + e.w")),
            ("x = a*b + c*d;", None, b'*', None),
            ("x = p->a * p->b;", None, b'*', None),
            ("x++;", Some(2), b'+', None),
        ] {
            assert_eq!(
                around(line, column, operator).as_deref(),
                expected,
                "{line}"
            );
        }
    }
}
