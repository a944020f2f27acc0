//! `judge new`: adds a solution and its folder of cases.

use judge_model::{Event, Events, Exit, Notice, Result, message};
use judge_os::sys::Cancel;
use judge_tools::author::{self, Draft};

use crate::request;

#[derive(clap::Args)]
pub struct Request {
    name: String,
    #[arg(long, value_name = "KEY")]
    language: Option<String>,
}

impl Request {
    pub fn execute(&self, cancel: &Cancel, events: &Events) -> Result<Exit> {
        let name = &self.name;
        let workspace = author::workspace_here()?;
        let builder = author::builder_for(&workspace, cancel)?;
        let language = &author::choose_language(&builder.settings, self.language.as_deref())?;
        let draft = Draft {
            language,
            ..Draft::default()
        };
        let created = author::create(&workspace, &builder, name, draft)?;

        if let Some(warning) = created.warning {
            events.send(Event::notice(Notice::Warning(warning)));
        }
        if let Some(notice) = author::remember_language(&workspace, &builder.settings, language)? {
            events.send(Event::notice(notice));
        }
        events.send(Event::news(message!(
            "AuthorNews-ProblemCreated",
            solution = workspace.solutions().join(name),
            source = created.source,
            cases = workspace.cases().join(name),
            command = format!("{} {name}", request::invoked_as())
        )));
        Ok(Exit::Success)
    }
}
