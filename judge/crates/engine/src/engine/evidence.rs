//! Adds to a case's result what a reader needs: details, the saved output and a picture.

use judge_model::{CaseResult, SavedOutput, Verdict};
use judge_run::compare::Bytes;
use judge_run::run::{Output, Worker};

use super::{Entry, Options, Pictures, save_output};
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
        if !is_pictured && !is_detailed {
            return;
        }

        let mut details = excerpts::details(job, verdict, &judged.evidence);
        if let Some(output) = &mut judged.evidence.output {
            if is_pictured {
                match job.tools.visualize(worker, job.case.input.path(), output) {
                    Ok(picture) => details.picture = Some(picture),
                    Err(error) => details.hints.push(error.into()),
                }
            }
            if self.options.save_outputs && is_to_be_read && output.size() > 0 {
                details.saved_output = Some(self.save(job, output));
            }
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
