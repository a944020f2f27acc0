//! The numbered tests of a Polygon test set.

use std::path::PathBuf;
use std::sync::Arc;

use judge_model::{
    Aggregate, Case, Error, Feature, Group, Input, MIB, Member, Problem, ProgramRef, Result, Role,
    Rules, message, text,
};
use judge_os::files;
use roxmltree::Node;

use super::{Manifest, at};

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

/// The tests that name one group.
struct TestGroup {
    name: String,
    positions: Vec<usize>,
}

/// There is none unless a test or a group has points. A case gets its worth from a group that is scored as a whole.
pub fn scoring_of_groups(
    manifest: &Manifest,
    tests: &[Test],
    cases: &mut [Case],
) -> Result<Option<Group>> {
    let declared = at(manifest.testset, &["groups", "group"]);
    let tests_have_points = tests.iter().any(|test| test.points.is_some());
    if !tests_have_points && !declared.iter().any(|node| node.has_attribute("points")) {
        return Ok(None);
    }

    let mut subtasks = Vec::new();
    for group in by_group(tests) {
        let is_own = |node: &&Node| node.attribute("name") == Some(&group.name);
        subtasks.push(match declared.iter().find(is_own) {
            Some(&node) => declared_subtask(manifest, node, &group, tests, cases)?,
            None => sum_of_tests(&group, tests),
        });
    }
    Ok(Some(Group::sum_of(subtasks)))
}

/// In the order of their first tests.
fn by_group(tests: &[Test]) -> Vec<TestGroup> {
    let mut groups: Vec<TestGroup> = Vec::new();
    for (position, test) in tests.iter().enumerate() {
        let name = text::printable(test.group);
        match groups.iter_mut().find(|group| group.name == name) {
            Some(group) => group.positions.push(position),
            None => groups.push(TestGroup {
                name,
                positions: vec![position],
            }),
        }
    }
    groups
}

/// A subtask in which each test earns its own points.
fn sum_of_tests(group: &TestGroup, tests: &[Test]) -> Group {
    let member = |&position: &usize| Member::case(position, tests[position].points.unwrap_or(0.0));
    Group {
        name: group.name.clone(),
        members: group.positions.iter().map(member).collect(),
        ..Group::default()
    }
}

fn declared_subtask(
    manifest: &Manifest,
    node: Node,
    group: &TestGroup,
    tests: &[Test],
    cases: &mut [Case],
) -> Result<Group> {
    let positions = &group.positions;
    let requires = dependencies(node);
    let points_of = |&position: &usize| tests[position].points.unwrap_or(0.0);
    let points_of_tests: f64 = positions.iter().map(points_of).sum();
    let total = match manifest.points(node)? {
        Some(points) if points > 0.0 => points,
        _ => points_of_tests,
    };

    let (aggregate, worth) = match node.attribute("points-policy").unwrap_or("each-test") {
        "each-test" if points_of_tests > 0.0 => {
            return Ok(Group {
                requires,
                ..sum_of_tests(group, tests)
            });
        }
        "each-test" => (Aggregate::Sum, total / positions.len() as f64),
        "complete-group" => (Aggregate::Min, total),
        other => {
            let feature = Feature::PolygonPointsPolicy { name: other.into() };
            return Err(manifest.file.unsupported(feature));
        }
    };
    for &position in positions {
        Arc::make_mut(&mut cases[position].rules).worth = Some(worth);
    }
    Ok(Group {
        requires,
        ..Group::subtask(group.name.clone(), total, aggregate, positions)
    })
}

fn dependencies(group: Node) -> Vec<String> {
    let nodes = at(group, &["dependencies", "dependency"]);
    let names = nodes.iter().filter_map(|node| node.attribute("group"));
    names.map(text::printable).collect()
}
