//! Turns an error of clap's into facts, since clap speaks only English.

use clap::error::{ContextKind, ContextValue, ErrorKind};
use judge_model::{Lines, Listing, Message, Suggestion, message};

use crate::request::values;

/// `command` is the one that was misused.
pub fn refusal(error: &clap::Error, command: &clap::Command) -> Message {
    let mut advice = Vec::new();
    advice.extend(suggestion(error).map(Message::from));
    advice.push(message!(
        "UsageAdvice-SeeHelp",
        command = command.get_bin_name().unwrap_or_default()
    ));
    message!(
        "CliError-Refused",
        misuse = misuse(error),
        advice = Lines(advice)
    )
}

fn misuse(error: &clap::Error) -> Message {
    let first = |kind| context(error, kind).into_iter().next().unwrap_or_default();
    let argument = first(ContextKind::InvalidArg);
    let typed = first(ContextKind::InvalidValue);
    match error.kind() {
        ErrorKind::UnknownArgument => message!("Misuse-UnknownArgument", typed = argument),
        ErrorKind::InvalidSubcommand => message!(
            "Misuse-UnknownCommand",
            typed = first(ContextKind::InvalidSubcommand)
        ),
        ErrorKind::MissingRequiredArgument => message!(
            "Misuse-MissingArguments",
            arguments = context(error, ContextKind::InvalidArg)
        ),
        ErrorKind::InvalidValue if typed.is_empty() => message!("Misuse-MissingValue", argument),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => message!(
            "Misuse-BadValue",
            argument,
            typed,
            reason = values::reason_in(error).map(Box::new)
        ),
        ErrorKind::TooManyValues => message!("Misuse-UnwantedValue", argument, typed),
        ErrorKind::ArgumentConflict if first(ContextKind::PriorArg) == argument => {
            message!("Misuse-Repeated", argument)
        }
        ErrorKind::ArgumentConflict => message!(
            "Misuse-Conflict",
            argument,
            others = context(error, ContextKind::PriorArg)
        ),
        ErrorKind::InvalidUtf8 => message!("Misuse-NotUnicode"),
        other => message!("Misuse-Other", said = other.to_string()),
    }
}

fn suggestion(error: &clap::Error) -> Option<Suggestion> {
    for kind in [
        ContextKind::SuggestedArg,
        ContextKind::SuggestedValue,
        ContextKind::SuggestedSubcommand,
    ] {
        // clap lists the likeliest last.
        if let Some(name) = context(error, kind).pop() {
            return Some(Suggestion::Nearest { name });
        }
    }
    let names = context(error, ContextKind::ValidValue);
    if names.is_empty() {
        return None;
    }
    let choices = Listing::All { names };
    Some(Suggestion::Choices { choices })
}

fn context(error: &clap::Error, kind: ContextKind) -> Vec<String> {
    match error.get(kind) {
        Some(ContextValue::String(one)) => vec![one.clone()],
        Some(ContextValue::Strings(several)) => several.clone(),
        _ => Vec::new(),
    }
}
