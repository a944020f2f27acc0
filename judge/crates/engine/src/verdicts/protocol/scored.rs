//! Protocols in which a checker ends well whatever it finds, and states a score.

use std::path::Path;

use judge_model::CheckerFault;
use judge_run::compare::number;

use super::Decision;
use super::kattis::read_feedback;

pub const LEMONS_SCORE: &str = "score";
pub const LEMONS_MESSAGE: &str = "message";

/// Lemon knows only whole points, and a case must be worth some for its score to tell anything.
pub fn lemons_worth(worth: Option<f64>) -> f64 {
    worth.filter(|worth| *worth >= 1.0).unwrap_or(100.0).floor()
}

pub fn by_lemons_file(folder: &Path, worth: Option<f64>) -> Result<Decision, CheckerFault> {
    let text = read_feedback(&folder.join(LEMONS_SCORE)).unwrap_or_default();
    match first_number(&text) {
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

fn first_number(text: &[u8]) -> Option<f64> {
    number(text.trim_ascii().split(u8::is_ascii_whitespace).next()?)
}
