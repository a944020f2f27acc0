//! The JSON that the extension sends, and the `problem.toml` that it amounts to.

use judge_formats::load;
use judge_model::{Error, Message, Result, Size, message, parse_size, parse_time};
use serde::Deserialize;

use crate::author::scaffold::Sample;

const MOST_SAMPLES: usize = 1000;
/// In bytes, for the name, the group and the address together.
const LONGEST_NAMES: usize = 8 << 10;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sent {
    pub name: String,
    #[serde(default)]
    group: String,
    #[serde(default)]
    url: String,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MiB.
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    #[serde(default)]
    input: Stream,
    #[serde(default)]
    output: Stream,
    pub batch: Option<Batch>,
}

/// Where a solution reads or writes.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    file_name: String,
}

/// The problems that one click sends, each in a request of its own.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl Batch {
    pub const SINGLE: Self = Self {
        id: String::new(),
        size: 1,
    };
}

/// The text of a `problem.toml`, and what could not be put into it.
#[derive(Default)]
pub struct ProblemSettings {
    pub text: String,
    pub warnings: Vec<Message>,
}

impl ProblemSettings {
    fn set(&mut self, key: &str, value: &str) {
        self.text += &format!("{key} = {}\n", toml::Value::from(value));
    }

    /// A value that the judge would refuse to read back is left out, with a warning.
    fn set_if_valid<T>(
        &mut self,
        problem: &str,
        key: &str,
        value: &str,
        parse: fn(&str) -> Result<T, Message>,
    ) {
        match parse(value) {
            Ok(_) => self.set(key, value),
            Err(cause) => self.warnings.push(message!(
                "AuthorWarning-SettingLeftOut",
                problem,
                key,
                cause
            )),
        }
    }
}

impl Sent {
    pub fn parse(body: &[u8]) -> Result<Self> {
        let sent: Self = serde_json::from_slice(body).map_err(|error| {
            let cause = error.to_string();
            Error::usage(message!("AuthorError-NotFromCompanion", cause))
        })?;

        let names_length = sent.name.len() + sent.group.len() + sent.url.len();
        if sent.tests.len() > MOST_SAMPLES || names_length > LONGEST_NAMES {
            return Err(Error::usage(message!(
                "AuthorError-OversizedProblem",
                most_samples = MOST_SAMPLES,
                longest_names = Size(LONGEST_NAMES as u64)
            )));
        }
        Ok(sent)
    }

    /// An interactive problem's samples are transcripts, which no program can be judged against.
    pub fn samples(&self) -> &[Sample] {
        if self.is_interactive() {
            return &[];
        }
        &self.tests
    }

    /// Some judges show every problem of a contest at one address, so the title counts too.
    pub fn is_described_by(&self, settings: &toml::Table) -> bool {
        let stated = |key: &str| settings.get(key).and_then(toml::Value::as_str);
        stated("title") == Some(&self.title()) && stated("url") == Some(&self.url)
    }

    /// `problem` is the name that it gets in the workspace.
    pub fn settings(&self, problem: &str) -> ProblemSettings {
        let mut settings = ProblemSettings::default();
        settings.set("title", &self.title());
        settings.set("url", &self.url);
        if let Some(limit) = self.time_limit {
            settings.set_if_valid(problem, "time_limit", &format!("{limit}ms"), parse_time);
        }
        if let Some(limit) = self.memory_limit {
            settings.set_if_valid(problem, "memory_limit", &format!("{limit}MiB"), parse_size);
        }
        for (key, stream) in [("input_file", &self.input), ("output_file", &self.output)] {
            // Sites that name the input by a pattern take solutions that use both streams.
            if stream.kind == "file" && self.input.kind != "regex" {
                settings.set_if_valid(problem, key, &stream.file_name, load::plain_file_name);
            }
        }

        let warnings = &mut settings.warnings;
        if self.input.kind == "regex" {
            warnings.push(message!("AuthorWarning-InputNamedByPattern", problem));
        }
        if self.is_interactive() {
            warnings.push(message!("AuthorWarning-InteractiveSamples", problem));
        }
        settings
    }

    fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    /// Without an address, only the group tells one contest's "A" from another's.
    fn title(&self) -> String {
        if self.url.is_empty() {
            return format!("{} {}", self.group, self.name).trim().to_owned();
        }
        self.name.trim().to_owned()
    }
}
