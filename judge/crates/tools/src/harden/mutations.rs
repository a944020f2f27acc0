//! The small mistakes that can be made in a source. Some do not compile, and some change nothing.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use judge_model::Change;
use judge_shape::Random;
use regex::Regex;

use judge_engine::edits::{Edit, Editable, operators};
use judge_engine::lexing::{self, Syntax, Token};

/// Each type or literal, and a narrower one.
const NARROWER: [(&str, &str); 14] = [
    ("long long", "int"),
    ("int64_t", "int32_t"),
    ("uint64_t", "uint32_t"),
    ("ll", "int"),
    ("__int128", "long long"),
    ("__int128_t", "long long"),
    ("1LL", "1"),
    ("1ll", "1"),
    ("double", "float"),
    ("i128", "i64"),
    ("u128", "u64"),
    ("i64", "i32"),
    ("u64", "u32"),
    ("f64", "f32"),
];

#[derive(Clone)]
pub struct Mutation {
    pub change: Change,
    pub edit: Edit,
}

impl Mutation {
    fn new(change: Change, range: Range<usize>, text: impl Into<String>) -> Self {
        let edit = Edit::new(range, text);
        Self { change, edit }
    }
}

/// The kinds take turns, so that a short run meets them all.
pub fn of(source: &Editable, seed: u64) -> Vec<Mutation> {
    let (tokens, syntax) = (source.tokens(), source.syntax);
    let mut by_change: BTreeMap<Change, Vec<Mutation>> = BTreeMap::new();
    let all = [
        comparisons(&tokens, syntax),
        off_by_ones(&tokens, syntax),
        narrower_types(&source.code, syntax),
        dropped_statements(source),
        dropped_cases(&tokens, syntax),
    ];
    for mutation in all.into_iter().flatten() {
        by_change.entry(mutation.change).or_default().push(mutation);
    }

    let random = &mut Random::new(seed);
    let mut ranked = Vec::new();
    for mut mutations in by_change.into_values() {
        random.shuffle(&mut mutations);
        ranked.extend(mutations.into_iter().enumerate());
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, mutation)| mutation).collect()
}

fn comparisons(tokens: &[Token], syntax: Syntax) -> Vec<Mutation> {
    let mut mutations = Vec::new();
    for index in operators::without_template_brackets(tokens, syntax) {
        let token = tokens[index];
        if let Some(other) = operators::with_other_bound(token.text) {
            mutations.push(Mutation::new(Change::Comparison, token.range(), other));
        }
    }
    mutations
}

fn off_by_ones(tokens: &[Token], syntax: Syntax) -> Vec<Mutation> {
    let mut mutations = Vec::new();
    let mut add = |range, text: &str| mutations.push(Mutation::new(Change::OffByOne, range, text));
    for (index, pair) in tokens.windows(2).enumerate() {
        let (token, next) = (pair[0], pair[1]);
        let follows_operand = operators::follows_operand(tokens, index);
        match (token.text, next.text) {
            _ if operators::is_step_of_one(tokens, index) => add(token.start..next.range().end, ""),
            ("..=", _) => add(token.range(), ".."),
            ("..", _) if syntax == Syntax::Rust && next.ends_operand() && follows_operand => {
                add(token.range(), "..=");
            }
            ("range", "(") if syntax == Syntax::Python => {
                if let Some(end) = lexing::partner(tokens, index + 1) {
                    add(tokens[end].start..tokens[end].start, " - 1");
                }
            }
            ("." | "return", _) => {}
            (_, number) => match number.parse::<u64>() {
                Ok(0) => add(next.range(), "1"),
                Ok(number) => add(next.range(), &(number - 1).to_string()),
                Err(_) => {}
            },
        }
    }
    mutations
}

/// One at a time, and then all at once, which is the only way that Rust's types still agree.
fn narrower_types(code: &str, syntax: Syntax) -> Vec<Mutation> {
    let mut mutations = Vec::new();
    if syntax == Syntax::Python {
        return mutations;
    }
    for (wide, narrow) in NARROWER {
        let is_whole = |range: &Range<usize>| {
            !code[..range.start].ends_with(lexing::is_in_word)
                && !code[range.end..].starts_with(lexing::is_in_word)
        };
        let places = code.match_indices(wide).map(|(at, _)| at..at + wide.len());
        let edits: Vec<_> = places
            .filter(is_whole)
            .map(|it| (it, narrow.to_owned()))
            .collect();
        let change = Change::NarrowerType;
        if syntax == Syntax::C || edits.len() == 1 {
            let single =
                |edit: &(Range<usize>, String)| Mutation::new(change, edit.0.clone(), narrow);
            mutations.extend(edits.iter().map(single));
        }
        if edits.len() > 1 {
            mutations.push(Mutation {
                change,
                edit: Edit(edits),
            });
        }
    }
    mutations
}

