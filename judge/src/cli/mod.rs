//! The command line. Each command declares its own flags, in `command`.
//!
//! The help of commands and flags is in the catalogue's `help.ftl`, not in doc comments. It is
//! read only when it is shown, so an ordinary run does not pay for it.

mod completion;
mod help;
mod shell;
mod trust;
mod words;

use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};
use judge_model::{Error, Exit, Lines, Listing, Message, Result, Suggestion, message};
use judge_os::files::drafts;
use judge_os::sys::{self, Cancel};
use judge_report::{self as report, Locale, Locales, Outputs, console};

use crate::command::{
    answer, bundle, doctor, export, generate, grade, harden, init, listen, merge, new, run, stress,
    try_once, verify,
};
use crate::request::flags::RuleArgs;
use crate::request::values;
use shell::Shell;
use words::{LocaleName, Words};

#[derive(Parser)]
#[command(name = "judge", bin_name = "judge", version)]
struct Cli {
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    #[arg(help_heading = "output")]
    color: ColorChoice,
    // The last one counts, so that a shell's alias may hold another.
    #[arg(long, global = true, value_name = "LANG", value_parser = LocaleName)]
    #[arg(help_heading = "output", overrides_with = "locale")]
    locale: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Request),
    Try(try_once::Request),
    Verify(verify::Request),
    Stress(stress::Request),
    Harden(harden::Request),
    Answer(answer::Request),
    Generate(generate::Request),
    Export(export::Request),
    Grade(Box<grade::Request>),
    Merge(merge::Request),
    Init(init::Request),
    New(new::Request),
    Listen(listen::Request),
    Bundle(bundle::Request),
    Trust(trust::Args),
    Doctor,
    Completions(completion::Args),
}

pub fn main() -> Exit {
    let words = Words(std::env::args_os().collect());
    let parsed = parse(&words);

    let locale_flag = match &parsed {
        Ok(cli) => cli.locale.clone(),
        Err(_) => words.locale(),
    };
    let of_menus = sys::display_language();
    let locales = match Locales::choose(locale_flag, of_menus) {
        Ok(locales) => locales,
        Err(unknown) => return fail(&Error::usage(unknown), Locales::detect(None, of_menus)),
    };

    let ended = match parsed {
        Ok(cli) => {
            set_colour(cli.color);
            execute(cli.command, &words, locales)
        }
        Err(stop) => answer_unparsed(&stop, &words, locales),
    };
    ended.unwrap_or_else(|error| fail(&error, locales))
}

fn parse(words: &Words) -> Result<Cli, clap::Error> {
    let definition = Cli::command();
    let words = words.with_command(&definition);
    Cli::from_arg_matches(&definition.try_get_matches_from(words)?)
}

/// With all that clap adds by itself: `help`, `--help`, and the global flags in every command.
fn built_definition() -> clap::Command {
    let mut definition = Cli::command();
    definition.build();
    definition
}

fn set_colour(choice: ColorChoice) {
    match choice {
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        ColorChoice::Auto => {}
    }
}

fn fail(error: &Error, locales: Locales) -> Exit {
    console::tell_error(locales.stderr, error);
    error.exit()
}

/// clap stops with an error at a mistake, and also at `--help` and `--version`.
fn answer_unparsed(stop: &clap::Error, words: &Words, locales: Locales) -> Result<Exit> {
    let root = built_definition();
    let subject = words.subject(&root);
    if stop.kind() == ErrorKind::DisplayHelp {
        help::print(subject, locales.stdout)?;
        return Ok(Exit::Success);
    }
    if stop.kind() == ErrorKind::DisplayVersion || locales.stderr == Locale::English {
        stop.exit();
    }
    Err(Error::usage(explain_misuse(stop, subject)))
}

/// Trust is needed before any work is done, so once the user gives it the command starts again.
fn execute(command: Command, words: &Words, locales: Locales) -> Result<Exit> {
    let cancel = Cancel::on_interrupt()
        .map_err(|cause| Error::judge(message!("CliError-NoInterruptHandler", cause)))?;
    let shell = &Shell { cancel, locales };
    within_a_second(&shell.cancel, locales.stderr, || {
        dispatch_asking_for_trust(command, words, shell)
    })
}

fn dispatch_asking_for_trust(mut command: Command, words: &Words, shell: &Shell) -> Result<Exit> {
    loop {
        let error = match dispatch(command, shell) {
            Err(error) if trust::can_ask() => error,
            ended => return ended,
        };
        match (error.lacking_trust(), parse(words)) {
            (Some((folder, privilege)), Ok(again)) if trust::ask(shell, folder, privilege)? => {
                command = again.command;
            }
            _ => return Err(error),
        }
    }
}

