//! The pages of `--help`.
//!
//! They are laid out here because clap's own have English built in, and cannot wrap Chinese.

#[cfg(test)]
mod tests;
mod wrap;

use clap::{Arg, Command};
use judge_model::{Message, Result, message, text};
use judge_report::Locale;
use judge_report::console::{self, BOLD, Line};

use wrap::wrap;

const MOST_COLUMNS: usize = 110;
const MARGIN: &str = "  ";
const HEADING: anstyle::Style = BOLD.underline();

/// `command` must be built, so that it has `--help` and the global flags.
pub fn print(command: &Command, locale: Locale) -> Result<()> {
    let page = Page {
        command,
        locale,
        columns: console::columns().min(MOST_COLUMNS),
    };
    console::print(page.lines())
}

struct Page<'a> {
    command: &'a Command,
    locale: Locale,
    columns: usize,
}

/// A command or an argument, with what is said of it.
struct Entry {
    /// What is typed as it stands, such as `-j, --jobs`.
    literal: String,
    /// What stands for a value, such as ` <N>`.
    placeholder: String,
    description: String,
}

impl Entry {
    fn width(&self) -> usize {
        text::width(&self.literal) + text::width(&self.placeholder)
    }
}

impl Page<'_> {
    fn lines(&self) -> Vec<Line> {
        let mut blocks = vec![self.prose(Text::About(self.command)), vec![self.usage()]];
        if self.command.has_subcommands() {
            blocks.push(self.table("commands", &self.command_entries()));
        }
        for heading in headings(self.command) {
            blocks.push(self.table(heading, &self.argument_entries(heading)));
        }
        blocks.push(self.prose(Text::Examples(self.command)));
        blocks.join(&Line::default())
    }

    fn prose(&self, text: Text) -> Vec<Line> {
        let mut lines = Vec::new();
        for paragraph in text.words(self.locale).lines() {
            // An example stays whole, so that it can be copied.
            if paragraph.starts_with(MARGIN) {
                lines.push(Line::of(paragraph));
            } else {
                lines.extend(wrap(paragraph, self.columns).iter().map(Line::of));
            }
        }
        lines
    }

    fn usage(&self) -> Line {
        let (command, locale) = (self.command, self.locale);
        let mut words = Vec::new();
        if command.get_arguments().any(|one| !one.is_positional()) {
            words.push(locale.say(&message!("UsageWord-Options")));
        }
        words.extend(command.get_positionals().map(in_usage));
        if command.is_subcommand_required_set() {
            words.push(locale.say(&message!("UsageWord-Command")));
        } else if command.has_subcommands() {
            words.push(locale.say(&message!("UsageWord-OptionalCommand")));
        }

        let heading = Text::Heading("usage").words(locale);
        let title = heading.trim_end();
        Line::in_style(HEADING, title)
            .then(&heading[title.len()..])
            .styled(BOLD, command.get_bin_name().unwrap_or_default())
            .then(format!(" {}", words.join(" ")))
    }

    fn command_entries(&self) -> Vec<Entry> {
        let entry = |command: &Command| Entry {
            literal: command.get_name().to_owned(),
            placeholder: String::new(),
            description: Text::About(command).words(self.locale),
        };
        self.command.get_subcommands().map(entry).collect()
    }

    fn argument_entries(&self, heading: &str) -> Vec<Entry> {
        let mut entries = Vec::new();
        for argument in self.command.get_arguments() {
            if heading_of(argument) == heading {
                entries.push(self.argument_entry(argument));
            }
        }
        entries
    }

    fn argument_entry(&self, argument: &Arg) -> Entry {
        let mut description = Text::Argument(self.command, argument).words(self.locale);
        for note in value_notes(argument) {
            description += &format!(" {}", self.locale.say(&note));
        }

        let long = argument.get_long().map(|name| format!("--{name}"));
        let long = long.unwrap_or_default();
        let spelling = argument.to_string();
        let literal = match argument.get_short() {
            Some(short) => format!("-{short}, {long}"),
            None if argument.is_positional() => String::new(),
            None => format!("    {long}"),
        };
        Entry {
            literal,
            placeholder: spelling.trim_start_matches(&long).to_owned(),
            description,
        }
    }

    fn table(&self, heading: &str, entries: &[Entry]) -> Vec<Line> {
        let widest = entries.iter().map(Entry::width).max().unwrap_or(0);
        let indent = MARGIN.len() + widest + MARGIN.len();
        let room = self.columns.saturating_sub(indent);

        let heading = Text::Heading(heading).words(self.locale);
        let mut lines = vec![Line::in_style(HEADING, heading)];
        for entry in entries {
            let mut start = Line::of(MARGIN)
                .styled(BOLD, &entry.literal)
                .then(&entry.placeholder)
                .then(" ".repeat(widest - entry.width()))
                .then(MARGIN);
            for part in wrap(&entry.description, room) {
                lines.push(start.then(part));
                start = Line::of(" ".repeat(indent));
            }
        }
        lines
    }
}

