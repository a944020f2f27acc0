//! The built-in rules for comparing outputs.

use crate::{Message, message};
/// A built-in rule for when an output equals the expected one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub layout: Layout,
    pub tolerance: Option<Tolerance>,
    /// ASCII letters only.
    pub ignore_case: bool,
    pub marks: Marks,
    /// Vertical tabs and form feeds are no whitespace, as in testlib.
    pub blanks_only: bool,
    pub last_lines: LastLines,
}

/// What may differ after the last token, where a format departs from its layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LastLines {
    #[default]
    AsInLayout,
    /// Empty lines count there too, as in cargo-compete.
    SameCount,
    /// The output may have more line breaks but no fewer, as in LemonLime.
    NoFewerBreaks,
}

impl Comparison {
    pub fn by(layout: Layout) -> Self {
        Self {
            layout,
            ..Self::default()
        }
    }

    /// Refuses a combination that has no one right answer.
    pub fn check(&self) -> Result<(), Message> {
        if self.tolerance.is_some() && self.layout.is_unordered() {
            return Err(message!("ValueFault-ToleranceWithoutOrder"));
        }
        Ok(())
    }
}

/// Which differences in whitespace and order are forgiven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    Exact,
    /// CRLF, and a missing last newline.
    LineEnds,
    /// That, further blank lines at the end of the output, and one less than expected, as testlib's `fcmp` does.
    LineEndsAndTail,
    /// Blanks at line ends, and empty lines at the end.
    #[default]
    Lines,
    /// Any whitespace but the line breaks between tokens.
    LineTokens,
    Tokens,
    UnorderedLines,
    UnorderedTokens,
}

impl Layout {
    /// Those that `--compare` and `problem.toml` offer.
    pub const CHOICES: [Self; 4] = [Self::Exact, Self::Lines, Self::Tokens, Self::UnorderedLines];

    /// Its keyword, which is the same in every language.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::LineEnds => "line-ends",
            Self::LineEndsAndTail => "line-ends-and-tail",
            Self::Lines => "lines",
            Self::LineTokens => "line-tokens",
            Self::Tokens => "tokens",
            Self::UnorderedLines => "unordered-lines",
            Self::UnorderedTokens => "unordered-tokens",
        }
    }

    pub fn is_unordered(self) -> bool {
        matches!(self, Self::UnorderedLines | Self::UnorderedTokens)
    }
}

/// What happens to byte-order marks, and to the UTF-16 that they may announce.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Marks {
    /// They are bytes like any other.
    Kept,
    /// The expected output is decoded.
    #[default]
    Expected,
    /// A UTF-8 mark on the program's output is dropped too, as testlib does.
    Both,
}

/// A number passes when it is within either bound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// cargo-compete divides by the program's value; everyone else by the expected one.
    pub relative_to_output: bool,
}

impl Tolerance {
    pub fn both(bound: f64) -> Self {
        Self {
            absolute: bound,
            relative: bound,
            relative_to_output: false,
        }
    }

    /// Reads a tolerance from our own flag or file.
    pub fn parse(text: &str) -> Result<Self, Message> {
        match text.trim().parse() {
            Ok(bound @ 0.0..1.0) => Ok(Self::both(bound)),
            _ => Err(message!("ValueFault-NotATolerance", typed = text)),
        }
    }

    pub fn allows(&self, expected: f64, actual: f64) -> bool {
        let error = (expected - actual).abs();
        let scale = if self.relative_to_output {
            actual
        } else {
            expected
        };
        error <= self.absolute || error <= self.relative * scale.abs()
    }
}
