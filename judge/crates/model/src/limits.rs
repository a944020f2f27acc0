//! Limits on time, memory and output, and how people write them.

use crate::{Message, message};
use std::time::Duration;

pub const MIB: u64 = 1 << 20;

/// What one run of a program may use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// CPU time of the whole process tree.
    pub time: Duration,
    /// Resident bytes of the whole process tree.
    pub memory: u64,
    /// Bytes on stdout, and again in written files.
    pub output: u64,
    /// Without it, the stack may take all of `memory`.
    pub stack: Option<u64>,
}

impl Limits {
    /// For checkers, interactors, validators, generators and visualizers.
    pub const TOOL: Self = Self {
        time: Duration::from_secs(10),
        memory: 2048 * MIB,
        output: 256 * MIB,
        stack: None,
    };

    /// For a build with checks, which is several times as slow and as large.
    pub fn with_room_for_checks(self) -> Self {
        Self {
            time: self.time * 10,
            memory: self.memory * 3 + 256 * MIB,
            stack: self.stack.map(|bytes| bytes * 3),
            ..self
        }
    }

    /// Ends a program that waits instead of computing.
    pub fn wall(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            memory: 256 * MIB,
            output: 64 * MIB,
            stack: None,
        }
    }
}

/// The limits that one flag, file or subtask states.
#[derive(Clone, Copy, Debug, Default)]
pub struct StatedLimits {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub output: Option<u64>,
    pub stack: Option<u64>,
}

impl StatedLimits {
    /// These limits, and those of `base` where none is stated.
    pub fn over(self, base: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(base.time),
            memory: self.memory.unwrap_or(base.memory),
            output: self.output.unwrap_or(base.output),
            stack: self.stack.or(base.stack),
        }
    }
}

/// A number with its unit, such as "1.5 s".
struct Quantity {
    amount: f64,
    /// In lower case, and empty if none was written.
    unit: String,
}

impl Quantity {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let number = text.trim_end_matches(char::is_alphabetic);
        Some(Self {
            amount: number.trim().parse().ok()?,
            unit: text[number.len()..].to_lowercase(),
        })
    }
}

/// Reads "1s" or "500ms"; a bare number counts `bare_unit` seconds.
pub fn parse_time_in(text: &str, bare_unit: f64) -> Result<Duration, Message> {
    let fault = || message!("ValueFault-NotATime", typed = text);
    let Quantity { amount, unit } = Quantity::parse(text).ok_or_else(fault)?;
    let seconds = match unit.as_str() {
        "" => amount * bare_unit,
        "s" | "sec" | "second" | "seconds" | "秒" => amount,
        "ms" | "毫秒" => amount / 1000.0,
        "min" => amount * 60.0,
        _ => return Err(fault()),
    };
    if !(0.001..=3600.0).contains(&seconds) {
        return Err(fault());
    }
    Ok(Duration::from_micros((seconds * 1e6).round() as u64))
}

pub fn parse_time(text: &str) -> Result<Duration, Message> {
    parse_time_in(text, 1.0)
}

/// Reads "256MiB", "256MB", "256m" or "256", which online judges all take to mean the same.
pub fn parse_size(text: &str) -> Result<u64, Message> {
    const MOST: f64 = (1u64 << 40) as f64;
    let fault = || message!("ValueFault-NotASize", typed = text);
    let Quantity { amount, unit } = Quantity::parse(text).ok_or_else(fault)?;
    let bytes = match unit.as_str() {
        "b" => amount,
        "k" | "kb" | "kib" => amount * 1024.0,
        "" | "m" | "mb" | "mib" => amount * MIB as f64,
        "g" | "gb" | "gib" => amount * 1024.0 * MIB as f64,
        _ => return Err(fault()),
    };
    if !(1.0..=MOST).contains(&bytes) {
        return Err(fault());
    }
    Ok(bytes as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_read_as_people_write_them() {
        for text in [
            "256MiB", "256MB", "256m", "256", " 256 mb ", "0.25G", "262144k",
        ] {
            assert_eq!(parse_size(text), Ok(256 * MIB), "{text}");
        }
        for text in ["1.5s", "1500ms", "1.5", "1500 MS"] {
            assert_eq!(parse_time(text), Ok(Duration::from_millis(1500)), "{text}");
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "0", "-1", "nan", "inf", "1e99", "fast", "1 parsec"] {
            assert_eq!(
                parse_time(text),
                Err(message!("ValueFault-NotATime", typed = text))
            );
            assert_eq!(
                parse_size(text),
                Err(message!("ValueFault-NotASize", typed = text))
            );
        }
    }
}
