//! Finds the catalogue's message for each command, argument and heading.
//!
//! | Text | Message |
//! |---|---|
//! | What a command does | `help-about-COMMAND` |
//! | The end of its page | `help-examples-COMMAND` |
//! | A flag, by its long name, or an argument, by its field | `help-COMMAND-NAME`, or else `help-shared-NAME` |
//! | A heading | `help-heading-NAME` |

use clap::{Arg, Command};
use judge_report::Locale;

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
