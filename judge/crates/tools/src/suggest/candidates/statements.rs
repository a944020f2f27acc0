//! Changes of a whole statement, condition or argument.

use std::collections::BTreeSet;
use std::ops::Range;

use judge_engine::edits::{Edit, Editable, Unit, UnitKind, operators};
use judge_engine::lexing::{self, Syntax};

use super::{Change, Maker};

impl Maker<'_> {
    pub(super) fn swap(&mut self, one: Range<usize>, other: Range<usize>) {
        let [first, second] = [&one, &other].map(|it| self.source.text[it.clone()].to_owned());
        if first != second && !first.starts_with('"') {
            self.add(Edit(vec![(one, second), (other, first)]), Change::Order);
        }
    }

    /// The last value that is printed or assigned may lack its remainder, its sign or its floor of 0.
    pub(super) fn change_results(&mut self) {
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
                    Change::Remainder,
                );
            }
            let text = source.text[value.clone()].trim();
            if prints.contains(range) || text.contains('-') {
                self.replace(
                    value.clone(),
                    format!("({text}) < 0 ? 0 : {text}"),
                    Change::Floor,
                );
                self.replace(
                    value,
                    format!("({text}) < 0 ? -({text}) : {text}"),
                    Change::Floor,
                );
            }
        }
    }

    /// `if` for `while`, and an `else` too few or too many.
    pub(super) fn change_keywords(&mut self) {
        let is_python = self.source.syntax == Syntax::Python;
        for (at, token) in self.tokens.iter().enumerate() {
            let follows_statement = [";", "}"].contains(&self.text_before(at));
            let meant: &[&str] = match token.text {
                "if" if is_python && token.starts_line => &["elif", "while"],
                "if" if follows_statement && self.follows_an_if(at) => &["else if", "while"],
                "if" => &["while"],
                "elif" | "while" => &["if"],
                "else" if self.text(at + 1) == "if" => &[""],
                _ => &[],
            };
            for keyword in meant {
                self.replace(token.range(), *keyword, Change::Keyword);
            }
        }
    }

    /// Whether the statement that ends before this token is the body of an `if`.
    fn follows_an_if(&self, at: usize) -> bool {
        (0..at)
            .rev()
            .filter(|it| self.text(*it) == "if")
            .any(|head| {
                let body = lexing::partner(self.tokens, head + 1).map(|end| end + 1);
                body.and_then(|body| lexing::last_of_c_statement(self.tokens, body)) == Some(at - 1)
            })
    }

    /// A variable that starts from a number may have to start from it again in each round of a loop.
    pub(super) fn reset_variables(&mut self) {
        let mut resets = BTreeSet::new();
        for four in self.tokens.windows(4) {
            let [name, sign, value, end] = [0, 1, 2, 3].map(|at| four[at].text);
            let is_start = sign == "=" && ["0", "1"].contains(&value) && [",", ";"].contains(&end);
            if four[0].is_name() && is_start {
                resets.insert((name, value));
            }
        }
        let source = self.source;
        for unit in source
            .units
            .iter()
            .filter(|it| it.kind == UnitKind::Statement)
        {
            let at = self.index_at(unit.range.start);
            for (name, value) in &resets {
                if source.stands_in_a_block(&unit.range)
                    && self.scopes.is_in_loop(at)
                    && self.scopes.allows(name, 0, at)
                {
                    let reset = format!("{name} = {value};");
                    self.add(
                        source.followed_by(unit.range.clone(), &reset),
                        Change::Reset,
                    );
                }
            }
        }
    }

    pub(super) fn change_unit(&mut self, unit: &Unit) {
        let (source, range) = (self.source, unit.range.clone());
        match unit.kind {
            UnitKind::Statement => {
                let is_print = source.prints().any(|print| print.range == range);
                let change = if is_print && !source.is_in_a_branch(&range) {
                    Change::DroppedPrint
                } else {
                    Change::DroppedStatement
                };
                self.add(source.without(range.clone()), change);
                let code = &source.code[range.clone()];
                if code == "break;" {
                    self.replace(range.clone(), "return 0;", Change::Jump);
                } else if !["return", "break", "continue"]
                    .iter()
                    .any(|it| code.starts_with(it))
                {
                    let jumps: &[&str] = match source.syntax {
                        Syntax::Python => &["break"],
                        _ if is_print => &["break;", "return 0;"],
                        _ => &["break;"],
                    };
                    let is_in_loop = self.scopes.is_in_loop(self.index_at(range.start));
                    for jump in jumps
                        .iter()
                        .filter(|it| is_in_loop || it.starts_with("return"))
                    {
                        self.add(source.followed_by(range.clone(), jump), Change::Jump);
                    }
                }
                self.change_arguments(&range, is_print);
            }
            UnitKind::Condition => self.change_condition(range),
            UnitKind::Step | UnitKind::Value => {}
        }
    }

    /// Of the first call in a statement.
    fn change_arguments(&mut self, statement: &Range<usize>, is_print: bool) -> Option<()> {
        let tokens = Editable::tokens_in(self.tokens, statement);
        let open = tokens
            .windows(2)
            .position(|it| it[0].is_name() && it[1].text == "(")?
            + 1;
        let inside = &tokens[open + 1..lexing::partner(tokens, open)?];
        let mut ends = operators::outside_brackets(inside, self.source.syntax);
        ends.retain(|at| inside[*at].text == ",");
        let (mut arguments, mut start) = (Vec::new(), 0);
        for end in ends.into_iter().chain([inside.len()]) {
            let argument = &inside[start..end];
            arguments.push(argument.first()?.start..argument.last()?.range().end);
            start = end + 1;
        }
        for pair in arguments.windows(2) {
            self.swap(pair[0].clone(), pair[1].clone());
        }
        for argument in arguments.into_iter().filter(|_| is_print) {
            let code = &self.source.code[argument.clone()];
            if code.chars().all(lexing::is_in_word) {
                self.add(Edit::around(argument, "-", ""), Change::Sign);
            } else if !code.starts_with('~') {
                self.add(Edit::around(argument.clone(), "-(", ")"), Change::Sign);
                for step in ["+1", "-1"] {
                    self.replace(argument.end..argument.end, step, Change::AddedStep);
                }
            }
        }
        Some(())
    }

    fn change_condition(&mut self, range: Range<usize>) {
        let source = self.source;
        let tokens = Editable::tokens_in(self.tokens, &range);
        let joins = tokens.iter().filter(|token| {
            let before = &source.code[range.start..token.start];
            let is_outermost = before.matches('(').count() == before.matches(')').count();
            is_outermost && ["&&", "||", "and", "or"].contains(&token.text)
        });
        let joins = Vec::from_iter(joins);
        for (index, join) in joins.iter().enumerate() {
            let end = joins.get(index + 1).map_or(range.end, |next| next.start);
            self.replace(join.start..end, "", Change::DroppedClause);
        }
        if let Some(first) = joins.first() {
            self.replace(range.start..first.range().end, "", Change::DroppedClause);
        }
    }
}
