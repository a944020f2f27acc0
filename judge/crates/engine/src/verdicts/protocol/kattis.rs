//! Kattis's protocol: an exit code, with messages and scores as files in a feedback folder.

use std::io::Read;
use std::path::Path;

use judge_model::{CheckerFault, Credit, ScoreFiles, Verdict};
use judge_os::sys;
use judge_run::compare::number;

use super::Decision;

pub const ACCEPTED: i32 = 42;
const REJECTED: i32 = 43;
const FEEDBACK_BYTES: u64 = 4096;

/// The numbers that a validator wrote.
#[derive(Clone, Copy, Default)]
struct Scores {
    points: Option<f64>,
    multiplier: Option<f64>,
}

impl Scores {
    fn read(folder: &Path, rule: ScoreFiles) -> Result<Self, CheckerFault> {
        if rule == ScoreFiles::Ignored {
            return Ok(Self::default());
        }
        Ok(Self {
            points: read_number(folder, "score.txt")?,
            multiplier: read_number(folder, "score_multiplier.txt")?,
        })
    }

    fn is_empty(self) -> bool {
        self.points.is_none() && self.multiplier.is_none()
    }
}

pub fn decide(
    code: i32,
    folder: &Path,
    rule: ScoreFiles,
    worth: Option<f64>,
) -> Result<Decision, CheckerFault> {
    if rule == ScoreFiles::OfRejection && code == ACCEPTED {
        return Ok(Decision::ACCEPTED);
    }
    let scores = Scores::read(folder, rule)?;
    let is_legacy = matches!(rule, ScoreFiles::Legacy { .. });
    match code {
        ACCEPTED => Ok(Decision {
            verdict: Verdict::Accepted,
            credit: credit(scores, rule, worth)?,
        }),
        REJECTED if rule == ScoreFiles::OfRejection => Ok(Decision {
            credit: scores.points.map(|points| Credit::Points(points.max(0.0))),
            ..Decision::REJECTED
        }),
        REJECTED if is_legacy || scores.is_empty() => Ok(Decision::REJECTED),
        REJECTED => Err(CheckerFault::ScoreForRejectedCase),
        _ => Err(CheckerFault::UnknownKattisCode { code }),
    }
}

/// What the validator wrote for the judges, or else for the team.
pub fn message(folder: &Path) -> Option<Vec<u8>> {
    for name in ["judgemessage.txt", "teammessage.txt"] {
        if let Some(message) = read_feedback(&folder.join(name))
            && !message.trim_ascii().is_empty()
        {
            return Some(message);
        }
    }
    None
}

fn credit(
    scores: Scores,
    rule: ScoreFiles,
    worth: Option<f64>,
) -> Result<Option<Credit>, CheckerFault> {
    match rule {
        ScoreFiles::Legacy { required: true } if scores.points.is_none() => {
            Err(CheckerFault::NoScore)
        }
        ScoreFiles::Legacy { .. } => Ok(scores.points.map(Credit::Points)),
        ScoreFiles::Strict => strict_credit(scores, worth),
        _ if scores.is_empty() => Ok(None),
        _ => Err(CheckerFault::ScoreInWholeGroup),
    }
}

fn strict_credit(scores: Scores, worth: Option<f64>) -> Result<Option<Credit>, CheckerFault> {
    let allowed_points = 0.0..=worth.unwrap_or(f64::MAX) + 1e-9;
    match (scores.points, scores.multiplier) {
        (None, _) if worth.is_none() => Err(CheckerFault::NoScoreForUnboundedCase),
        (None, None) => Ok(None),
        (Some(_), Some(_)) => Err(CheckerFault::TwoScores),
        (Some(points), None) if allowed_points.contains(&points) => {
            Ok(Some(Credit::Points(points)))
        }
        (None, Some(fraction @ 0.0..=1.0)) => Ok(Some(Credit::Fraction(fraction))),
        _ => Err(CheckerFault::ScoreOutOfRange),
    }
}

fn read_number(folder: &Path, name: &str) -> Result<Option<f64>, CheckerFault> {
    let Some(bytes) = read_feedback(&folder.join(name)) else {
        return Ok(None);
    };
    match number(bytes.trim_ascii()) {
        Some(value) => Ok(Some(value)),
        None => Err(CheckerFault::ScoreIsNoNumber { file: name.into() }),
    }
}

pub fn read_feedback(path: &Path) -> Option<Vec<u8>> {
    let (file, _) = sys::open_untrusted(path).ok()?;
    let mut bytes = Vec::new();
    file.take(FEEDBACK_BYTES).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strict_score_is_one_number_within_the_cases_worth() {
        use CheckerFault::*;
        let ten = Some(10.0);
        for (points, multiplier, worth, expected) in [
            (None, None, ten, Ok(None)),
            (Some(10.0), None, ten, Ok(Some(Credit::Points(10.0)))),
            (Some(99.0), None, None, Ok(Some(Credit::Points(99.0)))),
            (None, Some(0.5), ten, Ok(Some(Credit::Fraction(0.5)))),
            (Some(11.0), None, ten, Err(ScoreOutOfRange)),
            (None, Some(1.5), ten, Err(ScoreOutOfRange)),
            (Some(1.0), Some(0.5), ten, Err(TwoScores)),
            (None, Some(0.5), None, Err(NoScoreForUnboundedCase)),
        ] {
            let scores = Scores { points, multiplier };
            assert_eq!(strict_credit(scores, worth), expected);
        }
    }
}
