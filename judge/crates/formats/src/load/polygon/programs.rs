//! What `problem.xml` says about building: each source's standard, and the files of a grader.

use judge_model::{Grader, GraderKind, Problem, Result};

use super::xml::{Manifest, at};

pub fn add_standards(manifest: &Manifest, problem: &mut Problem) -> Result<()> {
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
pub fn add_grader(manifest: &Manifest, problem: &mut Problem) -> Result<()> {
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
