//! The one-line changes that are tried.

mod operands;
mod scopes;
mod statements;
mod texts;

use std::collections::HashSet;
use std::ops::Range;

use judge_engine::diagnose::leads::{self, Symptom};
use judge_engine::edits::{Edit, Editable, operators};
use judge_engine::lexing::{self, Token};
use judge_model::Mistake;
use scopes::Scopes;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    UsualMistake,
    Spelling,
    OtherText,
    Format,
    Alternative,
    Bound,
    Comparison,
    Connective,
    Operator,
    DroppedStep,
    DroppedTerm,
    AddedStep,
    Sign,
    NearNumber,
    FarNumber,
    OtherNumber,
    Size,
    Variable,
    VariableForNumber,
    NumberForVariable,
    Order,
    WiderType,
    Remainder,
    Floor,
    DroppedPrint,
    DroppedStatement,
    DroppedClause,
    Jump,
    Reset,
    Keyword,
    Uncommented,
}

impl Change {
    /// How likely one such change is to be the fix that a person needs, before any run.
    pub fn weight(self) -> f64 {
        use Change::*;
        match self {
            UsualMistake | Spelling | Uncommented | DroppedPrint | Format => 12.,
            Bound => 8.,
            OtherText | Sign | Order | WiderType | Jump | DroppedStep | Size => 3.,
            Keyword | Connective | Alternative | Remainder => 2.,
            Reset | FarNumber | NearNumber | AddedStep | Floor => 1.5,
            Comparison => 1.,
            DroppedTerm | DroppedStatement | DroppedClause => 0.7,
            Variable | VariableForNumber | OtherNumber | Operator => 0.5,
            NumberForVariable => 0.3,
        }
    }

    pub fn is_usual_mistake(self) -> bool {
        self.weight() >= Self::UsualMistake.weight()
    }
}

/// Tokens of which any may stand where another was meant.
const ALIKE: [(&[&str], Change); 12] = [
    (&["<", ">", "<=", ">=", "==", "!="], Change::Comparison),
    (&["&&", "||"], Change::Connective),
    (&["and", "or"], Change::Connective),
    (&["+", "-"], Change::Operator),
    (&["+", "*"], Change::Operator),
    (&["/", "%"], Change::Operator),
    (&["++", "--"], Change::Operator),
    (&["=", "+=", "-="], Change::Operator),
    (&["min", "max"], Change::Connective),
    (&["break", "continue"], Change::Jump),
    (&["true", "false"], Change::NearNumber),
    (&["True", "False"], Change::NearNumber),
];

pub struct Candidate {
    pub edit: Edit,
    pub change: Change,
}

/// The heaviest come first. `input` is the start of the failing one.
pub fn of(input: &[u8], source: &Editable, symptom: &Symptom) -> Vec<Candidate> {
    let tokens = source.tokens();
    let mut maker = Maker {
        source,
        tokens: &tokens,
        scopes: Scopes::of(source, &tokens),
        made: Vec::new(),
    };
    for lead in leads::of(source, symptom) {
        let change = match lead.mistake {
            Mistake::GoesOnPrinting => Change::Jump,
            // `change_unit` weighs it by where it stands.
            Mistake::DebugOutput => continue,
            _ => Change::UsualMistake,
        };
        maker.add(lead.edit, change);
    }
    maker.change_operators();
    maker.change_numbers();
    maker.change_variables();
    maker.widen_types();
    maker.change_strings(symptom);
    maker.extend_alternatives(input);
    maker.uncomment_prints();
    maker.change_results();
    maker.change_keywords();
    maker.reset_variables();
    source.units.iter().for_each(|unit| maker.change_unit(unit));

    let (mut made, mut seen) = (maker.made, HashSet::new());
    made.sort_by(|one, other| other.change.weight().total_cmp(&one.change.weight()));
    made.retain(|it| !source.text[it.edit.range()].contains('\n') && seen.insert(it.edit.clone()));
    made
}

struct Maker<'a> {
    source: &'a Editable,
    tokens: &'a [Token<'a>],
    scopes: Scopes<'a>,
    made: Vec<Candidate>,
}

impl<'a> Maker<'a> {
    fn add(&mut self, edit: Edit, change: Change) {
        self.made.push(Candidate { edit, change });
    }

    fn replace(&mut self, range: Range<usize>, text: impl Into<String>, change: Change) {
        self.add(Edit::new(range, text), change);
    }

    fn text(&self, at: usize) -> &'a str {
        lexing::text_at(self.tokens, at)
    }

    fn text_before(&self, at: usize) -> &'a str {
        self.text(at.wrapping_sub(1))
    }

    fn index_at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.start < offset)
    }

    /// Of the tokens from one index to another, with both.
    fn span(&self, first: usize, last: usize) -> Range<usize> {
        self.tokens[first].start..self.tokens[last].range().end
    }

    /// In Python and Rust, any token may be.
    fn is_in_code(&self, token: Token) -> bool {
        let mut units = self.source.units.iter();
        !self.source.syntax.has_statements_of_c()
            || units.any(|unit| unit.range.contains(&token.start))
    }

    fn change_operators(&mut self) {
        for at in operators::without_template_brackets(self.tokens, self.source.syntax) {
            let token = self.tokens[at];
            if !self.is_in_code(token) {
                continue;
            }
            if let Some(meant) = operators::with_other_bound(token.text) {
                self.replace(token.range(), meant, Change::Bound);
            }
            for (alike, change) in ALIKE.iter().filter(|(it, _)| it.contains(&token.text)) {
                for meant in alike.iter().filter(|it| **it != token.text) {
                    // C has no such functions of its own, and only the linker would tell.
                    let is_lacking = self.source.language == "c"
                        && ["min", "max"].contains(meant)
                        && (self.text(at + 1) != "("
                            || !self.source.code.contains(&format!("{meant}(")));
                    if !is_lacking {
                        self.replace(token.range(), *meant, *change);
                    }
                }
            }
            if !["+", "-"].contains(&token.text) {
                continue;
            }
            if !operators::follows_operand(self.tokens, at) {
                self.replace(token.range(), "", Change::Sign);
            } else if let Some(last) = self.end_of_operand(at + 1)
                && !["*", "/", "%", "."].contains(&self.text(last + 1))
            {
                let change = match operators::is_step_of_one(self.tokens, at) {
                    true => Change::DroppedStep,
                    false => Change::DroppedTerm,
                };
                let term = self.tokens[at - 1].range().end..self.tokens[last].range().end;
                self.replace(term, "", change);
            }
        }
    }

    /// The index of the last token of the number, name, element, call or bracket that starts here.
    fn end_of_operand(&self, at: usize) -> Option<usize> {
        let first = self
            .tokens
            .get(at)
            .filter(|it| it.ends_operand() || it.text == "(")?;
        let mut last = lexing::partner(self.tokens, at)?;
        while first.is_name() && ["[", "("].contains(&self.text(last + 1)) {
            last = lexing::partner(self.tokens, last + 1)?;
        }
        Some(last)
    }
}
