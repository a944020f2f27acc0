//! The JSON report of `generate` and `export`.

use judge_model::{Report, ReportKind, Verdict};
use serde::Serialize;

use super::SCHEMA;
use super::authoring::AnswerJson;
use crate::catalogue::Locale;

#[derive(Serialize)]
pub struct SettingJson {
    schema: u32,
    verdict: Verdict,
    command: ReportKind,
    interrupted: bool,
    files: Vec<AnswerJson>,
    faults: Vec<String>,
    warnings: Vec<String>,
}

impl SettingJson {
    pub fn new(report: &Report, locale: Locale) -> Self {
        let files = report.answers.iter();
        Self {
            schema: SCHEMA,
            verdict: report.summary.verdict,
            command: report.summary.command,
            interrupted: report.summary.interrupted,
            files: files.map(|file| AnswerJson::new(file, locale)).collect(),
            faults: report.faults().map(|fault| locale.remark(fault)).collect(),
            warnings: locale.all_warnings(report),
        }
    }
}
