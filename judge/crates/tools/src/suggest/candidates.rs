//! The one-line changes that are tried, each with a weight for how often it is the fix that a person needs.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use judge_engine::diagnose::leads::{self, Symptom};
use judge_engine::edits::{Edit, Editable, Unit, UnitKind, operators};
use judge_engine::lexing::{self, Token};

/// Each token, a token that may have been meant, and the weight.
const SWAPS: [(&str, &str, f64); 40] = [
    ("<", ">", 2.),
    (">", "<", 2.),
    ("<=", ">=", 2.),
    (">=", "<=", 2.),
    ("==", "!=", 2.),
    ("!=", "==", 2.),
    ("==", ">=", 3.),
    ("==", "<=", 3.),
    ("==", ">", 1.),
    ("==", "<", 1.),
    ("<=", "==", 1.),
    (">=", "==", 1.),
    ("<", "!=", 1.),
    (">", "!=", 1.),
    ("<", "==", 1.),
    (">", "==", 1.),
    ("!=", "<", 1.),
    ("!=", ">", 1.),
    ("&&", "||", 5.),
    ("||", "&&", 5.),
    ("and", "or", 5.),
    ("or", "and", 5.),
    ("+", "-", 2.),
    ("-", "+", 2.),
    ("*", "+", 1.),
    ("+", "*", 1.),
    ("/", "%", 1.),
    ("%", "/", 1.),
    ("++", "--", 2.),
    ("--", "++", 2.),
    ("+=", "=", 2.),
    ("=", "+=", 2.),
    ("+=", "-=", 2.),
    ("-=", "+=", 2.),
    ("min", "max", 3.),
    ("max", "min", 3.),
    ("break", "continue", 2.),
    ("continue", "break", 2.),
    ("true", "false", 2.),
    ("false", "true", 2.),
];
const NO_VARIABLES: &str = "if else for while do return break continue case default switch sizeof goto int long short char \
    unsigned signed double float bool void const static struct auto true false NULL EOF std cin cout cerr endl ll using namespace \
    in not and or is def elif import from as pass lambda None True False let mut fn stdin stdout";

pub const USUAL_MISTAKE: f64 = 10.;

pub struct Candidate {
    pub edit: Edit,
    pub weight: f64,
}

/// The heaviest come first. `input` is the start of the failing one.
pub fn of(input: &[u8], source: &Editable, symptom: &Symptom) -> Vec<Candidate> {
    let tokens = source.tokens();
    let mut maker = Maker {
        source,
        tokens: &tokens,
        made: Vec::new(),
    };
    for lead in leads::of(source, symptom) {
        maker.add(lead.edit, USUAL_MISTAKE);
    }
    maker.change_operators();
    maker.change_numbers();
    maker.change_variables();
    maker.change_strings(symptom);
    maker.extend_alternatives(input);
    maker.change_results();
    maker.widen_types();
    source.units.iter().for_each(|unit| maker.change_unit(unit));

    let (mut made, mut seen) = (maker.made, HashSet::new());
    made.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    made.retain(|it| !source.text[it.edit.range()].contains('\n') && seen.insert(it.edit.clone()));
    made
}

struct Maker<'a> {
    source: &'a Editable,
    tokens: &'a [Token<'a>],
    made: Vec<Candidate>,
}

impl<'a> Maker<'a> {
    fn add(&mut self, edit: Edit, weight: f64) {
        self.made.push(Candidate { edit, weight });
    }

    fn replace(&mut self, range: Range<usize>, text: impl Into<String>, weight: f64) {
        self.add(Edit::new(range, text), weight);
    }

