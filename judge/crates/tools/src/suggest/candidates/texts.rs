//! Changes of what stands in quotes or in a comment.

use std::collections::BTreeSet;

use judge_engine::diagnose::leads::Symptom;
use judge_engine::edits::UnitKind;
use judge_engine::lexing::{self, Kind};

use super::{Change, Maker};

impl Maker<'_> {
    pub(super) fn change_strings(&mut self, symptom: &Symptom) {
        let source = self.source;
        let prints = Vec::from_iter(source.prints());
        let tokens = symptom.first_tokens();
        let mut lines = symptom.expected.lines().zip(symptom.output.lines());
        let lines = lines.find(|(one, other)| one.trim() != other.trim());
        let lines = lines
            .map(|(one, other)| (one.trim(), other.trim()))
            .unwrap_or_default();
        for literal in &source.literals {
            let text = &source.text[literal.clone()];
            let is_printed = prints
                .iter()
                .any(|print| print.range.contains(&literal.start));
            for (right, wrong) in [tokens, lines, without_digits_around(tokens)] {
                if wrong.is_empty()
                    || !text.contains(wrong)
                    || right.contains(['"', '\'', '\\', '%'])
                {
                    continue;
                }
                // Putting an answer of the case into the source is easy, and proves little.
                let is_like = wrong.eq_ignore_ascii_case(right)
                    || !source.text.contains(right) && right.contains(char::is_alphabetic);
                let change = if is_like {
                    Change::Spelling
                } else {
                    Change::OtherText
                };
                if is_like || is_printed && right.len() <= 2 {
                    self.replace(literal.clone(), text.replace(wrong, right), change);
                }
            }
            for (typed, meant) in [
                ("%d", "%lld"),
                ("%I64d", "%lld"),
                ("%lf", "%.0f"),
                ("%f", "%.0f"),
            ] {
                if is_printed && text.contains(typed) {
                    self.replace(literal.clone(), text.replace(typed, meant), Change::Format);
                }
            }
        }
    }

    /// `c == 'a' || c == 'e'` may lack a letter of the input.
    pub(super) fn extend_alternatives(&mut self, input: &[u8]) {
        let source = self.source;
        let letters = BTreeSet::from_iter(
            input
                .iter()
                .filter(|it| it.is_ascii_alphanumeric())
                .map(|it| char::from(*it)),
        );
        for unit in source
            .units
            .iter()
            .filter(|unit| unit.kind == UnitKind::Condition)
        {
            let text = &source.text[unit.range.clone()];
            for (join, test) in [("||", "=="), ("&&", "!="), (" or ", "=="), (" and ", "!=")] {
                let Some((subject, value)) = text
                    .rsplit_once(join)
                    .and_then(|(_, last)| last.split_once(test))
                else {
                    continue;
                };
                if !value.trim_start().starts_with('\'') || !value.ends_with('\'') {
                    continue;
                }
                let has_capitals = text.contains(|it: char| it.is_ascii_uppercase());
                let test_of = |letter: char| {
                    format!(" {} {}{test} '{letter}'", join.trim(), subject.trim_start())
                };
                for &letter in letters
                    .iter()
                    .filter(|it| !text.contains(&format!("'{it}'")))
                {
                    let end = unit.range.end..unit.range.end;
                    let both = test_of(letter.to_ascii_lowercase())
                        + &test_of(letter.to_ascii_uppercase());
                    self.replace(
                        end,
                        if has_capitals {
                            both
                        } else {
                            test_of(letter.to_ascii_lowercase())
                        },
                        Change::Alternative,
                    );
                }
            }
        }
    }

    pub(super) fn uncomment_prints(&mut self) {
        let source = self.source;
        for comment in
            lexing::scan(&source.text, source.syntax).filter(|it| it.kind == Kind::Comment)
        {
            let code = comment.text.trim_start_matches(['/', '#', ' ', '\t']);
            if ["print", "puts", "cout"]
                .iter()
                .any(|it| code.starts_with(it))
            {
                self.replace(comment.range(), code.trim_end(), Change::Uncommented);
            }
        }
    }
}

/// `x` and `*`, of `3x4` and `3*4`.
fn without_digits_around<'a>((one, other): (&'a str, &'a str)) -> (&'a str, &'a str) {
    let core = |text: &'a str| text.trim_matches(|it: char| it.is_ascii_digit());
    Some((core(one), core(other)))
        .filter(|it| !it.0.is_empty())
        .unwrap_or_default()
}
