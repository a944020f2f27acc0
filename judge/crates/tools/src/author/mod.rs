//! Everything that writes to the user's workspace, or makes a file to hand in.

mod answers;
mod assignment;
mod bundle;
mod cases;
mod companion;
mod contests;
mod init;
mod manifest;
mod names;
mod scaffold;
mod server;
mod skeletons;
mod template;

use judge_engine::build::{Builder, Sandbox};
use judge_engine::workspace::Workspace;
use judge_model::{Error, Result, message};
use judge_os::sys::Cancel;

pub use answers::{AnswerFiles, answer};
pub use assignment::create_assignment;
pub use bundle::Bundler;
pub use cases::{STRESS_PREFIX, check_saving, place_for_typed_case, save_case, save_tried};
pub use companion::Companion;
pub use contests::{contest_of, current_contest};
pub use init::{choose_language, init, remember_language};
pub use manifest::edit_toml;
pub use scaffold::{Draft, create};
pub use server::{Next, Server};
pub use skeletons::{Helper, add_skeleton};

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
