//! What is wrong with a command line.

use super::*;

facts! {
    /// Why a command cannot start.
    pub enum CliError {
        /// `setting` is the flag or the variable that names it.
        UnknownLocale { setting: String, typed: String, choices: Vec<String> },
        NoInterruptHandler { cause: OsError },
        Refused { misuse: Misuse, advice: Lines<UsageAdvice> },
        NotAWholeNumber,
        NumberOverflows,
        OutOfRange { number: i64, least: i64, most: i64 },
    }

    /// What the parser of the command line found. An `argument` is spelt like `--jobs <N>`.
    pub enum Misuse {
        UnknownArgument { typed: String },
        UnknownCommand { typed: String },
        MissingArguments { arguments: Vec<String> },
        MissingValue { argument: String },
        UnwantedValue { argument: String, typed: String },
        BadValue { argument: String, typed: String, reason: Option<Box<Trouble>> },
        Repeated { argument: String },
        Conflict { argument: String, others: Vec<String> },
        NotUnicode,
        /// The parser's own words, for a mistake that none of our flags is known to allow.
        Other { said: String },
    }

    pub enum UsageAdvice {
        Suggestion(Suggestion),
        SeeHelp { command: String },
    }
}

wrapped_through!(CliError => CommandError => Trouble);
