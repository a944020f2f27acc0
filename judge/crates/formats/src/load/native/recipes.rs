//! The `[[generate]]` tables of `problem.toml`.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use judge_model::{
    Call, Case, GeneratedCase, Input, Message, Problem, ProgramRef, Result, message, text,
};
use judge_os::files;
use serde::Deserialize;
use toml::Spanned;

use super::Reader;
use crate::load::file_names;

const MOST_CASES: usize = 100_000;
const SEED: &str = "{seed}";
const INDEX: &str = "{index}";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GenerateTable {
    name: Spanned<String>,
    run: Spanned<String>,
    count: Option<Spanned<usize>>,
}

/// Adds the generator commands, and a case for each whose input is not stored.
pub fn add(reader: &Reader, tables: &[GenerateTable], problem: &mut Problem) -> Result<()> {
    let mut taken = HashSet::new();
    for table in tables {
        let names = case_names(reader, table, MOST_CASES - problem.recipes.len())?;
        let call = call(reader, table, names.len())?;
        for (case, index) in names.into_iter().zip(1..) {
            // Some file systems ignore letter case.
            if !taken.insert(case.to_lowercase()) {
                let error = message!("GenerateTableError-RepeatedCase", case);
                return Err(reader.source.error_at(table.name.span().start, error));
            }
            let generator = Some(filled_in(&call, &case, index));
            problem.recipes.push(GeneratedCase { case, generator });
        }
    }
    if !tables.is_empty() {
        add_missing_cases(problem);
    }
    Ok(())
}

/// Without a `count`, the name is that of one case. With it, the name is their folder.
fn case_names(reader: &Reader, table: &GenerateTable, room: usize) -> Result<Vec<String>> {
    let name = table.name.get_ref().trim_end_matches('/');
    let count = table.count.as_ref().map(|count| *count.get_ref());
    if !(1..=room).contains(&count.unwrap_or(1)) {
        let span = table
            .count
            .as_ref()
            .map_or(table.name.span(), Spanned::span);
        let error = message!("GenerateTableError-BadCount", most = MOST_CASES);
        return Err(reader.source.error_at(span.start, error));
    }

    let names: Vec<String> = match count {
        Some(count) => (1..=count).map(|index| format!("{name}/{index}")).collect(),
        None => vec![name.to_owned()],
    };
    if !is_case_name(&names[0]) {
        let name = text::visible(name);
        let error = message!("GenerateTableError-BadName", name);
        return Err(reader.source.error_at(table.name.span().start, error));
    }
    Ok(names)
}

/// Whether its files can be written on every system, and are read again as this same case.
fn is_case_name(name: &str) -> bool {
    const LONGEST_PART: usize = 200;
    let is_plain = |part: &str| {
        let is_allowed = !part.contains(['\\', ':', '*', '?', '"', '<', '>', '|', '{', '}']);
        let is_listed = !files::is_litter(part) && !part.ends_with(['.', ' ']);
        (1..=LONGEST_PART).contains(&part.len()) && is_allowed && is_listed
    };
    let read_back = file_names::classify(&format!("{name}.in"));
    name.split('/').all(is_plain)
        && text::printable(name) == name
        && !name.starts_with("submissions/")
        && !name.ends_with(".in")
        && read_back.is_some_and(|file| file.case == name)
}

/// The table's command, with its placeholders still in it.
fn call(reader: &Reader, table: &GenerateTable, count: usize) -> Result<Call> {
    let offset = table.run.span().start;
    let refuse = |error: Message| Err(reader.source.error_at(offset, error));
    let words = shlex::split(table.run.get_ref()).unwrap_or_default();
    let Some((name, args)) = words.split_first() else {
        return refuse(message!("GenerateTableError-BadCommand"));
    };

    if args.iter().any(|word| word == ">" || word == "|") {
        return refuse(message!("GenerateTableError-BadCommand"));
    }
    if let Some(typed) = args.iter().find_map(|word| unknown_placeholder(word)) {
        return refuse(message!("GenerateTableError-UnknownPlaceholder", typed));
    }
    let varies = |word: &String| word.contains(SEED) || word.contains(INDEX);
    if count > 1 && !args.iter().any(varies) {
        return refuse(message!("GenerateTableError-CasesAllAlike"));
    }

    let program = reader.program(name, offset)?;
    // As in `python3 gen.py`.
    if matches!(program, ProgramRef::Binary(_))
        && let Some(file) = args.first()
        && reader.package.root.join(file).is_file()
    {
        return refuse(message!(
            "GenerateTableError-ProgramNotFirst",
            program = file
        ));
    }
    let args = args.to_vec();
    Ok(Call { program, args })
}

/// A word in braces that looks like a placeholder, and is none.
fn unknown_placeholder(word: &str) -> Option<String> {
    for after_brace in word.split('{').skip(1) {
        let Some((name, _)) = after_brace.split_once('}') else {
            continue;
        };
        let typed = format!("{{{name}}}");
        let is_word = !name.is_empty() && name.chars().all(char::is_alphabetic);
        if is_word && typed != SEED && typed != INDEX {
            return Some(typed);
        }
    }
    None
}

fn filled_in(call: &Call, case: &str, index: usize) -> Call {
    let (seed, index) = (seed_of(case).to_string(), index.to_string());
    let fill_in = |word: &String| word.replace(SEED, &seed).replace(INDEX, &index);
    Call {
        program: call.program.clone(),
        args: call.args.iter().map(fill_in).collect(),
    }
}

/// It fits a 32-bit `int`. Users' cases depend on it, so it may never change.
fn seed_of(case: &str) -> u32 {
    let [a, b, c, d, ..] = *blake3::hash(case.as_bytes()).as_bytes();
    u32::from_be_bytes([a, b, c, d]) >> 1
}

fn add_missing_cases(problem: &mut Problem) {
    let stored: HashSet<String> = problem.cases.iter().map(|case| case.name.clone()).collect();
    let mut orphans: HashMap<PathBuf, PathBuf> = HashMap::new();
    for orphan in &problem.orphans {
        orphans.insert(orphan.with_extension("in"), orphan.clone());
    }

    for recipe in &problem.recipes {
        if stored.contains(&recipe.case) {
            continue;
        }
        let input = problem.root.join(format!("{}.in", recipe.case));
        let answer = orphans.remove(&input);
        problem.cases.push(Case {
            name: recipe.case.clone(),
            is_sample: false,
            has_answer: answer.is_some(),
            answer: answer.unwrap_or_else(|| input.with_extension("out")),
            input: Input::Stored(input),
            rules: problem.rules.clone(),
        });
    }
    let is_still_orphan = |orphan: &PathBuf| orphans.contains_key(&orphan.with_extension("in"));
    problem.orphans.retain(is_still_orphan);
    let cases = &mut problem.cases;
    cases.sort_by(|a, b| text::natural_order(&a.name, &b.name));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_is_the_first_31_bits_of_the_names_hash() {
        // BLAKE3 of the empty input starts with af1349b9.
        assert_eq!(seed_of(""), 0xaf13_49b9 >> 1);
    }

    #[test]
    fn a_name_must_lead_to_files_that_are_read_back_as_its_case() {
        for name in ["1", "secret/large/1", "大数据/n=1e5", "v1.2"] {
            assert!(is_case_name(name), "{name}");
        }
        for name in [
            "", "../x", "/x", "a//b", ".x", "in/1", "a.in", "c:x", "a\\b",
        ] {
            assert!(!is_case_name(name), "{name}");
        }
    }
}
