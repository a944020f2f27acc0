//! What lies in `sol`: a grader for each language, and solutions whose comments make claims.

use std::path::{Path, PathBuf};

use judge_model::Verdict::{MemoryLimit, RuntimeError, TimeLimit, WrongAnswer};
use judge_model::{
    Expectation, Grader, GraderKind, Group, MIB, Problem, ProgramRef, Result, Submission, text,
};
use judge_os::files;

use crate::load::claims::{ANY_FAILURE, fails_by};
use crate::load::package::Package;
use crate::load::{CaseFilter, plain_file_name};

fn is_grader(path: &Path) -> bool {
    files::stem(path) == "grader" && path.extension().is_some()
}

fn is_library(path: &Path) -> bool {
    ["h", "hpp"].contains(&&*files::extension(path)) || files::file_name(path).ends_with("lib.pas")
}

pub fn add_grader(package: &Package, task: Option<&str>, problem: &mut Problem) {
    let folder = package.root.join("sol");
    let is_part =
        |path: &&PathBuf| files::parent(path) == folder && (is_grader(path) || is_library(path));
    let mut paths: Vec<PathBuf> = package.files.iter().filter(is_part).cloned().collect();
    paths.sort();
    if paths.is_empty() {
        return;
    }
    let kind = match paths.iter().any(|path| is_grader(path)) {
        true => GraderKind::Calls,
        false => GraderKind::Accompanies,
    };
    let task = task.map_or(files::file_name(&package.root), String::from);
    problem.assembly_mut().graders.push(Grader {
        solution_stem: plain_file_name(&task).ok(),
        ..Grader::of(kind, &paths)
    });
}

pub fn add_submissions(problem: &mut Problem) -> Result<()> {
    for path in files::list_if_present(&problem.root.join("sol"))? {
        let is_other = ["", "md", "txt", "o", "exe"].contains(&&*files::extension(&path));
        if is_other || is_grader(&path) || is_library(&path) {
            continue;
        }
        let mut claims = stated_claims(&path, problem);
        if problem.reference == Some(ProgramRef::Path(path.clone())) {
            claims.push(fails_by(&[], &[]));
        }
        problem.submissions.push(Submission {
            name: text::printable(format!("sol/{}", files::file_name(&path))),
            path,
            claims,
            ..Submission::default()
        });
    }
    Ok(())
}

/// Reads lines such as `// @check-wrong-answer: large* huge`.
fn stated_claims(path: &Path, problem: &Problem) -> Vec<Expectation> {
    let source = files::head(path, MIB);
    let subtasks = problem
        .scoring
        .as_ref()
        .map(Group::groups)
        .unwrap_or_default();
    let mut claims = Vec::new();
    for line in String::from_utf8_lossy(&source).lines() {
        let Some((kind, patterns)) = line
            .split_once("@check-")
            .and_then(|(_, rest)| rest.split_once(':'))
        else {
            continue;
        };
        for pattern in patterns.split_whitespace() {
            let filter = CaseFilter::new(pattern, std::iter::empty());
            let named = subtasks
                .iter()
                .filter(|group| !group.name.is_empty() && filter.matches(&group.name));
            claims.extend(named.filter_map(|subtask| claim(kind.trim(), subtask, problem)));
        }
    }
    claims
}

fn claim(kind: &str, subtask: &Group, problem: &Problem) -> Option<Expectation> {
    let claim = match kind {
        "accepted" => fails_by(&[], &[]),
        "wrong-answer" | "partial-score" => fails_by(&[WrongAnswer], ANY_FAILURE),
        "time-limit-exceeded" | "wall-time-limit-exceeded" => fails_by(&[TimeLimit], ANY_FAILURE),
        "memory-limit-exceeded" => fails_by(&[MemoryLimit], ANY_FAILURE),
        "runtime-error" => fails_by(&[RuntimeError], ANY_FAILURE),
        "zero" => Expectation {
            score: Some((0.0, 0.0)),
            ..Expectation::default()
        },
        _ => return None,
    };
    let names = subtask
        .positions()
        .into_iter()
        .map(|position| problem.cases[position].name.clone());
    Some(Expectation {
        cases: Some(names.collect()),
        group: Some(subtask.name.clone()),
        ..claim
    })
}
