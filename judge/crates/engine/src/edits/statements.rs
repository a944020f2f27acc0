//! Finds the statements, conditions and initial values of a source, each of which can be swapped for another.

use std::ops::Range;

use crate::lexing::{self, Syntax, Token, partner};

const TYPE_WORDS: [&str; 9] = [
    "int", "long", "short", "char", "unsigned", "double", "float", "bool", "ll",
];
const JUMPS: [&str; 5] = ["return", "goto", "throw", "delete", "new"];

#[derive(Clone, Debug)]
pub struct Unit {
    pub range: Range<usize>,
    pub kind: UnitKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnitKind {
    /// With its semicolon. It declares nothing.
    Statement,
    Condition,
    /// The first or the last part of a `for`.
    Step,
    /// What a local number starts with.
    Value,
}

pub fn units(tokens: &[Token], syntax: Syntax) -> Vec<Unit> {
    if syntax == Syntax::Python {
        return of_python(tokens);
    }
    let declaring_macros = Vec::from_iter(lexing::lines(tokens).filter_map(declaring_macro));
    let tokens = without_directives(tokens);
    let mut reader = Reader {
        tokens: &tokens,
        declaring_macros,
        ..Reader::default()
    };
    for body in function_bodies(&tokens) {
        reader.read_block(body.start + 1..body.end - 1);
    }
    reader.units
}

/// The name in a line such as `#define INT(n) int n; cin >> n`.
fn declaring_macro<'a>(line: &'a [Token<'a>]) -> Option<&'a str> {
    let text = |at| lexing::text_at(line, at);
    if [text(0), text(1), text(3)] != ["#", "define", "("] {
        return None;
    }
    let reader = Reader {
        tokens: line,
        ..Reader::default()
    };
    let start = (partner(line, 3)? + 1..line.len()).find(|at| text(*at) != "\\")?;
    (text(start) != "do" && reader.declares(start)).then_some(line[2].text)
}

/// The bodies of functions, with their braces, of which one function can hold several copies.
pub fn copyable_bodies(tokens: &[Token]) -> Vec<Range<usize>> {
    let tokens = without_directives(tokens);
    // A label may stand only once, and each copy of a static array would take room.
    let is_single = |token: &Token| ["#", "goto", "static"].contains(&token.text);
    let mut bodies = function_bodies(&tokens);
    bodies.retain(|body| !tokens[body.clone()].iter().any(is_single));
    let in_text = |body: &Range<usize>| tokens[body.start].start..tokens[body.end - 1].range().end;
    bodies.iter().map(in_text).collect()
}

/// The `constexpr` functions, which may run in the compiler, where no variable can choose an edit.
pub fn constant_functions(tokens: &[Token]) -> Vec<Range<usize>> {
    let text = |at| lexing::text_at(tokens, at);
    let function_at = |start: usize| {
        let mut at = start;
        while tokens.get(at)?.text != ";" {
            let is_brace = text(at) == "{";
            at = partner(tokens, at)?;
            // Braces may hold a member's initial value too.
            if is_brace && ![",", "{"].contains(&text(at + 1)) {
                return Some(tokens[start].start..tokens[at].range().end);
            }
            at += 1;
        }
        None
    };
    let is_keyword = |at: &usize| ["constexpr", "consteval"].contains(&text(*at));
    let starts = (0..tokens.len()).filter(is_keyword);
    starts
        .filter(|at| *at == 0 || text(at - 1) != "if")
        .filter_map(function_at)
        .collect()
}

/// The ranges count tokens.
fn function_bodies(tokens: &[Token]) -> Vec<Range<usize>> {
    let (mut bodies, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let opens_function =
            tokens[at].text == "{" && at > 0 && [")", "const"].contains(&tokens[at - 1].text);
        match partner(tokens, at).filter(|_| opens_function) {
            Some(end) => {
                bodies.push(at..end + 1);
                at = end + 1;
            }
            None => at += 1,
        }
    }
    bodies
}

/// A statement with a directive in it could not be copied, so a `#` is left for the reader to see.
fn without_directives<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let kept = lexing::lines(tokens).flat_map(|line| match line[0].text {
        "#" => &line[..1],
        _ => line,
    });
    kept.copied().collect()
}

/// A statement is the rest of a line that is whole by itself, after any `if x:` or the like.
fn of_python(tokens: &[Token]) -> Vec<Unit> {
    const HEADS: [&str; 10] = [
        "if", "elif", "else", "for", "while", "def", "class", "with", "try", "except",
    ];
    let mut reader = Reader {
        tokens,
        ..Reader::default()
    };
    let mut at = 0;
    while at < tokens.len() {
        let end = lexing::end_of_statement(tokens, at);
        if HEADS.contains(&tokens[at].text) {
            let colon = reader.find(at..end, ":").unwrap_or(end - 1);
            if ["if", "elif", "while"].contains(&tokens[at].text) {
                reader.add(at + 1..colon, UnitKind::Condition);
            }
            at = colon + 1;
        }
        reader.add(at..end, UnitKind::Statement);
        at = end;
    }
    reader.units
}

/// Its ranges count tokens.
#[derive(Default)]
struct Reader<'a> {
    tokens: &'a [Token<'a>],
    declaring_macros: Vec<&'a str>,
    units: Vec<Unit>,
}