    fn text(&self, at: usize) -> &'a str {
        lexing::text_at(self.tokens, at)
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
                self.replace(token.range(), meant, 8.);
            }
            for (_, meant, weight) in SWAPS.iter().filter(|(typed, ..)| *typed == token.text) {
                self.replace(token.range(), *meant, *weight);
            }
            let ends_term = !["*", "/", "%", "."].contains(&self.text(at + 2));
            if operators::is_step_of_one(self.tokens, at) && ends_term {
                self.replace(
                    self.tokens[at - 1].range().end..self.tokens[at + 1].range().end,
                    "",
                    5.,
                );
            }
        }
    }

    fn change_numbers(&mut self) {
        let value = |token: &Token| token.text.parse::<i64>().ok();
        let others = BTreeSet::from_iter(
            self.tokens
                .iter()
                .filter_map(value)
                .filter(|it| *it < 1000)
                .take(12),
        );
        for (at, token) in self.tokens.iter().enumerate() {
            let Some(number) = value(token).filter(|_| {
                ![".", "return"].contains(&self.text(at.wrapping_sub(1))) || token.text != "0"
            }) else {
                continue;
            };
            let larger = number.saturating_mul(10);
            if !self.is_in_code(*token) {
                let is_size = self.text(at.wrapping_sub(1)) == "[";
                let meant = if is_size {
                    vec![larger]
                } else {
                    vec![number + 1, number - 1, larger]
                };
                meant
                    .into_iter()
                    .filter(|it| *it != number)
                    .for_each(|it| self.replace(token.range(), it.to_string(), 3.));
                continue;
            }
            let near = [
                (number.saturating_add(1), 4.),
                (number - 1, 4.),
                (larger, 2.),
                (number / 10, 1.),
                (number.saturating_add(2), 1.),
                (number - 2, 1.),
            ];
            for (meant, weight) in near.into_iter().chain(others.iter().map(|it| (*it, 0.5))) {
                if meant != number
                    && (meant >= 0 || meant == -1 && self.text(at.wrapping_sub(1)) != "-")
                {
                    self.replace(token.range(), meant.to_string(), weight);
                }
            }
        }
    }

    /// How many indices follow a name. None, if it names no variable.
    fn rank(&self, at: usize) -> Option<usize> {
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
        let (mut rank, mut next) = (0, at + 1);
        while self.text(next) == "[" {
            (rank, next) = (rank + 1, lexing::partner(self.tokens, next)? + 1);
        }
        Some(rank)
    }

    fn change_variables(&mut self) {
        /// A name that stands further away is seldom the one that was meant, or in scope.
        const NEAR: usize = 250;
        let uses =
            Vec::from_iter((0..self.tokens.len()).filter_map(|at| Some((at, self.rank(at)?))));
        for &(at, rank) in &uses {
            let token = self.tokens[at];
            let alike = uses
                .iter()
                .filter(|(other, its)| *its == rank && other.abs_diff(at) < NEAR);
            let names = BTreeSet::from_iter(alike.map(|(other, _)| self.text(*other)));
            for name in names.into_iter().filter(|name| *name != token.text) {
                self.replace(token.range(), name, 1.);
            }

            let (before, after) = (self.text(at.wrapping_sub(1)), self.text(at + 1));
            let is_stored = ["=", "+=", "-=", "*=", "/=", "++", "--", "in"].contains(&after)
                || ["&", "++", "--", ">>"].contains(&before);
            let is_stored = is_stored || after == "%" && self.text(at + 2) == "=";
            if rank == 0 && !is_stored {
                let binds = |text: &str| ["*", "/", "%", "-", "!"].contains(&text);
                let (open, close) = if binds(before) || binds(after) && after != "-" {
                    ("(", ")")
                } else {
                    ("", "")
                };
                for step in ["+1", "-1"] {
                    self.add(
                        Edit::around(token.range(), open, &format!("{step}{close}")),
                        1.,
                    );
                }
            }
        }
    }

    fn change_strings(&mut self, symptom: &Symptom) {
        let source = self.source;
        let prints = Vec::from_iter(source.prints());
        let (expected, printed) = symptom.first_tokens();
        let mut lines = symptom.expected.lines().zip(symptom.output.lines());
        let (expected_line, printed_line) = lines
            .find(|(one, other)| one.trim() != other.trim())
            .unwrap_or_default();
        for literal in &source.literals {
            let text = &source.text[literal.clone()];
            if !prints
                .iter()
                .any(|print| print.range.contains(&literal.start))
            {
                continue;
            }
            for (right, wrong) in [
                (expected, printed),
                (expected_line.trim(), printed_line.trim()),
            ] {
                if !wrong.is_empty()
                    && text.contains(wrong)
                    && !right.contains(['"', '\'', '\\', '%'])
                {
                    // Putting an answer of the case into the source is easy, and proves little.
                    let is_like = wrong.eq_ignore_ascii_case(right)
                        || !source.text.contains(right) && right.contains(char::is_alphabetic);
                    self.replace(
                        literal.clone(),
                        text.replace(wrong, right),
                        if is_like { 20. } else { 2. },
                    );
                }
            }
        }
    }

    /// `c == 'a' || c == 'e'` may lack a letter of the input.
    fn extend_alternatives(&mut self, input: &[u8]) {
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
                        2.,
                    );
                }
            }
        }
    }

    /// The last value that is printed or assigned may lack its remainder, its sign or its floor of 0.
    fn change_results(&mut self) {
        let source = self.source;
        let follows_percent = self
            .tokens
            .windows(2)
            .filter(|pair| pair[0].text == "%" && pair[1].ends_operand());
        let moduli = BTreeSet::from_iter(
            follows_percent
                .map(|pair| pair[1].text)
                .filter(|it| it.len() > 2),
        );
        let prints = Vec::from_iter(source.prints().map(|it| it.range.clone()));
        for unit in source
            .units
            .iter()
            .filter(|unit| unit.kind == UnitKind::Statement && source.syntax.has_statements_of_c())
        {
            let (code, range) = (&source.code[unit.range.clone()], &unit.range);
            let value = match prints.contains(range) {
                true => code
                    .rfind(',')
                    .filter(|_| code.ends_with(");"))
                    .map(|comma| range.start + comma + 1..range.end - 2),
                false => code
                    .find('=')
                    .map(|sign| range.start + sign + 1..range.end - 1),
            };
            let Some(value) = value else { continue };
            for modulus in &moduli {
                self.add(
                    Edit::around(value.clone(), "(", &format!(") % {modulus}")),
                    3.,
                );
            }
            let text = source.text[value.clone()].trim();
            if prints.contains(range) || text.contains('-') {
                self.replace(value.clone(), format!("({text}) < 0 ? 0 : {text}"), 1.);
                self.replace(value, format!("({text}) < 0 ? -({text}) : {text}"), 1.);
            }
        }
    }

    fn widen_types(&mut self) {
        for (at, token) in self.tokens.iter().enumerate() {
            let is_variable = self.text(at + 2) != "("
                && !["long", "short", "("].contains(&self.text(at.wrapping_sub(1)));
            match token.text {
                "float" => self.replace(token.range(), "double", 5.),
                "int" if is_variable && self.source.syntax.has_statements_of_c() => {
                    self.replace(token.range(), "long long", 3.)
                }
                _ => {}
            }
        }
    }

    fn change_unit(&mut self, unit: &Unit) {
        let (source, range) = (self.source, unit.range.clone());
        let inside = Vec::from_iter(
            self.tokens
                .iter()
                .filter(|token| range.contains(&token.start))
                .copied(),
        );
        match unit.kind {
            UnitKind::Statement => {
                self.add(source.without(range.clone()), 3.);
                if source.syntax.has_statements_of_c()
                    && source.prints().any(|print| print.range == range)
                {
                    for jump in [" return 0;}", " break;}"] {
                        self.add(Edit::around(range.clone(), "{", jump), 2.);
                    }
                }
            }
            UnitKind::Condition => {
                let is_join = |token: &&Token| ["&&", "||", "and", "or"].contains(&token.text);
                let is_outermost = |join: &&Token| {
                    let before = &source.code[range.start..join.start];
                    before.matches('(').count() == before.matches(')').count()
                };
                let joins = Vec::from_iter(inside.iter().filter(is_join).filter(is_outermost));
                for (index, join) in joins.iter().enumerate() {
                    let end = joins.get(index + 1).map_or(range.end, |next| next.start);
                    self.replace(join.start..end, "", 2.);
                }
                if let Some(first) = joins.first() {
                    self.replace(range.start..first.range().end, "", 2.);
                }
            }
            UnitKind::Step | UnitKind::Value => {}
        }
    }
}
