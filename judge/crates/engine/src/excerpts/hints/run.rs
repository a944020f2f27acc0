//! Finds what, in a program's surroundings, may have made it fail.

use std::path::Path;

use judge_model::{Hint, Verdict};
use judge_os::files;
use judge_os::sys::{Cause, Ending, LimitedResource};
use judge_run::{compare, run};

use crate::verdicts::{Evidence, Job};

/// How much of an input is searched for CRLF.
const INPUT_BYTES: u64 = 64 * 1024;

pub fn about_run(job: &Job, verdict: Verdict, evidence: &Evidence) -> Vec<Hint> {
    let mut hints = Vec::new();
    hints.extend(evidence.refusal.map(Hint::Refused));
    if verdict == Verdict::RuntimeError {
        hints.extend(about_inherited_limits(job, evidence));
    }
    // For a source, an experiment tells whether it matters.
    if job.program.language.is_none() {
        hints.extend(about_windows_input(job.case.input.path()));
    }

    let task = &job.case.rules.task;
    if let Some(name) = task.input_file()
        && evidence.input_file_unread
    {
        hints.push(Hint::InputFileUnread { name: name.into() });
    }
    if task.is_interactive() && evidence.ending == Some(Ending::Killed(Cause::Wall)) {
        hints.push(Hint::FlushInDialogue);
    }
    hints
}

/// The limits that could have caused a crash without leaving a trace, as one huge local array does.
fn about_inherited_limits(job: &Job, evidence: &Evidence) -> Vec<Hint> {
    let mut hints = Vec::new();
    for limit in run::tight_limits(&job.limits()) {
        let could_be_cause = match limit.resource {
            LimitedResource::Stack => evidence.ending.is_some_and(Ending::is_memory_fault),
            LimitedResource::AddressSpace | LimitedResource::Data => evidence.stderr.size == 0,
            _ => false,
        };
        if could_be_cause {
            let limit = limit.into();
            hints.push(Hint::TightMemoryLimit { limit });
        }
    }
    hints
}

fn about_windows_input(input: &Path) -> Option<Hint> {
    let head = files::head(input, INPUT_BYTES);
    let has_crlf = memchr::memmem::find(&head, b"\r\n").is_some();
    match compare::mark_of(&head) {
        Some(mark) => Some(Hint::InputHasMark { mark, has_crlf }),
        None if has_crlf => Some(Hint::InputHasCrlf),
        None => None,
    }
}
