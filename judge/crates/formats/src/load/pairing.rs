//! Pairs inputs with expected outputs by their names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_model::{Case, Error, Format, Input, Problem, Result, Rules, message, text};
use judge_os::digest::Digest;
use judge_os::{files, sys};

use super::file_names::{self, CaseFile, Part, pairing_key};
use super::package::Package;

/// An input or an expected output.
struct Found<'a> {
    /// The files with one key are paired among themselves.
    key: String,
    part: Part,
    path: &'a Path,
    case: String,
}

/// A problem of all the pairs in a package, under one set of rules.
pub fn problem(package: &Package, format: Format, rules: Rules) -> Result<Problem> {
    let mut problem = Problem {
        format,
        root: package.root.clone(),
        rules: Arc::new(rules),
        ..Problem::default()
    };
    for family in case_files(package).chunk_by(|one, other| one.key == other.key) {
        add_family(package, family, &mut problem);
    }
    problem
        .cases
        .sort_by(|a, b| text::natural_order(&a.name, &b.name));
    refuse_shared_names(&problem.cases)?;
    Ok(problem)
}

/// In order of their keys, and the inputs of each key first.
fn case_files(package: &Package) -> Vec<Found<'_>> {
    let mut found = Vec::new();
    for path in &package.files {
        let relative = package.name_of(path);
        if relative.starts_with("submissions/") {
            continue;
        }
        if let Some(CaseFile { part, case }) = file_names::classify(&relative) {
            let key = pairing_key(&case);
            found.push(Found {
                key,
                part,
                path,
                case,
            });
        }
    }
    add_stand_ins(package, &mut found);
    found.sort_unstable_by(|a, b| (&a.key, a.part, a.path).cmp(&(&b.key, b.part, b.path)));
    found
}

/// Gives an expected output without an input its `01` or `1.txt`, and an input without one its `1.sol`.
fn add_stand_ins<'a>(package: &'a Package, found: &mut Vec<Found<'a>>) {
    let sides = |file: &Found| (file.key.clone(), file.part == Part::Input);
    let mut present: HashSet<(String, bool)> = found.iter().map(sides).collect();
    let taken: HashSet<&Path> = found.iter().map(|file| file.path).collect();
    let mut others: Vec<&PathBuf> = package.files.iter().collect();
    others.retain(|path| !taken.contains(path.as_path()));
    others.sort();

    for path in others {
        let Some(CaseFile { part, case }) =
            file_names::classify_as_stand_in(&package.name_of(path))
        else {
            continue;
        };
        let (key, is_input) = (pairing_key(&case), part == Part::Input);
        if present.contains(&(key.clone(), !is_input)) && present.insert((key.clone(), is_input)) {
            found.push(Found {
                key,
                part,
                path,
                case,
            });
        }
    }
}

fn add_family(package: &Package, family: &[Found], problem: &mut Problem) {
    let (inputs, answers) =
        family.split_at(family.partition_point(|file| file.part == Part::Input));
    // Names that differ only in letter case pair up, unless that would be a guess.
    let is_pair = |input: &Found, answer: &Found| inputs.len() == 1 || input.case == answer.case;

    for input in inputs {
        let own = answers.iter().filter(|answer| is_pair(input, answer));
        let own: Vec<&Path> = own.map(|answer| answer.path).collect();
        add_case(package, input, &own, problem);
    }
    for answer in answers {
        let has_input = inputs.iter().any(|input| is_pair(input, answer));
        if !has_input && !is_compiled_program(answer.path) {
            problem.orphans.push(answer.path.to_owned());
        }
    }
}

/// The first of the `answers` is the expected output.
fn add_case(package: &Package, input: &Found, answers: &[&Path], problem: &mut Problem) {
    if let [chosen, others @ ..] = answers {
        for other in others.iter().filter(|other| differ(chosen, other)) {
            let warning = message!("LoadWarning-AnswersDiffer", chosen, other);
            problem.warnings.push(warning.into());
        }
    }

    let answer = match answers.first() {
        Some(chosen) => chosen.to_path_buf(),
        None => answer_place(package, input.path),
    };
    problem.cases.push(Case {
        name: input.case.clone(),
        is_sample: false,
        input: Input::Stored(input.path.to_owned()),
        answer,
        has_answer: !answers.is_empty(),
        rules: problem.rules.clone(),
    });
}

fn differ(one: &Path, other: &Path) -> bool {
    let digest = |path: &Path| Digest::default().add_file(path).finish();
    digest(one) != digest(other)
}

/// A compiler's `a.out` is no expected output.
fn is_compiled_program(path: &Path) -> bool {
    path.ends_with("a.out") && sys::is_executable(path)
}

/// Where the expected output of an input belongs.
fn answer_place(package: &Package, input: &Path) -> PathBuf {
    let relative = package.name_of(input);
    let mut folders: Vec<&str> = relative.split('/').collect();
    let file = folders.pop().unwrap_or_default();

    if !folders.iter().any(|name| file_names::is_input_folder(name)) {
        if file.to_ascii_lowercase().ends_with(".in") || files::extension(input) == "inp" {
            return input.with_extension("out");
        }
        return input.with_file_name(file_names::output_name(file));
    }

    let mut place = package.root.clone();
    for folder in folders {
        if file_names::is_input_folder(folder) {
            place.push(file_names::in_to_out(folder, 0));
        } else {
            place.push(folder);
        }
    }
    place.join(file_names::output_name(file))
}

fn refuse_shared_names(sorted: &[Case]) -> Result<()> {
    for (one, other) in sorted.iter().zip(sorted.iter().skip(1)) {
        if one.name == other.name {
            let error = message!(
                "LoadError-SameCaseName",
                other = other.input.path(),
                case = one.name
            );
            return Err(Error::bad_file(one.input.path(), error));
        }
    }
    Ok(())
}
