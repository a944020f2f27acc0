//! Small changes to a source, and a quick way to run many of them. The user's file is never written.

pub mod lexing;
mod statements;
mod switched;

use std::ops::Range;
use std::path::Path;

use judge_model::{MIB, ProgramRef};
use judge_os::files;
use lexing::{Syntax, Token};
pub use statements::{Unit, UnitKind};
pub use switched::Switched;

use crate::build::{BuildRequest, Settings};

/// Ranges of a source and their new texts, from its start on. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit(pub Vec<(Range<usize>, String)>);

impl Edit {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self(vec![(range, text.into())])
    }

    /// Puts text before and after a range.
    pub fn around(range: Range<usize>, before: &str, after: &str) -> Self {
        Self(vec![
            (range.start..range.start, before.into()),
            (range.end..range.end, after.into()),
        ])
    }

    pub fn range(&self) -> Range<usize> {
        self.0[0].0.start..self.0[self.0.len() - 1].0.end
    }

    pub fn apply(&self, source: &str) -> String {
        self.apply_within(source, 0..source.len())
    }

    fn apply_within(&self, source: &str, part: Range<usize>) -> String {
        let mut edited = source[part.clone()].to_owned();
        for (range, text) in self.0.iter().rev() {
            edited.replace_range(range.start - part.start..range.end - part.start, text);
        }
        edited
    }

    /// The index of the first line that it changes.
    pub fn line_in(&self, source: &str) -> usize {
        source[..self.range().start].matches('\n').count()
    }
}

/// A single source in a language that we can read.
pub struct Editable {
    pub text: String,
    /// The text without comments, strings and includes, byte for byte.
    pub code: String,
    pub syntax: Syntax,
    /// The key of its language.
    pub language: String,
    pub units: Vec<Unit>,
}

impl Editable {
    pub fn of(settings: &Settings, request: &BuildRequest) -> Option<Self> {
        let ProgramRef::Path(path) = &request.program else {
            return None;
        };
        Self::read(path, settings.language_of(path)?.0)
    }

    pub fn read(path: &Path, language: &str) -> Option<Self> {
        Self::new(files::read_text(path, MIB / 4).ok()?, language)
    }

    pub fn new(text: String, language: &str) -> Option<Self> {
        let syntax = Syntax::of_language(language)?;
        let text = text.replace("\r\n", "\n");
        let code = lexing::without_text(&text, syntax);
        let units = statements::units(&code, syntax);
        let language = language.into();
        Some(Self {
            text,
            code,
            syntax,
            language,
            units,
        })
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        lexing::tokens(&self.code)
    }

    /// What stands between the quotes of each string.
    pub fn literals(&self) -> Vec<Range<usize>> {
        let mut literals = Vec::new();
        let mut at = 0;
        while let Some(start) = self.code[at..].find('~').map(|found| at + found) {
            let rest = &self.code[start..];
            at = start + rest.find(|letter| letter != '~').unwrap_or(rest.len());
            let quoted = &self.text[start..at];
            let is_whole = |quote| quoted.starts_with(quote) && quoted.ends_with(quote);
            if quoted.len() > 1 && (is_whole('"') || is_whole('\'')) {
                literals.push(start + 1..at - 1);
            }
        }
        literals
    }

    /// The statements that write to stdout.
    pub fn prints(&self) -> impl Iterator<Item = &Unit> {
        const WRITERS: [&str; 7] = [
            "printf", "puts", "putchar", "cout", "print", "println", "stdout",
        ];
        self.units.iter().filter(|unit| {
            let words = self.code[unit.range.clone()].split(|letter| !lexing::is_in_word(letter));
            let words = Vec::from_iter(words);
            let has = |names: &[&str]| words.iter().any(|word| names.contains(word));
            unit.kind == UnitKind::Statement && has(&WRITERS) && !has(&["stderr", "err", "return"])
        })
    }

    /// Removes a statement.
    pub fn without(&self, statement: &Unit) -> Edit {
        let nothing = if self.syntax == Syntax::Python {
            "pass"
        } else {
            ";"
        };
        Edit::new(statement.range.clone(), nothing)
    }
}
