//! Keeps things apart whose names would read alike in a table.

use std::collections::HashSet;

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
