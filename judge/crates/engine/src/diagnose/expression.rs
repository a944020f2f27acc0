//! Finds the text of an operation in a line of C or C++, from its operator.

use judge_model::text;

const WIDEST: usize = 60;

/// `column` counts bytes from 1. Where the operator is not there, the line must have only one.
pub fn around(line: &str, column: Option<usize>, operator: u8) -> Option<String> {
    let bytes = line.as_bytes();
    let is_operator = |at: &usize| is_binary(bytes, *at, operator);
    let at = match column.and_then(|it| it.checked_sub(1)).filter(is_operator) {
        Some(at) => at,
        None => {
            let mut all = (0..bytes.len()).filter(is_operator);
            let only = all.next()?;
            all.next().is_none().then_some(only)?
        }
    };

    let is_assignment = bytes.get(at + 1) == Some(&b'=');
    let (left_joins, right_joins): (&[u8], &[u8]) = match operator {
        _ if is_assignment => (b"", b"*/%+-"),
        b'*' => (b"*/%", b""),
        _ => (b"*/%+-", b"*/%"),
    };
    let before = bytes[..at].iter().rev().copied();
    let after = bytes[at + 1 + usize::from(is_assignment)..].iter().copied();
    let start = at - operand_length(before, [b")]", b"(["], left_joins)?;
    let length = operand_length(after, [b"([", b")]"], right_joins)?;
    let end = at + 1 + usize::from(is_assignment) + length;

    let found = line.get(start..end)?;
    (found.len() <= WIDEST).then(|| text::visible(found))
}

fn is_binary(bytes: &[u8], at: usize, operator: u8) -> bool {
    let before = bytes.get(..at).unwrap_or_default().trim_ascii_end().last();
    let follows_operand = before.is_some_and(|&byte| is_in_name(byte) || b")]".contains(&byte));
    let is_part_of_other =
        matches!(bytes.get(at + 1), Some(&next) if next == operator || next == b'>');
    bytes.get(at) == Some(&operator) && follows_operand && !is_part_of_other
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.".contains(&byte) || !byte.is_ascii()
}

/// How far an operand reaches from its operator, in either direction. `joins` bind at least as tightly.
fn operand_length(
    bytes: impl Iterator<Item = u8>,
    [opening, closing]: [&[u8; 2]; 2],
    joins: &[u8],
) -> Option<usize> {
    let (mut depth, mut length, mut wants_operand, mut has_paused) = (0, 0, true, false);
    for (index, byte) in bytes.enumerate() {
        if depth == 0 {
            if byte == b' ' {
                has_paused = true;
                continue;
            }
            if joins.contains(&byte) && !wants_operand {
                wants_operand = true;
                continue;
            }
            let goes_on = wants_operand || !has_paused;
            if !goes_on || !(is_in_name(byte) || opening.contains(&byte)) {
                // The other half of `->` or `::` would be cut off.
                if !has_paused && b">:".contains(&byte) || wants_operand {
                    return None;
                }
                break;
            }
        }
        depth += i32::from(opening.contains(&byte)) - i32::from(closing.contains(&byte));
        (length, wants_operand, has_paused) = (index + 1, false, false);
    }
    (depth == 0 && length > 0).then_some(length)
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
