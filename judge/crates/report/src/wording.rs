//! The words and figures that several reports share.

use judge_model::text::Points;
use judge_model::{CaseResult, ClassRecord, Fact, Outcome, Remark, Report, message};

use super::catalogue::Locale;

impl Locale {
    /// Nothing, for a fact that is absent.
    pub(super) fn say_any(self, fact: Option<&impl Fact>) -> String {
        fact.map_or_else(String::new, |fact| self.say(fact))
    }

    pub(super) fn say_each(self, facts: &[impl Fact]) -> Vec<String> {
        facts.iter().map(|fact| self.say(fact)).collect()
    }

    /// Why a case has its verdict.
    pub(super) fn reason(self, case: &CaseResult) -> String {
        self.say_any(case.reason.as_ref())
    }

    /// Why none of an outcome's cases ran.
    pub(super) fn why_unjudged(self, outcome: &Outcome) -> String {
        self.say_any(outcome.unjudged.as_ref())
    }

    /// A finding, after the name of its problem.
    pub(super) fn remark(self, remark: &Remark) -> String {
        let text = self.say(&remark.finding);
        match remark.problem.clone() {
            Some(problem) => self.say(&message!("Phrase-OfProblem", problem, text)),
            None => text,
        }
    }

    pub(super) fn remarks<'a>(self, remarks: impl Iterator<Item = &'a Remark>) -> Vec<String> {
        remarks.map(|remark| self.remark(remark)).collect()
    }

    /// Those of each result, and then those of the whole run.
    pub(super) fn all_warnings(self, report: &Report) -> Vec<String> {
        let of_results = report.results.iter().flat_map(|outcome| &outcome.warnings);
        let mut all: Vec<String> = of_results.map(|warning| self.say(warning)).collect();
        all.extend(self.remarks(report.warnings()));
        all
    }
}

/// The problem, with whose program it is where one problem has several.
pub fn subject(outcome: &Outcome) -> String {
    match &outcome.student {
        Some(student) => format!("{student} {}", outcome.problem),
        None => outcome.problem.clone(),
    }
}

pub fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

pub fn memory(kibibytes: u64) -> String {
    format!("{:.1} MiB", kibibytes as f64 / 1024.0)
}

/// Such as `40/100`.
pub fn score(score: f64, max_score: f64) -> String {
    let full = Points::new(max_score, max_score);
    format!("{}/{full}", Points::new(score, max_score))
}

/// Such as `11/12`.
pub fn accepted_of_all(outcome: &Outcome) -> String {
    format!("{}/{}", outcome.accepted(), outcome.cases.len())
}

/// Such as `sum ×2`.
pub fn weighted(problem: &str, class: &ClassRecord) -> String {
    match class.weight_of(problem) {
        1.0 => problem.into(),
        weight => format!("{problem} ×{weight}"),
    }
}
