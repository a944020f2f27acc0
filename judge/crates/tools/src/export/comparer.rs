//! A built-in comparison as a checker in C++, for a target whose own would judge otherwise.

use judge_model::{Comparison, LastLines, Layout, Marks};

use super::programs::{Language, Source};

const TEMPLATE: &str = include_str!("adapters/compare.cpp");
const END_OF_SETTINGS: &str = "// End of settings.";

/// It speaks Kattis's protocol, or else testlib's.
pub fn source(comparison: &Comparison, is_for_kattis: bool) -> Source {
    let layout = match comparison.layout {
        Layout::Exact => "Exact",
        Layout::LineEnds => "LineEnds",
        Layout::LineEndsAndTail => "LineEndsAndTail",
        Layout::Lines => "Lines",
        Layout::LineTokens => "LineTokens",
        Layout::Tokens => "Tokens",
        Layout::UnorderedLines => "UnorderedLines",
        Layout::UnorderedTokens => "UnorderedTokens",
    };
    let last_lines = match comparison.last_lines {
        LastLines::AsInLayout => "AsInLayout",
        LastLines::SameCount => "SameCount",
        LastLines::NoFewerBreaks => "NoFewerBreaks",
    };
    let tolerance = comparison.tolerance.unwrap_or_default();
    let settings = [
        ("SPEAKS_KATTIS", is_for_kattis.to_string()),
        ("LAYOUT", format!("Layout::{layout}")),
        ("IGNORES_CASE", comparison.ignore_case.to_string()),
        ("BLANKS_ONLY", comparison.blanks_only.to_string()),
        ("SKIPS_MARK", (comparison.marks == Marks::Both).to_string()),
        ("LAST_LINES", format!("LastLines::{last_lines}")),
        ("HAS_TOLERANCE", comparison.tolerance.is_some().to_string()),
        ("ABSOLUTE_ERROR", format!("{:e}", tolerance.absolute)),
        ("RELATIVE_ERROR", format!("{:e}", tolerance.relative)),
        (
            "RELATIVE_TO_OUTPUT",
            tolerance.relative_to_output.to_string(),
        ),
    ];

    let mut text = String::new();
    for (name, value) in settings {
        text += &format!("#define {name} {value}\n");
    }
    let (_, body) = TEMPLATE.split_once(END_OF_SETTINGS).unwrap_or_default();
    Source {
        language: Language::Cpp,
        text: text + &body.replace('\r', ""),
    }
}

/// Whether it forgives just what Luogu forgives by default.
pub fn is_by_lines(comparison: &Comparison) -> bool {
    comparison.layout == Layout::Lines
        && comparison.tolerance.is_none()
        && !comparison.ignore_case
        && comparison.last_lines == LastLines::AsInLayout
}
