//! The comparisons again, in memory and without shortcuts, for tests and the fuzzer to hold the
//! real ones against.

use std::sync::LazyLock;

use judge_model::{Comparison, Layout, Marks, Tolerance};
use regex::bytes::Regex;

use super::Pair;

/// How many choices [`rule`] tells apart.
#[cfg(test)]
pub const RULES: u8 = 64;
pub const LAYOUTS: [Layout; 8] = [
    Layout::Exact,
    Layout::LineEnds,
    Layout::LineEndsAndTail,
    Layout::Lines,
    Layout::LineTokens,
    Layout::Tokens,
    Layout::UnorderedLines,
    Layout::UnorderedTokens,
];

const BLANKS: &[u8] = b" \t\r\n";
const SPACES: &[u8] = b" \t\r\n\x0b\x0c";

type Pieces = Vec<Vec<u8>>;

/// Picks one of all the rules, by the low six bits.
pub fn rule(choice: u8) -> Comparison {
    let has_bit = |bit: u8| (choice >> bit) & 1 == 1;
    let layout = LAYOUTS[usize::from(choice >> 2) % LAYOUTS.len()];
    let mut tolerance = None;
    if has_bit(0) && !layout.is_unordered() {
        tolerance = Some(Tolerance::both(0.11));
    }
    Comparison {
        layout,
        tolerance,
        ignore_case: has_bit(1),
        marks: Marks::Kept,
        blanks_only: has_bit(5),
        ..Comparison::default()
    }
}

/// Panics if the real comparison disagrees, at this chunk size and with any known equal prefix.
pub fn assert_agrees(expected: &[u8], actual: &[u8], rule: &Comparison, chunk: usize) {
    let (expected, actual) = (expected.to_vec(), actual.to_vec());
    let difference_knowing = |same: usize| {
        let mut pair = Pair::raw(&expected, &actual);
        pair.same = same as u64;
        let difference = pair.first_difference_by(rule, chunk);
        difference.expect("bytes in memory can be read")
    };

    let difference = difference_knowing(0);
    let is_right = accepts(&expected, &actual, rule);
    assert_eq!(difference.is_none(), is_right, "{rule:?}: {difference:?}");

    let byte_pairs = expected.iter().zip(&actual);
    let equal = byte_pairs.take_while(|(left, right)| left == right).count();
    for same in [equal / 2, equal] {
        assert_eq!(difference_knowing(same), difference, "{rule:?}");
    }
}

fn accepts(expected: &[u8], actual: &[u8], rule: &Comparison) -> bool {
    if rule.layout == Layout::LineEndsAndTail {
        return accepts_with_tail(expected, actual, rule);
    }
    let expected = pieces(expected, rule);
    let actual = pieces(actual, rule);
    let mut pairs = expected.iter().zip(&actual);
    expected.len() == actual.len()
        && pairs.all(|(expected, actual)| expected == actual || is_close(expected, actual, rule))
}

/// The expected lines but for an empty last one, and then any whitespace.
fn accepts_with_tail(expected: &[u8], actual: &[u8], rule: &Comparison) -> bool {
    let is_break = |byte: &u8| *byte == b'\n';
    let mut expected: Vec<&[u8]> = expected.split_inclusive(is_break).collect();
    let actual: Vec<&[u8]> = actual.split_inclusive(is_break).collect();
    expected.pop_if(|line| matches!(*line, b"\n" | b"\r\n"));

    let (body, tail) = actual.split_at(expected.len().min(actual.len()));
    let by_lines = Comparison {
        layout: Layout::LineEnds,
        ..*rule
    };
    tokens(&tail.concat(), rule).is_empty()
        && accepts(&expected.concat(), &body.concat(), &by_lines)
}

fn is_close(expected: &[u8], actual: &[u8], rule: &Comparison) -> bool {
    match (rule.tolerance, decimal(expected), decimal(actual)) {
        (Some(bound), Some(expected), Some(actual)) => {
            (expected - actual).abs() <= bound.absolute.max(bound.relative * expected.abs())
        }
        _ => false,
    }
}

/// The parts of a text that matter under a rule.
fn pieces(text: &[u8], rule: &Comparison) -> Pieces {
    let mut text = text.to_vec();
    if rule.ignore_case {
        text.make_ascii_lowercase();
    }
    match rule.layout {
        Layout::Exact => runs(&text, spaces(rule)),
        Layout::LineEnds | Layout::LineEndsAndTail => {
            runs(&with_plain_line_ends(&text), spaces(rule))
        }
        Layout::Lines | Layout::LineTokens => {
            runs(&trimmed_lines(&text, rule).join(&b'\n'), BLANKS)
        }
        Layout::Tokens => tokens(&text, rule),
        Layout::UnorderedLines => sorted(trimmed_lines(&text, rule)),
        Layout::UnorderedTokens => sorted(tokens(&text, rule)),
    }
}

fn spaces(rule: &Comparison) -> &'static [u8] {
    if rule.blanks_only { BLANKS } else { SPACES }
}

fn tokens(text: &[u8], rule: &Comparison) -> Pieces {
    let parts = text.split(|byte| spaces(rule).contains(byte));
    let tokens = parts.filter(|part| !part.is_empty());
    tokens.map(<[u8]>::to_vec).collect()
}

/// Whitespace and tokens in turn.
fn runs(text: &[u8], spaces: &[u8]) -> Pieces {
    let runs = text.chunk_by(|left, right| spaces.contains(left) == spaces.contains(right));
    runs.map(<[u8]>::to_vec).collect()
}

/// Every line, even the last, ends with a bare LF.
fn with_plain_line_ends(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let content = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n"));
        plain.extend(content.unwrap_or(line));
        plain.push(b'\n');
    }
    plain
}

/// Without blanks at their ends, and without the empty ones at the end.
fn trimmed_lines(text: &[u8], rule: &Comparison) -> Pieces {
    let mut lines = Vec::new();
    for line in text.split(|&byte| byte == b'\n') {
        let mut line = match rule.layout {
            Layout::LineTokens => tokens(line, rule).join(&b' '),
            _ => line.to_vec(),
        };
        while line.last().is_some_and(|byte| BLANKS.contains(byte)) {
            line.pop();
        }
        lines.push(line);
    }
    while lines.last().is_some_and(Vec::is_empty) {
        lines.pop();
    }
    lines
}

fn sorted(mut items: Pieces) -> Pieces {
    items.sort();
    items
}

fn decimal(token: &[u8]) -> Option<f64> {
    const PATTERN: &str = r"(?-u)\A[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?\z";
    static GRAMMAR: LazyLock<Regex> = LazyLock::new(|| Regex::new(PATTERN).expect("it is valid"));
    if !GRAMMAR.is_match(token) {
        return None;
    }
    let value: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}
