//! Small changes to a source, and a quick way to run many of them. The user's file is never written.

mod chains;
pub mod operators;
mod statements;
mod switched;

use std::ops::Range;
use std::path::Path;

use judge_model::{MIB, ProgramRef};
use judge_os::files;
pub use statements::{Unit, UnitKind};
pub use switched::{Copied, Switched, VARIABLE, with_edit};

use crate::build::{BuildRequest, Settings};
use crate::lexing::{self, Syntax, Token};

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

    /// That line, before the edit and after it.
    pub fn changed_line(&self, source: &str) -> [String; 2] {
        let index = self.line_in(source);
        [source, &self.apply(source)].map(|text| text.lines().nth(index).unwrap_or_default().into())
    }
}

/// A single source in a language that we can read.
pub struct Editable {
    pub text: String,
    /// The text with `~` for each byte of a literal, and a space for each of a comment or an `#include`.
    pub code: String,
    pub syntax: Syntax,
    /// The key of its language.
    pub language: String,
    pub units: Vec<Unit>,
    /// What stands between the quotes of each literal of one line.
    pub literals: Vec<Range<usize>>,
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
        let syntax = Syntax::of_language(language);
        if matches!(syntax, Syntax::Kotlin | Syntax::Other) {
            return None;
        }
        let text = text.replace("\r\n", "\n");
        let mut code = lexing::without_comments(&text, syntax);
        let mut literals = Vec::new();
        for line in lexing::lines(&lexing::tokens(&text, syntax)) {
            let (editable, fixed) = split_off_fixed(line);
            for token in editable {
                if let Some(inside) = token.between_quotes() {
                    lexing::cover(&mut code, token.range(), '~');
                    literals.extend((!token.text.contains('\n')).then_some(inside));
                }
            }
            for token in fixed {
                lexing::cover(&mut code, token.range(), ' ');
            }
        }
        Some(Self {
            units: statements::units(&editable_tokens(&text, syntax), syntax),
            language: language.into(),
            text,
            code,
            syntax,
            literals,
        })
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        editable_tokens(&self.text, self.syntax)
    }

    /// Those of [`Editable::tokens`] that start in a part of the text.
    pub fn tokens_in<'t, 'a>(tokens: &'t [Token<'a>], part: &Range<usize>) -> &'t [Token<'a>] {
        let index = |offset| tokens.partition_point(|token| token.start < offset);
        &tokens[index(part.start)..index(part.end)]
    }

    /// Where a line may be added without costing a source of C++ its precompiled header.
    pub fn end_of_includes(&self) -> usize {
        lexing::preamble::of(&self.text)
            .last()
            .map_or(0, |line| line.end)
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

    /// Adds a statement after another, on its line and under the same condition.
    pub fn followed_by(&self, statement: Range<usize>, added: &str) -> Edit {
        let end = statement.end..statement.end;
        if self.syntax == Syntax::Python {
            Edit::new(end, format!("; {added}"))
        } else if self.stands_in_a_block(&statement) {
            Edit::new(end, format!(" {added}"))
        } else {
            Edit::around(statement, "{ ", &format!(" {added} }}"))
        }
    }

    /// As against the whole body of an `if`, an `else` or a loop.
    pub fn stands_in_a_block(&self, statement: &Range<usize>) -> bool {
        self.code[..statement.start]
            .trim_end()
            .ends_with([';', '{', '}'])
    }

    /// Whether it is the first statement after an `if` or an `else`.
    pub fn is_in_a_branch(&self, statement: &Range<usize>) -> bool {
        let before = self.code[..statement.start]
            .trim_end_matches(|it: char| it.is_whitespace() || it == '{');
        let head = before.rsplit([';', '{', '}']).next().unwrap_or_default();
        let head = match self.syntax {
            Syntax::Python => head
                .lines()
                .last()
                .filter(|it| it.ends_with(':'))
                .unwrap_or_default(),
            _ => head,
        };
        let mut words = head.split(|letter| !lexing::is_in_word(letter));
        words.any(|word| ["if", "elif", "else"].contains(&word))
    }

    /// Removes a statement.
    pub fn without(&self, statement: Range<usize>) -> Edit {
        let nothing = match self.syntax {
            Syntax::Python => "pass",
            _ if self.stands_in_a_block(&statement) => "",
            _ => ";",
        };
        Edit::new(statement, nothing)
    }
}

fn editable_tokens(text: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let all = lexing::tokens(text, syntax);
    Vec::from_iter(
        lexing::lines(&all)
            .flat_map(|line| split_off_fixed(line).0)
            .copied(),
    )
}

/// No edit touches the rest of a line from an `#include`, a `#pragma` or an attribute of Rust on.
fn split_off_fixed<'t, 'a>(line: &'t [Token<'a>]) -> (&'t [Token<'a>], &'t [Token<'a>]) {
    let start = line.windows(2).position(|pair| {
        pair[0].text == "#" && matches!(pair[1].text, "include" | "pragma" | "[" | "!")
    });
    line.split_at(start.unwrap_or(line.len()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_code_hides_literals_comments_and_includes() {
        let text = "# include \"a\"\n#define N 1'0\nf(R\"(\")\", ~'é'); // b";
        let source = Editable::new(text.into(), "cpp").unwrap();
        assert_eq!(
            source.code,
            "             \n#define N 1'0\nf(~~~~~~, ~~~~~);     "
        );
        let literals = Vec::from_iter(source.literals.into_iter().map(|range| &text[range]));
        assert_eq!(literals, ["\"", "é"]);
    }

    proptest! {
        #[test]
        fn units_lie_within_any_text(body in r#"(if|for|int |a|é|::|[(){}\[\];:=,<#'"\\\n]){0,30}"#) {
            for language in ["cpp", "java", "rust", "python"] {
                let source = Editable::new(format!("f(){{{body}}}\n{body}"), language).unwrap();
                for unit in source.units {
                    prop_assert!(source.code.get(unit.range).is_some());
                }
            }
        }
    }
}
