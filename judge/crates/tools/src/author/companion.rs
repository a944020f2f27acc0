//! Turns what the Competitive Companion extension sends into a solution, samples and limits.

use std::path::Path;

use judge_engine::build::Builder;
use judge_engine::workspace::{ProblemEntry, Workspace};
use judge_formats::{load, toml_file};
use judge_model::{Error, Message, Result, Size, message, parse_size, parse_time, text};
use judge_os::files;
use serde::Deserialize;

use super::scaffold::{self, Draft, Sample};
use super::{cases, contests, names};

const MOST_TITLE_COLUMNS: usize = 80;

pub struct Received {
    pub problem: String,
    pub news: Message,
    pub warnings: Vec<Message>,
    /// It was the last of its contest, or stood alone.
    pub ends_batch: bool,
}

/// Counts the problems of the contest that is arriving.
#[derive(Default)]
pub struct Companion {
    batch_id: String,
    received_of_batch: usize,
}

impl Companion {
    /// Adds the problem in a request's body, or its new samples if the workspace has it already.
    pub fn receive(
        &mut self,
        workspace: &Workspace,
        builder: &Builder,
        language: &str,
        body: &[u8],
    ) -> Result<Received> {
        let sent = Sent::parse(body)?;
        // A line break in it must not start a line of our output.
        let title = text::printable(text::clip(&sent.name, MOST_TITLE_COLUMNS));

        if let Some(known) = find_problem(workspace, &sent)? {
            if let Some(contest) = contests::contest_of(&known.path) {
                contests::make_current(workspace, &contest)?;
            }
            let new_samples = add_new_samples(&known.path.join("sample"), sent.samples())?;
            return Ok(Received {
                news: message!(
                    "AuthorNews-ReceivedAgain",
                    problem = known.name,
                    title,
                    new_samples
                ),
                problem: known.name,
                warnings: Vec::new(),
                ends_batch: self.count_in(sent.batch),
            });
        }

        let problem = free_name(workspace, builder, &names::from_title(&sent.name))?;
        let mut settings = sent.settings(&problem);
        let draft = Draft {
            language,
            settings: Some(settings.text),
            samples: sent.samples(),
        };
        let created = scaffold::create(workspace, builder, &problem, draft)?;
        settings.warnings.extend(created.warning);
        if let Some(contest) = sent.contest() {
            contests::make_current(workspace, contest)?;
        }
        let samples = sent.samples().len();
        Ok(Received {
            news: message!("AuthorNews-Received", problem, title, samples),
            problem,
            warnings: settings.warnings,
            ends_batch: self.count_in(sent.batch),
        })
    }

    /// Counts one more problem, and tells whether its batch is whole now.
    fn count_in(&mut self, batch: Option<Batch>) -> bool {
        let batch = batch.unwrap_or(Batch::SINGLE);
        if batch.id != self.batch_id {
            self.batch_id = batch.id;
            self.received_of_batch = 0;
        }
        self.received_of_batch += 1;
        self.received_of_batch >= batch.size
    }
}

/// The problem that was made of it when it was sent before.
fn find_problem(workspace: &Workspace, sent: &Sent) -> Result<Option<ProblemEntry>> {
    for problem in workspace.problems()? {
        if let Ok((settings, _)) = toml_file::read(&problem.path.join("problem.toml"))
            && sent.is_described_by(&settings)
        {
            return Ok(Some(problem));
        }
    }
    Ok(None)
}

/// Adds those whose input the folder lacks, and counts them. What the user has edited stays.
fn add_new_samples(folder: &Path, samples: &[Sample]) -> Result<usize> {
    let mut added = 0;
    for sample in samples {
        let input = sample.input.as_bytes();
        if !has_input(folder, input)? {
            cases::add_case(folder, "", input, Some(sample.output.as_bytes()))?;
            added += 1;
        }
    }
    Ok(added)
}

fn has_input(folder: &Path, input: &[u8]) -> Result<bool> {
    let entries = files::list_if_present(folder)?;
    let mut inputs = entries.iter().filter(|path| files::extension(path) == "in");
    Ok(inputs.any(|path| cases::holds(path, input)))
}

/// `wanted`, or else `wanted-2`, `wanted-3` and so on.
fn free_name(workspace: &Workspace, builder: &Builder, wanted: &str) -> Result<String> {
    let mut name = wanted.to_owned();
    let mut number = 1;
    while !scaffold::clashes(workspace, builder, &name)?.is_empty() {
        number += 1;
        name = format!("{wanted}-{number}");
    }
    Ok(name)
}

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
        if let Some(contest) = self.contest() {
            settings.set("contest", contest);
        }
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

    fn contest(&self) -> Option<&str> {
        Some(self.group.trim()).filter(|it| !it.is_empty())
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
