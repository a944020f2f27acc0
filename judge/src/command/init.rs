//! `judge init`: makes a folder a workspace.

use std::path::PathBuf;

use judge_model::{Event, Events, Exit, Result, message};
use judge_tools::author;

#[derive(clap::Args)]
pub struct Request {
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[arg(long, value_name = "KEY")]
    language: Option<String>,
}

pub fn execute(Request { folder, language }: &Request, events: &Events) -> Result<Exit> {
    if let Some(notice) = author::init(folder, language.as_deref())? {
        events.send(Event::notice(notice));
    }
    events.send(Event::news(message!("AuthorNews-WorkspaceCreated", folder)));
    Ok(Exit::Success)
}
