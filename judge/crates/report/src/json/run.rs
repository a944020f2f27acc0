//! The JSON report of `run`, `grade` and `verify`, which `merge` reads back.

use judge_model::{
    ClassRecord, Finding, Format, Message, NoFile, Outcome, Remark, Report, ReportKind,
    ShardOfOutcome, ShardOfRun, Standing, SubtaskResult, Summary, Unjudged, Verdict, message,
};
use serde::{Deserialize, Serialize};

use super::case::{CaseJson, CauseJson};
use super::{SCHEMA, quoted, quoted_each, quoted_if_any};
use crate::catalogue::Locale;
use crate::standings::is_missing;

#[derive(Serialize, Deserialize)]
pub struct ReportJson {
    schema: u32,
    verdict: Verdict,
    #[serde(default)]
    command: ReportKind,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    partition: Option<ShardOfRun>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    faults: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reused: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    class: Option<ClassRecord>,
    results: Vec<ResultJson>,
}

/// Reads a stored report. Its messages stay in the language that they were written in.
pub fn read_report(text: &str) -> Result<Report, Message> {
    let stored: ReportJson = serde_json::from_str(text).map_err(|cause| {
        let cause = cause.to_string();
        message!("ReportFault-NotAReport", cause)
    })?;
    if stored.schema > SCHEMA {
        return Err(message!(
            "ReportFault-NewerSchema",
            schema = stored.schema,
            known = SCHEMA
        ));
    }
    Ok(stored.into_model())
}

impl ReportJson {
    pub fn new(report: &Report, locale: Locale) -> Self {
        let (summary, results) = (&report.summary, report.results.iter());
        Self {
            schema: SCHEMA,
            verdict: summary.verdict,
            command: summary.command,
            interrupted: summary.interrupted,
            partition: summary.partition.clone(),
            warnings: locale.remarks(report.warnings()),
            faults: locale.remarks(report.faults()),
            notes: locale.remarks(report.confirmations()),
            reused: summary.reused,
            class: (!report.class.students.is_empty()).then(|| report.class.clone()),
            results: results.map(|one| ResultJson::new(one, locale)).collect(),
        }
    }

    fn into_model(self) -> Report {
        let warnings = self.warnings.into_iter().map(quoted).map(Finding::Warning);
        let faults = self.faults.into_iter().map(quoted).map(Finding::Fault);
        let notes = self.notes.into_iter().map(quoted).map(Finding::Holds);
        let remarks = warnings.chain(faults).chain(notes).map(|finding| Remark {
            problem: None,
            finding,
        });
        Report {
            summary: Summary {
                command: self.command,
                verdict: self.verdict,
                interrupted: self.interrupted,
                results: self.results.len(),
                partition: self.partition,
                reused: self.reused,
                elapsed: None,
            },
            remarks: remarks.collect(),
            class: self.class.unwrap_or_default(),
            results: self
                .results
                .into_iter()
                .map(ResultJson::into_model)
                .collect(),
            ..Report::default()
        }
    }
}

/// The `message` of a student without a submission, in reports that have no `submitted`.
const MISSING_IN_OLDER_REPORTS: [&str; 2] = ["no submission", "未提交"];

#[derive(Serialize, Deserialize)]
pub struct ResultJson {
    problem: String,
    program: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    student: Option<String>,
    verdict: Verdict,
    score: f64,
    max_score: f64,
    message: String,
    /// Only in a student's result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    submitted: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    details: Option<ResultDetails>,
    /// Always in English, since scripts and `merge` compare it.
    #[serde(default)]
    format: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    subtasks: Vec<SubtaskJson>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    standing: Option<Standing>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shard: Option<Box<ShardOfOutcome>>,
    cases: Vec<CaseJson>,
}

/// Of a program that does not compile.
#[derive(Serialize, Deserialize)]
struct ResultDetails {
    cause: CauseJson,
}

impl ResultJson {
    pub fn new(outcome: &Outcome, locale: Locale) -> Self {
        let (subtasks, cases) = (outcome.subtasks.iter(), outcome.cases.iter());
        Self {
            problem: outcome.problem.clone(),
            program: outcome.program.clone(),
            student: outcome.student.clone(),
            verdict: outcome.verdict,
            score: outcome.score,
            max_score: outcome.max_score,
            message: locale.why_unjudged(outcome),
            submitted: outcome.student.as_ref().map(|_| !is_missing(outcome)),
            details: outcome.cause.as_ref().map(|cause| ResultDetails {
                cause: CauseJson::new(cause, locale),
            }),
            format: outcome
                .format
                .as_ref()
                .map_or("", Format::stored_name)
                .into(),
            warnings: locale.say_each(&outcome.warnings),
            subtasks: subtasks.map(|one| SubtaskJson::new(one, locale)).collect(),
            standing: outcome.standing,
            shard: outcome.shard.clone(),
            cases: cases.map(|case| CaseJson::new(case, locale)).collect(),
        }
    }

    fn into_model(self) -> Outcome {
        let is_named = |format: &Format| format.stored_name() == self.format;
        let is_missing = self
            .submitted
            .map_or(MISSING_IN_OLDER_REPORTS.contains(&&*self.message), |it| !it);
        let unjudged = match is_missing {
            true => Some(Unjudged::NoFile(NoFile::Missing)),
            false => quoted_if_any(self.message),
        };
        let known_format = Format::ALL.into_iter().find(is_named);
        Outcome {
            problem: self.problem,
            program: self.program,
            student: self.student,
            verdict: self.verdict,
            score: self.score,
            max_score: self.max_score,
            unjudged: unjudged.map(Box::new),
            cause: self.details.map(|it| it.cause.into_model().into()),
            format: known_format.or(quoted_if_any(self.format)),
            warnings: quoted_each(self.warnings),
            subtasks: self
                .subtasks
                .into_iter()
                .map(SubtaskJson::into_model)
                .collect(),
            standing: self.standing,
            shard: self.shard,
            cases: self.cases.into_iter().map(CaseJson::into_model).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct SubtaskJson {
    name: String,
    verdict: Verdict,
    score: f64,
    max_score: f64,
    accepted: usize,
    total: usize,
    message: String,
}

impl SubtaskJson {
    fn new(subtask: &SubtaskResult, locale: Locale) -> Self {
        Self {
            name: subtask.name.clone(),
            verdict: subtask.verdict,
            score: subtask.score,
            max_score: subtask.max_score,
            accepted: subtask.accepted,
            total: subtask.total,
            message: locale.say_any(subtask.reason.as_ref()),
        }
    }

    fn into_model(self) -> SubtaskResult {
        SubtaskResult {
            name: self.name,
            verdict: self.verdict,
            score: self.score,
            max_score: self.max_score,
            accepted: self.accepted,
            total: self.total,
            reason: quoted_if_any(self.message),
        }
    }
}
