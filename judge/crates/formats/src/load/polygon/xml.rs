//! Finds things in `problem.xml`.

use std::path::PathBuf;

use judge_model::{Result, message};
use roxmltree::Node;

use crate::load::settings_file::SettingsFile;

/// The nodes at a path of tags. Checkers nest a `testset` of their own, so no search goes deeper than it is told.
pub fn at<'a>(start: Node<'a, 'a>, path: &[&str]) -> Vec<Node<'a, 'a>> {
    let mut nodes = vec![start];
    for &tag in path {
        let children = nodes.iter().flat_map(Node::children);
        nodes = children.filter(|child| child.has_tag_name(tag)).collect();
    }
    nodes
}

fn child<'a>(parent: Node<'a, 'a>, tag: &str) -> Option<Node<'a, 'a>> {
    parent.children().find(|child| child.has_tag_name(tag))
}

/// `problem.xml`, with the test set that is judged.
pub struct Manifest<'a> {
    pub file: SettingsFile<'a>,
    pub root: Node<'a, 'a>,
    pub judging: Node<'a, 'a>,
    pub testset: Node<'a, 'a>,
    pub has_other_testsets: bool,
}

impl<'a> Manifest<'a> {
    /// Chooses the test set called `tests`, or else the first.
    pub fn new(file: SettingsFile<'a>, root: Node<'a, 'a>) -> Result<Self> {
        let testsets = at(root, &["judging", "testset"]);
        let main = testsets
            .iter()
            .find(|set| set.attribute("name") == Some("tests"));
        let Some(&testset) = main.or(testsets.first()) else {
            return Err(file.error(message!("PolygonError-NoTestSet")));
        };
        Ok(Self {
            file,
            root,
            judging: testset.parent_element().unwrap_or(testset),
            testset,
            has_other_testsets: testsets.len() > 1,
        })
    }

    /// The text of a tag that the test set must have.
    pub fn setting(&self, tag: &str) -> Result<&'a str> {
        match child(self.testset, tag).and_then(|node| node.text()) {
            Some(text) => Ok(text.trim()),
            None => Err(self.file.error(message!("PolygonError-NoTag", tag))),
        }
    }

    /// The source file of a checker, a solution or another program.
    pub fn source(&self, program: Node) -> Result<PathBuf> {
        let Some(name) = child(program, "source").and_then(|node| node.attribute("path")) else {
            let tag = program.tag_name().name();
            return Err(self.file.error(message!("PolygonError-NoSource", tag)));
        };
        self.file.existing_file(name)
    }

    /// What a test or a group is said to be worth.
    pub fn points(&self, node: Node) -> Result<Option<f64>> {
        let Some(text) = node.attribute("points") else {
            return Ok(None);
        };
        match text.parse() {
            Ok(points) => Ok(Some(points)),
            Err(_) => Err(self
                .file
                .error(message!("PolygonError-BadPoints", typed = text))),
        }
    }
}
