//! testlib's stock checkers, as built-in comparisons.

use judge_model::{Comparison, Layout, Marks, Tolerance};

/// Takes `wcmp` or `std::wcmp.cpp`.
pub fn comparison(name: &str) -> Option<Comparison> {
    let name = match name.strip_prefix("std::") {
        Some(file) => file.trim_end_matches(".cpp"),
        None => name,
    };
    Some(match name {
        // testlib accepts an integer in its one plain spelling only, so equal values are equal tokens.
        "wcmp" | "ncmp" | "icmp" | "hcmp" | "caseicmp" | "casencmp" | "casewcmp" => {
            by(Layout::Tokens)
        }
        "lcmp" => by(Layout::LineTokens),
        "fcmp" => by(Layout::LineEndsAndTail),
        "uncmp" => by(Layout::UnorderedTokens),
        "yesno" | "nyesno" => Comparison {
            ignore_case: true,
            ..by(Layout::Tokens)
        },
        "rcmp4" => within(1e-4, 1e-4),
        "rcmp6" | "dcmp" => within(1e-6, 1e-6),
        "rcmp9" => within(1e-9, 1e-9),
        "rcmp" | "acmp" => within(1.5e-6, 0.0),
        "rncmp" => within(1.5e-5, 0.0),
        _ => return None,
    })
}

fn by(layout: Layout) -> Comparison {
    Comparison {
        marks: Marks::Both,
        blanks_only: true,
        ..Comparison::by(layout)
    }
}

fn within(absolute: f64, relative: f64) -> Comparison {
    /// What testlib adds to a bound, against rounding.
    const SLACK: f64 = 1e-15;
    let tolerance = Tolerance {
        absolute: absolute + SLACK,
        relative,
        relative_to_output: false,
    };
    Comparison {
        tolerance: Some(tolerance),
        ..by(Layout::Tokens)
    }
}
