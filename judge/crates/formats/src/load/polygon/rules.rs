//! How `problem.xml` says that a case is run and judged.

use judge_model::*;
use judge_model::{Message, message};
use roxmltree::Node;

use super::xml::{Manifest, at};
use crate::load::{plain_file_name, stock};

pub fn read(manifest: &Manifest) -> Result<Rules> {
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
pub fn stream_file(manifest: &Manifest, attribute: &str) -> Result<Option<String>> {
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
