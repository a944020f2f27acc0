//! Changes of one number, variable or type.

use std::collections::BTreeSet;

use judge_engine::edits::Edit;
use judge_engine::lexing::Token;

use super::scopes::indices_after;
use super::{Change, Maker};

const NO_VARIABLES: &str = "if else for while do return break continue case default switch sizeof goto int long short char \
    unsigned signed double float bool void const static struct auto true false NULL EOF std cin cout cerr endl ll using namespace \
    in not and or is def elif import from as pass lambda None True False let mut fn stdin stdout";

/// In tokens. A name that stands further away is seldom the one that was meant, or in scope.
const NEAR: usize = 150;
const MOST_OTHERS: usize = 10;

impl<'a> Maker<'a> {
    pub(super) fn change_numbers(&mut self) {
        let value = |token: &Token| token.text.parse::<i64>().ok();
        let small = self.tokens.iter().filter_map(value).filter(|it| *it < 1000);
        let others = BTreeSet::from_iter(small.take(MOST_OTHERS));
        for (at, token) in self.tokens.iter().enumerate() {
            let before = self.text_before(at);
            let is_idle = token.text == "0" && [".", "return"].contains(&before);
            let Some(number) = value(token).filter(|_| !is_idle) else {
                continue;
            };
            let near = [number.saturating_add(1), number - 1].map(|it| (it, Change::NearNumber));
            let larger = number.saturating_mul(10);
            let mut meant = Vec::new();
            if self.is_in_code(*token) {
                meant.extend(near);
                meant.push((larger, Change::FarNumber));
                let further = [number / 10, number.saturating_add(2), number - 2];
                meant.extend(
                    further
                        .iter()
                        .chain(&others)
                        .map(|it| (*it, Change::OtherNumber)),
                );
                for name in self.variables_near(at, 0) {
                    self.replace(token.range(), name, Change::VariableForNumber);
                }
            } else if before == "[" {
                meant.push((larger, Change::Size));
            } else {
                meant.extend(near);
                meant.push((larger, Change::Size));
            }
            for (meant, change) in meant {
                if meant != number && (meant >= 0 || meant == -1 && before != "-") {
                    self.replace(token.range(), meant.to_string(), change);
                }
            }
        }
    }

    /// How many indices follow a name. None, if it names no variable.
    pub(super) fn rank(&self, at: usize) -> Option<usize> {
        let token = self.tokens[at];
        let is_member = [".", "->", "::"].contains(&self.text(at.wrapping_sub(1)));
        let is_keyword = NO_VARIABLES
            .split_whitespace()
            .any(|word| word == token.text);
        if !token.is_name()
            || is_member
            || is_keyword
            || ["(", ".", "::", "->"].contains(&self.text(at + 1))
            || !self.is_in_code(token)
        {
            return None;
        }
        indices_after(self.tokens, at)
    }

    /// The nearest ones with so many indices.
    fn variables_near(&self, at: usize, rank: usize) -> BTreeSet<&'a str> {
        let mut names = BTreeSet::new();
        let outward = (1..NEAR).flat_map(|distance| [at.wrapping_sub(distance), at + distance]);
        for other in outward.filter(|it| *it < self.tokens.len()) {
            if names.len() < MOST_OTHERS
                && self.rank(other) == Some(rank)
                && self.scopes.allows(self.text(other), rank, at)
            {
                names.insert(self.text(other));
            }
        }
        names
    }

    pub(super) fn change_variables(&mut self) {
        for (at, token) in self.tokens.iter().enumerate() {
            let (Some(rank), Some(last)) = (self.rank(at), self.end_of_operand(at)) else {
                continue;
            };
            for name in self.variables_near(at, rank) {
                if name != token.text {
                    self.replace(token.range(), name, Change::Variable);
                }
            }

            let (before, after) = (self.text_before(at), self.text(last + 1));
            let is_stored = ["=", "+=", "-=", "*=", "/=", "++", "--", "in", "."].contains(&after)
                || ["&", "++", "--", ">>"].contains(&before)
                || after == "%" && self.text(last + 2) == "=";
            if is_stored {
                continue;
            }
            let operand = self.span(at, last);
            let binds =
                ["*", "/", "%", "-", "!"].contains(&before) || ["*", "/", "%"].contains(&after);
            let (open, close) = if binds { ("(", ")") } else { ("", "") };
            for step in ["+1", "-1"] {
                let edit = Edit::around(operand.clone(), open, &format!("{step}{close}"));
                self.add(edit, Change::AddedStep);
            }
            if ["=", ","].contains(&before) && [",", ";", ")"].contains(&after) {
                for number in ["0", "1"] {
                    self.replace(operand.clone(), number, Change::NumberForVariable);
                }
            }
            if after == "-"
                && !binds
                && let Some(end) = self.end_of_operand(last + 2)
            {
                self.swap(operand, self.span(last + 2, end));
            }
        }
    }

    pub(super) fn widen_types(&mut self) {
        for (at, token) in self.tokens.iter().enumerate() {
            let is_variable = self.text(at + 2) != "("
                && !["long", "short", "("].contains(&self.text(at.wrapping_sub(1)));
            match token.text {
                "float" => self.replace(token.range(), "double", Change::WiderType),
                "int" if is_variable && self.source.syntax.has_statements_of_c() => {
                    self.replace(token.range(), "long long", Change::WiderType)
                }
                "short" if self.text(at + 1) != "int" => {
                    self.replace(token.range(), "int", Change::WiderType)
                }
                _ => {}
            }
        }
    }
}
