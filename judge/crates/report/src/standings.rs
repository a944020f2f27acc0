//! A class's marks, ranked.

use judge_model::text::Points;
use judge_model::{
    Adjustment, ClassRecord, NoFile, Outcome, Report, Score, StudentRecord, Unjudged, Verdict,
    message,
};

use super::catalogue::Locale;

/// Totals that agree to as many decimals are equal, since thirds do not add up exactly.
const RANKED_DECIMALS: usize = 4;
const LEAST_DECIMALS: usize = 2;
/// The rank and the name.
const COLUMNS_BEFORE_MARKS: usize = 2;

pub struct Standings<'a> {
    pub problems: Vec<&'a str>,
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    /// Equal totals share a rank.
    pub rank: usize,
    pub student: &'a str,
    pub record: Option<&'a StudentRecord>,
    pub score: Score,
    /// That of the total.
    pub adjustment: Option<&'a Adjustment>,
    pub total: Points,
    /// The total that ranks are given by.
    merit: f64,
    /// One for each problem. A shard has only some.
    pub cells: Vec<Option<Cell<'a>>>,
}

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    /// Its place among the report's results.
    pub index: usize,
    pub outcome: &'a Outcome,
    pub score: Score,
    pub adjustment: Option<&'a Adjustment>,
}

impl Cell<'_> {
    pub fn mark(self) -> Points {
        Points::new(self.score.adjusted, self.score.full)
    }

    pub fn is_overridden(self) -> bool {
        self.adjustment.is_some_and(|it| it.score.is_some())
    }

    /// No program was taken, so a 0 would say nothing about the student's work.
    pub fn is_blank(self) -> bool {
        self.outcome.verdict == Verdict::Skipped
            && self.outcome.unjudged.is_some()
            && !self.is_overridden()
    }

    fn is_final(self) -> bool {
        let is_cut_short =
            self.outcome.verdict == Verdict::Skipped && self.outcome.unjudged.is_none();
        self.is_overridden() || !is_cut_short && self.outcome.verdict != Verdict::JudgeError
    }

    fn text(self) -> String {
        match (self.outcome.verdict, &self.outcome.unjudged) {
            (Verdict::Skipped, Some(_)) if self.is_overridden() => format!("{:>3}", self.mark()),
            (Verdict::Skipped, Some(_)) => "  -".into(),
            (verdict, _) => format!("{:>3} {verdict}", self.mark()),
        }
    }
}

impl<'a> Standings<'a> {
    pub fn of(report: &'a Report) -> Self {
        let mut problems: Vec<&str> = Vec::new();
        for outcome in &report.results {
            if !problems.contains(&outcome.problem.as_str()) {
                problems.push(&outcome.problem);
            }
        }
        let mut rows = rows_by_student(report, &problems);
        for row in &mut rows {
            row.add_up(&report.class);
        }
        rows.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        for index in 0..rows.len() {
            let is_tied = index > 0 && rows[index - 1].merit == rows[index].merit;
            rows[index].rank = if is_tied {
                rows[index - 1].rank
            } else {
                index + 1
            };
        }
        Self { problems, rows }
    }

    pub fn header(&self, locale: Locale) -> Vec<String> {
        let mut header = locale.say_each(&[message!("Heading-Rank"), message!("Heading-Student")]);
        header.extend(self.problems.iter().map(|name| name.to_string()));
        header.push(locale.say(&message!("Heading-Total")));
        header
    }
}

/// A stored report may give two students one name, so a second mark for a problem starts a new row.
fn rows_by_student<'a>(report: &'a Report, problems: &[&str]) -> Vec<Row<'a>> {
    let mut rows: Vec<Row> = Vec::new();
    for (index, outcome) in report.results.iter().enumerate() {
        let student = outcome.student.as_deref().unwrap_or(&outcome.program);
        let Some(column) = problems.iter().position(|name| *name == outcome.problem) else {
            continue;
        };
        let begun = rows.pop_if(|last| last.student == student && last.cells[column].is_none());
        let mut row = begun.unwrap_or_else(|| Row::empty(student, problems.len()));
        row.cells[column] = Some(Cell {
            index,
            outcome,
            score: report.class.score_of(outcome),
            adjustment: report.class.adjustment_of(outcome),
        });
        rows.push(row);
    }
    rows
}

impl<'a> Row<'a> {
    fn empty(student: &'a str, problems: usize) -> Self {
        Self {
            rank: 0,
            student,
            record: None,
            score: Score::default(),
            adjustment: None,
            total: Points::new(0.0, 0.0),
            merit: 0.0,
            cells: vec![None; problems],
        }
    }

    fn add_up(&mut self, class: &'a ClassRecord) {
        self.record = class.students.get(self.student);
        self.adjustment = class.adjustment(self.student, None);
        self.score = class.total_of(
            self.student,
            self.cells.iter().flatten().map(|it| it.outcome),
        );
        // What a mark lacks must show in the total and the rank too.
        let partial = self
            .cells
            .iter()
            .flatten()
            .filter(|it| 0.0 < it.score.adjusted && it.score.adjusted < it.score.full);
        let decimals = partial
            .map(|it| it.mark().decimals)
            .fold(LEAST_DECIMALS, usize::max);
        let scale = 10f64.powi(decimals.max(RANKED_DECIMALS) as i32);
        self.total = Points::with_decimals(self.score.adjusted, self.score.full, decimals);
        self.merit = (self.score.adjusted * scale).round() / scale;
    }

    fn is_overridden(&self) -> bool {
        self.adjustment.is_some_and(|it| it.score.is_some())
    }

    pub fn is_blank(&self) -> bool {
        !self.is_overridden() && self.cells.iter().flatten().all(|it| it.is_blank())
    }

    /// No part of it rests on a judge error.
    pub fn is_final(&self) -> bool {
        self.is_overridden() || self.cells.iter().flatten().all(|it| it.is_final())
    }

    /// A report from an earlier release has only the two together.
    pub fn id_and_name(&self) -> [&str; 2] {
        self.record
            .map_or(["", self.student], |it| [&it.id, &it.name])
    }

    /// One for each column of [`Standings::header`].
    pub fn texts(&self) -> Vec<String> {
        let mut texts = vec![self.rank.to_string(), self.student.to_owned()];
        for cell in &self.cells {
            texts.push(cell.map_or_else(String::new, Cell::text));
        }
        texts.push(self.total.to_string());
        texts
    }

    pub fn verdict_in(&self, column: usize) -> Option<Verdict> {
        let cell = self.cells.get(column.checked_sub(COLUMNS_BEFORE_MARKS)?)?;
        cell.map(|cell| cell.outcome.verdict)
    }
}

/// Whether the student handed in nothing for the problem.
pub fn is_missing(outcome: &Outcome) -> bool {
    outcome.unjudged.as_deref() == Some(&Unjudged::NoFile(NoFile::Missing))
}

/// Whether something was handed in that could not be taken.
pub fn is_refused(outcome: &Outcome) -> bool {
    outcome.verdict == Verdict::Skipped && outcome.unjudged.is_some() && !is_missing(outcome)
}
