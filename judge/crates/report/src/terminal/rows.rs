//! The row of each result of `run`, with its subtasks and cases below it.

use judge_model::{CaseResult, Outcome, Plan, SubtaskResult, Verdict, message, text};

use crate::catalogue::Locale;
use crate::console::{DIM, Line, style_of};
use crate::wording;

const REASON_COLUMNS: usize = 60;

/// The widths are known before any result, so that rows can be printed as they come.
pub struct Rows {
    locale: Locale,
    verbose: bool,
    name_width: usize,
    count_width: usize,
    names_own_formats: bool,
}

impl Rows {
    pub fn fitting(plan: &Plan, locale: Locale, verbose: bool) -> Self {
        let problems = || plan.problems.iter();
        let most_cases = problems().map(|problem| problem.cases).max().unwrap_or(0);
        Self {
            locale,
            verbose,
            name_width: text::widest(problems().map(|problem| &problem.name)),
            count_width: format!("{most_cases}/{most_cases}").len(),
            names_own_formats: plan.has_outside_problems,
        }
    }

    pub fn of(&self, outcome: &Outcome) -> Vec<Line> {
        let mut lines = vec![self.of_problem(outcome)];
        if outcome.unjudged.is_none() {
            let names = outcome.subtasks.iter().map(|one| self.subtask_name(one));
            let width = text::widest(names);
            for subtask in &outcome.subtasks {
                lines.push(self.of_subtask(subtask, width));
            }
        }
        if self.verbose {
            let width = text::widest(outcome.cases.iter().map(|case| &case.name));
            for case in &outcome.cases {
                lines.extend(self.of_case(case, width));
            }
        }
        lines
    }

    fn of_problem(&self, outcome: &Outcome) -> Line {
        let (count, width) = (wording::accepted_of_all(outcome), self.count_width);
        let mut row = with_verdict("", &outcome.problem, self.name_width, outcome.verdict)
            .then(format!(" {count:>width$}"));
        if outcome.peak_kib() > 0 {
            row = row
                .then(" ")
                .then(usage(outcome.slowest_ms(), outcome.peak_kib()));
        }
        let is_foreign = outcome
            .format
            .as_ref()
            .is_some_and(|format| !format.is_own());
        let has_credit = outcome.cases.iter().any(|case| case.credit.is_some());
        if is_foreign || has_credit || !outcome.subtasks.is_empty() {
            let score = wording::score(outcome.score, outcome.max_score);
            row = row
                .then("  ")
                .then(self.locale.say(&message!("RowText-Points", score)));
        }
        if is_foreign || self.names_own_formats {
            let format = self.locale.say_any(outcome.format.as_ref());
            row = row.styled(DIM, format!("  {format}"));
        }
        row
    }

    fn subtask_name(&self, subtask: &SubtaskResult) -> String {
        self.locale
            .say(&message!("RowText-Subtask", name = subtask.name))
    }

    fn of_subtask(&self, subtask: &SubtaskResult, name_width: usize) -> Line {
        let count = format!("{}/{}", subtask.accepted, subtask.total);
        let score = format!("{:>7}", wording::score(subtask.score, subtask.max_score));
        let points = match subtask.reason.clone() {
            Some(reason) => message!("RowText-PointsBut", score, reason),
            None => message!("RowText-Points", score),
        };
        let name = self.subtask_name(subtask);
        with_verdict("  ", &name, name_width, subtask.verdict)
            .then(format!(" {count:>5}  {}", self.locale.say(&points)))
    }

    fn of_case(&self, case: &CaseResult, name_width: usize) -> Vec<Line> {
        let row = with_verdict("  ", &case.name, name_width, case.verdict)
            .then(usage(case.cpu_ms, case.memory_kib))
            .then("  ")
            .styled(DIM, text::clip(&self.locale.reason(case), REASON_COLUMNS));
        let mut lines = vec![row];
        for note in &case.notes {
            lines.push(Line::of("    ").styled(DIM, self.locale.say(note)));
        }
        lines
    }
}

fn with_verdict(indent: &str, name: &str, name_width: usize, verdict: Verdict) -> Line {
    Line::of(indent)
        .then(text::pad(name, name_width + 2))
        .styled(style_of(verdict), format!("{verdict:<4}"))
}

fn usage(milliseconds: f64, kibibytes: u64) -> String {
    let (time, memory) = (text::milliseconds(milliseconds), wording::memory(kibibytes));
    format!(" {time:>7}  {memory:>9}")
}
