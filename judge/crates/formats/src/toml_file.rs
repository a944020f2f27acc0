//! Reads the user's TOML files, with errors that name the line and the nearest valid name.

use std::path::Path;
use std::time::Duration;

use judge_model::{
    Error, MIB, MarkupRemedy, Message, ParserFault, Quoted, Result, Suggestion, Trouble, message,
    parse_size, parse_time, text,
};
use judge_os::files;
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};

/// What a Chinese input method types in place of TOML's punctuation.
const LOOKALIKES: [char; 9] = ['“', '”', '‘', '’', '＝', '，', '：', '\u{3000}', '\u{a0}'];
pub const LARGEST: u64 = MIB;
const EXCERPT_COLUMNS: usize = 100;

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<(T, Source<'_>)> {
    let source = Source {
        path,
        text: files::read_text(path, LARGEST)?,
    };
    match toml::from_str(&source.text) {
        Ok(value) => Ok((value, source)),
        Err(error) => {
            let offset = error.span().unwrap_or_default().start;
            Err(source.error_at(offset, trouble_of(&error)))
        }
    }
}

/// A file's text, for errors that are found after parsing.
pub struct Source<'a> {
    pub path: &'a Path,
    text: String,
}

impl Source<'_> {
    /// The offset of a line of the string that stands at `span`.
    pub fn line_within(&self, span: std::ops::Range<usize>, line: usize) -> usize {
        let typed = self.text.get(span.clone()).unwrap_or_default();
        // A line break right after the opening quotes is no part of the string.
        let after_quotes = typed.trim_start_matches(['"', '\'']);
        let skipped = line + usize::from(after_quotes.starts_with(['\r', '\n']));
        let before: usize = typed
            .split_inclusive('\n')
            .take(skipped)
            .map(str::len)
            .sum();
        span.start + before.min(typed.len().saturating_sub(1))
    }

    /// An error that shows the line on which the byte at `offset` lies.
    pub fn error_at(&self, offset: usize, trouble: impl Into<Trouble>) -> Error {
        let before = self.text.bytes().take(offset);
        let index = before.filter(|&byte| byte == b'\n').count();
        let line = self.text.lines().nth(index).unwrap_or_default();

        let has_lookalikes = line.contains(LOOKALIKES);
        let error = message!(
            "MarkupError-Toml",
            line = index + 1,
            trouble = trouble.into(),
            remedy = has_lookalikes.then_some(MarkupRemedy::UseAsciiPunctuation),
            excerpt = text::clip(&text::visible(line), EXCERPT_COLUMNS)
        );
        Error::bad_file(self.path, error)
    }
}

/// The fault that [`parsed`] put into an error, or else the parser's own.
pub fn trouble_of(error: &toml::de::Error) -> Trouble {
    match serde_json::from_str::<Message>(error.message()) {
        Ok(fault) => fault.into(),
        Err(_) => parser_fault(error.message().trim()).into(),
    }
}

/// Finds the names in serde's "unknown field `a`, expected one of `b`, `c`", which it gives in no other form.
pub fn parser_fault(said: &str) -> ParserFault {
    let names: Vec<&str> = said.split('`').skip(1).step_by(2).collect();
    if let [typed, valid @ ..] = &names[..] {
        let suggestion = Suggestion::for_typo(typed, valid);
        let typed = typed.to_string();
        if said.starts_with("unknown field") {
            return ParserFault::UnknownKey { typed, suggestion };
        }
        if said.starts_with("unknown variant") {
            return ParserFault::UnknownValue { typed, suggestion };
        }
    }
    Quoted::new(said).into()
}

/// Reads a string or a bare number with `parse`.
pub fn parsed<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    parse: impl Fn(&str) -> Result<T, Message>,
) -> Result<Option<T>, D::Error> {
    let text = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    };
    match parse(&text) {
        Ok(value) => Ok(Some(value)),
        // Serde's errors hold only text, so the fault crosses as JSON, and `trouble_of` takes it out again.
        Err(fault) => Err(de::Error::custom(serde_json::json!(fault))),
    }
}

pub fn time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    parsed(deserializer, parse_time)
}

pub fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    parsed(deserializer, parse_size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Default, Deserialize, PartialEq)]
    #[serde(default, deny_unknown_fields)]
    struct Settings {
        #[serde(deserialize_with = "time")]
        time_limit: Option<Duration>,
    }

    fn trouble_in(text: &str) -> Trouble {
        trouble_of(&toml::from_str::<Settings>(text).unwrap_err())
    }

    #[test]
    fn a_bad_value_comes_out_of_serde_as_its_fact() {
        let typed = "\"soon\"";
        let fault = message!("ValueFault-NotATime", typed);
        assert_eq!(trouble_in("time_limit = '\"soon\"'"), fault.into());
    }

    #[test]
    fn a_misspelt_key_gets_a_suggestion() {
        let name = "time_limit".into();
        let fault = ParserFault::UnknownKey {
            typed: "timelimit".into(),
            suggestion: Suggestion::Nearest { name },
        };
        assert_eq!(trouble_in("timelimit = 1"), fault.into());
    }
}
