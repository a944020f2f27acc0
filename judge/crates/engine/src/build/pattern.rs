//! Regular expressions over bytes, since a source may be in any encoding.

use regex::bytes::{Regex, RegexBuilder};

pub fn parse(text: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(text).unicode(false).build()
}

/// A pattern that is written in the judge's own code.
pub fn built_in(text: &'static str) -> Regex {
    parse(text).expect("a built-in pattern is valid")
}

/// Tries one of a language's patterns, which were checked when the settings were read.
pub fn is_match(text: &str, bytes: &[u8]) -> bool {
    parse(text).is_ok_and(|pattern| pattern.is_match(bytes))
}
