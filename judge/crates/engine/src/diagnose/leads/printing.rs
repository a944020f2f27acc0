//! Output that has the wrong form, or more in it than the answer.

use judge_model::Mistake;

use super::{Finder, Symptom};
use crate::diagnose::fixed_text::{agreeing_lines, may_be_an_answer};
use crate::edits::{Edit, Unit};
use crate::lexing::Syntax;

impl Finder<'_> {
    pub(super) fn in_number_formats(&mut self, symptom: &Symptom) {
        let (expected, printed) = symptom.first_tokens();
        let decimals_of = |number: &str| {
            number.split_once('.').map_or(0, |(_, tail)| {
                tail.bytes().take_while(u8::is_ascii_digit).count()
            })
        };
        let decimals = decimals_of(expected);
        let is_number = |token: &str| token.contains(|it: char| it.is_ascii_digit());
        if !is_number(expected)
            || !is_number(printed)
            || decimals == decimals_of(printed) && !printed.contains("e+")
        {
            return;
        }
        let mistake = Mistake::NumberFormat {
            decimals: Some(decimals).filter(|it| *it > 0),
        };
        let source = self.source;
        for print in source.prints() {
            let (range, code) = (&print.range, &source.code[print.range.clone()]);
            if let Some(stream) = code.find("cout").filter(|_| !code.contains("setprecision")) {
                let name = &code[..stream + "cout".len()];
                let before = format!("{{{name}.setf({name}.fixed); {name}.precision({decimals}); ");
                self.add(Edit::around(range.clone(), &before, "}"), mistake.clone());
            } else if source.syntax == Syntax::Python
                && code.starts_with("print(")
                && code.ends_with(')')
            {
                let before = format!("'%.{decimals}f' % (");
                self.add(
                    Edit::around(range.start + "print(".len()..range.end - 1, &before, ")"),
                    mistake.clone(),
                );
            }
            for literal in self.literals_in(range) {
                let format = &source.text[literal.clone()];
                let mut changes = Vec::new();
                for (at, _) in format.match_indices('%') {
                    let rest = format[at + 1..]
                        .trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
                    let kind = rest.trim_start_matches(['l', 'L']);
                    if kind.starts_with(['f', 'g', 'e']) {
                        let place = literal.start + at + 1..literal.end - kind.len() + 1;
                        changes.push((
                            place,
                            format!(".{decimals}{}f", &rest[..rest.len() - kind.len()]),
                        ));
                    }
                }
                if !changes.is_empty() {
                    self.add(Edit(changes), mistake.clone());
                }
            }
        }
    }

    /// `0:1` for `00:01`.
    pub(super) fn in_padding(&mut self, symptom: &Symptom) {
        let (expected, printed) = symptom.first_tokens();
        if expected.len() <= printed.len() || expected.replace('0', "") != printed.replace('0', "")
        {
            return;
        }
        let source = self.source;
        for literal in Vec::from_iter(
            source
                .prints()
                .flat_map(|print| self.literals_in(&print.range)),
        ) {
            let padded = source.text[literal.clone()]
                .replace("%2d", "%d")
                .replace("%d", "%02d");
            if padded.contains("%02d") {
                self.add(
                    Edit::new(literal, padded),
                    Mistake::NumberFormat { decimals: None },
                );
            }
        }
    }

    /// Only where the first wrong tokens differ in nothing but what stands between them.
    pub(super) fn in_separators(&mut self, symptom: &Symptom) {
        let visible =
            |text: &str| text.replace(|it: char| it.is_whitespace() || ",.;".contains(it), "");
        let right = agreeing_lines(symptom.expected, symptom.output);
        let up_to_wrong_line = String::from_iter(symptom.expected.lines().take(right + 1));
        if !visible(symptom.output).starts_with(&visible(&up_to_wrong_line)) {
            return;
        }
        let source = self.source;
        for print in source.prints() {
            for literal in self.literals_in(&print.range) {
                let text = &source.text[literal.clone()];
                let bare = text
                    .trim_start_matches("\\n")
                    .trim_end_matches("\\n")
                    .trim();
                let ways = [
                    format!("{text}\\n"),
                    format!("{text} "),
                    format!("{bare}\\n"),
                    format!("{bare} "),
                    bare.into(),
                    text.replace(' ', "\\n"),
                    text.replace("\\n", " "),
                    text.replace(' ', ""),
                    text.replace("\\t", " "),
                    text.replace(' ', "\\t"),
                    text.replace("  ", " "),
                    text.replace([',', ';'], " ").replace("  ", " "),
                    format!("{}\\n", bare.trim_end_matches('.')),
                ];
                for (index, way) in ways.iter().enumerate() {
                    if way != text && !ways[..index].contains(way) {
                        self.add(Edit::new(literal.clone(), way), Mistake::WrongSeparator);
                    }
                }
            }
            let code = &source.code[print.range.clone()];
            if code.contains("cout") && !code.ends_with("endl;") {
                let end = print.range.end - 1;
                for separator in [" << ' '", " << '\\n'"] {
                    self.add(Edit::new(end..end, separator), Mistake::WrongSeparator);
                }
            }
        }
    }

    pub(super) fn in_surplus_output(&mut self, symptom: &Symptom) {
        let [expected, printed] = [symptom.expected, symptom.output].map(str::split_whitespace);
        let length = |text: &str| text.replace(char::is_whitespace, "").len();
        let runs_on = symptom.output.trim().starts_with(symptom.expected.trim())
            && length(symptom.output) > length(symptom.expected);
        if printed.count() <= expected.count() && !runs_on {
            return;
        }
        let source = self.source;
        let could_go = |print: &&Unit| {
            let texts = self.literals_in(&print.range).into_iter();
            let mut texts = texts.map(|it| source.text[it].trim_end_matches("\\n"));
            !texts.any(|text| !text.is_empty() && may_be_an_answer(text))
        };
        // One in a branch is more often an answer, for cases that we do not have.
        let (in_branches, others): (Vec<_>, Vec<_>) = source
            .prints()
            .filter(could_go)
            .partition(|it| source.is_in_a_branch(&it.range));
        for print in others {
            self.add(source.without(print.range.clone()), Mistake::DebugOutput);
        }
        let jumps: &[&str] = match source.syntax {
            Syntax::Python => &["raise SystemExit", "return", "break"],
            Syntax::C if source.text.contains("void") => &["return 0;", "return;", "break;"],
            Syntax::C => &["return 0;", "break;"],
            _ => &["return;"],
        };
        for jump in jumps {
            for print in source.prints() {
                self.add(
                    source.followed_by(print.range.clone(), jump),
                    Mistake::GoesOnPrinting,
                );
            }
        }
        for print in in_branches {
            self.add(source.without(print.range.clone()), Mistake::DebugOutput);
        }
    }
}
