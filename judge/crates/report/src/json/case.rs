//! A case's result in JSON.

use judge_model::{CaseResult, Cause, Credit, Details, DiffRow, Fix, Mistake, Verdict};
use serde::{Deserialize, Serialize};

use super::{quoted, quoted_each, quoted_if_any};
use crate::catalogue::Locale;

#[derive(Serialize, Deserialize)]
pub struct CaseJson {
    name: String,
    verdict: Verdict,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
    message: String,
    #[serde(default)]
    time_limit_ms: f64,
    #[serde(default)]
    memory_limit_kib: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    credit: Option<Credit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    details: Option<Box<DetailsJson>>,
}

impl CaseJson {
    pub fn new(case: &CaseResult, locale: Locale) -> Self {
        let details = case.details.as_deref();
        Self {
            name: case.name.clone(),
            verdict: case.verdict,
            cpu_ms: case.cpu_ms,
            wall_ms: case.wall_ms,
            memory_kib: case.memory_kib,
            message: locale.reason(case),
            time_limit_ms: case.time_limit_ms,
            memory_limit_kib: case.memory_limit_kib,
            credit: case.credit,
            notes: locale.say_each(&case.notes),
            details: details.map(|details| DetailsJson::new(details, locale).into()),
        }
    }

    pub fn into_model(self) -> CaseResult {
        CaseResult {
            name: self.name,
            is_sample: false,
            verdict: self.verdict,
            cpu_ms: self.cpu_ms,
            wall_ms: self.wall_ms,
            memory_kib: self.memory_kib,
            reason: quoted_if_any(self.message).map(Box::new),
            time_limit_ms: self.time_limit_ms,
            memory_limit_kib: self.memory_limit_kib,
            credit: self.credit,
            notes: quoted_each(self.notes),
            details: self.details.map(|details| details.into_model().into()),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct DetailsJson {
    input_path: String,
    input: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    diff: Vec<DiffRow>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    output: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dialogue: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stderr: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hints: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<CauseJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestion: Option<Fix>,
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<judge_model::FailingTest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved_output: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rerun: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    printed: Option<judge_model::Printed>,
}

impl DetailsJson {
    pub fn new(details: &Details, locale: Locale) -> Self {
        Self {
            input_path: details.input_path.clone(),
            input: details.input.clone(),
            diff: details.diff.clone(),
            output: details.output.clone(),
            dialogue: locale.say_each(&details.dialogue),
            stderr: details.stderr.clone(),
            hints: locale.say_each(&details.hints),
            cause: details.cause.as_ref().map(|it| CauseJson::new(it, locale)),
            test: details.test.clone(),
            suggestion: details.fix.clone(),
            saved_output: details.saved_output.as_ref().map(|saved| locale.say(saved)),
            rerun: details.rerun.clone(),
            picture: details.picture.clone(),
            printed: details.printed.clone(),
        }
    }

    fn into_model(self) -> Details {
        Details {
            input_path: self.input_path,
            input: self.input,
            diff: self.diff,
            output: self.output,
            dialogue: quoted_each(self.dialogue),
            stderr: self.stderr,
            hints: quoted_each(self.hints),
            cause: self.cause.map(CauseJson::into_model),
            fix: self.suggestion,
            test: self.test,
            saved_output: self.saved_output.map(quoted),
            rerun: self.rerun,
            picture: self.picture,
            printed: self.printed,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct CauseJson {
    kind: String,
    file: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    message: String,
}

impl CauseJson {
    pub fn new(cause: &Cause, locale: Locale) -> Self {
        Self {
            kind: cause.mistake.kind().to_owned(),
            file: cause.file.clone(),
            line: cause.line,
            text: cause.text.clone(),
            message: locale.cause(cause),
        }
    }

    pub fn into_model(self) -> Cause {
        Cause {
            mistake: Mistake::Stored {
                kind: self.kind,
                message: self.message,
            },
            file: self.file,
            line: self.line,
            text: self.text,
            sighting: None,
        }
    }
}
