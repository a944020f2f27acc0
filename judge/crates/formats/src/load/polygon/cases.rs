//! The numbered tests of a Polygon test set.

use std::path::PathBuf;
use std::sync::Arc;

use judge_model::{Case, Error, Input, MIB, Problem, ProgramRef, Result, Role, Rules, message};
use judge_os::files;

use super::xml::{Manifest, at};

/// What a `<test>` says about its case.
#[derive(Default)]
pub struct Test<'a> {
    /// Empty if it is in none.
    pub group: &'a str,
    pub points: Option<f64>,
    is_sample: bool,
}

/// Adds the cases, and returns their tests in the same order.
pub fn add<'a>(manifest: &Manifest<'a>, problem: &mut Problem) -> Result<Vec<Test<'a>>> {
    let Ok(count) = manifest.setting("test-count")?.parse::<usize>() else {
        return Err(manifest.file.error(message!("PolygonError-BadTestCount")));
    };
    let nodes = at(manifest.testset, &["tests", "test"]);

    let judges = problem.programs(Role::JUDGES).into_iter();
    let asking: Vec<ProgramRef> = judges
        .map(|(_, program)| program.clone())
        .filter(asks_for_group)
        .collect();

    let mut tests = Vec::new();
    for position in 0..count {
        let input = numbered_file(manifest, "input-path-pattern", position + 1)?;
        let answer = numbered_file(manifest, "answer-path-pattern", position + 1)?;
        if !input.is_file() {
            return Err(Error::bad_file(
                &input,
                message!("PolygonError-TestLeftOut"),
            ));
        }
        let test = match nodes.get(position) {
            Some(&node) => Test {
                group: node.attribute("group").unwrap_or_default(),
                points: manifest.points(node)?,
                is_sample: node.attribute("sample") == Some("true"),
            },
            None => Test::default(),
        };

        let file_name = manifest.file.package.name_of(&input);
        problem.cases.push(Case {
            name: file_name.trim_end_matches(".in").to_owned(),
            is_sample: test.is_sample,
            input: Input::Stored(input),
            has_answer: answer.is_file(),
            answer,
            rules: Arc::new(rules_for(&test, &problem.rules, &asking)),
        });
        tests.push(test);
    }
    Ok(tests)
}

/// An old `testlib.h` refuses these arguments, so only a checker that asks for its group gets them.
fn asks_for_group(program: &ProgramRef) -> bool {
    const SIGNS: [&str; 4] = [".group(", ".testset(", "--group", "--testset"];
    let ProgramRef::Path(path) = program else {
        return false;
    };
    let source = files::head(path, MIB);
    let source = String::from_utf8_lossy(&source);
    SIGNS.iter().any(|sign| source.contains(sign))
}

fn rules_for(test: &Test, common: &Rules, asking: &[ProgramRef]) -> Rules {
    let mut validator_args = vec!["--testset".into(), "tests".into()];
    if !test.group.is_empty() {
        validator_args.extend(["--group".into(), test.group.into()]);
    }
    let mut rules = common.clone();
    rules.worth = test.points;
    for judge in rules.checkers.iter_mut().chain(rules.task.interactor_mut()) {
        if asking.contains(&judge.program) {
            judge.args = validator_args.clone();
        }
    }
    rules.validator_args.insert(String::new(), validator_args);
    rules
}

fn numbered_file(manifest: &Manifest, tag: &str, number: usize) -> Result<PathBuf> {
    match fill_in(manifest.setting(tag)?, number) {
        Some(name) => manifest.file.place(&name),
        None => Err(manifest
            .file
            .error(message!("PolygonError-BadPathPattern", tag))),
    }
}

/// Puts the number in place of `%d` or `%02d`.
fn fill_in(pattern: &str, number: usize) -> Option<String> {
    const WIDEST: usize = 19;
    let (before, rest) = pattern.split_once('%')?;
    let (digits, after) = rest.split_once('d')?;
    let width = if digits.is_empty() {
        0
    } else {
        digits.parse().ok()?
    };
    if width > WIDEST {
        return None;
    }
    Some(format!("{before}{number:0width$}{after}"))
}