/// Lines that assign, call or jump, and declare nothing.
fn dropped_statements(source: &Editable) -> Vec<Mutation> {
    static STATEMENT: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let target = r"[*+-]*[A-Za-z_][A-Za-z0-9_:]*";
        let action = r" *(?:[\[(.]|->|\+\+|--|[-+*/%&|^]?=|<<=|>>=)";
        Regex::new(&format!(
            r"^(?:{target}{action}.*|[-+]{{2}}.*|break;?|continue;?)$"
        ))
        .ok()
    });
    const NO_STATEMENTS: [&str; 9] = [
        "if", "for", "while", "switch", "return", "else", "elif", "match", "assert",
    ];
    let (mut mutations, mut offset, mut previous) = (Vec::new(), 0, "");
    for line in source.code.split_inclusive('\n') {
        let (text, start) = (line.trim(), offset + line.len() - line.trim_start().len());
        offset += line.len();
        let is_balanced =
            text.matches(['(', '[', '{']).count() == text.matches([')', ']', '}']).count();
        let ends_well = match source.syntax {
            Syntax::Python => !text.ends_with([':', ',', '\\']),
            _ => text.ends_with(';') && !previous.ends_with([',', '=', '(']),
        };
        let first_word = text.split(|c| !lexing::is_in_word(c)).next().unwrap_or("");
        if is_balanced
            && ends_well
            && !NO_STATEMENTS.contains(&first_word)
            && STATEMENT.as_ref().is_some_and(|it| it.is_match(text))
        {
            mutations.push(Mutation {
                change: Change::DroppedStatement,
                edit: source.without(start..start + text.len()),
            });
        }
        previous = text;
    }
    mutations
}

fn dropped_cases(tokens: &[Token], syntax: Syntax) -> Vec<Mutation> {
    let mut mutations = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index + 1..];
        let (Some(first), "if" | "elif") = (rest.first(), token.text) else {
            continue;
        };
        let (start, end, never) = match syntax {
            Syntax::C if first.text == "(" => (first.range().end, lexing::partner(rest, 0), "0"),
            Syntax::Rust if first.text != "let" => (
                first.start,
                lexing::find_outside_brackets(rest, "{"),
                "false ",
            ),
            Syntax::Python if token.starts_line => (
                first.start,
                lexing::find_outside_brackets(rest, ":"),
                "False",
            ),
            _ => continue,
        };
        if let Some(end) = end.map(|end| rest[end]).filter(|end| end.start > start) {
            mutations.push(Mutation::new(Change::DroppedCase, start..end.start, never));
        }
    }
    mutations
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mutants(source: &str, language: &str, change: Change) -> Vec<String> {
        let mut all = of(&Editable::new(source.into(), language).unwrap(), 0);
        all.retain(|mutation| mutation.change == change);
        all.sort_by_key(|mutation| mutation.edit.range().start);
        all.iter()
            .map(|mutation| mutation.edit.apply(source))
            .collect()
    }

    #[test]
    fn templates_streams_strings_and_comments_are_no_comparisons() {
        let source = "#include <map>\nmap<int, set<int>> m; cout << \"<\" << (a < b); // >";
        let only = source.replace("a < b", "a <= b");
        assert_eq!(mutants(source, "cpp", Change::Comparison), [only]);
    }

    #[test]
    fn each_language_loses_its_special_case_in_its_own_syntax() {
        for (language, source, expected) in [
            ("cpp", "if (f(n) == 1) return;", "if (0) return;"),
            ("rust", "if a[0] == 'x' { 1 }", "if false { 1 }"),
            (
                "python",
                "if a[1:] == 0: x = y if z else w",
                "if False: x = y if z else w",
            ),
        ] {
            assert_eq!(mutants(source, language, Change::DroppedCase), [expected]);
        }
    }

    #[test]
    fn a_declaration_is_not_dropped() {
        let source = "int x = 0;\n  x += y;\nreturn (x);\n";
        let only = "int x = 0;\n  \nreturn (x);\n";
        assert_eq!(mutants(source, "cpp", Change::DroppedStatement), [only]);
    }
}
