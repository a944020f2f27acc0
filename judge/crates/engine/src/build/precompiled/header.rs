//! The text that is compiled ahead for a source.
//!
//! The compiler reads it first, and then the whole source, whose own `#include`s then add nothing. So the text ends by
//! taking back the source's macros, which are defined again in their order.

use serde::{Deserialize, Serialize};

use crate::lexing::is_in_word;
use crate::lexing::preamble::{self, Line};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The source's directives, without its comments.
    pub directives: String,
    pub text: String,
    /// For each line of the text that the source has, its number here and there.
    #[serde(skip)]
    pub lines: Vec<[usize; 2]>,
}

impl Header {
    /// The longest first. If that needs a header of the user's, what ends with the `usual` one may still do.
    pub fn candidates(source: &str, usual: &str) -> Vec<Self> {
        let lines = preamble::of(source);
        let is_usual = |line: &Line| line.is_outermost && included_by(line) == Some(usual);
        let shorter = lines
            .iter()
            .position(is_usual)
            .filter(|at| at + 1 < lines.len());
        let parts = [Some(&lines[..]), shorter.map(|at| &lines[..=at])];
        let is_worth_it = |part: &&[Line]| {
            part.iter()
                .filter_map(included_by)
                .any(|it| it == usual || is_large(it))
        };
        parts
            .into_iter()
            .flatten()
            .filter(is_worth_it)
            .map(Self::of)
            .collect()
    }

    fn of(lines: &[Line]) -> Self {
        let changes_macro = |line: &&Line| ["define", "undef"].contains(&&*line.directive.name);
        let macros = lines.iter().filter(changes_macro);
        let macros = Vec::from_iter(
            macros.filter_map(|it| it.directive.argument.split(|it| !is_in_word(it)).next()),
        );
        let for_each_macro = |verb: &str| {
            String::from_iter(
                macros
                    .iter()
                    .map(|it| format!("#pragma {verb}_macro(\"{it}\")\n")),
            )
        };
        let directives = String::from_iter(
            lines
                .iter()
                .map(|it| format!("#{} {}\n", it.directive.name, it.directive.argument)),
        );
        Self {
            text: for_each_macro("push") + &directives + &for_each_macro("pop"),
            lines: (macros.len() + 1..)
                .zip(lines)
                .map(|(own, line)| [own, line.number])
                .collect(),
            directives,
        }
    }

    pub fn has_pragmas(&self) -> bool {
        self.directives
            .lines()
            .any(|line| line.starts_with("#pragma"))
    }

    /// These are looked for beside the source first.
    pub fn quoted_names(&self) -> impl Iterator<Item = &str> {
        self.directives
            .lines()
            .filter_map(|line| line.strip_prefix("#include \"")?.split('"').next())
    }
}

fn included_by<'a>(line: &'a Line) -> Option<&'a str> {
    let argument = &line.directive.argument;
    argument
        .get(1..)?
        .split(['>', '"'])
        .next()
        .filter(|_| line.directive.name == "include")
}

/// The headers of C take no time worth saving.
fn is_large(name: &str) -> bool {
    name.starts_with("bits/")
        || name.starts_with("ext/")
        || !name.contains(['.', '/']) && !name.starts_with('c')
}
