//! Holds the facts and the two catalogues against each other.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use judge_model::Listing;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::Parser;
use syn::punctuated::Punctuated;

use super::*;

/// Messages that are looked up by name, which the tests of `--help` and of the page cover.
const NOT_OF_FACTS: [&str; 2] = ["help-", "page-"];

/// What one message is made of.
#[derive(Default)]
struct Parts {
    fields: BTreeSet<&'static str>,
    words: String,
}

impl Parts {
    fn add_pattern(&mut self, pattern: &Pattern<&'static str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.words += &format!("{value} "),
                PatternElement::Placeable { expression } => self.add_expression(expression),
            }
        }
    }

    fn add_expression(&mut self, expression: &Expression<&'static str>) {
        match expression {
            Expression::Inline(inline) => self.add_inline(inline),
            Expression::Select { selector, variants } => {
                self.add_inline(selector);
                for variant in variants {
                    self.add_pattern(&variant.value);
                }
            }
        }
    }

    fn add_inline(&mut self, inline: &InlineExpression<&'static str>) {
        match inline {
            InlineExpression::VariableReference { id } => _ = self.fields.insert(id.name),
            InlineExpression::Placeable { expression } => self.add_expression(expression),
            InlineExpression::FunctionReference { id, arguments } => {
                let is_known = FUNCTIONS.iter().any(|(name, _)| *name == id.name);
                assert!(is_known, "there is no function {}", id.name);
                for argument in &arguments.positional {
                    self.add_inline(argument);
                }
                if id.name == "COUNT" {
                    self.words += "some nouns ";
                }
            }
            InlineExpression::StringLiteral { .. } => {}
            other => panic!("{other:?} is not checked; give the fact a field instead"),
        }
    }

    /// Whether it has words of English, beside `code`, --flags and names such as problem.toml.
    fn is_prose(&self) -> bool {
        let outside_code = self.words.split('`').step_by(2);
        let is_word = |word: &str| {
            let word = word.trim_matches([',', ';', ':']);
            word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase())
        };
        let mut words = outside_code.flat_map(str::split_whitespace);
        words.any(is_word)
    }

    fn has_chinese(&self) -> bool {
        let is_han = |character: char| ('\u{4e00}'..='\u{9fff}').contains(&character);
        self.words.chars().any(is_han)
    }
}

fn messages(locale: Locale) -> BTreeMap<&'static str, Parts> {
    let mut messages = BTreeMap::new();
    for source in locale.sources() {
        let resource = fluent_syntax::parser::parse(source).unwrap_or_else(|(_, faults)| {
            let place = faults[0].slice.clone().unwrap_or_default();
            panic!("{} in: {}", faults[0], &source[place])
        });
        for entry in resource.body {
            let Entry::Message(message) = entry else {
                continue;
            };
            let (id, mut parts) = (message.id.name, Parts::default());
            parts.add_pattern(message.value.as_ref().expect(id));
            assert!(messages.insert(id, parts).is_none(), "{id} stands twice");
        }
    }
    messages
}

/// The name of a message, and those of the arguments that it is given.
type Use = (String, Vec<String>);

/// Every `message!`, and every variant in a `facts!`, of the judge's sources.
fn uses() -> Vec<Use> {
    let judge = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let tops = ["src", "crates"].map(|top| walkdir::WalkDir::new(judge.join(top)));
    let mut uses = Vec::new();
    for file in tops.into_iter().flatten().map(Result::unwrap) {
        if file.path().extension() == Some("rs".as_ref()) {
            let source = std::fs::read_to_string(file.path()).unwrap();
            find_uses(source.parse().unwrap(), &mut uses);
        }
    }
    uses
}

fn find_uses(code: TokenStream, uses: &mut Vec<Use>) {
    let tokens = Vec::from_iter(code);
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else {
            continue;
        };
        match &tokens[..at] {
            [.., TokenTree::Ident(name), TokenTree::Punct(_)] if name == "message" => {
                uses.extend(call(group.stream()));
            }
            [.., TokenTree::Ident(name), TokenTree::Punct(_)] if name == "facts" => {
                uses.extend(variants(group.stream()));
            }
            _ => {}
        }
        find_uses(group.stream(), uses);
    }
}

/// None for the calls by which the macro is defined.
fn call(tokens: TokenStream) -> Option<Use> {
    let parts = Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated;
    let mut parts = parts.parse2(tokens).ok()?.into_iter();
    let first_token = |part: syn::Expr| part.to_token_stream().into_iter().next().unwrap();
    let id = first_token(parts.next()?).to_string();
    let names = parts.map(|part| first_token(part).to_string());
    Some((id.trim_matches('"').into(), names.collect()))
}

/// A variant that wraps another fact has no message.
fn variants(tokens: TokenStream) -> Vec<Use> {
    let mut uses = Vec::new();
    for item in syn::parse2(tokens).map_or(Vec::new(), |file: syn::File| file.items) {
        let syn::Item::Enum(declared) = item else {
            continue;
        };
        for variant in declared.variants {
            if !matches!(variant.fields, syn::Fields::Unnamed(_)) {
                let id = format!("{}-{}", declared.ident, variant.ident);
                let names = variant.fields.iter().flat_map(|field| &field.ident);
                uses.push((id, names.map(ToString::to_string).collect()));
            }
        }
    }
    uses
}

#[test]
fn every_message_is_used_and_is_given_its_arguments() {
    let uses = uses();
    for locale in Locale::ALL {
        let messages = messages(locale);
        for (id, fields) in &uses {
            let Some(message) = messages.get(id.as_str()) else {
                panic!("{id} has no message in {locale:?}");
            };
            for field in &message.fields {
                assert!(
                    fields.iter().any(|it| it == field),
                    "{id} has no field ${field}"
                );
            }
        }
        for id in messages.keys() {
            let is_looked_up = NOT_OF_FACTS.iter().any(|start| id.starts_with(start));
            assert!(
                is_looked_up || uses.iter().any(|(used, _)| used == id),
                "{id} is not used"
            );
        }
    }
}

#[test]
fn every_message_is_translated_whole() {
    let [english, chinese] = Locale::ALL.map(messages);
    for id in chinese.keys() {
        assert!(english.contains_key(id), "{id} has no English");
    }
    for (id, original) in &english {
        let Some(translation) = chinese.get(id) else {
            panic!("{id} has no Chinese");
        };
        // The system's own English text is replaced, not quoted.
        if !id.starts_with("OsError-") {
            assert_eq!(translation.fields, original.fields, "the fields of {id}");
        }
        let is_translated = translation.has_chinese() || !original.is_prose();
        assert!(is_translated, "{id} is still English");
    }
}

#[test]
fn fields_are_written_for_the_language() {
    let listing = Listing::of(&["a", "{ $more }", "c"], 2);
    assert_eq!(Locale::English.say(&listing), "a, { $more } and 1 more");
    assert_eq!(
        Locale::Chinese.say(&listing),
        "a、{ $more } 等（另有 1 个）"
    );
    let sizes = [1, 2, 1536, 3 << 20].map(|bytes| Locale::English.size(Size(bytes)));
    assert_eq!(sizes, ["1 byte", "2 bytes", "1.5 KiB", "3 MiB"]);
    assert_eq!(Locale::Chinese.size(Size(2)), "2 字节");
}
