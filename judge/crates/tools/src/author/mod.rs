//! Everything that writes to the user's workspace, or makes a file to hand in.

mod answers;
mod bundle;
mod cases;
mod companion;
mod here;
mod init;
mod language;
mod manifest;
mod names;
mod scaffold;
mod server;
mod template;
mod toml_edits;

pub use answers::{AnswerFiles, answer};
pub use bundle::Bundler;
pub use cases::{STRESS_PREFIX, check_saving, save_case, save_tried};
pub use companion::Companion;
pub use here::{builder_for, workspace_here};
pub use init::init;
pub use language::{choose_language, remember_language};
pub use scaffold::{Draft, create};
pub use server::{Next, Server};
pub use toml_edits::edit as edit_toml;
