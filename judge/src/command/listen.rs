//! `judge listen`: receives problems from the Competitive Companion browser extension.

use judge_engine::build::Solution;
use judge_model::{Error, Event, Events, Exit, Notice, ReceivedProblem, Result, message, text};
use judge_os::sys::Cancel;
use judge_tools::author::{self, Companion, Next, Server};

use crate::request::flags::FormatArg;
use crate::request::values::number_in;

#[derive(clap::Args)]
pub struct Request {
    #[arg(long, default_value_t = 10043, value_parser = number_in(0..=u16::MAX))]
    port: u16,
    #[arg(long)]
    once: bool,
    #[arg(long, value_name = "KEY")]
    language: Option<String>,
    #[arg(long, default_value = "human", help_heading = "output")]
    pub format: FormatArg,
}

impl Request {
    pub fn execute(&self, cancel: &Cancel, events: &Events) -> Result<Exit> {
        if self.format == FormatArg::Json {
            return Err(Error::usage(message!(
                "CommandError-NoDocument",
                command = "listen"
            )));
        }
        let workspace = author::workspace_here()?;
        // Faulty settings show now, and not at the first click.
        let builder = author::builder_for(&workspace, cancel)?;
        let language = author::choose_language(&builder.settings, self.language.as_deref())?;

        let server = Server::bind(self.port)?;
        if let Some(notice) = author::remember_language(&workspace, &builder.settings, &language)? {
            events.send(Event::notice(notice));
        }
        let port = server.port();
        events.send(Event::news(message!("AuthorNews-Listening", port)));

        let mut companion = Companion::default();
        server.serve(cancel, events, &mut |body| {
            // Each problem sees the crates and the settings as they are now.
            let builder = author::builder_for(&author::workspace_here()?, cancel)?;
            let language = author::choose_language(&builder.settings, self.language.as_deref())?;
            let received = companion.receive(&workspace, &builder, &language, body)?;

            for warning in received.warnings {
                events.send(Event::notice(Notice::Warning(warning)));
            }
            events.send(Event::news(received.news));
            let source = builder
                .solution_called(&received.problem)
                .ok()
                .map(|solution| match solution {
                    Solution::Source(path) => path,
                    Solution::Binary { .. } => workspace
                        .solutions()
                        .join(&received.problem)
                        .join("src/main.rs"),
                });
            events.send(Event::Received(Box::new(ReceivedProblem {
                problem: received.problem,
                source: source.as_deref().map(text::absolute),
            })));
            if self.once && received.ends_batch {
                return Ok(Next::Stop);
            }
            Ok(Next::Continue)
        });

        if cancel.is_set() {
            return Ok(Exit::Interrupted);
        }
        Ok(Exit::Success)
    }
}
