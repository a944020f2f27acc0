//! What the teacher adds to a class's judged scores: who the students are, weights and adjustments.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Outcome;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ClassRecord {
    pub title: String,
    /// The day of grading, as `2026-09-01`.
    pub date: String,
    /// By problem. One that has none counts once.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub weights: BTreeMap<String, f64>,
    /// By the name in their results.
    pub students: BTreeMap<String, StudentRecord>,
    #[serde(skip)]
    pub gradebook: Option<Gradebook>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StudentRecord {
    pub id: String,
    pub name: String,
    /// The class, section or room.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub group: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub late: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub adjustments: Vec<Adjustment>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Adjustment {
    /// Without one, it is about the total.
    pub problem: Option<String>,
    pub score: Option<f64>,
    pub penalty: Option<Penalty>,
    pub comment: String,
    /// The submission has changed since it was made.
    pub outdated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Penalty {
    Points(f64),
    /// Of the score that it is taken from.
    Percent(f64),
}

/// One problem's score, or a student's total.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub judged: f64,
    pub adjusted: f64,
    pub full: f64,
}

/// A platform's sheet, and where the scores go in it.
#[derive(Clone, Debug)]
pub struct Gradebook {
    pub rows: Vec<Vec<String>>,
    pub delimiter: u8,
    pub has_byte_order_mark: bool,
    pub column: usize,
    pub places: Vec<GradePlace>,
}

#[derive(Clone, Debug)]
pub struct GradePlace {
    pub student: String,
    pub row: usize,
    pub maximum: f64,
}

impl Adjustment {
    fn apply(&self, judged: f64) -> f64 {
        let score = self.score.unwrap_or(judged);
        let lost = match self.penalty {
            None => 0.0,
            Some(Penalty::Points(points)) => points,
            Some(Penalty::Percent(percent)) => score * percent / 100.0,
        };
        (score - lost).max(0.0)
    }
}

impl ClassRecord {
    pub fn weight_of(&self, problem: &str) -> f64 {
        self.weights.get(problem).copied().unwrap_or(1.0)
    }

    /// Without a problem, that of the total.
    pub fn adjustment(&self, student: &str, problem: Option<&str>) -> Option<&Adjustment> {
        let mut own = self.students.get(student)?.adjustments.iter();
        own.find(|it| it.problem.as_deref() == problem)
    }

    pub fn adjustment_of(&self, outcome: &Outcome) -> Option<&Adjustment> {
        self.adjustment(outcome.student.as_deref()?, Some(&outcome.problem))
    }

    pub fn score_of(&self, outcome: &Outcome) -> Score {
        let judged = outcome.score.min(outcome.max_score);
        Score {
            judged,
            adjusted: self
                .adjustment_of(outcome)
                .map_or(judged, |it| it.apply(judged)),
            full: outcome.max_score,
        }
    }

    pub fn total_of<'a>(
        &self,
        student: &str,
        outcomes: impl IntoIterator<Item = &'a Outcome>,
    ) -> Score {
        let mut total = Score::default();
        for outcome in outcomes {
            let (score, weight) = (self.score_of(outcome), self.weight_of(&outcome.problem));
            total.judged += weight * score.judged;
            total.adjusted += weight * score.adjusted;
            total.full += weight * score.full;
        }
        if let Some(adjustment) = self.adjustment(student, None) {
            total.adjusted = adjustment.apply(total.adjusted);
        }
        total
    }

    /// All that one student may see.
    pub fn for_student(&self, student: &str) -> Self {
        let own = self.students.get_key_value(student);
        Self {
            title: self.title.clone(),
            date: self.date.clone(),
            weights: self.weights.clone(),
            students: BTreeMap::from_iter(own.map(|(name, record)| (name.clone(), record.clone()))),
            gradebook: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_replaced_then_cut_then_weighted_and_the_total_is_cut_last() {
        let outcome = |problem: &str, score| Outcome {
            problem: problem.into(),
            student: Some("s".into()),
            score,
            max_score: 100.0,
            ..Outcome::default()
        };
        let adjustment = |problem: Option<&str>, score, penalty| Adjustment {
            problem: problem.map(String::from),
            score,
            penalty: Some(penalty),
            ..Adjustment::default()
        };
        let adjustments = vec![
            adjustment(Some("a"), Some(80.0), Penalty::Percent(25.0)),
            adjustment(Some("b"), None, Penalty::Points(30.0)),
            adjustment(None, None, Penalty::Points(5.0)),
        ];
        let class = ClassRecord {
            weights: [("a".into(), 2.0)].into(),
            students: [(
                "s".into(),
                StudentRecord {
                    adjustments,
                    ..Default::default()
                },
            )]
            .into(),
            ..ClassRecord::default()
        };
        let total = class.total_of("s", &[outcome("a", 50.0), outcome("b", 10.0)]);
        assert_eq!(
            (total.judged, total.adjusted, total.full),
            (110.0, 115.0, 300.0)
        );
    }
}
