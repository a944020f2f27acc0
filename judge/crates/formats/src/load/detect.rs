//! Tells a folder's format by the files that mark it.

use std::path::{Path, PathBuf};

use judge_model::{Error, Problem, Result, message};

use super::package::Package;
use super::{
    Loader, cms, compete, hustoj, hydro, is_case_file, kattis, lemon, library_checker, luogu,
    native, polygon, unused, uoj,
};

pub type Reader = fn(&Package, &mut Loader) -> Result<Problem>;

/// The reader for a folder that is marked as a format's own. Formats share file names, so the order matters.
pub fn reader_of(folder: &Path) -> Result<Option<Reader>> {
    let has = |name: &str| folder.join(name).exists();
    if has(native::FILE) {
        return Ok(Some(native::read));
    }
    if has("problem.xml") {
        return Ok(Some(polygon::read));
    }
    if hydro::is_export(folder) {
        return Ok(Some(hydro::read_export));
    }
    if has("problem.yaml") || has("domjudge-problem.ini") {
        return Ok(Some(kattis::read));
    }
    if has(uoj::FILE) {
        return Ok(Some(uoj::read));
    }
    if cms::FILES.into_iter().any(has) {
        return Ok(Some(cms::read));
    }
    if has(library_checker::FILE) {
        return Ok(Some(library_checker::read));
    }
    if !lemon::contest_files(folder).is_empty() {
        return Ok(Some(lemon::read));
    }
    unused::refuse_other_judges(folder)?;
    if has("config.yaml") || has("config.ini") || has("Config.ini") {
        return Ok(Some(hydro::read));
    }
    if has("config.yml") {
        let is_luogu = luogu::is_config(&folder.join("config.yml"))?;
        return Ok(Some(if is_luogu { luogu::read } else { hydro::read }));
    }

    if has("interactive_lib.cpp") || has("checker.cpp") {
        return Ok(Some(luogu::read));
    }
    if has("output_validators") || has("output_validator") {
        return Err(Error::bad_file(folder, message!("KattisError-NoMetadata")));
    }
    if hustoj::is_marked(folder) {
        return Ok(Some(hustoj::read));
    }
    if !compete::suites(folder).is_empty() {
        return Ok(Some(compete::read));
    }
    native::refuse_misnamed(folder)?;
    Ok(None)
}

/// A marked folder below an unmarked one.
pub struct InnerProblem {
    pub folder: PathBuf,
    pub read: Reader,
}

impl InnerProblem {
    pub fn holds_all_cases_of(&self, package: &Package) -> bool {
        let is_outer_case = |file: &PathBuf| !file.starts_with(&self.folder) && is_case_file(file);
        !package.files.iter().any(is_outer_case)
    }
}

/// The outermost marked folders in a package.
pub fn problems_within(package: &Package) -> Result<Vec<InnerProblem>> {
    let submissions = package.root.join("submissions");
    let mut found: Vec<InnerProblem> = Vec::new();
    for folder in &package.folders {
        let is_nested = found.iter().any(|outer| folder.starts_with(&outer.folder));
        if is_nested || folder.starts_with(&submissions) {
            continue;
        }
        if let Some(read) = reader_of(folder)? {
            let folder = folder.clone();
            found.push(InnerProblem { folder, read });
        }
    }
    Ok(found)
}

/// The problem that a folder such as `data/secret/large` is a part of.
pub fn problem_around(folder: &Path) -> Option<&Path> {
    const MOST_LEVELS: usize = 3;
    let mut above = folder.ancestors().skip(1).take(MOST_LEVELS);
    above.find(|outer| is_problems_folder(outer))
}

/// By the files that nothing but a problem has.
pub fn is_problems_folder(folder: &Path) -> bool {
    const MARKS: [&str; 6] = [
        native::FILE,
        "problem.yaml",
        "problem.xml",
        uoj::FILE,
        "task.yaml",
        library_checker::FILE,
    ];
    MARKS.iter().any(|name| folder.join(name).is_file())
}
