//! A package's limits, with the format's defaults.

use std::time::Duration;

use judge_model::{Error, Limits, MIB, Result, TimeRule, message, parse_size, parse_time};
use judge_os::files;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::load::settings_file::SettingsFile;

const LEGACY_TIME_RULE: TimeRule = TimeRule {
    derive: false,
    multiplier: 5.0,
    slow_factor: 2.0,
    resolution: 1.0,
};

/// The keys under `limits`. Times are in seconds, `code` is in KiB, and other sizes are in MiB.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LimitKeys {
    time_limit: Option<f64>,
    time_multiplier: Option<f64>,
    time_safety_margin: Option<f64>,
    time_resolution: Option<f64>,
    time_multipliers: Multipliers,
    memory: Option<f64>,
    output: Option<f64>,
    code: Option<f64>,
    validation_time: Option<f64>,
    validation_memory: Option<f64>,
    validation_output: Option<f64>,
    pub validation_passes: Option<usize>,
    compilation_time: IgnoredAny,
    compilation_memory: IgnoredAny,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
    time_limit_to_tle: Option<f64>,
}

pub struct PackageLimits {
    pub solution: Limits,
    pub output_validator: Limits,
    pub time_rule: TimeRule,
    pub code: u64,
}

pub fn read(file: SettingsFile, keys: &LimitKeys, legacy: bool) -> Result<PackageLimits> {
    let mebibytes = |amount: f64| size(file, amount, "m");

    let own_time = keys
        .time_limit
        .map(|limit| seconds(file, limit))
        .transpose()?;
    let stated_time = own_time.or(domjudge_time_limit(file)?);
    let solution = Limits {
        stack: None,
        time: stated_time.unwrap_or(Limits::default().time),
        memory: mebibytes(keys.memory.unwrap_or(2048.0))?,
        output: mebibytes(keys.output.unwrap_or(8.0))?,
    };
    let output_validator = Limits {
        stack: None,
        time: seconds(file, keys.validation_time.unwrap_or(60.0))?,
        memory: mebibytes(keys.validation_memory.unwrap_or(2048.0))?,
        output: mebibytes(keys.validation_output.unwrap_or(8.0))?,
    };

    let mut time_rule = time_rule(file, keys, legacy)?;
    time_rule.derive = stated_time.is_none();
    Ok(PackageLimits {
        solution,
        output_validator,
        time_rule,
        code: size(file, keys.code.unwrap_or(128.0), "k")?,
    })
}

fn time_rule(file: SettingsFile, keys: &LimitKeys, legacy: bool) -> Result<TimeRule> {
    let mut rule = if legacy {
        LEGACY_TIME_RULE
    } else {
        TimeRule::default()
    };
    if let Some(factor) = keys
        .time_multipliers
        .ac_to_time_limit
        .or(keys.time_multiplier)
    {
        rule.multiplier = factor;
    }
    if let Some(factor) = keys
        .time_multipliers
        .time_limit_to_tle
        .or(keys.time_safety_margin)
    {
        rule.slow_factor = factor;
    }
    if let Some(resolution) = keys.time_resolution {
        rule.resolution = seconds(file, resolution)?.as_secs_f64();
    }

    let allowed = 0.01..=1000.0;
    if !allowed.contains(&rule.multiplier) || !allowed.contains(&rule.slow_factor) {
        return Err(file.error(message!("KattisError-BadTimeFactor")));
    }
    Ok(rule)
}

fn seconds(file: SettingsFile, amount: f64) -> Result<Duration> {
    parse_time(&amount.to_string()).map_err(|fault| file.error(fault))
}

fn size(file: SettingsFile, amount: f64, unit: &str) -> Result<u64> {
    parse_size(&format!("{amount}{unit}")).map_err(|fault| file.error(fault))
}

/// DOMjudge keeps the limit in files of its own.
fn domjudge_time_limit(file: SettingsFile) -> Result<Option<Duration>> {
    for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
        // The scan skips hidden files, so nothing else checks where such a link leads.
        let path = file.place(name)?;
        if !path.is_file() {
            continue;
        }
        let text = files::read_text(&path, MIB)?;
        if let Some(value) = text.lines().find_map(|line| line.trim().strip_prefix(key)) {
            let time = parse_time(value.trim_matches([' ', '=', '\'', '"']));
            return time
                .map(Some)
                .map_err(|fault| Error::bad_file(&path, fault));
        }
    }
    Ok(None)
}
