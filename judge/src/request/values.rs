//! Parsers of flags' values, whose errors pass through clap as facts.

use std::error::Error as StdError;
use std::fmt;
use std::num::{IntErrorKind, ParseIntError};
use std::ops::RangeInclusive;

use clap::builder::TypedValueParser;
use judge_model::{Trouble, message};

type ParserError = Box<dyn StdError + Send + Sync>;

/// Why a value is refused. clap prints it in English, and [`reason_in`] gets the fact back.
#[derive(Debug)]
struct BadValue(Trouble);

impl fmt::Display for BadValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&judge_report::in_english(&self.0))
    }
}

impl StdError for BadValue {}

fn refuse(reason: impl Into<Trouble>) -> ParserError {
    Box::new(BadValue(reason.into()))
}

/// Makes a parser for clap from one whose error is a fact.
pub fn parsed_by<T, E>(parse: fn(&str) -> Result<T, E>) -> impl TypedValueParser<Value = T>
where
    T: Clone + Send + Sync + 'static,
    E: Into<Trouble> + 'static,
{
    move |text: &str| parse(text).map_err(refuse)
}

/// Like clap's parser of ranges, whose error is only a sentence.
pub fn number_in<T>(range: RangeInclusive<T>) -> impl TypedValueParser<Value = T>
where
    T: Copy + Into<i64> + TryFrom<i64> + Send + Sync + 'static,
{
    let (least, most) = ((*range.start()).into(), (*range.end()).into());
    move |text: &str| -> Result<T, ParserError> {
        let number: i64 = text.parse()?;
        match T::try_from(number) {
            Ok(value) if (least..=most).contains(&number) => Ok(value),
            _ => Err(refuse(message!("CliError-OutOfRange", number, least, most))),
        }
    }
}

/// Why a value's parser refused it, if that is what clap's error is about.
pub fn reason_in(error: &clap::Error) -> Option<Trouble> {
    let source = error.source()?;
    if let Some(BadValue(reason)) = source.downcast_ref() {
        return Some(reason.clone());
    }
    let reason = match source.downcast_ref::<ParseIntError>()?.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
            message!("CliError-NumberOverflows")
        }
        _ => message!("CliError-NotAWholeNumber"),
    };
    Some(reason.into())
}