fn dispatch(command: Command, shell: &Shell) -> Result<Exit> {
    let (plain, own_rules) = (&Outputs::default(), &RuleArgs::default());
    match command {
        Command::Run(it) => shell.diagnosing(
            &it.outputs(),
            &it.rules,
            &it.runner,
            &it.diagnosis.suggesting(it.suggest),
            |context| it.execute(context),
        ),
        Command::Try(it) => shell.diagnosing(
            &it.outputs(),
            &it.rules,
            &it.runner,
            &it.diagnosis,
            |context| it.execute(context),
        ),
        Command::Verify(it) => shell.diagnosing(
            &it.outputs(),
            &it.rules,
            &it.runner,
            &it.diagnosis(),
            |context| it.execute(context),
        ),
        Command::Stress(it) => shell.diagnosing(
            &it.format.outputs(),
            &it.rules,
            &it.runner,
            &it.diagnosis.suggesting(it.suggest),
            |context| it.execute(context),
        ),
        Command::Grade(mut it) => {
            let assignment = it.take_in_assignment();
            let diagnosis = it.diagnosis().suggesting(it.suggest);
            shell.diagnosing(
                &it.outputs(),
                &it.rules,
                &it.runner,
                &diagnosis,
                |context| assignment.and_then(|()| it.execute(context)),
            )
        }
        Command::Harden(it) => {
            shell.judging(&it.format.outputs(), &it.rules, &it.runner, |context| {
                it.execute(context)
            })
        }
        Command::Answer(it) => {
            shell.judging(&it.format.outputs(), &it.rules, &it.runner, |context| {
                it.execute(context)
            })
        }
        Command::Generate(it) => {
            shell.judging(&it.format.outputs(), own_rules, &it.runner, |context| {
                generate::execute(&it, context)
            })
        }
        Command::Export(it) => {
            shell.judging(&it.format.outputs(), own_rules, &it.runner, |context| {
                it.execute(context)
            })
        }
        Command::Bundle(it) => shell.judging(plain, own_rules, &it.runner, |context| {
            console::print_verbatim(it.source(context)?.as_bytes())?;
            Ok(Exit::Success)
        }),
        Command::Merge(it) => shell.reporting(&it.outputs(), |events| merge::execute(&it, events)),
        Command::Init(it) => shell.reporting(plain, |events| init::execute(&it, events)),
        Command::New(it) => shell.reporting(plain, |events| {
            it.execute(&shell.cancel, events, &|it| shell.locales.stderr.say(it))
        }),
        Command::Listen(it) => shell.reporting(&it.format.outputs(), |events| {
            it.execute(&shell.cancel, events)
        }),
        Command::Trust(args) => args.execute(shell),
        Command::Doctor => print_checkup(shell),
        Command::Completions(args) => args.execute(shell.locales.data),
    }
}

fn print_checkup(shell: &Shell) -> Result<Exit> {
    let checkup = doctor::examine(&shell.cancel)?;
    report::print_checkup(shell.locales.stdout, &checkup)?;
    if shell.cancel.is_set() {
        return Ok(Exit::Interrupted);
    }
    Ok(Exit::Success)
}

const TIME_TO_REPORT: Duration = Duration::from_millis(700);
/// A later run clears what is left after this.
const TIME_TO_CLEAN_UP: Duration = Duration::from_millis(200);
const STACK_SIZE: usize = 256 * 1024;

/// Whoever holds it decides the exit code.
static ENDING: Mutex<()> = Mutex::new(());

/// Runs a command, and exits in its place if it goes on after `interrupt` is set.
fn within_a_second<T>(interrupt: &Cancel, locale: Locale, command: impl FnOnce() -> T) -> T {
    let interrupt = interrupt.clone();
    in_background(move || {
        while !interrupt.is_set() {
            interrupt.sleep(Duration::from_secs(3600));
        }
        thread::sleep(TIME_TO_REPORT);
        end(locale)
    });
    let ended = command();
    // A command that fails because its scratch files are gone must not exit first.
    drop(ENDING.lock());
    ended
}

/// The helpers end their programs once the judge has gone.
fn end(locale: Locale) -> ! {
    let _ending = ENDING.lock().unwrap_or_else(PoisonError::into_inner);
    // Either step may block, so each has a thread.
    let (is_busy, all_done) = mpsc::channel::<()>();
    let is_also_busy = is_busy.clone();
    in_background(move || {
        console::tell_error(locale, &Error::Interrupted);
        drop(is_busy);
    });
    in_background(move || {
        drafts::remove_all_own();
        drop(is_also_busy);
    });
    let _ = all_done.recv_timeout(TIME_TO_CLEAN_UP);
    std::process::exit(Exit::Interrupted as i32)
}

/// Where no thread can start, the command itself finds that out and says so.
fn in_background(work: impl FnOnce() + Send + 'static) {
    let _ = thread::Builder::new().stack_size(STACK_SIZE).spawn(work);
}

/// `command` is the one that was misused.
fn explain_misuse(error: &clap::Error, command: &clap::Command) -> Message {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::request::COMMAND_NAMES;

    #[test]
    fn the_list_of_command_names_is_complete() {
        let definition = Cli::command();
        let names = definition.get_subcommands().map(clap::Command::get_name);
        assert_eq!(names.collect::<Vec<_>>(), COMMAND_NAMES);
    }
}
