//! Makes a failure readable: excerpts, a diff and hints, each of bounded size.

mod clipping;
mod diff;
mod hints;

pub use clipping::{first_lines, with_real_names};
use judge_model::{Comparison, Details, DiffRow, Hint, Verdict, text};
use judge_run::compare::Pair;
use judge_run::run::Output;

use crate::verdicts::{Evidence, Job, Mismatch};

/// How a wrong output differs from the expected one.
pub struct Explanation {
    pub diff: Vec<DiffRow>,
    pub hint: Option<Hint>,
}

pub fn details(job: &Job, verdict: Verdict, evidence: &Evidence) -> Details {
    let input = &job.case.input;
    let mut details = Details {
        input_path: input.stored_at().map(text::shown).unwrap_or_default(),
        input: clipping::input(input.path()),
        dialogue: clipping::dialogue(&evidence.transcript),
        stderr: clipping::stderr(&evidence.stderr, job.program),
        ..Details::default()
    };

    if let Some(output) = &evidence.output {
        match &evidence.mismatch {
            Some(mismatch) => add_difference(&mut details, job, output, mismatch),
            None if matches!(verdict, Verdict::WrongAnswer | Verdict::OutputLimit) => {
                details.output = clipping::output(output);
            }
            None if verdict == Verdict::Skipped => {
                details.output = clipping::unjudged_output(output)
            }
            None => {}
        }
    }
    if verdict.is_failure() && verdict != Verdict::JudgeError {
        let about_run = hints::about_run(job, verdict, evidence);
        details.hints.extend(about_run);
    }
    details
}

/// The verdict stands without an explanation, so a file that cannot be read again is no error.
fn add_difference(details: &mut Details, job: &Job, output: &Output, mismatch: &Mismatch) {
    let rule = &job.case.rules.comparison;
    if let Some(expected) = output.expected()
        && let Ok(pair) = Pair::new(expected, output, output.same(), rule.marks)
    {
        let explanation = difference(&pair, rule, mismatch);
        details.diff = explanation.diff;
        details.hints.extend(explanation.hint);
    }
}

pub fn difference(pair: &Pair, rule: &Comparison, mismatch: &Mismatch) -> Explanation {
    Explanation {
        diff: diff::rows(pair, rule, mismatch).unwrap_or_default(),
        hint: hints::about_output(pair, rule, mismatch),
    }
}
