//! Reads the words of a command line where clap cannot: before it has parsed them, or after it refused.

use std::ffi::{OsStr, OsString};

use clap::Command;
use clap::builder::{PossibleValue, TypedValueParser};
use judge_report::Locale;

/// They may stand before the command, and each takes one value.
const GLOBAL_FLAGS: [&str; 2] = ["--color", "--locale"];
/// What clap answers by itself, though they are not among our commands.
const BUILT_IN: [&str; 5] = ["help", "-h", "--help", "-V", "--version"];

/// A command line as it was typed, from the program's name on.
pub struct Words(pub Vec<OsString>);

impl Words {
    /// The words for clap, with `run` where no command is named.
    pub fn with_command(&self, definition: &Command) -> Vec<OsString> {
        let mut words = self.0.clone();
        match self.operands().first() {
            // clap would take every word after `help` for the name of a command.
            Some(&first) if first == "help" => {
                words.truncate(1);
                words.extend(self.operands().into_iter().map(OsStr::to_owned));
            }
            Some(first) if is_known(first, definition) => {}
            _ => words.insert(words.len().min(1), "run".into()),
        }
        words
    }

    /// The command whose help is asked for, or would help. `root` must be built.
    pub fn subject<'a>(&self, root: &'a Command) -> &'a Command {
        let name = match self.operands()[..] {
            [first] if first == "help" => return root,
            [first, second, ..] if first == "help" => second,
            [first, ..] if is_known(first, root) => first,
            _ => "run".as_ref(),
        };
        root.find_subcommand(name).unwrap_or(root)
    }

    /// The value of the last `--locale`.
    pub fn locale(&self) -> Option<String> {
        let mut locale = None;
        let mut follows_flag = false;
        for word in self.ours() {
            let word = word.to_string_lossy();
            if let Some(value) = word.strip_prefix("--locale=") {
                locale = Some(value.to_owned());
            } else if follows_flag && !word.starts_with('-') {
                locale = Some(word.to_string());
            }
            follows_flag = word == "--locale";
        }
        locale
    }

    /// Those after the program's name and before `--`. The rest are the judged command's.
    fn ours(&self) -> impl Iterator<Item = &OsString> {
        self.0.iter().skip(1).take_while(|word| *word != "--")
    }

    /// Our words without the global flags and their values.
    fn operands(&self) -> Vec<&OsStr> {
        let mut operands = Vec::new();
        let mut words = self.ours();
        while let Some(word) = words.next() {
            let text = word.to_str().unwrap_or_default();
            match text.split_once('=') {
                Some((flag, _)) if GLOBAL_FLAGS.contains(&flag) => {}
                None if GLOBAL_FLAGS.contains(&text) => _ = words.next(),
                _ => operands.push(word.as_os_str()),
            }
        }
        operands
    }
}

fn is_known(word: &OsStr, definition: &Command) -> bool {
    definition.find_subcommand(word).is_some() || BUILT_IN.iter().any(|known| word == *known)
}

/// Offers the languages to help and completions, but takes any name, since `zh_CN.UTF-8` is one too.
#[derive(Clone)]
pub struct LocaleName;

impl TypedValueParser for LocaleName {
    type Value = String;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        Ok(value.to_string_lossy().into_owned())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = Locale::ALL.map(Locale::name);
        Some(Box::new(names.into_iter().map(PossibleValue::new)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::built_definition;

    fn typed(line: &str) -> Words {
        let words = ["judge"].into_iter().chain(line.split_whitespace());
        Words(words.map(OsString::from).collect())
    }

    #[test]
    fn run_is_implied_where_no_command_is_named() {
        let definition = built_definition();
        for (line, for_clap) in [
            ("", "run"),
            ("sum verify", "run sum verify"),
            ("-- verify", "run -- verify"),
            ("--locale zh sum", "run --locale zh sum"),
            ("--locale verify", "run --locale verify"),
            (
                "--locale=zh --color never new",
                "--locale=zh --color never new",
            ),
            ("--locale zh --help", "--locale zh --help"),
            ("help --locale zh grade", "help grade"),
        ] {
            assert_eq!(typed(line).with_command(&definition), typed(for_clap).0);
        }
    }

    #[test]
    fn help_is_about_the_command_on_the_line() {
        let root = built_definition();
        for (line, name) in [
            ("--help grade", "judge"),
            ("help", "judge"),
            ("help nonsense", "judge"),
            ("help --locale zh grade", "grade"),
            ("--color never grade -h", "grade"),
            ("sum --help", "run"),
        ] {
            assert_eq!(typed(line).subject(&root).get_name(), name, "{line}");
        }
    }

    #[test]
    fn the_last_locale_before_the_judged_command_counts() {
        for (line, locale) in [
            ("sum --locale zh", Some("zh")),
            ("--locale zh sum --locale=en", Some("en")),
            ("sum --locale --watch", None),
            ("sum --locale -- zh", None),
            ("sum -- echo --locale zh", None),
        ] {
            assert_eq!(typed(line).locale().as_deref(), locale, "{line}");
        }
    }

    #[test]
    fn the_global_flags_are_those_of_the_definition() {
        let root = built_definition();
        let globals = root.get_arguments().filter(|one| one.is_global_set());
        let names = globals.map(|one| format!("--{}", one.get_long().unwrap()));
        assert_eq!(names.collect::<Vec<_>>(), GLOBAL_FLAGS);
    }
}
