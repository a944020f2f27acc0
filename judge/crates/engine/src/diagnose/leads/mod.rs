//! Usual mistakes that a source may have, each with the edit that would remove it. Only a run tells whether one matters.

mod arithmetic;
mod control;
mod printing;

use std::ops::Range;

use judge_model::{Mistake, Verdict};

use crate::edits::{Edit, Editable};
use crate::lexing::{self, Syntax, Token, partner};

pub struct Lead {
    pub edit: Edit,
    pub mistake: Mistake,
}

/// How a case went wrong.
pub struct Symptom<'a> {
    pub verdict: Verdict,
    pub expected: &'a str,
    pub output: &'a str,
}

impl Symptom<'_> {
    /// The first expected token that the output does not have, and the one in its place.
    pub fn first_tokens(&self) -> (&str, &str) {
        let printed = self.output.split_whitespace().chain([""]);
        let mut pairs = self.expected.split_whitespace().zip(printed);
        pairs
            .find(|(expected, printed)| expected != printed)
            .unwrap_or_default()
    }
}

/// The likeliest come first.
pub fn of(source: &Editable, symptom: &Symptom) -> Vec<Lead> {
    let tokens = source.tokens();
    let mut finder = Finder {
        source,
        tokens: &tokens,
        leads: Vec::new(),
    };
    let is_wrong = symptom.verdict == Verdict::WrongAnswer;
    for at in 0..tokens.len() {
        finder.in_reading(at);
        if symptom.verdict != Verdict::TimeLimit {
            finder.in_statements(at);
        }
        if is_wrong || source.syntax == Syntax::Python {
            finder.in_arithmetic(at, symptom);
        }
    }
    if source.syntax.has_statements_of_c() {
        finder.in_conditions();
    }
    if is_wrong {
        finder.in_number_formats(symptom);
        finder.in_padding(symptom);
        finder.in_separators(symptom);
        finder.in_surplus_output(symptom);
        finder.in_starting_values(symptom);
    }
    if source.syntax.has_statements_of_c() {
        finder.in_indentation();
    }
    if is_wrong && source.syntax == Syntax::C {
        finder.in_floats();
    }
    finder.leads
}

struct Finder<'a> {
    source: &'a Editable,
    tokens: &'a [Token<'a>],
    leads: Vec<Lead>,
}

impl Finder<'_> {
    fn add(&mut self, edit: Edit, mistake: Mistake) {
        self.leads.push(Lead { edit, mistake });
    }

    fn text(&self, at: usize) -> &str {
        lexing::text_at(self.tokens, at)
    }

    /// The index of the `)` that ends a call or a condition which starts at `at`.
    fn end_of_call(&self, at: usize) -> Option<usize> {
        partner(self.tokens, at + 1).filter(|_| self.text(at + 1) == "(")
    }

    fn literals_in(&self, part: &Range<usize>) -> Vec<Range<usize>> {
        let mut literals = self.source.literals.clone();
        literals.retain(|literal| part.contains(&literal.start));
        literals
    }

    fn in_reading(&mut self, at: usize) -> Option<()> {
        let end = self.end_of_call(at).filter(|_| self.text(at) == "scanf")?;
        let call = self.tokens[at].start..self.tokens[end].range().end;
        let literal = self.literals_in(&call).into_iter().next()?;
        let format = &self.source.text[literal.clone()];
        let conversion = |piece: &str| {
            let length = piece.find(|it: char| it.is_alphabetic() && !"lhLI".contains(it))? + 1;
            Some(format!(" %{}", piece.get(..length)?))
        };
        let conversions: Option<String> = format.split('%').skip(1).map(conversion).collect();
        let conversions = conversions.filter(|_| !format.contains('['))?;

        if self.text(at.wrapping_sub(2)) == "while" && self.text(end + 1) == ")" {
            let count = format!(" == {}", format.matches('%').count());
            self.add(
                Edit::new(call.end..call.end, count),
                Mistake::MissesEndOfInput,
            );
        }
        let bare = |text: &str| text.replace("\\n", "").replace(' ', "");
        if bare(format) != bare(&conversions) {
            self.add(Edit::new(literal, conversions), Mistake::ReadFails);
        } else if format.matches("%c").count() > format.matches(" %c").count() {
            self.add(Edit::new(literal, conversions), Mistake::ReadsLineBreak);
        }
        Some(())
    }
}
