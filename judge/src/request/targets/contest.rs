//! Puts a contest's problems in the place of the contest.

use std::path::{Path, PathBuf};

use judge_formats::load::{self, ContestProblem};
use judge_model::{Error, Flaw, Problem, Result, text};
use judge_os::files;

use super::Target;

pub(super) fn expanded(targets: Vec<Target>) -> Result<Vec<Target>> {
    let mut all = Vec::new();
    for target in targets {
        let problems = load::problems_of_contest(&target.path)?;
        for ContestProblem { name, path } in &problems {
            all.push(Target {
                name: name.clone(),
                typed: text::name_of(path),
                needs_path: true,
                path: path.clone(),
                in_contest: true,
                ..target.clone()
            });
        }
        if problems.is_empty() {
            all.push(target);
        }
    }
    Ok(all)
}

/// In `judge CONTEST b.cpp`, the source is meant for the problem `b` alone, if there is one.
pub(super) fn keep_those_meant_for(source: &Path, targets: &mut Vec<Target>) {
    let stem = files::stem(source);
    let is_meant = |target: &Target| target.in_contest && target.name.eq_ignore_ascii_case(&stem);
    if targets.iter().any(is_meant) {
        targets.retain(|target| is_meant(target) || !target.in_contest);
    }
}

impl Target {
    /// What stands for a contest's problem that cannot be read. For any other, the error stops the command.
    pub fn unreadable(&self, error: Error) -> Result<Problem> {
        if !self.in_contest || error == Error::Interrupted {
            return Err(error);
        }
        Ok(Problem {
            name: text::printable(&self.name),
            root: self.path.clone(),
            flaws: vec![Flaw::Error(error)],
            ..Problem::default()
        })
    }

    /// The file or folder whose changes matter to it.
    pub fn watched_path(&self) -> PathBuf {
        load::contest_of_task(&self.path).unwrap_or_else(|| self.path.clone())
    }
}
