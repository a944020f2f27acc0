//! Polygon's packages, described by `problem.xml`.

mod cases;

use std::path::PathBuf;
use std::sync::Arc;

use judge_model::Verdict::{MemoryLimit, TimeLimit, WrongAnswer};
use judge_model::{
    Expectation, Format, Grader, GraderKind, Message, Problem, ProgramRef, Result, Submission,
    Validator, message, text, *,
};
use judge_os::files;
use roxmltree::Node;

use super::claims::{ANY_FAILURE, fails_by};
use super::package::Package;
use super::settings_file::SettingsFile;
use super::{Loader, markup, plain_file_name, stock};

pub fn read(package: &Package, _: &mut Loader) -> Result<Problem> {
    let path = package.root.join("problem.xml");
    let text = markup::xml_text(&path)?;
    let document = markup::xml(&text, &path)?;
    let file = SettingsFile {
        package,
        path: &path,
    };
    let manifest = Manifest::new(file, document.root_element())?;

    let mut problem = Problem {
        format: Format::Polygon,
        root: package.root.clone(),
        rules: Arc::new(read_rules(&manifest)?),
        includes: vec![package.root.join("files")],
        ..Problem::default()
    };
    problem.use_files(
        stream_file(&manifest, "input-file")?,
        stream_file(&manifest, "output-file")?,
    );
    for validator in at(manifest.root, &["assets", "validators", "validator"]) {
        problem.validators.push(Validator {
            program: ProgramRef::Path(manifest.source(validator)?),
            accepts: &[0],
        });
    }
    add_solutions(&manifest, &mut problem)?;
    add_standards(&manifest, &mut problem)?;
    add_grader(&manifest, &mut problem)?;

    if manifest.has_other_testsets {
        let name = manifest.testset.attribute("name").unwrap_or_default();
        problem
            .warnings
            .push(message!("LoadWarning-OneTestSet", name).into());
    }
    let tests = cases::add(&manifest, &mut problem)?;
    problem.scoring = cases::scoring_of_groups(&manifest, &tests, &mut problem.cases)?;
    Ok(problem)
}

fn add_solutions(manifest: &Manifest, problem: &mut Problem) -> Result<()> {
    for solution in at(manifest.root, &["assets", "solutions", "solution"]) {
        let tag = solution.attribute("tag").unwrap_or_default();
        let path = manifest.source(solution)?;
        if tag == "main" {
            problem.reference = Some(ProgramRef::Path(path.clone()));
        }
        problem.submissions.push(Submission {
            name: text::printable(format!("{tag}/{}", files::file_name(&path))),
            path,
            claims: Vec::from_iter(claim(tag)),
            ..Submission::default()
        });
    }
    Ok(())
}

fn claim(tag: &str) -> Option<Expectation> {
    Some(match tag {
        "main" | "accepted" => fails_by(&[], &[]),
        "wrong-answer" | "presentation-error" => fails_by(&[WrongAnswer], &[]),
        "time-limit-exceeded" => fails_by(&[TimeLimit], &[]),
        "memory-limit-exceeded" => fails_by(&[MemoryLimit], &[]),
        "time-limit-exceeded-or-accepted" => fails_by(&[], &[TimeLimit]),
        "time-limit-exceeded-or-memory-limit-exceeded" => fails_by(&[TimeLimit, MemoryLimit], &[]),
        "rejected" => fails_by(ANY_FAILURE, &[]),
        _ => return None,
    })
}

fn add_standards(manifest: &Manifest, problem: &mut Problem) -> Result<()> {
    let assets = at(manifest.root, &["assets"]);
    for source in assets.iter().flat_map(|assets| assets.descendants()) {
        if source.has_tag_name("source")
            && let Some(name) = source.attribute("path")
            && let Some(standard) = source.attribute("type").and_then(standard_of)
        {
            let path = manifest.file.place(name)?;
            problem.assembly_mut().standards.insert(path, standard);
        }
    }
    Ok(())
}