fn heading_of(argument: &Arg) -> &str {
    match argument.get_help_heading() {
        Some(heading) => heading,
        None if argument.is_positional() => "arguments",
        None => "options",
    }
}

/// Those that have an argument below them: the two general ones, then the rest as they are declared.
fn headings(command: &Command) -> Vec<&str> {
    let used: Vec<&str> = command.get_arguments().map(heading_of).collect();
    let mut headings = Vec::new();
    for heading in ["arguments", "options"].iter().chain(&used) {
        if used.contains(heading) && !headings.contains(heading) {
            headings.push(*heading);
        }
    }
    headings
}

fn in_usage(positional: &Arg) -> String {
    match positional.get_value_names() {
        Some([name]) if positional.is_last_set() => format!("[-- <{name}>...]"),
        _ => positional.to_string(),
    }
}

fn value_notes(argument: &Arg) -> Vec<Message> {
    let mut notes = Vec::new();
    if !argument.get_action().takes_values() {
        return notes;
    }
    if let [default] = argument.get_default_values() {
        let value = default.to_string_lossy().into_owned();
        notes.push(message!("ValueNote-Default", value));
    }
    let choices = argument.get_possible_values();
    if !choices.is_empty() {
        let values = Vec::from_iter(choices.iter().map(|one| one.get_name()));
        notes.push(message!("ValueNote-Choices", values));
    }
    notes
}

#[derive(Clone, Copy)]
pub enum Text<'a> {
    About(&'a Command),
    Examples(&'a Command),
    Argument(&'a Command, &'a Arg),
    Heading(&'a str),
}

impl Text<'_> {
    pub fn words(self, locale: Locale) -> String {
        // A test sees to it that every text has its message.
        let id = self.id(locale);
        locale.look_up(&id).unwrap_or(id)
    }

    pub fn id(self, locale: Locale) -> String {
        match self {
            Self::About(command) => format!("help-about-{}", command.get_name()),
            Self::Examples(command) => format!("help-examples-{}", command.get_name()),
            Self::Heading(name) => format!("help-heading-{name}"),
            Self::Argument(command, argument) => {
                let name = argument.get_long().unwrap_or(argument.get_id().as_str());
                let own = format!("help-{}-{name}", command.get_name());
                if locale.look_up(&own).is_some() {
                    own
                } else {
                    format!("help-shared-{name}")
                }
            }
        }
    }
}

/// Puts the texts into a built definition, where completion scripts take their descriptions from.
pub fn described(command: Command, locale: Locale) -> Command {
    let bare = command.clone();
    command
        .about(Text::About(&bare).words(locale))
        .mut_args(|argument| {
            let words = Text::Argument(&bare, &argument).words(locale);
            argument.help(words)
        })
        .mut_subcommands(|subcommand| described(subcommand, locale))
}
