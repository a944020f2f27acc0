//! The default output validator's options.

use judge_model::{Comparison, Layout, Marks, Message, Tolerance, message};
use judge_run::compare::number;

/// Legacy packages may repeat a tolerance, and the last one wins.
pub fn comparison(flags: &[String], legacy: bool) -> Result<Comparison, Message> {
    let mut comparison = Comparison {
        ignore_case: true,
        marks: Marks::Kept,
        ..Comparison::by(Layout::Tokens)
    };
    let mut absolute = None;
    let mut relative = None;

    let mut words = flags.iter();
    while let Some(flag) = words.next() {
        let set = |bound: &mut Option<f64>, value: f64| {
            if bound.is_some() && !legacy {
                return Err(message!("KattisError-RepeatedTolerance", flag));
            }
            *bound = Some(value);
            Ok(())
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignore_case = false,
            "space_change_sensitive" => comparison.layout = Layout::Exact,
            "float_absolute_tolerance" => set(&mut absolute, bound_of(flag, words.next())?)?,
            "float_relative_tolerance" => set(&mut relative, bound_of(flag, words.next())?)?,
            "float_tolerance" => {
                let value = bound_of(flag, words.next())?;
                set(&mut absolute, value)?;
                set(&mut relative, value)?;
            }
            _ => return Err(message!("KattisError-UnknownValidatorFlag", flag)),
        }
    }

    if absolute.is_some() || relative.is_some() {
        comparison.tolerance = Some(Tolerance {
            absolute: absolute.unwrap_or(0.0),
            relative: relative.unwrap_or(0.0),
            relative_to_output: false,
        });
    }
    Ok(comparison)
}

/// Reads the word that follows a tolerance's flag.
fn bound_of(flag: &str, word: Option<&String>) -> Result<f64, Message> {
    match word.and_then(|word| number(word.as_bytes())) {
        Some(bound) if bound >= 0.0 => Ok(bound),
        _ => Err(message!("KattisError-FlagNeedsNumber", flag)),
    }
}
