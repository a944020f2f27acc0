//! Scores as people read them: short, but never rounded up to full marks or down to nothing.

use std::fmt;
use std::time::Duration;

const USUAL_DECIMALS: usize = 2;
/// As many as a result has.
const MOST_DECIMALS: usize = 6;

/// A score, and the decimals that it takes to show it truthfully.
#[derive(Clone, Copy)]
pub struct Points {
    value: f64,
    pub decimals: usize,
}

fn rounded(value: f64, decimals: usize) -> f64 {
    format!("{value:.decimals$}").parse().unwrap_or(value)
}

impl Points {
    pub fn new(score: f64, max_score: f64) -> Self {
        Self::with_decimals(score, max_score, USUAL_DECIMALS)
    }

    /// Uses `least` decimals, or more if those would mislead.
    pub fn with_decimals(score: f64, max_score: f64, least: usize) -> Self {
        let full = Self::fitting(max_score, USUAL_DECIMALS, |shown| shown != 0.0);
        if score >= max_score {
            return full;
        }
        let is_truthful = |shown: f64| shown < full.value && (shown != 0.0 || score == 0.0);
        let points = Self::fitting(score, least, is_truthful);
        if is_truthful(points.value) {
            return points;
        }
        // Full marks were rounded down past it, as 33.333 is to 33.33.
        let step = 0.1f64.powi(MOST_DECIMALS as i32);
        Self {
            value: points.value.max(step).min(full.value - step).max(0.0),
            decimals: MOST_DECIMALS,
        }
    }

    fn fitting(score: f64, least: usize, is_truthful: impl Fn(f64) -> bool) -> Self {
        let decimals = (least..MOST_DECIMALS)
            .find(|&decimals| is_truthful(rounded(score, decimals)))
            .unwrap_or(MOST_DECIMALS);
        Self {
            value: rounded(score, decimals),
            decimals,
        }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{:.*}", self.decimals, self.value);
        formatter.pad(digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

pub fn milliseconds(value: f64) -> String {
    match value {
        ..0.95 => format!("{value:.1} ms"),
        ..999.5 => format!("{value:.0} ms"),
        _ => format!("{} s", number((value / 10.0).round() / 100.0)),
    }
}

pub fn duration(value: Duration) -> String {
    milliseconds(value.as_secs_f64() * 1000.0)
}

/// At most two decimals, and none that are zero.
pub fn number(value: f64) -> String {
    format!("{value:.2}")
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_takes_the_decimals_that_keep_it_from_both_ends() {
        for (score, max_score, shown) in [
            (100.0, 100.0, "100"),
            (66.666667, 100.0, "66.67"),
            (99.999, 100.0, "99.999"),
            (99.999999, 100.0, "99.999999"),
            (99.9999999, 100.0, "99.999999"),
            (0.001, 100.0, "0.001"),
            (1e-9, 100.0, "0.000001"),
            (0.0, 100.0, "0"),
            (0.0, 0.0, "0"),
            (0.004, 0.004, "0.004"),
            (33.333333, 33.333333, "33.33"),
            (33.333, 33.333333, "33.329999"),
            (66.666, 66.666667, "66.666"),
        ] {
            assert_eq!(Points::new(score, max_score).to_string(), shown);
        }
    }
}
