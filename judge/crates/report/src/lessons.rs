//! What a class's results say about what to teach next.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use judge_model::text::{self, Points};
use judge_model::{Message, Outcome, Verdict, facts, message};
use minijinja::{Value, context};

use super::catalogue::Locale;
use super::standings::{Cell, Standings, is_refused};

const MOST_CASES: usize = 5;
const MOST_CAUSES: usize = 6;
const MOST_NAMED: usize = 6;
/// How many bars share the scores between nothing and full marks.
const PARTIAL_BARS: usize = 4;

facts! {
    /// A verdict, for readers who do not know its letters.
    #[derive(Copy)]
    pub(super) enum Meaning {
        Accepted,
        WrongAnswer,
        TimeLimit,
        MemoryLimit,
        OutputLimit,
        RuntimeError,
        CompileError,
        JudgeError,
        Skipped,
    }
}

impl Meaning {
    pub(super) fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Accepted,
            Verdict::WrongAnswer => Self::WrongAnswer,
            Verdict::TimeLimit => Self::TimeLimit,
            Verdict::MemoryLimit => Self::MemoryLimit,
            Verdict::OutputLimit => Self::OutputLimit,
            Verdict::RuntimeError => Self::RuntimeError,
            Verdict::CompileError => Self::CompileError,
            Verdict::JudgeError => Self::JudgeError,
            Verdict::Skipped => Self::Skipped,
        }
    }
}

/// One for each problem.
pub fn of(standings: &Standings, locale: Locale) -> Value {
    let lesson = |(column, &problem): (usize, &&str)| {
        let cells: Vec<Cell> = standings
            .rows
            .iter()
            .filter_map(|row| row.cells[column])
            .collect();
        context! {
            problem => problem,
            figures => locale.say(&figures(&cells)),
            spread => spread(&cells, locale),
            cases => most_failed(&cells),
            causes => common_causes(&cells, locale),
        }
    };
    standings.problems.iter().enumerate().map(lesson).collect()
}

/// Whether its mark says anything about the student's program.
fn is_judged(outcome: &Outcome) -> bool {
    !matches!(outcome.verdict, Verdict::Skipped | Verdict::JudgeError)
}

fn full_marks(cells: &[Cell]) -> f64 {
    cells
        .iter()
        .map(|cell| cell.outcome.max_score)
        .fold(0.0, f64::max)
}

fn figures(cells: &[Cell]) -> Message {
    let judged = cells.iter().filter(|cell| is_judged(cell.outcome));
    let mut scores: Vec<f64> = judged.map(|cell| cell.outcome.score).collect();
    scores.sort_by(f64::total_cmp);
    let mean = |scores: &[f64]| match scores.len() {
        0 => "–".to_owned(),
        count => {
            Points::new(scores.iter().sum::<f64>() / count as f64, full_marks(cells)).to_string()
        }
    };
    let outer = scores.len().saturating_sub(1) / 2;
    message!(
        "LessonText-Figures",
        judged = scores.len(),
        students = cells.len(),
        mean = mean(&scores),
        median = mean(&scores[outer..scores.len() - outer])
    )
}

fn spread(cells: &[Cell], locale: Locale) -> Value {
    const NOTHING: usize = PARTIAL_BARS + 1;
    const NOT_JUDGED: usize = NOTHING + 1;
    let mut counts = [0; NOT_JUDGED + 1];
    for outcome in cells.iter().map(|cell| cell.outcome) {
        let bar = match outcome.score / outcome.max_score {
            _ if !is_judged(outcome) => NOT_JUDGED,
            _ if outcome.score >= outcome.max_score => 0,
            share if share > 0.0 => PARTIAL_BARS - (share * PARTIAL_BARS as f64) as usize,
            _ => NOTHING,
        };
        counts[bar] += 1;
    }

    let full = full_marks(cells);
    let at = |step: usize| Points::new(full * step as f64 / PARTIAL_BARS as f64, full);
    let bar = |(index, &count): (usize, &usize)| {
        let (label, class) = match index {
            0 => (locale.say(&message!("LessonText-FullMarks")), "good"),
            PARTIAL_BARS => (format!("< {}", at(1)), "limit"),
            NOTHING => ("0".into(), "bad"),
            NOT_JUDGED => (locale.say(&message!("LessonText-NotJudged")), "idle"),
            _ => (format!("≥ {}", at(PARTIAL_BARS - index)), "limit"),
        };
        context! { label, class, count, share => 100 * count / cells.len().max(1) }
    };
    counts.iter().enumerate().map(bar).collect()
}

fn most_failed(cells: &[Cell]) -> Value {
    let ran = |cell: &&Cell| cell.outcome.unjudged.is_none();
    let total = cells.iter().filter(ran).count();
    let mut failing: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for cell in cells.iter().filter(ran) {
        for case in cell
            .outcome
            .failures()
            .filter(|case| case.verdict != Verdict::JudgeError)
        {
            failing.entry(&case.name).or_default().push(cell.index);
        }
    }
    let mut failing = Vec::from_iter(failing);
    failing.sort_by(|a, b| (b.1.len().cmp(&a.1.len())).then(text::natural_order(a.0, b.0)));
    let bar = |(name, results): (&str, Vec<usize>)| {
        context! {
            label => name,
            count => format!("{}/{total}", results.len()),
            share => 100 * results.len() / total,
            example => results[0],
        }
    };
    failing.into_iter().take(MOST_CASES).map(bar).collect()
}

fn common_causes(cells: &[Cell], locale: Locale) -> Value {
    let mut by_label: BTreeMap<String, Vec<Cell>> = BTreeMap::new();
    for &cell in cells {
        if let Some(label) = label_of(cell.outcome, locale) {
            by_label.entry(label).or_default().push(cell);
        }
    }
    let mut causes = Vec::from_iter(by_label);
    causes.sort_by_key(|(_, cells)| Reverse(cells.len()));
    let student = |cell: &Cell| {
        context! { name => cell.outcome.student.as_deref().unwrap_or_default(), index => cell.index }
    };
    let cause = |(label, cells): (String, Vec<Cell>)| {
        let students: Value = cells.iter().take(MOST_NAMED).map(student).collect();
        context! { label, students, count => cells.len() }
    };
    causes.into_iter().take(MOST_CAUSES).map(cause).collect()
}

/// The kind of mistake that cost a submission its marks.
fn label_of(outcome: &Outcome, locale: Locale) -> Option<String> {
    if let Some(cause) = outcome.any_cause() {
        let label = locale.look_up(&format!("page-kind-{}", cause.mistake.kind()));
        return Some(label.unwrap_or_else(|| locale.say(&cause.mistake)));
    }
    let meaning = Meaning::of(outcome.verdict);
    match outcome.verdict {
        _ if is_refused(outcome) => Some(locale.say(&message!("LessonText-NotTaken"))),
        Verdict::CompileError => Some(locale.say(&meaning)),
        Verdict::Accepted | Verdict::Skipped | Verdict::JudgeError => None,
        _ => Some(locale.say(&message!("LessonText-Unexplained", meaning))),
    }
}
