//! The rules of docs/development.md that the compiler does not check.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

struct SourceFile {
    /// Below its crate's `src`. In a crate that is one module, the crate's name comes first.
    path: String,
    /// Without its comments.
    code: String,
}

impl SourceFile {
    fn module(&self) -> &str {
        self.path.split(['/', '.']).next().unwrap()
    }

    /// Unit tests may use any module.
    fn code_before_tests(&self) -> &str {
        if self.path.ends_with("tests.rs") {
            return "";
        }
        self.code.split("#[cfg(test)]\nmod tests {").next().unwrap()
    }
}

fn source_files() -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut files = Vec::new();
    let tops = ["src", "crates"].map(|top| walkdir::WalkDir::new(root.join(top)));
    for entry in tops.into_iter().flatten() {
        let path = entry.unwrap().into_path();
        if path.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let is_code = |line: &&str| !line.trim_start().starts_with("//");
        let whole = path.strip_prefix(root).unwrap().display().to_string();
        let (package, inside) = whole.split_once("src/").unwrap();
        files.push(SourceFile {
            path: match package.trim_start_matches("crates/") {
                name @ ("model/" | "shape/" | "report/") => format!("{name}{inside}"),
                _ => inside.to_owned(),
            },
            code: text.lines().filter(is_code).collect::<Vec<_>>().join("\n"),
        });
    }
    assert!(files.iter().any(|file| file.path == "lib.rs"));
    files
}

/// The top-level modules in paths such as `crate::a::B` and `crate::{a, b::C}`.
fn modules_named_in(code: &str) -> BTreeSet<String> {
    let path = Regex::new(r"\bcrate::(\w+|\{[^;]*;)").unwrap();
    let first_segment = Regex::new(r"(?:^|[{,])\s*(\w+)(?:::(?:\w+::)*\{[^}]*\})?").unwrap();
    let mut modules = BTreeSet::new();
    for found in path.captures_iter(code) {
        for segment in first_segment.captures_iter(&found[1]) {
            modules.insert(segment[1].to_owned());
        }
    }
    modules
}

type Imports = BTreeMap<String, BTreeSet<String>>;

fn imports() -> Imports {
    let mut imports = Imports::new();
    for file in source_files() {
        let mut named = modules_named_in(file.code_before_tests());
        named.remove(file.module());
        let known = imports.entry(file.module().to_owned()).or_default();
        known.extend(named);
    }
    imports
}

/// What is left once modules that import nothing are taken away, again and again.
fn caught_in_cycles(mut imports: Imports) -> Imports {
    loop {
        let left: BTreeSet<String> = imports.keys().cloned().collect();
        imports.retain(|_, imported| {
            imported.retain(|module| left.contains(module));
            !imported.is_empty()
        });
        if imports.len() == left.len() {
            return imports;
        }
    }
}

/// Each line that matches, outside the modules that may have it.
fn lines_outside(modules: &[&str], pattern: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    let mut inside = 0;
    let mut outside = Vec::new();
    for file in source_files() {
        for line in file.code_before_tests().lines() {
            if !pattern.is_match(line) {
                continue;
            }
            if modules.contains(&file.module()) {
                inside += 1;
            } else {
                outside.push(format!("{}: {}", file.path, line.trim()));
            }
        }
    }
    assert!(inside > 0, "`{pattern}` no longer matches anything");
    outside
}

#[test]
fn imports_are_read_and_a_cycle_is_found() {
    let code = "use crate::a::{B, c}; use crate::{d, e::{F, g}, h::I}; crate::j::k();";
    let named = modules_named_in(code);
    assert_eq!(Vec::from_iter(&named), ["a", "d", "e", "h", "j"]);

    let edges = [("a", "b"), ("b", "a"), ("c", "d")];
    let graph = edges.map(|(from, to)| (from.into(), BTreeSet::from([to.into()])));
    let caught = caught_in_cycles(graph.into());
    assert_eq!(Vec::from_iter(caught.keys()), ["a", "b"]);
}

#[test]
fn modules_form_no_cycle() {
    assert_eq!(caught_in_cycles(imports()), Imports::new());
}

#[test]
fn only_sys_calls_the_platform() {
    let platform = r"\b(libc|rustix|signal_hook|seccompiler)::|std::os::|\bunsafe [{fie]|cfg.*\b(unix|windows|target_os)\b";
    assert_eq!(lines_outside(&["sys"], platform), [""; 0]);
}

#[test]
fn only_reports_and_the_command_line_choose_words_or_print() {
    let wording = r"\bLocales?\b|\be?print(ln)?!|\bconsole::";
    assert_eq!(lines_outside(&["report", "cli"], wording), [""; 0]);
}
