//! Which contest a problem belongs to, and which contest is the current one.

use std::path::{Path, PathBuf};

use judge_engine::workspace::Workspace;
use judge_formats::toml_file;
use judge_model::{MIB, Result};
use judge_os::files::{self, Existing};

pub fn contest_of(problem: &Path) -> Option<String> {
    let (settings, _) = toml_file::read::<toml::Table>(&problem.join("problem.toml")).ok()?;
    Some(settings.get("contest")?.as_str()?.to_owned())
}

/// That of the problem whose folder we are in, or else the one that was received last.
pub fn current_contest(workspace: &Workspace) -> Option<String> {
    let here = workspace
        .problem_here()
        .and_then(|name| contest_of(&workspace.cases().join(name)));
    here.or_else(|| {
        Some(
            files::read_text(&record(workspace), MIB)
                .ok()?
                .trim()
                .to_owned(),
        )
    })
}

pub(super) fn make_current(workspace: &Workspace, contest: &str) -> Result<()> {
    let path = record(workspace);
    files::create_folder(files::parent(&path))?;
    files::write_atomically(&path, Existing::Replace, |file| writeln!(file, "{contest}"))
}

fn record(workspace: &Workspace) -> PathBuf {
    workspace.root.join(".judge/contest")
}
