//! Puts the teacher's adjustments into words, beside the judged scores.

use judge_model::text::{self, Points};
use judge_model::{Adjustment, Message, Penalty, Score, message};

use crate::catalogue::Locale;
use crate::standings::Row;

/// What happened to the score, and the teacher's comment.
pub fn told(adjustment: &Adjustment, score: Score, locale: Locale) -> String {
    let points = |value: f64| Points::new(value, score.full.max(value)).to_string();
    let mut steps = Vec::new();
    if adjustment.score.is_some() || adjustment.penalty.is_some() {
        steps.push(message!("AdjustText-Judged", score = points(score.judged)));
    }
    steps.extend(
        adjustment
            .score
            .map(|it| message!("AdjustText-Set", score = points(it))),
    );
    steps.extend(adjustment.penalty.map(|penalty| match penalty {
        Penalty::Points(lost) => message!("AdjustText-Penalty", points = points(lost)),
        Penalty::Percent(percent) => {
            message!("AdjustText-PercentPenalty", percent = percent.to_string())
        }
    }));
    if !adjustment.comment.is_empty() {
        let comment = Vec::from_iter(adjustment.comment.lines().map(text::printable)).join(" ");
        steps.push(message!("AdjustText-Comment", comment));
    }
    locale
        .say_each(&steps)
        .join(&locale.say(&message!("AdjustText-Separator")))
}

/// For the teacher.
pub fn notes(row: &Row, locale: Locale) -> Vec<Message> {
    let total = locale.say(&message!("Heading-Total"));
    let of_cells = row
        .cells
        .iter()
        .flatten()
        .map(|it| (&it.outcome.problem, it.adjustment, it.score));
    let note = |(subject, adjustment, score): (&String, Option<&Adjustment>, Score)| {
        let told = told(adjustment?, score, locale);
        Some(message!(
            "MarkNote-Adjusted",
            subject,
            told,
            outdated = adjustment?.outdated
        ))
    };
    let mut notes = Vec::from_iter(
        of_cells
            .chain([(&total, row.adjustment, row.score)])
            .filter_map(note),
    );
    notes.extend(
        row.record
            .filter(|it| it.late)
            .map(|_| message!("MarkNote-Late")),
    );
    notes
}
