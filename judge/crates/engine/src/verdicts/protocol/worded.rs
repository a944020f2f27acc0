//! Judges that call a checker as testlib does, but go by its message and not by its exit code.
//!
//! They read only the start of stderr, so a line before the verdict loses the case here as it does there.

use std::path::Path;

use judge_model::{CheckerFault, Credit, Dialect, Verdict};
use judge_run::compare::number;
use judge_run::run::Tail;

use super::Decision;
use super::kattis::read_feedback;

pub fn decide(
    dialect: Dialect,
    code: i32,
    stderr: &Tail,
    worth: Option<f64>,
) -> Result<Decision, CheckerFault> {
    let message = String::from_utf8_lossy(stderr.start());
    if message.starts_with("FAIL") {
        return Err(CheckerFault::SaysProblemIsFaulty);
    }
    if message.trim().is_empty() && code != 0 {
        return Err(CheckerFault::UnknownCode { code });
    }

    let mut rest = &*message;
    let says_ok = match dialect {
        Dialect::Lemon => message.starts_with("ok"),
        Dialect::Hydro | Dialect::Uoj => message.split_whitespace().next() == Some("ok"),
    };
    let mut decision = if says_ok {
        Decision::ACCEPTED
    } else if let Some(after) = message.strip_prefix("points ") {
        by_points(dialect, first_number(after)?, worth)?
    } else if let Some(after) = message.strip_prefix("partially correct (") {
        rest = after.split_once(')').unwrap_or_default().1;
        partly_correct(dialect, first_number(after)?, worth)?
    } else {
        let prefixes = ["wrong answer ", "wrong output format "];
        rest = prefixes
            .iter()
            .find_map(|prefix| message.strip_prefix(prefix))
            .unwrap_or(rest);
        Decision::rejected_unless_crashed(stderr)?
    };
    if dialect == Dialect::Hydro {
        apply_operations(rest, &mut decision);
    }
    Ok(decision)
}

fn first_number(words: &str) -> Result<f64, CheckerFault> {
    let mut words = words.split(|end: char| end.is_whitespace() || end == ')');
    match number(words.next().unwrap_or_default().as_bytes()) {
        Some(points @ 0.0..) => Ok(points),
        _ => Err(CheckerFault::NoPoints),
    }
}

fn by_points(dialect: Dialect, points: f64, worth: Option<f64>) -> Result<Decision, CheckerFault> {
    let fraction = match dialect {
        Dialect::Hydro if points > 1.0 => points / 100.0,
        Dialect::Uoj if worth.is_some() => (points * 100.0).round() / 100.0,
        _ => points,
    };
    in_whole_points(fraction, points, worth)
}

fn partly_correct(
    dialect: Dialect,
    points: f64,
    worth: Option<f64>,
) -> Result<Decision, CheckerFault> {
    match dialect {
        // It is a wrong answer even with all the points.
        Dialect::Hydro => {
            let credit = by_points(dialect, points, worth)?.credit;
            Ok(Decision {
                verdict: Verdict::WrongAnswer,
                credit: credit.or(Some(Credit::Fraction(1.0))),
            })
        }
        Dialect::Lemon => in_whole_points(points / 100.0, points, worth),
        Dialect::Uoj => Ok(Decision::REJECTED),
    }
}

/// All three judges round a case's points down.
fn in_whole_points(fraction: f64, said: f64, worth: Option<f64>) -> Result<Decision, CheckerFault> {
    const WRITING_ERROR: f64 = 1e-9;
    if fraction > 1.0 + WRITING_ERROR {
        let points = said.to_string();
        return Err(CheckerFault::TooManyPoints { points });
    }
    Ok(Decision::share(match worth {
        Some(worth) if worth > 0.0 && fraction < 1.0 => {
            ((worth * fraction + WRITING_ERROR).floor() / worth).min(fraction)
        }
        _ => fraction,
    }))
}

/// Hydro obeys `score(N)` and `status(N)` at the start of a line, and any that follow at once.
fn apply_operations(message: &str, decision: &mut Decision) {
    let Some(mut rest) = message.lines().find(|line| operation(line).is_some()) else {
        return;
    };
    while let Some(found) = operation(rest) {
        rest = found.rest;
        if found.name == "score" {
            decision.credit = Some(Credit::Points(found.value.into()));
        } else if let Some(verdict) = verdict_of_status(found.value) {
            // A status leaves the points as they were.
            let share = f64::from(decision.verdict == Verdict::Accepted);
            decision.credit.get_or_insert(Credit::Fraction(share));
            decision.verdict = verdict;
        }
    }
}

struct Operation<'a> {
    name: &'a str,
    value: u32,
    rest: &'a str,
}

fn operation(text: &str) -> Option<Operation<'_>> {
    let (name, after) = text.trim_start().split_once('(')?;
    let (digits, rest) = after.split_once(')')?;
    let value = digits.parse().ok()?;
    matches!(name, "score" | "status").then_some(Operation { name, value, rest })
}

fn verdict_of_status(status: u32) -> Option<Verdict> {
    const COMPILE_ERROR: u32 = 7;
    const FORMAT_ERROR: u32 = 31;
    Some(match status {
        1 => Verdict::Accepted,
        2 | COMPILE_ERROR | FORMAT_ERROR => Verdict::WrongAnswer,
        3 => Verdict::TimeLimit,
        4 => Verdict::MemoryLimit,
        5 => Verdict::OutputLimit,
        6 => Verdict::RuntimeError,
        _ => return None,
    })
}

pub const LEMONS_SCORE: &str = "score";
pub const LEMONS_MESSAGE: &str = "message";

/// Lemon knows only whole points, and a case must be worth some for its score to tell anything.
pub fn lemons_worth(worth: Option<f64>) -> f64 {
    worth.filter(|worth| *worth >= 1.0).unwrap_or(100.0).floor()
}

pub fn by_lemons_file(folder: &Path, worth: Option<f64>) -> Result<Decision, CheckerFault> {
    let text = read_feedback(&folder.join(LEMONS_SCORE)).unwrap_or_default();
    match leading_score(&text) {
        Some(points @ 0.0..) => Ok(Decision::share(points.floor() / lemons_worth(worth))),
        _ => Err(CheckerFault::NoScoreWritten),
    }
}

/// `full` is what the checker prints for full marks. The score must fill the first line, or else
/// debug output such as `1 token read` would pass for it.
pub fn by_stdout(stdout: &[u8], full: f64) -> Result<Decision, CheckerFault> {
    let first_line = stdout.trim_ascii().split(|&byte| byte == b'\n').next();
    match first_line.and_then(|line| number(line.trim_ascii())) {
        Some(score) if (0.0..=full).contains(&score) => Ok(Decision::share(score / full)),
        _ => Err(CheckerFault::NoScorePrinted),
    }
}

fn leading_score(text: &[u8]) -> Option<f64> {
    number(text.trim_ascii().split(u8::is_ascii_whitespace).next()?)
}
