//! Orders names as people do: 2 before 10.

use std::cmp::Ordering;

/// A run of digits, or one other byte. Its fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Piece<'a> {
    first_byte: u8,
    /// A longer number is a larger one, however many digits it has.
    digit_count: usize,
    digits: &'a [u8],
}

impl<'a> Piece<'a> {
    fn new(run: &'a [u8]) -> Self {
        let (first_byte, digits) = match run[0] {
            b'0'..=b'9' => {
                let zeros = run.iter().take_while(|&&digit| digit == b'0').count();
                (b'0', &run[zeros..])
            }
            // A folder's files come before a longer name that starts like the folder's.
            b'/' => (0, &[][..]),
            other => (other, &[][..]),
        };
        Self {
            first_byte,
            digit_count: digits.len(),
            digits,
        }
    }
}

fn pieces(name: &str) -> impl Iterator<Item = Piece<'_>> {
    let are_digits = |a: &u8, b: &u8| a.is_ascii_digit() && b.is_ascii_digit();
    name.as_bytes().chunk_by(are_digits).map(Piece::new)
}

pub fn natural_order(left: &str, right: &str) -> Ordering {
    let by_pieces = pieces(left).cmp(pieces(right));
    by_pieces.then_with(|| left.cmp(right))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value() {
        let mut names = [
            "10",
            "a/2",
            "2",
            "a-b",
            "a/10",
            "01",
            "99999999999999999999999",
            "1",
        ];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(
            names,
            [
                "01",
                "1",
                "2",
                "10",
                "99999999999999999999999",
                "a/2",
                "a/10",
                "a-b"
            ]
        );
    }
}
