//! `judge new`: adds a solution and its folder of cases, or a checker or the like to a problem.

use judge_engine::build::{Sandbox, Settings};
use judge_engine::engine::Session;
use judge_engine::workspace::{Workspace, current_folder};
use judge_model::{Error, Event, Events, Exit, Message, Notice, Result, message};
use judge_os::sys::Cancel;
use judge_tools::author::{self, Draft, Helper};

use crate::request::{self, targets};

#[derive(clap::Args)]
pub struct Request {
    name: String,
    #[arg(long, value_name = "KEY")]
    language: Option<String>,
    #[arg(long, value_name = "PROGRAM")]
    add: Option<Addition>,
    #[arg(long, conflicts_with = "add")]
    assignment: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Addition {
    Checker,
    Brute,
    Generator,
    Interactor,
}

impl Request {
    pub fn execute(
        &self,
        cancel: &Cancel,
        events: &Events,
        say: &dyn Fn(&Message) -> String,
    ) -> Result<Exit> {
        match self.add {
            Some(addition) => self.add_to_problem(addition, cancel, events, say),
            None if self.assignment => self.create_assignment(events, say),
            None => self.create_problem(cancel, events),
        }
    }

    fn add_to_problem(
        &self,
        addition: Addition,
        cancel: &Cancel,
        events: &Events,
        say: &dyn Fn(&Message) -> String,
    ) -> Result<Exit> {
        let mut session = Session::new(Sandbox::Usual, None, cancel, &Events::unheard())?;
        let target = targets::only(targets::resolve(&session, &[self.name.clone().into()])?)?;
        // A problem.toml would hide what another judge's package says.
        let is_own = target.path.join("problem.toml").is_file()
            || target.path.is_dir()
                && target
                    .load(&mut session, &Default::default())?
                    .format
                    .is_own();
        if !is_own {
            return Err(Error::usage(message!(
                "AuthorError-HelperForPackage",
                problem = target.path
            )));
        }
        let helper = match addition {
            Addition::Checker => Helper::Checker,
            Addition::Brute => Helper::BruteForce,
            Addition::Generator => Helper::Generator,
            Addition::Interactor => Helper::Interactor,
        };
        let language =
            author::choose_language(&session.builder.settings, self.language.as_deref())?;
        let path = author::add_skeleton(&target.path, helper, &language, say)?;
        events.send(Event::news(message!("AuthorNews-HelperAdded", path)));
        Ok(Exit::Success)
    }

    /// A teacher needs no workspace, and is unlikely to mean Rust.
    fn create_assignment(&self, events: &Events, say: &dyn Fn(&Message) -> String) -> Result<Exit> {
        let workspace = Workspace::find()?;
        let settings = Settings::load(workspace.as_ref())?;
        let typed = self
            .language
            .as_deref()
            .or(settings.default_language.as_deref());
        let language = author::choose_language(&settings, typed.or(Some("cpp")))?;
        let root = workspace.map_or_else(current_folder, |it| Ok(it.root))?;
        let created = author::create_assignment(&root, &self.name, &language, &settings, say)?;
        events.send(Event::news(message!(
            "AuthorNews-AssignmentCreated",
            model = created.model,
            cases = created.cases,
            submissions = created.submissions,
            file = created.file,
            judge = request::invoked_as(),
            name = self.name
        )));
        Ok(Exit::Success)
    }

    fn create_problem(&self, cancel: &Cancel, events: &Events) -> Result<Exit> {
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
