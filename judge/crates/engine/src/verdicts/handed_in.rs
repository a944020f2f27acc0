//! Finds a case's output among those that were handed in for an output-only problem.

use std::path::{Path, PathBuf};

use judge_model::{Case, Error, Outputs, Reason, Result, Verdict};
use judge_os::{files, sys};
use judge_run::run::{Execution, Output};

use super::solve::{self, Attempt};
use super::{Job, Ruling};

const EXTENSIONS: [&str; 3] = ["out", "ans", "txt"];

/// Fills `output` as a run would.
pub fn attempt(job: &Job, outputs: &Outputs, output: &mut Output) -> Result<Attempt> {
    let mut failure = None;
    let found = find(job, outputs);
    if let Some(path) = found
        && !path.is_symlink()
    {
        sys::open_regular(path).map_err(|cause| Error::unreadable(path, &cause))?;
        solve::collect(path, output)?;
    } else {
        let name = names(job.case).swap_remove(0);
        let reason = Reason::NotHandedIn { name };
        failure = Some(Ruling::because(Verdict::WrongAnswer, reason));
    }
    Ok(Attempt {
        execution: Execution::of_nothing(),
        failure,
    })
}

/// What a case's output may be called, the likeliest first.
fn names(case: &Case) -> Vec<String> {
    let mut names = Vec::from_iter(case.rules.output_name.clone());
    names.extend(EXTENSIONS.map(|extension| format!("{}.{extension}", case.name)));
    names.push(files::file_name(&case.answer));
    names
}

fn find<'a>(job: &Job, outputs: &'a Outputs) -> Option<&'a PathBuf> {
    let problem = job.problem;
    let cases = || problem.cases.iter().chain(&problem.left_out);
    if outputs.is_single && cases().count() == 1 {
        return outputs.files.values().next();
    }

    let own = names(job.case);
    // The folders may be left out, unless `sample/1` and `secret/1` would then share a file.
    let has_namesake = cases().any(|other| {
        other.name != job.case.name && last_part(&other.name) == last_part(&job.case.name)
    });
    let mut wanted: Vec<&str> = own.iter().map(String::as_str).collect();
    if has_namesake {
        wanted.pop();
    } else {
        wanted.extend(own.iter().map(|name| last_part(name)));
    }
    wanted.iter().find_map(|name| called(name, outputs))
}

fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The file with that name which lies in the fewest folders, since a zip may wrap them all in one.
fn called<'a>(name: &str, outputs: &'a Outputs) -> Option<&'a PathBuf> {
    let name = name.to_lowercase();
    let files = outputs.files.iter();
    let fitting = files.filter(|(own, _)| Path::new(own).ends_with(&name));
    let (_, path) = fitting.min_by_key(|(own, _)| own.matches('/').count())?;
    Some(path)
}
