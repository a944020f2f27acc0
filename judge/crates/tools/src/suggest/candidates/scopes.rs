//! Where a name or a `break` may stand. A compiler refuses only some wrong ones in each build, so few must be made.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use judge_engine::edits::Editable;
use judge_engine::lexing::{self, Token};

/// Its ranges count tokens.
#[derive(Default)]
pub struct Scopes<'a> {
    /// In other languages than C and Java, nothing is ruled out.
    is_known: bool,
    declarations: HashMap<&'a str, Vec<Declaration>>,
    loops: Vec<RangeInclusive<usize>>,
}

struct Declaration {
    scope: RangeInclusive<usize>,
    /// How many indices it takes, if that is plain to see.
    rank: Option<usize>,
}

impl<'a> Scopes<'a> {
    pub fn of(source: &Editable, tokens: &[Token<'a>]) -> Self {
        let mut scopes = Self {
            is_known: source.syntax.has_statements_of_c(),
            ..Self::default()
        };
        let text = |at: usize| lexing::text_at(tokens, at);
        let (mut open, mut macros) = (Vec::<usize>::new(), Vec::new());
        for (at, token) in tokens.iter().enumerate() {
            match token.text {
                "(" | "{" | "[" => open.push(at),
                ")" | "}" | "]" => _ = open.pop(),
                _ => {}
            }
            let before = text(at.wrapping_sub(1));
            let is_in_statement = || {
                source
                    .units
                    .iter()
                    .any(|it| it.range.contains(&token.start))
            };
            if !token.is_name() || is_in_statement() {
                continue;
            }
            let is_macro_loop = macros.contains(&token.text) && text(at + 1) == "(";
            if is_macro_loop || ["for", "while", "do"].contains(&token.text) {
                let last = lexing::last_of_c_statement(tokens, at).unwrap_or(at);
                scopes.loops.push(at..=last);
                if is_macro_loop {
                    scopes.declare(text(at + 2), at..=last, Some(0));
                }
            } else if before == "define" {
                macros.push(token.text);
                scopes.declare(token.text, at..=tokens.len(), None);
            } else if at > 0 && (tokens[at - 1].is_name() || [",", "*", "&", ">"].contains(&before))
            {
                let last = match open.last() {
                    None => Some(tokens.len()),
                    Some(&bracket) if text(bracket) == "(" => {
                        lexing::last_of_c_statement(tokens, bracket)
                    }
                    Some(&bracket) => lexing::partner(tokens, bracket),
                };
                let is_plain = before != "*" && before != ">" && text(at + 1) != "(";
                let rank = indices_after(tokens, at).filter(|_| is_plain);
                scopes.declare(token.text, at + 1..=last.unwrap_or(at), rank);
            }
        }
        scopes
    }

    fn declare(&mut self, name: &'a str, scope: RangeInclusive<usize>, rank: Option<usize>) {
        self.declarations
            .entry(name)
            .or_default()
            .push(Declaration { scope, rank });
    }

    /// Whether the name may stand here with so many indices.
    pub fn allows(&self, name: &str, rank: usize, at: usize) -> bool {
        let mut declarations = self.declarations.get(name).into_iter().flatten();
        let innermost = declarations.rfind(|it| it.scope.contains(&at));
        !self.is_known || innermost.is_some_and(|it| it.rank.is_none_or(|its| its == rank))
    }

    pub fn is_in_loop(&self, at: usize) -> bool {
        !self.is_known || self.loops.iter().any(|body| body.contains(&at))
    }
}

pub fn indices_after(tokens: &[Token], name: usize) -> Option<usize> {
    let (mut count, mut next) = (0, name + 1);
    while lexing::text_at(tokens, next) == "[" {
        (count, next) = (count + 1, lexing::partner(tokens, next)? + 1);
    }
    Some(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_holds_to_the_end_of_its_block_or_loop() {
        let text =
            "int g[9]; int f(int p) { A; } int main() { int n; for (int i = 0; i < n; i++) B; C; }";
        let source = Editable::new(text.into(), "c").unwrap();
        let tokens = source.tokens();
        let scopes = Scopes::of(&source, &tokens);
        let seen_from = |mark: &str| {
            let at = tokens.iter().position(|it| it.text == mark).unwrap();
            let names = ["g", "p", "n", "i"].into_iter();
            let names = names.filter(|name| scopes.allows(name, 0, at));
            (
                String::from_iter(names),
                scopes.allows("g", 1, at),
                scopes.is_in_loop(at),
            )
        };
        assert_eq!(seen_from("A"), ("p".into(), true, false));
        assert_eq!(seen_from("B"), ("ni".into(), true, true));
        assert_eq!(seen_from("C"), ("n".into(), true, false));
    }
}
