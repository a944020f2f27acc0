//! YAML and XML from other people, within limits on size and depth.

use std::path::Path;

use judge_model::{Error, MIB, MarkupRemedy, Message, Result, message};
use judge_os::files;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::toml_file;

const MOST_BYTES: u64 = 8 * MIB;
const MOST_DEPTH: usize = 32;
const MOST_NODES: usize = 1_000_000;

/// A file that is empty or all comments gives the default.
pub fn yaml<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    let options = serde_saphyr::options! {
        with_snippet: false,
        strict_booleans: true,
        budget: serde_saphyr::budget! { max_depth: MOST_DEPTH, max_nodes: MOST_NODES, max_events: 2 * MOST_NODES },
    };
    let text = files::read_text(path, MOST_BYTES)?;
    let parsed: Result<Option<T>, _> = serde_saphyr::from_str_with_options(&text, options);
    match parsed {
        Ok(value) => Ok(value.unwrap_or_default()),
        Err(error) => Err(Error::bad_file(path, yaml_error(&error))),
    }
}

pub fn yaml_if_present<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if path.is_file() {
        yaml(path)
    } else {
        Ok(T::default())
    }
}

fn yaml_error(error: &serde_saphyr::Error) -> Message {
    let with_place = error.to_string();
    let said = match with_place.rsplit_once(" at line ") {
        Some((said, _)) => said,
        None => &with_place,
    };
    let keep_small = MarkupRemedy::KeepYamlSmall {
        depth: MOST_DEPTH,
        values: MOST_NODES,
    };
    message!(
        "MarkupError-Yaml",
        line = error.location().map(|place| place.line()),
        fault = toml_file::parser_fault(said),
        remedy = is_about_a_limit(said).then_some(keep_small)
    )
}

/// The parser passes on what its scanner or an alias ran into only as text.
fn is_about_a_limit(said: &str) -> bool {
    // An unknown key may be called `time_limit`.
    if said.starts_with("unknown") {
        return false;
    }
    let said = said.to_lowercase();
    ["budget", "limit", "exceed"]
        .iter()
        .any(|word| said.contains(word))
}

/// Any YAML value.
pub type Value = serde_json::Value;

/// A scalar as text.
pub fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// A scalar as text, unless it is null or left out.
pub fn stated_scalar(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        other => Some(scalar(other)),
    }
}

/// A list of strings, or one string of words.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Value")]
pub struct Words(pub Vec<String>);

impl From<Value> for Words {
    fn from(value: Value) -> Self {
        Self(match value {
            Value::Null => Vec::new(),
            Value::Array(items) => items.iter().map(scalar).collect(),
            other => scalar(&other)
                .split_whitespace()
                .map(String::from)
                .collect(),
        })
    }
}

impl Words {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }
}

pub fn xml_text(path: &Path) -> Result<String> {
    files::read_text(path, MOST_BYTES)
}

/// Entities are refused, since they can expand without bound.
pub fn xml<'a>(text: &'a str, path: &Path) -> Result<roxmltree::Document<'a>> {
    if is_too_deep(text) {
        let error = message!("MarkupError-XmlTooDeep", limit = MOST_DEPTH);
        return Err(Error::bad_file(path, error));
    }
    let options = roxmltree::ParsingOptions {
        allow_dtd: false,
        // The document itself counts as a node.
        nodes_limit: MOST_NODES as u32 + 1,
        ..Default::default()
    };
    roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        let said = error.to_string();
        Error::bad_file(path, message!("MarkupError-NotXml", said))
    })
}

/// Measured before parsing, because the parser recurses.
fn is_too_deep(mut text: &str) -> bool {
    let mut depth = 0usize;
    while let Some((_, tag)) = text.split_once('<') {
        if let Some(rest) = after_non_element(tag) {
            text = rest;
            continue;
        }
        let (inside, rest) = split_at_tag_end(tag);
        if inside.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.ends_with('/') {
            depth += 1;
        }
        if depth > MOST_DEPTH {
            return true;
        }
        text = rest;
    }
    false
}

/// What follows a comment, raw text or an instruction, if one starts here, just after its `<`.
fn after_non_element(text: &str) -> Option<&str> {
    for (start, end) in [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")] {
        if let Some(body) = text.strip_prefix(start) {
            let (_, rest) = body.split_once(end).unwrap_or_default();
            return Some(rest);
        }
    }
    None
}

/// Splits at the first `>` outside quotes.
fn split_at_tag_end(text: &str) -> (&str, &str) {
    let mut open_quote = None;
    for (index, character) in text.char_indices() {
        match (open_quote, character) {
            (None, '>') => return (&text[..index], &text[index + 1..]),
            (None, '"' | '\'') => open_quote = Some(character),
            (Some(quote), _) if quote == character => open_quote = None,
            _ => {}
        }
    }
    (text, "")
}
