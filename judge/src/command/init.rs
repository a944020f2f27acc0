//! `judge init`: makes a folder a workspace.

use std::path::Path;

use judge_model::{AuthorNews, Event, Events, Exit, Result};
use judge_tools::author;

pub fn execute(folder: &Path, language: Option<&str>, events: &Events) -> Result<Exit> {
    if let Some(notice) = author::init(folder, language)? {
        events.send(Event::notice(notice));
    }
    events.send(Event::notice(AuthorNews::WorkspaceCreated {
        folder: folder.to_owned(),
    }));
    Ok(Exit::Success)
}