impl Reader<'_> {
    fn add(&mut self, part: Range<usize>, kind: UnitKind) {
        let tokens = self.tokens.get(part).unwrap_or_default();
        if let (Some(first), Some(last)) = (tokens.first(), tokens.last())
            && tokens.iter().all(|token| token.text != "#")
        {
            let range = first.start..last.range().end;
            self.units.push(Unit { range, kind });
        }
    }

    /// Outside brackets.
    fn find(&self, part: Range<usize>, wanted: &str) -> Option<usize> {
        let inside = self.tokens.get(part.clone())?;
        Some(part.start + lexing::find_outside_brackets(inside, wanted)?)
    }

    fn read_block(&mut self, block: Range<usize>) {
        let mut at = block.start;
        while at < block.end {
            let Some(next) = self.read_one(at..block.end) else {
                return;
            };
            at = next;
        }
    }

    /// Returns where the next one starts.
    fn read_one(&mut self, rest: Range<usize>) -> Option<usize> {
        let at = rest.start;
        let has_brackets = self.tokens.get(at + 1)?.text == "(";
        match self.tokens[at].text {
            "{" | "}" | ";" | "#" | "else" | "do" | "try" => return Some(at + 1),
            "case" | "default" => return Some(self.find(rest, ":")? + 1),
            _ if self.tokens[at + 1].text == ":" => return Some(at + 2),
            _ if !has_brackets || !self.tokens[at].is_name() => {}
            word => {
                let end = partner(self.tokens, at + 1)?;
                let next = self.tokens.get(end + 1)?;
                match word {
                    "if" | "while" if !self.declares(at + 2) => {
                        self.add(at + 2..end, UnitKind::Condition)
                    }
                    "for" => _ = self.read_loop_head(at + 2..end),
                    // A macro such as `rep(i, n)` heads a statement.
                    _ if word != "return" && (next.text == "{" || next.is_name()) => {}
                    "if" | "while" | "switch" => {}
                    _ => return self.read_simple(rest),
                }
                return Some(end + 1);
            }
        }
        self.read_simple(rest)
    }

    fn read_simple(&mut self, rest: Range<usize>) -> Option<usize> {
        let end = self.find(rest.clone(), ";")?;
        if self.declares(rest.start) {
            self.read_declaration(rest.start..end);
        } else {
            self.add(rest.start..end + 1, UnitKind::Statement);
        }
        Some(end + 1)
    }

    fn read_loop_head(&mut self, head: Range<usize>) -> Option<()> {
        let first = self.find(head.clone(), ";")?;
        let second = self.find(first + 1..head.end, ";")?;
        if self.declares(head.start) {
            self.read_declaration(head.start..first);
        } else {
            self.add(head.start..first, UnitKind::Step);
        }
        self.add(first + 1..second, UnitKind::Condition);
        self.add(second + 1..head.end, UnitKind::Step);
        Some(())
    }

    fn read_declaration(&mut self, mut rest: Range<usize>) {
        let is_number = TYPE_WORDS.contains(&self.tokens[rest.start].text);
        while let Some(sign) = self.find(rest.clone(), "=") {
            let end = self.find(sign..rest.end, ",").unwrap_or(rest.end);
            let value = &self.tokens[sign + 1..end];
            if is_number && self.tokens[sign - 1].is_name() && value.iter().all(|it| it.text != "{")
            {
                self.add(sign + 1..end, UnitKind::Value);
            }
            // The body of a lambda.
            if let Some(body) = self
                .find(sign + 2..end, "{")
                .filter(|_| value[0].text == "[")
            {
                self.read_block(body..end);
            }
            rest.start = end;
        }
    }

    fn declares(&self, mut at: usize) -> bool {
        let text = |at: usize| lexing::text_at(self.tokens, at);
        if !self.tokens[at].is_name() || JUMPS.contains(&text(at)) {
            return false;
        }
        while text(at + 1) == "::" {
            at += 2;
        }
        let is_name = self.tokens.get(at + 1).is_some_and(|next| next.is_name());
        let is_pointer =
            ["*", "&"].contains(&text(at + 1)) && ["=", ";", ","].contains(&text(at + 3));
        TYPE_WORDS.contains(&text(at))
            || text(at) == "auto"
            || self.declaring_macros.contains(&text(at))
            || is_name && !["and", "or"].contains(&text(at + 1))
            || is_pointer && text(at + 3) == "="
            || text(at + 1) == "<" && lexing::opens_template(&self.tokens[at + 1..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(code: &str, syntax: Syntax) -> Vec<&str> {
        Vec::from_iter(
            units(&lexing::tokens(code, syntax), syntax)
                .into_iter()
                .map(|unit| &code[unit.range]),
        )
    }

    #[test]
    fn declarations_give_only_their_values() {
        let code = "#define rep(i,n) \\\n for(i=0;i<n;i++)\nint g=1; int main(){ std::vector<int> v(3); int a=2,b[2]={1};\
                    for(int i=0;i<a;i++) if(i>b[0]) a--; else { f(a); } rep(j,a) a+=j; return a; }";
        let expected = [
            "2",
            "0",
            "i<a",
            "i++",
            "i>b[0]",
            "a--;",
            "f(a);",
            "a+=j;",
            "return a;",
        ];
        assert_eq!(texts(code, Syntax::C), expected);
    }

    #[test]
    fn a_macro_may_declare() {
        let code = "#define INT(n) int n; cin >> n\n#define vv(T, a) \\\n vector<vector<T>> a\n\
                    #define say(a) cout << a\nint main() { INT(n); vv(int, b); say(n); }";
        assert_eq!(texts(code, Syntax::C), ["say(n);"]);
    }

    #[test]
    fn only_functions_are_constant_code() {
        let code = "constexpr int N = 5; struct M { constexpr M(int a): v{a}, w(a) { v++; } };\
                    int f() { if constexpr (N) { g(); } } constexpr int h() noexcept { return 1; }";
        let found = constant_functions(&lexing::tokens(code, Syntax::C));
        assert_eq!(
            Vec::from_iter(found.into_iter().map(|range| &code[range])),
            [
                "constexpr M(int a): v{a}, w(a) { v++; }",
                "constexpr int h() noexcept { return 1; }"
            ]
        );
    }

    #[test]
    fn a_python_statement_may_follow_a_colon_or_span_lines() {
        let code = "if a[1:] == b: print(a,\n  b)\nelse:\n    c = 1\n";
        assert_eq!(
            texts(code, Syntax::Python),
            ["a[1:] == b", "print(a,\n  b)", "c = 1"]
        );
    }
}
