//! Polygon's groups of tests, as subtasks.

use std::sync::Arc;

use judge_model::{Aggregate, Case, Feature, Group, Member, Result, text};
use roxmltree::Node;

use super::cases::Test;
use super::xml::{Manifest, at};

/// The tests that name one group.
struct TestGroup {
    name: String,
    positions: Vec<usize>,
}

/// There is none unless a test or a group has points. A case gets its worth from a group that is scored as a whole.
pub fn scoring(manifest: &Manifest, tests: &[Test], cases: &mut [Case]) -> Result<Option<Group>> {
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
