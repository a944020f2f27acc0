//! The JSON reports of `stress` and `answer`.

use judge_model::{
    AnswerResult, Answered, Counterexample, DiffRow, Draw, Report, ReportKind, StressResult,
    Verdict, text,
};
use serde::Serialize;

use super::SCHEMA;
use super::case::DetailsJson;
use crate::catalogue::Locale;
use crate::summary::AnswerCounts;

#[derive(Serialize)]
pub struct StressJson {
    schema: u32,
    found: bool,
    runs: usize,
    seed: u64,
    verdict: Verdict,
    message: String,
    problem: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    #[serde(flatten)]
    counterexample: CounterexampleJson,
}

/// Its fields are there, and empty, when nothing was found.
#[derive(Default, Serialize)]
struct CounterexampleJson {
    input: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<String>,
    diff: Vec<DiffRow>,
    original_input: String,
    generator: Option<Draw>,
    validated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves_ranges: Option<String>,
    shrink_tries: usize,
    out_of_budget: bool,
    saved: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subtasks: Option<Vec<String>>,
    rerun: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<DetailsJson>,
}

impl StressJson {
    pub fn new(stress: &StressResult, locale: Locale) -> Self {
        let (message, counterexample) = match &stress.found {
            Some(example) => (
                locale.reason(&example.result),
                CounterexampleJson::new(example, locale),
            ),
            None => (
                locale.say_any(stress.stopped_by.as_ref()),
                CounterexampleJson::default(),
            ),
        };
        Self {
            schema: SCHEMA,
            found: stress.found.is_some(),
            runs: stress.runs,
            seed: stress.seed,
            verdict: stress.verdict,
            message,
            problem: stress.problem.clone(),
            shape: stress.shape.as_ref().map(|lines| lines.join("\n") + "\n"),
            warnings: Vec::new(),
            counterexample,
        }
    }

    pub fn with_warnings(self, warnings: Vec<String>) -> Self {
        Self { warnings, ..self }
    }
}

impl CounterexampleJson {
    fn new(example: &Counterexample, locale: Locale) -> Self {
        let details = example.result.details.as_deref();
        Self {
            input: example.shrunk.text.clone(),
            expected: example.expected.clone(),
            diff: details.map_or_else(Vec::new, |details| details.diff.clone()),
            original_input: example.original.text.clone(),
            generator: example.draw,
            validated: example.validated,
            leaves_ranges: example.leaves_ranges.as_ref().map(|it| locale.say(it)),
            shrink_tries: example.shrink_tries,
            out_of_budget: example.out_of_budget,
            saved: example.saved.as_deref().map(text::shown),
            subtasks: example.subtasks.clone(),
            rerun: example.rerun.clone(),
            details: details.map(|details| DetailsJson::new(details, locale)),
        }
    }
}

#[derive(Serialize)]
pub struct AnswersJson {
    schema: u32,
    verdict: Verdict,
    command: ReportKind,
    interrupted: bool,
    #[serde(flatten)]
    counts: AnswerCounts,
    cases: Vec<AnswerJson>,
}

impl AnswersJson {
    pub fn new(report: &Report, locale: Locale) -> Self {
        // Those that were kept are told first.
        let mut answers: Vec<&AnswerResult> = report.answers.iter().collect();
        answers.sort_by(|a, b| text::natural_order(&a.case, &b.case));
        let answers = answers.into_iter();
        Self {
            schema: SCHEMA,
            verdict: report.summary.verdict,
            command: report.summary.command,
            interrupted: report.summary.interrupted,
            counts: AnswerCounts::of(report),
            cases: answers.map(|one| AnswerJson::new(one, locale)).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct AnswerJson {
    problem: String,
    name: String,
    path: String,
    status: &'static str,
    message: String,
}

impl AnswerJson {
    pub fn new(answer: &AnswerResult, locale: Locale) -> Self {
        let (status, error) = match &answer.answered {
            Answered::Written => ("written", None),
            Answered::Replaced => ("replaced", None),
            Answered::Unchanged => ("unchanged", None),
            Answered::Kept => ("kept", None),
            Answered::Removed => ("removed", None),
            Answered::Failed(error) => ("failed", Some(error)),
        };
        Self {
            problem: answer.problem.clone(),
            name: answer.case.clone(),
            path: text::shown(&answer.path),
            status,
            message: locale.say_any(error),
        }
    }
}
