//! Reads what AddressSanitizer, UndefinedBehaviorSanitizer and the C++ library's own checks print.

use std::sync::LazyLock;

use judge_model::{Mistake, Sighting, text};
use regex::Regex;

use super::own_files::{OwnFiles, Place};
use crate::edits::operators::follows_operand;
use crate::lexing::{self, Kind, Syntax, Token};

const WIDEST_SIGHTING: usize = 120;
/// What a debug build's unset variables hold, in 32 and 64 bits: for GCC, and then for Clang.
const UNSET_VALUES: [&str; 8] = [
    "-16843010",
    "4278124286",
    "-72340172838076674",
    "18374403900871474942",
    "-1431655766",
    "2863311530",
    "-6148914691236517206",
    "12297829382473034410",
];

/// The first line of a report has one of these.
const STARTS: [&str; 6] = [
    ": runtime error: ",
    "ERROR: AddressSanitizer: ",
    "Error: ",
    ": Assertion ",
    "terminate called after",
    "terminating due to uncaught",
];

/// The first that a report's heading holds decides.
const SIGNS: &[(&str, Mistake)] = &[
    ("shift exponent", Mistake::BadShift),
    ("division by zero", Mistake::DivisionByZero),
    ("outside the range of representable", Mistake::CastOverflow),
    (
        "reached the end of a value-returning",
        Mistake::MissingReturn,
    ),
    ("variable length array bound", Mistake::BadArraySize),
    ("null pointer", Mistake::NullPointer),
    ("points to the zero page", Mistake::NullPointer),
    ("out of bounds", Mistake::IndexOutOfRange),
    ("out-of-bounds", Mistake::IndexOutOfRange),
    ("std::out_of_range", Mistake::IndexOutOfRange),
    ("size()' failed", Mistake::IndexOutOfRange),
    ("-buffer-", Mistake::IndexOutOfRange),
    ("container-overflow", Mistake::IndexOutOfRange),
    ("empty container", Mistake::EmptyContainer),
    ("empty()' failed", Mistake::EmptyContainer),
    ("singular iterator", Mistake::Dangling),
    ("-use-after-", Mistake::Dangling),
    ("irreflexive", Mistake::BadOrdering),
    ("iterator", Mistake::BadIterator),
    ("double-free", Mistake::BadFree),
    ("not malloc()-ed", Mistake::BadFree),
    ("std::length_error", Mistake::ImpossibleAllocation),
    ("bad_array_new_length", Mistake::ImpossibleAllocation),
    ("requested allocation size", Mistake::ImpossibleAllocation),
    ("negative-size-param", Mistake::BadArraySize),
    ("Sanitizer: FPE", Mistake::DivisionByZero),
    ("Sanitizer: SEGV", Mistake::BadAddress),
    ("Sanitizer: BUS", Mistake::BadAddress),
    ("Sanitizer: unknown-crash", Mistake::BadAddress),
    (": Assertion ", Mistake::AssertionFailed),
    ("terminate called", Mistake::Uncaught),
    ("uncaught exception", Mistake::Uncaught),
    (": runtime error: ", Mistake::Undefined),
    ("-param-overlap", Mistake::Undefined),
];

pub struct Report {
    pub place: Option<Place>,
    pub mistake: Mistake,
    pub sighting: Option<Sighting>,
    /// A value in it is that of a variable which was never set.
    pub shows_unset_value: bool,
}

pub fn holds_unset_value(text: &str) -> bool {
    UNSET_VALUES.iter().any(|value| text.contains(value))
}

pub fn read(files: &OwnFiles, stderr: &str) -> Option<Report> {
    let lines: Vec<&str> = stderr.lines().collect();
    let first_frame = lines.iter().position(|line| line.starts_with("    #0 "));
    let end = first_frame.unwrap_or(lines.len());
    let start = start_of_heading(&lines[..end])?;
    let heading = heading(&lines[start..end]);
    // An array of no elements is harmless.
    if heading.contains("non-positive value 0") || heading.contains("stack-overflow") {
        return None;
    }

    let frames = lines[end..].iter().take_while(|it| it.starts_with("    #"));
    let mut places = [&lines[start]].into_iter().chain(frames);
    let found = places.find_map(|line| files.place_and_column_in(line));
    let mut place = found.map(|(place, _)| place);
    if first_frame.is_none() && heading.contains("stack-buffer-overflow") {
        place = only_unbounded_read(files);
    }

    let (mistake, sighting) = match overflow(files, &heading, found) {
        Some(found) => found,
        None => {
            let (_, mistake) = SIGNS.iter().find(|(sign, _)| heading.contains(sign))?;
            (mistake.clone(), sighting(mistake, &heading))
        }
    };
    Some(Report {
        place,
        mistake,
        sighting,
        shows_unset_value: holds_unset_value(&heading),
    })
}

