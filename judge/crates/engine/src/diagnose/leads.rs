//! Usual mistakes that a source may have, each with the edit that would remove it. Only a run tells whether one matters.

use std::ops::Range;

use judge_model::{Mistake, Verdict};

use crate::edits::{Edit, Editable, UnitKind};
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
    for at in 0..tokens.len() {
        finder.in_reading(at);
        if symptom.verdict != Verdict::TimeLimit {
            finder.in_statements(at);
        }
        if symptom.verdict == Verdict::WrongAnswer || source.syntax == Syntax::Python {
            finder.in_arithmetic(at, symptom);
        }
    }
    if symptom.verdict == Verdict::WrongAnswer {
        finder.in_number_formats(symptom);
        finder.in_padding(symptom);
        finder.in_separators(symptom);
        if symptom.output.split_whitespace().count() > symptom.expected.split_whitespace().count() {
            for print in source.prints() {
                let texts = finder.literals_in(&print.range).into_iter();
                let mut texts = texts.map(|it| source.text[it].trim_end_matches("\\n"));
                if !texts.any(|text| !text.is_empty() && super::fixed_text::may_be_an_answer(text))
                {
                    finder.add(source.without(print.range.clone()), Mistake::DebugOutput);
                }
            }
        }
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

    fn in_statements(&mut self, at: usize) -> Option<()> {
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

    fn in_arithmetic(&mut self, at: usize, symptom: &Symptom) -> Option<()> {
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
                let wider = if self.source.language == "java" {
                    "long"
                } else {
                    "long long"
                };
                if self.text(at.wrapping_sub(1)) != "long" {
                    self.add(Edit::new(token.range(), wider), Mistake::Narrowing);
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

    fn in_number_formats(&mut self, symptom: &Symptom) {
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
    fn in_padding(&mut self, symptom: &Symptom) {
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
    fn in_separators(&mut self, symptom: &Symptom) {
        let visible =
            |text: &str| text.replace(|it: char| it.is_whitespace() || ",.;".contains(it), "");
        let right = super::fixed_text::agreeing_lines(symptom.expected, symptom.output);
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
}

/// Every `int` as `long long`, with the formats that go with them.
pub fn widened(source: &Editable) -> Option<Edit> {
    let tokens = source.tokens();
    let mut changes = Vec::new();
    for (at, token) in tokens
        .iter()
        .enumerate()
        .filter(|(_, token)| token.text == "int")
    {
        let text = |at: usize| lexing::text_at(&tokens, at);
        let is_mains =
            (1..=2).any(|back| text(at.wrapping_sub(back)) == "main") || text(at + 1) == "main";
        if !is_mains && !["long", "short", "define"].contains(&text(at.wrapping_sub(1))) {
            changes.push((token.range(), "long long".to_owned()));
        }
    }
    for literal in &source.literals {
        for (at, _) in source.text[literal.clone()].match_indices("%d") {
            changes.push((literal.start + at + 1..literal.start + at + 1, "ll".into()));
        }
    }
    changes.sort_by_key(|(range, _)| range.start);
    (!changes.is_empty()).then_some(Edit(changes))
}

/// Gives a variable a value where it is first declared.
pub fn initialised(source: &Editable, name: &str, value: &str) -> Option<Edit> {
    let tokens = source.tokens();
    let mut declarations = tokens.windows(3).filter(|three| {
        let is_in_statement = source
            .units
            .iter()
            .any(|unit| unit.range.contains(&three[1].start));
        three[1].text == name
            && [",", ";"].contains(&three[2].text)
            && (three[0].text == "," || three[0].is_name())
            && !is_in_statement
    });
    let end = declarations.next()?[1].range().end;
    declarations
        .next()
        .is_none()
        .then(|| Edit::new(end..end, format!(" = {value}")))
}

/// Makes room at the end of each array on a line, wherever it is declared with a number for its size.
pub fn enlarged(source: &Editable, line: &str) -> Option<Edit> {
    let tokens = source.tokens();
    let on_line = Vec::from_iter(line.split(|letter| !lexing::is_in_word(letter)));
    let mut changes = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let is_in_statement = || {
            source
                .units
                .iter()
                .any(|unit| unit.range.contains(&token.start))
        };
        if !token.is_name() || !on_line.contains(&token.text) || is_in_statement() {
            continue;
        }
        let mut open = at + 1;
        while tokens.get(open).is_some_and(|it| it.text == "[") {
            let close = partner(&tokens, open)?;
            if close > open + 1 {
                changes.push((tokens[close].start..tokens[close].start, " + 64".to_owned()));
            }
            open = close + 1;
        }
    }
    (!changes.is_empty()).then_some(Edit(changes))
}
