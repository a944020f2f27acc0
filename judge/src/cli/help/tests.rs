//! Holds the commands and flags against the catalogue.

use std::collections::BTreeSet;

use super::*;
use crate::cli::built_definition;

const ENGLISH_HELP: &str = include_str!("../../../crates/report/src/catalogue/en/help.ftl");

fn commands_with_a_page(root: &Command) -> Vec<&Command> {
    [root].into_iter().chain(root.get_subcommands()).collect()
}

fn ids_in_use(locale: Locale) -> BTreeSet<String> {
    let root = built_definition();
    let mut texts = vec![Text::Heading("usage"), Text::Heading("commands")];
    for command in commands_with_a_page(&root) {
        texts.extend([Text::About(command), Text::Examples(command)]);
        texts.extend(headings(command).into_iter().map(Text::Heading));
        for argument in command.get_arguments() {
            texts.push(Text::Argument(command, argument));
        }
    }
    texts.into_iter().map(|text| text.id(locale)).collect()
}

#[test]
fn every_command_and_flag_has_help_in_every_language() {
    for locale in Locale::ALL {
        for id in ids_in_use(locale) {
            assert!(locale.look_up(&id).is_some(), "{locale:?} lacks {id}");
        }
    }
}

/// The catalogue's own tests see to it that the other languages have the same ids.
#[test]
fn every_help_message_is_used() {
    let used = ids_in_use(Locale::English);
    for line in ENGLISH_HELP.lines() {
        if let Some((id, _)) = line.split_once(" =")
            && id.starts_with("help-")
        {
            assert!(used.contains(id), "{id} is not used");
        }
    }
}

#[test]
fn pages_fit_the_terminal_in_every_language() {
    let root = built_definition();
    for command in commands_with_a_page(&root) {
        for locale in Locale::ALL {
            let columns = 60;
            let page = Page {
                command,
                locale,
                columns,
            };
            for line in page.lines().iter().map(Line::plain) {
                let is_kept_whole = line.starts_with("  judge ") || line == page.usage().plain();
                assert!(is_kept_whole || text::width(&line) <= columns, "{line}");
            }
        }
    }
}
