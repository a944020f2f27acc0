//! Puts the names that a user knows into what a compiler or a runtime says about copies of their files.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

/// What follows a file's name in a diagnostic or a stack trace: `a.cpp:3`, `"a.py", line 3`, `a.pas(3,5)`.
const AFTER_NAMES: [&str; 3] = [":", "\", line ", "("];
/// What a path can follow.
const BEFORE_NAMES: [char; 6] = [' ', '"', '(', '\'', '`', '\t'];

/// Rewrites one line. Each pair is a copy's path in its build folder, and what to show for it.
pub fn with_real_names(line: &str, names: &[(PathBuf, String)]) -> String {
    if quotes_source(line) {
        return line.to_owned();
    }
    let mut rewritten = String::new();
    let mut rest = line;
    while let Some(found) = first_name(rest, names) {
        rewritten += &rest[..found.start];
        rewritten += found.shown;
        rest = &rest[found.end..];
    }
    rewritten + rest
}

/// GCC, Clang and rustc quote a line as ` 12 | text`.
fn quotes_source(line: &str) -> bool {
    let after_number = line
        .trim_start()
        .trim_start_matches(|c: char| c.is_ascii_digit());
    after_number.starts_with(" |")
}

/// Where a text names a copy.
pub struct Found<'a> {
    start: usize,
    pub end: usize,
    pub shown: &'a str,
}

pub fn first_name<'a>(text: &str, names: &'a [(PathBuf, String)]) -> Option<Found<'a>> {
    let mut found = Vec::new();
    for (copy, shown) in names {
        let Some(file_name) = copy.file_name().and_then(|name| name.to_str()) else {
            continue;
        };
        for (position, _) in text.match_indices(file_name) {
            let end = position + file_name.len();
            if AFTER_NAMES.iter().any(|sign| text[end..].starts_with(sign))
                && let Some(start) = start_of(copy, &text[..end])
            {
                found.push(Found { start, end, shown });
                break;
            }
        }
    }
    found.into_iter().min_by_key(|one| (one.end, one.start))
}

/// Where the path that ends a text starts, if it means `copy`. A path may hold spaces, so each start is tried.
fn start_of(copy: &Path, text: &str) -> Option<usize> {
    let later_starts = text.match_indices(BEFORE_NAMES).map(|(index, _)| index + 1);
    let mut starts = [0].into_iter().chain(later_starts);
    starts.find(|&start| without_dots(Path::new(&text[start..])).as_deref() == Some(copy))
}

/// A path without `.` and `..`, by its spelling alone. None if it climbs above its start.
pub fn without_dots(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            Component::ParentDir => return None,
            other => plain.push(other),
        }
    }
    Some(plain)
}

/// A page joins runs of spaces, and a spreadsheet hides an apostrophe before a formula.
fn appearance(name: &str) -> String {
    let words = name.trim_start_matches('\'').split(' ');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ")
}

/// Adds ` (2)` and so on to each name that reads like an earlier one.
pub fn distinct(names: &[&str]) -> Vec<String> {
    let mut taken: HashSet<String> = names.iter().map(|name| appearance(name)).collect();
    let mut seen = HashSet::new();
    let mut distinct = Vec::new();
    for &name in names {
        if seen.insert(appearance(name)) {
            distinct.push(name.to_owned());
        } else {
            let mut numbered = (2..).map(|number| format!("{name} ({number})"));
            distinct.extend(numbered.find(|name| taken.insert(appearance(name))));
        }
    }
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_names_of_files_are_replaced() {
        let names = [
            ("my a/main.cpp".into(), "求和.cpp".to_owned()),
            ("lib/main.cpp".into(), "../lib/main.cpp".to_owned()),
            ("main.py".into(), "a.py".to_owned()),
        ];
        for (line, expected) in [
            ("./my a/main.cpp:3:1: error", "求和.cpp:3:1: error"),
            ("from ./my a/../lib/main.cpp:1,", "from ../lib/main.cpp:1,"),
            ("File \"main.py\", line 2", "File \"a.py\", line 2"),
            ("main.py:1 and main.py:2", "a.py:1 and a.py:2"),
        ] {
            assert_eq!(with_real_names(line, &names), expected);
        }
        for line in [
            "domain.py:1",
            "/usr/main.py:1",
            "a main.py b",
            " 3 | main.py:1",
        ] {
            assert_eq!(with_real_names(line, &names), line);
        }
    }
}
