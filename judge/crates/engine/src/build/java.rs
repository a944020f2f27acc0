//! Finds the names that a Java source must be saved and started under.

use std::ops::Range;

use crate::lexing::{self, Kind, Syntax};

#[derive(Debug, Default, PartialEq)]
pub struct Classes {
    pub public: Option<String>,
    /// The top-level class that holds `main`, with its package.
    pub main: Option<String>,
}

/// Of several classes with a `main`, the public one is started, or the file's namesake, or `Main`, or the first.
pub fn classes(source: &[u8], file_stem: &str) -> Classes {
    let source = String::from_utf8_lossy(source);
    let outline = Outline::of(&words_of(&source, Syntax::Java));

    let mut main = outline.startable.first().copied();
    for name in [outline.public, Some(file_stem), Some("Main")]
        .into_iter()
        .flatten()
    {
        if outline.startable.contains(&name) {
            main = Some(name);
            break;
        }
    }

    let with_package = |class: &str| match outline.package {
        Some(package) => format!("{package}.{class}"),
        None => class.to_owned(),
    };
    Classes {
        public: outline.public.map(String::from),
        main: main.map(with_package),
    }
}

/// It starts the class that a jar names, which Kotlin does only for a `main` at the top level.
pub const JAR_OPTION: &str = "-jar";

/// The object or class that holds `main`, unless that stands at the top level.
pub fn kotlin_class(source: &[u8]) -> Option<String> {
    let source = String::from_utf8_lossy(source);
    let words = words_of(&source, Syntax::Kotlin);
    let (mut depth, mut package, mut class, mut found) = (0, String::new(), "", None);
    for index in 0..words.len() {
        match (depth, &words[index..]) {
            (_, ["{", ..]) => depth += 1,
            (_, ["}", ..]) => depth -= 1,
            (0, ["package", name, ..]) => package = format!("{name}."),
            (0, ["object" | "class", name, ..]) => class = name,
            (0, ["fun", "main", "(", ..]) => return None,
            (_, ["fun", "main", "(", ..]) => _ = found.get_or_insert(class),
            _ => {}
        }
    }
    Some(package + found?)
}

/// The words and the signs that give a source its outline. `a.b` is one word, so `A.class` declares nothing.
fn words_of(source: &str, syntax: Syntax) -> Vec<&str> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let mut follows_name = false;
    for token in lexing::scan(source, syntax) {
        let is_in_name = token.kind == Kind::Word || token.text == ".";
        match ranges.last_mut() {
            Some(name) if is_in_name && follows_name => {
                name.end = token.range().end;
            }
            _ if is_in_name || matches!(token.text, "{" | "}" | "(" | ";") => {
                ranges.push(token.range());
            }
            _ => {}
        }
        follows_name = is_in_name;
    }
    // No file can be named after a word that was not UTF-8.
    let words = ranges.into_iter().map(|range| &source[range]);
    Vec::from_iter(words.filter(|word| !word.contains(char::REPLACEMENT_CHARACTER)))
}

/// What a source declares at its top level.
#[derive(Default)]
struct Outline<'a> {
    package: Option<&'a str>,
    /// The first public class.
    public: Option<&'a str>,
    /// The classes that have a `main`.
    startable: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    fn of(words: &[&'a str]) -> Self {
        let mut outline = Self::default();
        let mut depth = 0;
        let mut next_is_public = false;
        let mut class = "";
        for index in 0..words.len() {
            match (depth, &words[index..]) {
                (_, ["{", ..]) => depth += 1,
                (_, ["}", ..]) => depth -= 1,
                (0, ["package", name, ..]) => outline.package = Some(name),
                (0, ["public", ..]) => next_is_public = true,
                (0, ["class" | "interface" | "enum" | "record", name, ..]) => {
                    class = name;
                    if next_is_public && outline.public.is_none() {
                        outline.public = Some(class);
                    }
                    next_is_public = false;
                }
                (1, ["void", "main", "(", ..]) => outline.startable.push(class),
                _ => {}
            }
        }
        outline
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_strings_and_nested_classes_do_not_mislead() {
        let source = r#"package a.b; // public class Fake {
            /* public class Other */ class Reader { char c = '{'; String s = "\"}"; public class Inner {} }
            public final class 答案 { public static void main(String[] args) {} }"#;
        assert_eq!(
            classes(source.as_bytes(), "Main"),
            Classes {
                public: Some("答案".into()),
                main: Some("a.b.答案".into())
            }
        );
    }

    #[test]
    fn other_encodings_and_class_literals_do_not_mislead() {
        let source = b"/* \xb4\xf0 */ public @Uses(B.class) final class A$1 { void main() {} }";
        assert_eq!(classes(source, "Main").public.as_deref(), Some("A$1"));
    }
}
