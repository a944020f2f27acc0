//! Adds to a case's result what a reader needs: details, the saved output and a picture.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use judge_formats::load;
use judge_model::{
    Action, CaseResult, Error, Excerpt, IoContext, MIB, Printed, Result, SavedOutput, Size,
    Verdict, message, text,
};
use judge_os::digest::Digest;
use judge_os::{files, sys};
use judge_run::compare::Bytes;
use judge_run::run::{Output, Worker};

use super::{Entry, Options, Pictures};
use crate::excerpts;
use crate::verdicts::{Job, Judged};
use crate::workspace::Cache;

/// How many failures of one program on one problem get details, and how many a picture.
const MOST_DETAILED: usize = 100;
pub const MOST_PICTURED: usize = 10;
const PICTURED_SAMPLES: usize = 3;

pub struct Gatherer<'a> {
    pub entry: &'a Entry,
    pub cache: &'a Cache,
    pub options: Options,
}

impl Gatherer<'_> {
    /// `earlier_failures` are those known so far, so this may add what [`trim`] takes away.
    pub fn add_details(
        &self,
        worker: &mut Worker,
        job: &Job,
        position: usize,
        earlier_failures: usize,
        judged: &mut Judged,
    ) {
        let verdict = judged.result.verdict;
        let is_pictured = job.problem.visualizer.is_some()
            && self.wants_picture(verdict, position, earlier_failures);
        let is_to_be_read = verdict.is_failure() || judged.result.is_not_compared();
        let is_detailed = is_to_be_read && earlier_failures < MOST_DETAILED;
        let keeps_printed = self.options.keeps_printed && position < Excerpt::MOST_CASES;
        if !is_pictured && !is_detailed && !keeps_printed {
            return;
        }

        let mut details = excerpts::details(job, verdict, &judged.evidence);
        let mut stdout = Excerpt::default();
        if let Some(output) = &mut judged.evidence.output {
            if keeps_printed {
                stdout = Excerpt::of(
                    &output.slice(0..Excerpt::MOST_BYTES).unwrap_or_default(),
                    output.size(),
                );
            }
            if is_pictured {
                match job.tools.visualize(worker, job.case.input.path(), output) {
                    Ok(picture) => details.picture = Some(picture),
                    Err(error) => details.hints.push(error.into()),
                }
            }
            if self.options.save_outputs && (is_to_be_read && output.size() > 0 || stdout.clipped) {
                details.saved_output = Some(self.save(job, output));
            }
        }
        if keeps_printed {
            if let Some(SavedOutput::At { path }) = &details.saved_output {
                stdout.path = Some(text::absolute(path));
            }
            let stderr = excerpts::start_of_stderr(&judged.evidence.stderr, job.program);
            details.printed = Some(Printed { stdout, stderr });
        }
        // An editor holds its cases in a file of its own kind, which no program could be given.
        let is_from_editor = job.problem.unpacked && !load::may_be_problem(&job.problem.origin);
        if self.options.save_outputs
            && is_from_editor
            && !Path::new(&details.input_path).is_file()
            && let Ok(input) = files::read_limited(job.case.input.path(), SMALL_OUTPUT)
            && let Ok(path) = self.cache.keep_input("case", &input)
        {
            details.input_path = text::shown(&path);
        }
        if let Some(rerun) = &self.entry.rerun
            && verdict.is_failure()
        {
            details.rerun = Some(rerun.command_for(&job.case.name));
        }
        judged.result.details = Some(Box::new(details));
    }

    fn wants_picture(&self, verdict: Verdict, position: usize, earlier_failures: usize) -> bool {
        match (self.options.pictures, verdict) {
            (Pictures::None, _) => false,
            (_, Verdict::WrongAnswer) => earlier_failures < MOST_PICTURED,
            (Pictures::OfFailuresAndSamples, Verdict::Accepted) => position < PICTURED_SAMPLES,
            _ => false,
        }
    }

    fn save(&self, job: &Job, output: &mut Output) -> SavedOutput {
        let (problem, case) = (&job.problem.name, &job.case.name);
        match save_output(self.cache, [problem, &self.entry.label, case], output) {
            Ok(path) => SavedOutput::At { path },
            Err(cause) => SavedOutput::NotSaved { cause },
        }
    }
}

/// Cuts a result down once the failures before it are all known, so that what is left does not
/// depend on the number of workers.
pub fn trim(result: &mut CaseResult, earlier_failures: usize) {
    if !result.verdict.is_failure() {
        return;
    }
    if earlier_failures >= MOST_DETAILED {
        result.details = None;
    }
    if earlier_failures >= MOST_PICTURED
        && let Some(details) = &mut result.details
    {
        details.picture = None;
    }
}

/// For each command. Outputs of up to [`SMALL_OUTPUT`] do not count, and are always saved.
const MOST_SAVED_BYTES: u64 = 2048 * MIB;
const SMALL_OUTPUT: u64 = MIB;
const LONGEST_NAME: usize = 48;

/// Moves an output to where the user can look at it.
pub fn save_output(
    cache: &Cache,
    [problem, program, case]: [&str; 3],
    output: &mut Output,
) -> Result<PathBuf> {
    static SAVED: AtomicU64 = AtomicU64::new(0);
    if output.size() > SMALL_OUTPUT && SAVED.fetch_add(output.size(), Relaxed) > MOST_SAVED_BYTES {
        let most = Size(MOST_SAVED_BYTES);
        return Err(Error::judge(message!("EngineError-TooMuchSaved", most)));
    }

    let mut folders = Vec::new();
    if program != problem {
        folders.push(as_file_name(program));
    }
    folders.extend(case.split('/').map(as_file_name));
    let name = folders.pop().unwrap_or_default();
    let path = cache.make_room_for_output(&as_file_name(problem), &folders, &name)?;

    let outcome_file = output.materialize()?;
    // The cache may be on another disk.
    if fs::rename(outcome_file, &path).is_err() {
        let mut original = fs::File::open(outcome_file).during(Action::Read, outcome_file)?;
        files::write_atomically(&path, files::Existing::Replace, |copy| {
            std::io::copy(&mut original, copy).map(drop)
        })?;
    }
    Ok(path)
}

/// A name as one harmless part of a path. Names that had to change get a hash, so that they stay apart.
fn as_file_name(name: &str) -> String {
    let last_part = name.rsplit('/').next().unwrap_or(name);
    let mut plain = String::new();
    for character in last_part.chars().take(LONGEST_NAME) {
        let is_harmless = character.is_alphanumeric() || "-_.".contains(character);
        plain.push(if is_harmless { character } else { '_' });
    }
    if plain == name && !name.starts_with('.') && !name.is_empty() && sys::is_possible_name(name) {
        return plain;
    }

    let hash = Digest::default().add(name).finish();
    format!("{}-{}", plain.trim_matches(['.', '_']), &hash[..6])
}
