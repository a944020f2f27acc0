//! Numbers that do not fit their types, and operators that round or keep a sign.

use judge_model::{Mistake, Verdict};

use super::{Finder, Symptom};
use crate::edits::Edit;
use crate::lexing::{Syntax, partner};

impl Finder<'_> {
    pub(super) fn in_arithmetic(&mut self, at: usize, symptom: &Symptom) -> Option<()> {
        let token = self.tokens[at];
        let (expected, printed) = symptom.first_tokens();
        let is_large = expected.parse::<i64>().is_ok() && expected.parse::<i32>().is_err();
        if self.source.syntax == Syntax::Python {
            let is_lone = self.text(at.wrapping_sub(1)) != "/" && self.text(at + 1) != "/";
            let shows_float =
                printed.contains('.') || is_large || symptom.verdict == Verdict::RuntimeError;
            if token.text == "/" && is_lone && shows_float && !expected.contains('.') {
                self.add(Edit::new(token.range(), "//"), Mistake::IntegerDivision);
            }
            return Some(());
        }
        match token.text {
            "accumulate" => {
                let start = self.tokens[self.end_of_call(at)? - 1];
                let wider = if expected.contains('.') { "0.0" } else { "0LL" };
                if start.text == "0" {
                    self.add(Edit::new(start.range(), wider), Mistake::AccumulatesInInt);
                }
            }
            "pow" if !expected.contains('.') => {
                let end = self.tokens[self.end_of_call(at)?].range().end;
                let start = if self.text(at.wrapping_sub(1)) == "::" {
                    at - 2
                } else {
                    at
                };
                let name = self.tokens[start].start..token.range().end;
                let edit = Edit(vec![(name, "llroundl(powl".into()), (end..end, ")".into())]);
                self.add(edit, Mistake::InexactPower);
            }
            "/" if expected.contains('.') => {
                self.add(Edit::new(token.range(), "*1.0/"), Mistake::IntegerDivision);
            }
            "%" | "%=" if printed.starts_with('-') && !expected.starts_with('-') => {
                let modulus = *self
                    .tokens
                    .get(at + 1)
                    .filter(|_| token.text == "%" && self.text(at + 1) != "=")?;
                let (end, m) = (modulus.range().end, modulus.text);
                let start = self.start_of_operand(at)?;
                self.add(
                    Edit::around(start..end, "(", &format!(" + {m}) % {m}")),
                    Mistake::NegativeRemainder,
                );
            }
            "int"
                if is_large && self.text(at + 2) == "=" && self.text(at.wrapping_sub(1)) != "(" =>
            {
                let (wider, mistake) = match self.source.language == "java" {
                    true => ("long", Mistake::NarrowingInJava),
                    false => ("long long", Mistake::Narrowing),
                };
                if self.text(at.wrapping_sub(1)) != "long" {
                    self.add(Edit::new(token.range(), wider), mistake);
                }
            }
            _ => {}
        }
        Some(())
    }

    /// Of the name, element or bracket before an operator.
    fn start_of_operand(&self, operator: usize) -> Option<usize> {
        let mut at = operator.checked_sub(1)?;
        while [")", "]"].contains(&self.text(at)) {
            at = (0..at).rfind(|open| partner(self.tokens, *open) == Some(at))?;
            if self
                .tokens
                .get(at.wrapping_sub(1))
                .is_some_and(|it| it.ends_operand())
            {
                at -= 1;
            }
        }
        Some(self.tokens[at].start)
    }

    /// A minimum that starts too low, or a maximum that starts too high, is printed as it started.
    pub(super) fn in_starting_values(&mut self, symptom: &Symptom) {
        let (expected, printed) = symptom.first_tokens();
        let (Ok(expected), Ok(start)) = (expected.parse::<i64>(), printed.parse::<i64>()) else {
            return;
        };
        let is_floor = start <= 0 && expected < start;
        if !(is_floor || start >= 99 && expected > start) {
            return;
        }
        let size = match (i32::try_from(expected), self.source.syntax) {
            (Ok(_), _) => "2147483647",
            (Err(_), Syntax::Java) => "4000000000000000000L",
            (Err(_), _) => "4000000000000000000",
        };
        for (at, token) in self.tokens.iter().enumerate() {
            let first = at.saturating_sub(usize::from(start < 0));
            let is_assigned = self.text(first.wrapping_sub(1)) == "="
                || self.text(first.wrapping_sub(2)) == "define";
            let has_sign = start >= 0 || self.text(first) == "-";
            let value = token.text.trim_end_matches(['l', 'L']).parse::<f64>();
            if is_assigned && has_sign && value == Ok(start.unsigned_abs() as f64) {
                let further = format!("{}{size}", if is_floor { "-" } else { "" });
                let range = self.tokens[first].start..token.range().end;
                self.add(Edit::new(range, further), Mistake::StartingValue);
            }
        }
    }

    pub(super) fn in_floats(&mut self) {
        let floats = self.tokens.iter().filter(|token| token.text == "float");
        let mut changes = Vec::from_iter(floats.map(|token| (token.range(), "double".to_owned())));
        let Some(first) = changes.first().map(|(range, _)| range.start) else {
            return;
        };
        for literal in self.source.literals.iter().filter(|it| it.start > first) {
            for (at, _) in self.source.text[literal.clone()].match_indices("%f") {
                changes.push((literal.start + at + 1..literal.start + at + 1, "l".into()));
            }
        }
        changes.sort_by_key(|(range, _)| range.start);
        self.add(Edit(changes), Mistake::ImpreciseFloat);
    }
}
