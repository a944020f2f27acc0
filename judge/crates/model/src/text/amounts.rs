//! Numbers and times, which read the same in every language.

use std::time::Duration;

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
