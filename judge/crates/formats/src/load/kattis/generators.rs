//! Notices a BAPCtools problem whose cases `generators.yaml` promises, but that does not store them.

use std::path::{Path, PathBuf};

use judge_model::{Error, Problem, Result, message};

use crate::load::markup::{self, Value};

fn file_in(root: &Path) -> PathBuf {
    root.join("generators/generators.yaml")
}

/// How many secret cases it lists at least. One that we cannot read is taken to list some.
fn listed(root: &Path) -> usize {
    match markup::yaml_if_present::<Value>(&file_in(root)) {
        Ok(plan) => plan["data"].get("secret").map_or(0, cases_in),
        Err(_) => 1,
    }
}

/// A group has `data`, which is a map or a list of maps. One that only includes others has no cases of its own.
fn cases_in(entry: &Value) -> usize {
    let of_map = |map: &Value| -> usize {
        let entries = map.as_object().into_iter().flat_map(|map| map.values());
        entries.map(cases_in).sum()
    };
    match entry.get("data") {
        Some(Value::Array(maps)) => maps.iter().map(of_map).sum(),
        Some(map) => of_map(map),
        None if entry.is_null() || entry.get("include").is_some() => 0,
        None => 1,
    }
}

/// To judge the samples alone would accept almost anything.
pub fn require_cases(root: &Path, stored: usize) -> Result<()> {
    if stored == 0 && listed(root) > 0 {
        return Err(Error::bad_file(
            &file_in(root),
            message!("KattisError-NotGenerated"),
        ));
    }
    Ok(())
}

pub fn check(problem: &mut Problem) -> Result<()> {
    let cases = problem.cases.iter();
    let stored = cases
        .filter(|case| case.name.starts_with("secret/"))
        .count();
    require_cases(&problem.root, stored)?;

    let listed = listed(&problem.root);
    if stored < listed {
        let warning = message!("PackageWarning-FewerThanListed", stored, listed);
        problem.warnings.push(warning.into());
    }
    Ok(())
}
