//! Turns what the Competitive Companion extension sends into a solution, samples and limits.

mod sent;

use std::path::Path;

use judge_engine::build::Builder;
use judge_engine::workspace::{ProblemEntry, Workspace};
use judge_formats::toml_file;
use judge_model::{Message, Result, message, text};
use judge_os::files;
use sent::{Batch, Sent};

use super::scaffold::{self, Draft, Sample};
use super::{cases, names};

const MOST_TITLE_COLUMNS: usize = 80;

pub struct Received {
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
            let new_samples = add_new_samples(&known.path.join("sample"), sent.samples())?;
            return Ok(Received {
                news: message!(
                    "AuthorNews-ReceivedAgain",
                    problem = known.name,
                    title,
                    new_samples
                ),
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
        let samples = sent.samples().len();
        Ok(Received {
            news: message!("AuthorNews-Received", problem, title, samples),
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
