//! Puts facts into words, from the Fluent files in `en/` and `zh/`.
//!
//! Every field reaches a message as text. Three functions help a message choose its words:
//!
//! - `COUNT($n, of: "case")` is "1 case" or "2 cases"; add `many: "entries"` for an irregular noun.
//! - `PLURAL($n)` selects `[one]` or `[other]`.
//! - `GIVEN($field)` selects `[yes]`, or `[no]` for a field that is absent or empty.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use judge_model::{Fact, Message, Size, Value, message, text};

/// A language that the judge speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Locale {
    #[default]
    English,
    /// Simplified.
    Chinese,
}

/// The messages about one topic, in each language.
struct Topic {
    english: &'static str,
    chinese: &'static str,
}

macro_rules! topics {
    ($($name:literal),* $(,)?) => {
        &[$(Topic {
            english: include_str!(concat!("en/", $name, ".ftl")),
            chinese: include_str!(concat!("zh/", $name, ".ftl")),
        }),*]
    };
}

const TOPICS: &[Topic] = topics![
    "author", "build", "causes", "check", "cli", "command", "common", "doctor", "engine", "error",
    "files", "findings", "formats", "help", "hints", "load", "markup", "problem", "reasons",
    "report", "run", "value", "tools", "verify", "class", "packages", "platform", "scores",
    "setting", "shape", "harden", "trust"
];

type Bundle = FluentBundle<FluentResource>;

impl Locale {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// As a page's `lang` names it.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-CN",
        }
    }

    pub fn say(self, fact: &impl Fact) -> String {
        self.sentence(fact.describe())
    }

    /// A message without fields whose name is not known when compiling, such as a flag's help.
    pub fn look_up(self, id: &str) -> Option<String> {
        self.format(id, &FluentArgs::new())
    }

    pub fn size(self, size: Size) -> String {
        const KIB: u64 = 1 << 10;
        const MIB: u64 = 1 << 20;
        let Size(bytes) = size;
        let (unit, name) = match bytes {
            ..KIB => return self.say(&message!("Amount-Bytes", count = bytes)),
            KIB..MIB => (KIB, "KiB"),
            MIB.. => (MIB, "MiB"),
        };
        if bytes.is_multiple_of(unit) {
            format!("{} {name}", bytes / unit)
        } else {
            format!("{:.1} {name}", bytes as f64 / unit as f64)
        }
    }

    fn sentence(self, message: Message) -> String {
        let mut arguments = FluentArgs::new();
        for (name, value) in message.arguments {
            arguments.set(name, self.write(value));
        }
        // A test sees to it that every fact has its message.
        let sentence = self.format(&message.id, &arguments);
        sentence.unwrap_or_else(|| message.id.into_owned())
    }

    fn write(self, value: Value) -> String {
        match value {
            Value::Text(words) => words,
            Value::Path(path) => text::shown(&path),
            Value::Time(time) => text::duration(time),
            Value::Size(size) => self.size(size),
            Value::Message(message) => self.sentence(message),
            Value::Clipped { message, columns } => text::clip(&self.sentence(message), columns),
            Value::Lines(items) => {
                let lines = items.into_iter().map(|item| self.write(item));
                lines.map(|line| format!("\n{line}")).collect()
            }
            Value::List(items) => {
                let items: Vec<String> = items.into_iter().map(|item| self.write(item)).collect();
                items.join(&self.say(&message!("Punctuation-BetweenItems")))
            }
        }
    }

    fn format(self, id: &str, arguments: &FluentArgs) -> Option<String> {
        let bundle = self.bundle();
        let pattern = bundle.get_message(id)?.value()?;
        let words = bundle.format_pattern(pattern, Some(arguments), &mut Vec::new());
        Some(words.into_owned())
    }

    /// Read on first use, so that a run which says nothing in a language pays nothing for it.
    fn bundle(self) -> &'static Bundle {
        static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| Locale::English.read_bundle());
        static CHINESE: LazyLock<Bundle> = LazyLock::new(|| Locale::Chinese.read_bundle());
        match self {
            Self::English => &ENGLISH,
            Self::Chinese => &CHINESE,
        }
    }

    fn sources(self) -> impl Iterator<Item = &'static str> {
        TOPICS.iter().map(move |topic| match self {
            Self::English => topic.english,
            Self::Chinese => topic.chinese,
        })
    }

    fn read_bundle(self) -> Bundle {
        let mut bundle = Bundle::new_concurrent(self.tag().parse().into_iter().collect());
        // Otherwise invisible marks of writing direction surround every field.
        bundle.set_use_isolating(false);
        for source in self.sources() {
            // The tests refuse a file with faults, of which the sound part is kept here.
            let resource = FluentResource::try_new(source.into()).unwrap_or_else(|(part, _)| part);
            bundle.add_resource_overriding(resource);
        }
        for (name, function) in FUNCTIONS {
            // This fails only for a name that is taken.
            let _ = bundle.add_function(name, move |given, options| {
                function(given.first().map_or("", as_text), options).into()
            });
        }
        bundle
    }
}

type Function = fn(&str, &FluentArgs) -> String;

const FUNCTIONS: [(&str, Function); 3] = [("COUNT", count), ("PLURAL", plural), ("GIVEN", given)];

fn as_text<'a>(value: &'a FluentValue) -> &'a str {
    match value {
        FluentValue::String(words) => words,
        _ => "",
    }
}

fn count(amount: &str, options: &FluentArgs) -> String {
    let noun = options.get("of").map_or("", as_text);
    match options.get("many") {
        _ if amount == "1" => format!("{amount} {noun}"),
        Some(many) => format!("{amount} {}", as_text(many)),
        None => format!("{amount} {noun}s"),
    }
}

fn plural(amount: &str, _: &FluentArgs) -> String {
    if amount == "1" { "one" } else { "other" }.into()
}

fn given(field: &str, _: &FluentArgs) -> String {
    if field.is_empty() { "no" } else { "yes" }.into()
}

/// For clap, which prints a refused value's reason itself only where the user reads English.
pub fn in_english(fact: &impl Fact) -> String {
    Locale::English.say(fact)
}
