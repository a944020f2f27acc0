//! The workspace that `new` and `listen` work on.

use judge_engine::build::{Builder, Sandbox};
use judge_engine::workspace::Workspace;
use judge_model::{Error, Result, message};
use judge_os::sys::Cancel;

/// Cases alone are not enough here: there must be a Cargo manifest or a `judge.toml` too.
pub fn workspace_here() -> Result<Workspace> {
    match Workspace::find()? {
        Some(workspace) if workspace.manifest().is_file() || workspace.settings().is_file() => {
            Ok(workspace)
        }
        _ => Err(Error::usage(message!("AuthorError-NoWorkspace"))),
    }
}

/// Knows the workspace's crates and settings as they are now.
pub fn builder_for(workspace: &Workspace, cancel: &Cancel) -> Result<Builder> {
    Builder::new(Some(workspace.clone()), Sandbox::Usual, cancel.clone())
}
