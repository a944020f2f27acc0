//! Conditions and blocks that do not mean what they seem to.

use judge_model::Mistake;

use super::Finder;
use crate::edits::{Edit, Editable, UnitKind, operators};
use crate::lexing::{self, Kind, Syntax, Token};

const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

impl Finder<'_> {
    pub(super) fn in_statements(&mut self, at: usize) -> Option<()> {
        let token = self.tokens[at];
        match token.text {
            _ if !self.source.syntax.has_statements_of_c() => {}
            "void" if self.text(at + 1) == "main" && self.source.language == "c" => {
                self.add(Edit::new(token.range(), "int"), Mistake::VoidMain);
            }
            "=" if self.text(at.wrapping_sub(2)) != "(" || self.text(at.wrapping_sub(3)) != "(" => {
                let mut units = self.source.units.iter();
                let unit = units.find(|unit| unit.range.contains(&token.start))?;
                if unit.kind == UnitKind::Condition && self.text(at + 2) != "(" {
                    self.add(
                        Edit::new(token.range(), "=="),
                        Mistake::AssignmentInCondition,
                    );
                }
            }
            "if" | "for" => {
                let semicolon = self.tokens.get(self.end_of_call(at)? + 1)?;
                if semicolon.text == ";" {
                    self.add(Edit::new(semicolon.range(), ""), Mistake::StraySemicolon);
                }
            }
            _ => {}
        }
        Some(())
    }

    pub(super) fn in_conditions(&mut self) {
        let source = self.source;
        for unit in source
            .units
            .iter()
            .filter(|it| it.kind == UnitKind::Condition)
        {
            let tokens = Editable::tokens_in(self.tokens, &unit.range);
            let signs = operators::outside_brackets(tokens, source.syntax);
            let sign = |at: usize| tokens[at].text;

            let commas = signs.iter().filter(|at| sign(**at) == ",");
            let joined = Vec::from_iter(commas.map(|at| (tokens[*at].range(), " &&".to_owned())));
            if !joined.is_empty() {
                self.add(Edit(joined), Mistake::CommaInCondition);
            }
            for clause in tokens.split(|token| ["&&", "||"].contains(&token.text)) {
                self.in_clause(clause);
            }
        }
    }

    fn in_clause(&mut self, clause: &[Token]) -> Option<()> {
        let source = self.source;
        let signs = operators::outside_brackets(clause, source.syntax);
        let of_kind = |kind: &[&str]| {
            Vec::from_iter(
                signs
                    .iter()
                    .copied()
                    .filter(|at| kind.contains(&clause[*at].text)),
            )
        };
        let span = |tokens: &[Token]| Some(tokens.first()?.start..tokens.last()?.range().end);
        if !of_kind(&["?", ",", "="]).is_empty() {
            return None;
        }
        match (&of_kind(&COMPARISONS)[..], &of_kind(&["&", "|", "^"])[..]) {
            (&[first, second], []) => {
                let middle = span(&clause[first + 1..second])?;
                let again = format!(" && {}", &source.text[middle.clone()]);
                self.add(
                    Edit::new(middle.end..middle.end, again),
                    Mistake::ChainedComparison,
                );
            }
            (&[comparison], &[bitwise, ..]) if bitwise < comparison => {
                let left = span(&clause[..comparison])?;
                self.add(Edit::around(left, "(", ")"), Mistake::BitsBindLoosely);
            }
            (&[comparison], []) if ["==", "!="].contains(&clause[comparison].text) => {
                let sides = [&clause[..comparison], &clause[comparison + 1..]];
                if !sides.iter().any(|side| self.is_string(side)) {
                    return None;
                }
                let [left, right] = [span(sides[0])?, span(sides[1])?].map(|it| &source.text[it]);
                let operator = clause[comparison].text;
                let by_content = match source.syntax {
                    Syntax::Java => format!("{left}.compareTo({right}) {operator} 0"),
                    _ => format!("__builtin_strcmp({left}, {right}) {operator} 0"),
                };
                self.add(
                    Edit::new(span(clause)?, by_content),
                    Mistake::ComparesAddresses,
                );
            }
            _ => {}
        }
        Some(())
    }

    /// A literal, or an array that `%s` may fill.
    fn is_string(&self, operand: &[Token]) -> bool {
        let [token] = operand else { return false };
        let is_array = |pair: &[Token]| pair[0].text == token.text && pair[1].text == "[";
        let is_literal = matches!(token.kind, Kind::Literal { .. }) && token.text.starts_with('"');
        let may_be_a_string_object = self.tokens.iter().any(|it| it.text == "string");
        !may_be_a_string_object && (is_literal || self.tokens.windows(2).any(is_array))
    }

    /// Statements that are laid out as the body of an `if` or a loop which holds only the first.
    pub(super) fn in_indentation(&mut self) {
        let text = &self.source.text;
        let indentation = |token: &Token| {
            let line = &text[text[..token.start].rfind('\n').map_or(0, |it| it + 1)..];
            line.len() - line.trim_start().len()
        };
        for (at, head) in self.tokens.iter().enumerate() {
            let start = match head.text {
                "if" | "for" | "while" => self.end_of_call(at).map(|end| end + 1),
                "else" if self.text(at + 1) != "if" => Some(at + 1),
                _ => None,
            };
            let Some(start) = start.filter(|it| !["{", ";", ""].contains(&self.text(*it))) else {
                continue;
            };
            let (mut end, mut next, mut count) = (start, start, 0);
            while let Some(first) = self.tokens.get(next)
                && !["}", "else"].contains(&first.text)
                && (count == 0 || !first.starts_line || indentation(first) > indentation(head))
                && let Some(last) = lexing::last_of_c_statement(self.tokens, next)
            {
                (end, next, count) = (last, last + 1, count + 1);
            }
            let is_laid_out = self.tokens[start..=end].iter().any(|it| it.starts_line);
            if count > 1 && is_laid_out && self.text(next) != "else" {
                let body = self.tokens[start - 1].range().end..self.tokens[end].range().end;
                self.add(Edit::around(body, "{", "}"), Mistake::MissingBraces);
            }
        }
    }
}
