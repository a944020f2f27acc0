//! Refuses a sandbox that would not keep its promises.

use std::path::{Path, PathBuf};

use judge_formats::load;
use judge_model::{Error, Lines, Result, message};
use judge_os::{files, sys};
use judge_run::run::system_folders;

use super::{BuildRequest, Builder, Sandbox};

/// Fails unless this kernel has every protection that a sandboxed program needs.
pub fn require_sandbox() -> Result<()> {
    let mut gaps = Vec::new();
    for protection in sys::protections() {
        if protection.sandbox_needs_it
            && let Err(gap) = protection.state
        {
            gaps.push(message!(
                "SandboxGap-Missing",
                protection = protection.name,
                gap
            ));
        }
    }
    if gaps.is_empty() {
        return Ok(());
    }
    let gaps = Lines(gaps);
    Err(Error::usage(message!("BuildError-SandboxIncomplete", gaps)))
}

impl BuildRequest {
    /// For a source that lies among other people's.
    pub fn without_neighbours(self) -> Self {
        Self {
            sees_neighbours: false,
            ..self
        }
    }

    /// Refuses a sandbox that would have the expected outputs inside it.
    pub(super) fn check_secrecy(&self, granted: &[PathBuf]) -> Result<()> {
        let Some(hidden) = &self.hidden_folder else {
            return Ok(());
        };
        if !self.sandboxed {
            return Ok(());
        }
        for readable in granted.iter().chain(system_folders()) {
            let is_around = hidden.starts_with(readable);
            if is_around || readable.starts_with(hidden) && holds_answers(readable) {
                return Err(cannot_hide(hidden, readable));
            }
        }
        Ok(())
    }
}

impl Builder {
    /// Refuses a folder of submissions that every sandboxed compiler could read.
    pub fn check_hidden(&self, folder: &Path) -> Result<()> {
        if self.sandbox == Sandbox::Never {
            return Ok(());
        }
        for readable in self.settings.include.iter().chain(system_folders()) {
            if folder.starts_with(readable) {
                return Err(cannot_hide(folder, readable));
            }
        }
        Ok(())
    }
}

/// An executable called `a.out` is no answer.
fn holds_answers(path: &Path) -> bool {
    files::walk(path).any(|file| load::is_answer(&file) && !sys::is_executable(&file))
}

fn cannot_hide(secret: &Path, readable: &Path) -> Error {
    Error::usage(message!("BuildError-CannotHide", secret, readable))
}