/// Reads `cpp.g++17`, `cpp.gcc14-64-msys2-g++23` and `cpp.ms2017`.
fn standard_of(kind: &str) -> Option<String> {
    let compiler = kind.strip_prefix("cpp.")?;
    let year = match compiler.rsplit_once("++") {
        Some((_, "")) => "98",
        Some((_, rest)) => rest.get(..2)?,
        None => "14",
    };
    Some(format!("c++{year}"))
}

/// These are the resources that are marked for solutions.
fn add_grader(manifest: &Manifest, problem: &mut Problem) -> Result<()> {
    let mut paths = Vec::new();
    for resource in at(manifest.root, &["files", "resources", "file"]) {
        let assets = at(resource, &["assets", "asset"]);
        if assets
            .iter()
            .any(|asset| asset.attribute("name") == Some("solution"))
        {
            let name = resource.attribute("path").unwrap_or_default();
            paths.push(manifest.file.existing_file(name)?);
        }
    }
    if !paths.is_empty() {
        let grader = Grader::of(GraderKind::Calls, &paths);
        problem.assembly_mut().graders.push(grader);
    }
    Ok(())
}

fn read_rules(manifest: &Manifest) -> Result<Rules> {
    if let Some(feature) = unsupported_feature(manifest) {
        return Err(manifest.file.unsupported(feature));
    }
    let mut rules = Rules {
        limits: limits(manifest)?,
        ..Rules::default()
    };
    if let Some(interactor) = at(manifest.root, &["assets", "interactor"]).pop() {
        rules.task = Task::Interactive(testlib_program(manifest, interactor)?);
    }

    let is_interactive = rules.task.is_interactive();
    match at(manifest.root, &["assets", "checker"]).pop() {
        Some(checker) => match stock_comparison(checker) {
            Some(stock) if !is_interactive => rules.comparison = stock,
            _ => rules.checkers.push(testlib_program(manifest, checker)?),
        },
        None if is_interactive => {}
        None => return Err(manifest.file.error(message!("PolygonError-NoChecker"))),
    }
    Ok(rules)
}

/// The file that takes the place of a stream, by an attribute of `<judging>`.
fn stream_file(manifest: &Manifest, attribute: &str) -> Result<Option<String>> {
    match manifest.judging.attribute(attribute) {
        None | Some("" | "stdin" | "stdout") => Ok(None),
        Some(name) => {
            let name = plain_file_name(name).map_err(|fault| manifest.file.error(fault))?;
            Ok(Some(name))
        }
    }
}

fn unsupported_feature(manifest: &Manifest) -> Option<Feature> {
    let run_count = manifest.judging.attribute("run-count").unwrap_or("1");
    let interactor_runs = at(manifest.root, &["assets", "interactor", "runs", "run"]);
    if run_count != "1" || interactor_runs.len() > 1 {
        return Some(Feature::MultiPass);
    }
    None
}

fn limits(manifest: &Manifest) -> Result<Limits> {
    let error = |fault: Message| manifest.file.error(fault);
    let milliseconds = manifest.setting("time-limit")?;
    let time = parse_time_in(milliseconds, 0.001).map_err(error)?;
    let bytes = manifest.setting("memory-limit")?;
    let memory = parse_size(&format!("{bytes}b")).map_err(error)?;
    Ok(Limits {
        time,
        memory,
        ..Limits::default()
    })
}

/// Without `std::`, a name such as `wcmp` is that of the author's own file.
fn stock_comparison(checker: Node) -> Option<Comparison> {
    let name = checker.attribute("name")?;
    if !name.starts_with("std::") {
        return None;
    }
    stock::comparison(name)
}

fn testlib_program(manifest: &Manifest, node: Node) -> Result<Checker> {
    let scale = match manifest
        .judging
        .attribute("treat-points-from-checker-as-percent")
    {
        Some("true") => PointScale::Percent,
        _ => PointScale::Points,
    };
    let program = ProgramRef::Path(manifest.source(node)?);
    Ok(Checker::new(program, Protocol::Testlib(scale)))
}

/// The nodes at a path of tags. Checkers nest a `testset` of their own, so no search goes deeper than it is told.
fn at<'a>(start: Node<'a, 'a>, path: &[&str]) -> Vec<Node<'a, 'a>> {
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