/// The program's own messages come earlier, and a library's complaint just before the abort that it causes.
fn start_of_heading(lines: &[&str]) -> Option<usize> {
    const LONGEST_COMPLAINT: usize = 60;
    let starts = |line: &&str| {
        let is_sign = |sign: &&str| match *sign {
            "Error: " => line.starts_with(sign),
            _ => line.contains(sign),
        };
        STARTS.iter().any(is_sign)
    };
    let last = lines.iter().rposition(starts)?;
    if !lines[last].contains("Sanitizer: ABRT") {
        return Some(last);
    }
    let earlier = lines[..last].iter().rposition(starts)?;
    (last - earlier <= LONGEST_COMPLAINT).then_some(earlier)
}

/// These are checked only after they have written, which may leave no stack to report.
fn only_unbounded_read(files: &OwnFiles) -> Option<Place> {
    let is_unbounded = |line: &str| line.contains("scanf") && line.contains("%s");
    let mut reads = files.lines().filter(|(_, line)| is_unbounded(line));
    let (place, _) = reads.next()?;
    reads.next().is_none().then_some(place)
}

/// In one line, since the C++ library wraps its sentences.
fn heading(lines: &[&str]) -> String {
    let is_over = |line: &&&str| line.starts_with("Objects involved") || line.contains("ABRT");
    let parts = lines.iter().take_while(|line| !is_over(line));
    let words = parts.flat_map(|line| line.split_whitespace());
    words.collect::<Vec<_>>().join(" ")
}

fn overflow(
    files: &OwnFiles,
    heading: &str,
    found: Option<(Place, Option<usize>)>,
) -> Option<(Mistake, Option<Sighting>)> {
    static OVERFLOW: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let operation =
            r"overflow: (-?[0-9]+ ([-+*]) -?[0-9]+)|(?:negation|division) of [-0-9a-z ]+";
        Regex::new(&format!(
            "(?:{operation}) cannot be represented in type '([_a-z0-9 ]+)"
        ))
        .ok()
    });
    let parts = OVERFLOW.as_ref()?.captures(heading)?;
    let is_in_own_file = files.place_in(heading).is_some();
    let mut expression = None;
    if let (Some((place, column)), Some(operator), true) = (found, parts.get(2), is_in_own_file) {
        expression = expression_around(files.text(place), column, operator.as_str().as_bytes()[0]);
    }
    let mistake = if &parts[3] == "int" {
        Mistake::IntOverflow { expression }
    } else {
        Mistake::LongOverflow { expression }
    };
    let words = parts.get(1).map(|operands| operands.as_str().to_owned());
    Some((mistake, words.map(|words| Sighting::Words { words })))
}

fn sighting(mistake: &Mistake, heading: &str) -> Option<Sighting> {
    static INDEX: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let of_array = r" out of bounds for type '[^'\[]*\[";
        let of_container = ", but container only holds ";
        Regex::new(&format!(
            "index (-?[0-9]+)(?:{of_array}|{of_container})([0-9]+)"
        ))
        .ok()
    });
    if let Some(parts) = INDEX.as_ref()?.captures(heading) {
        let (index, size) = (parts[1].to_owned(), parts[2].to_owned());
        return Some(Sighting::Index { index, size });
    }
    let said = match mistake {
        Mistake::BadShift | Mistake::CastOverflow | Mistake::Undefined => {
            heading.split_once("runtime error: ")?.1
        }
        Mistake::Uncaught => heading.split_once("an instance of ")?.1,
        _ => return None,
    };
    let said = said.split(" AddressSanitizer").next().unwrap_or(said);
    let words = text::clip(&text::visible(said), WIDEST_SIGHTING);
    Some(Sighting::Words { words })
}

const WIDEST: usize = 60;

/// `column` counts bytes from 1. Where the operator is not there, the line must have only one.
pub fn expression_around(line: &str, column: Option<usize>, operator: u8) -> Option<String> {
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
                expression_around(line, column, operator).as_deref(),
                expected,
                "{line}"
            );
        }
    }
}
