//! The keys of `problem.toml`.

use std::time::Duration;

use judge_model::{Layout, Message, Suggestion, Tolerance, message};
use serde::{Deserialize, Deserializer, de};
use toml::Spanned;

use super::intent::SubmissionTable;
use super::recipes::GenerateTable;
use crate::load::plain_file_name;
use crate::toml_file;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(deserialize_with = "toml_file::time")]
    pub time_limit: Option<Duration>,
    #[serde(deserialize_with = "toml_file::size")]
    pub memory_limit: Option<u64>,
    #[serde(deserialize_with = "toml_file::size")]
    pub stack_limit: Option<u64>,
    #[serde(deserialize_with = "toml_file::size")]
    pub output_limit: Option<u64>,
    #[serde(deserialize_with = "layout")]
    pub compare: Option<Layout>,
    #[serde(deserialize_with = "tolerance")]
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    pub checker: Option<Spanned<NameOrTable>>,
    pub interactor: Option<Spanned<NameOrTable>>,
    pub grader: Vec<Spanned<String>>,
    pub output_only: bool,
    pub passes: Option<Spanned<usize>>,
    pub generator: Option<Spanned<String>>,
    pub shape: Option<Spanned<String>>,
    pub constraints: Option<String>,
    pub validator: Option<Spanned<String>>,
    pub reference: Option<Spanned<String>>,
    pub visualizer: Option<Spanned<String>>,
    #[serde(deserialize_with = "file_name")]
    pub input_file: Option<String>,
    #[serde(deserialize_with = "file_name")]
    pub output_file: Option<String>,
    pub title: Option<String>,
    pub statement: Option<Spanned<String>>,
    /// For people, and for `judge listen` to know the problem again.
    #[serde(rename = "url")]
    _url: String,
    /// For `judge --contest`.
    #[serde(rename = "contest")]
    _contest: String,
    pub generate: Vec<GenerateTable>,
    pub subtask: Vec<Spanned<Subtask>>,
    pub submission: Vec<SubmissionTable>,
}

/// A checker or an interactor.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ToolTable {
    pub program: String,
    pub protocol: ProtocolName,
    pub args: Vec<String>,
    #[serde(deserialize_with = "toml_file::time")]
    pub time_limit: Option<Duration>,
    #[serde(deserialize_with = "toml_file::size")]
    pub memory_limit: Option<u64>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum ProtocolName {
    #[default]
    Testlib,
    Kattis,
    Hustoj,
}

/// `"check.cpp"` is short for `{ program = "check.cpp" }`.
pub struct NameOrTable(pub ToolTable);

impl<'de> Deserialize<'de> for NameOrTable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(deserializer)? {
            toml::Value::String(program) => Ok(Self(ToolTable {
                program,
                ..ToolTable::default()
            })),
            table => table
                .try_into()
                .map(Self)
                .map_err(|error: toml::de::Error| de::Error::custom(error.message())),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Subtask {
    pub name: Option<String>,
    pub cases: Vec<Spanned<String>>,
    pub score: Option<f64>,
    pub aggregate: AggregateName,
    pub requires: Vec<Spanned<String>>,
    pub validator_args: Option<Spanned<Vec<String>>>,
    #[serde(deserialize_with = "toml_file::time")]
    pub time_limit: Option<Duration>,
    #[serde(deserialize_with = "toml_file::size")]
    pub memory_limit: Option<u64>,
    #[serde(deserialize_with = "toml_file::size")]
    pub output_limit: Option<u64>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum AggregateName {
    #[default]
    Min,
    Sum,
}

/// Reads the value of `compare` or `--compare`.
pub fn parse_layout(name: &str) -> Result<Layout, Message> {
    for layout in Layout::CHOICES {
        if layout.name() == name {
            return Ok(layout);
        }
    }
    Err(message!(
        "ValueFault-UnknownComparison",
        typed = name,
        suggestion = Suggestion::for_typo(name, &Layout::CHOICES.map(Layout::name))
    ))
}

fn layout<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Layout>, D::Error> {
    toml_file::parsed(deserializer, parse_layout)
}

fn tolerance<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Tolerance>, D::Error> {
    toml_file::parsed(deserializer, Tolerance::parse)
}

fn file_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    toml_file::parsed(deserializer, plain_file_name)
}
