//! What one round of a watch judges.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use judge_engine::build::{BuildRequest, Builder, Settings};
use judge_engine::engine::{Entry, Pictures, Session};
use judge_engine::snapshot::{Reach, Scope};
use judge_engine::tracking;
use judge_engine::workspace::Workspace;
use judge_formats::load;
use judge_model::{Error, Event, Events, Outcome, Problem, ProgramRef, Result, Verdict, text};
use judge_os::files;
use judge_os::sys::{Cancel, RealPath};

use super::followed::{Followed, Subject};
use super::lock;

/// What earlier rounds found.
#[derive(Default)]
pub struct Standing {
    /// The command line is sound, so an edit can mend any error.
    pub can_recover: bool,
    /// Problems whose last result is of their present files.
    pub current: HashSet<String>,
    /// The cases that failed last time, by problem.
    failed: HashMap<String, HashSet<String>>,
    /// The changes that no round has announced yet.
    pub changed: Vec<PathBuf>,
}

pub struct Round<'a> {
    /// Is set by Ctrl-C, and by the user's next edit.
    pub cancel: Cancel,
    pub(super) events: &'a Events,
    pub(super) followed: &'a Mutex<Followed>,
    pub(super) standing: &'a mut Standing,
    pub(super) started: SystemTime,
    /// It has something to judge.
    pub(super) has_news: bool,
}

impl Round<'_> {
    /// Returns whether any scope is new.
    fn follow(&self, subject: Subject, scopes: Vec<Scope>) -> bool {
        lock(self.followed).add(subject, scopes, self.started)
    }

    /// Comes before the settings are read, so that mending broken ones starts a round.
    pub(super) fn follow_workspace(&self) -> Result<()> {
        let workspace = Workspace::find()?;
        self.follow(Subject::AllProblems, of_settings(workspace.as_ref()));
        if let Some(workspace) = &workspace {
            self.follow(Subject::Membership, of_members(workspace));
        }
        Ok(())
    }

    /// Comes before a problem is loaded, for the same reason.
    pub fn follow_problem(&mut self, name: &str, path: &Path, settings: &Settings) {
        self.standing.can_recover = true;
        let extensions = tracking::source_extensions(settings);
        lock(self.followed).source_extensions = extensions.clone();

        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        if path.is_file() {
            lock(self.followed).users_files.insert(path.clone());
        }
        let package = Scope::new(path, Reach::Package(extensions));
        self.follow(Subject::Problem(text::visible(name)), vec![package]);
    }

    /// [`Round::follow_problem`] for the cases beside a source, whose folder may hold anything else.
    pub fn follow_cases_beside(&mut self, name: &str, source: &Path, settings: &Settings) {
        let source = files::with_real_folder(source);
        let folder = files::parent(&source);
        if load::is_problems_folder(folder) {
            self.follow_problem(name, folder, settings);
        }
        for subfolder in load::case_folders_of(&source) {
            self.follow_problem(name, &subfolder, settings);
        }
        let loose = [folder.to_owned(), folder.join(load::CPH_FOLDER)];
        let scopes = loose.map(|folder| Scope::new(folder, Reach::LooseCases));
        self.follow(Subject::Problem(text::visible(name)), scopes.into());
    }

    /// Follows what the entries depend on. After their builds, more of that is known.
    pub fn follow_entries(
        &mut self,
        session: &Session,
        entries: &[Entry],
        pictures: Pictures,
    ) -> Result<()> {
        for entry in entries {
            let found = of_entry(session, entry, pictures)?;
            lock(self.followed).users_files.extend(found.users_files);
            let name = &entry.problem.name;
            // Such as a crate that was not there before.
            let has_new_files = self.follow(Subject::Problem(name.clone()), found.scopes);
            if has_new_files {
                self.standing.current.remove(name);
            }
        }
        Ok(())
    }

    /// Makes an error end the watch, since no edit can mend it.
    pub fn give_up(&mut self, error: Error) -> Error {
        self.standing.can_recover = false;
        error
    }

    /// Keeps the entries that the changes affect, with last time's failures first.
    pub fn select(&mut self, entries: &mut Vec<Entry>) {
        let Standing {
            current, failed, ..
        } = &*self.standing;
        entries.retain(|entry| !current.contains(&entry.problem.name));
        entries.sort_by_key(|entry| !failed.contains_key(&entry.problem.name));
        for Entry { problem, order, .. } in entries.iter_mut() {
            if let Some(failed) = failed.get(&problem.name) {
                order.sort_by_key(|&position| !failed.contains(&problem.cases[position].name));
            }
        }
        self.has_news = !entries.is_empty();
    }

    /// Names the changes that this round answers.
    pub fn announce(&mut self) {
        let mut changed = std::mem::take(&mut self.standing.changed);
        if !self.has_news || changed.is_empty() {
            return;
        }
        changed.sort();
        changed.dedup();
        self.events.send(Event::Changed { paths: changed });
    }

    pub fn remember(&mut self, outcomes: &[Outcome]) {
        for outcome in outcomes {
            let problem = outcome.problem.clone();
            self.standing.current.insert(problem.clone());
            if outcome.verdict == Verdict::Accepted {
                self.standing.failed.remove(&problem);
                continue;
            }

            let failed = self.standing.failed.entry(problem).or_default();
            // After a compile error, the cases that failed before it still go first.
            if outcome.failures().next().is_some() {
                *failed = outcome.failures().map(|case| case.name.clone()).collect();
            }
        }
    }
}

/// Every place where a settings file counts, whether or not one is there.
pub fn of_settings(workspace: Option<&Workspace>) -> Vec<Scope> {
    let mut paths = Settings::candidates(workspace);
    paths.extend(workspace.map(Workspace::manifest));
    paths
        .into_iter()
        .map(|path| Scope::new(path, Reach::Itself))
        .collect()
}

/// What adds a problem or a solution to a workspace, or removes one.
pub fn of_members(workspace: &Workspace) -> Vec<Scope> {
    let crates = Reach::Sources(vec!["toml".into(), "rs".into()]);
    vec![
        Scope::new(workspace.solutions(), Reach::Listing),
        Scope::new(workspace.cases(), Reach::Listing),
        Scope::new(workspace.solutions(), crates),
    ]
}

#[derive(Default)]
pub struct OfEntry {
    pub scopes: Vec<Scope>,
    /// The cases and programs among them, which only the user writes.
    pub users_files: Vec<PathBuf>,
}

pub fn of_entry(session: &Session, entry: &Entry, pictures: Pictures) -> Result<OfEntry> {
    let (builder, problem) = (&session.builder, &entry.problem);
    let mut found = OfEntry::default();
    found.add_cases(problem);

    let tools = session.judges_of(problem, pictures);
    if !tools.is_empty() {
        // A checker may read any file of its problem.
        let folder = Scope::new(&problem.root, Reach::Everything);
        found.scopes.push(folder);
    }
    for request in entry.program.iter().chain(&tools) {
        found.add_program(builder, request)?;
    }
    if let Some(workspace) = &builder.workspace {
        // A `main.py` that appears there becomes the solution, or a second one.
        let folder = workspace.solutions().join(problem.solution_name());
        for extension in builder.settings.extensions() {
            for stem in ["main", "Main"] {
                let path = folder.join(stem).with_extension(extension);
                found.scopes.push(Scope::new(path, Reach::Itself));
            }
        }
    }
    if let Ok(request) = &entry.program
        && hides_its_sources(&request.program)
    {
        let sources = Reach::Sources(tracking::source_extensions(&builder.settings));
        let here = judge_engine::workspace::current_folder()?;
        found.scopes.push(Scope::new(here, sources));
    }

    for copy in copies_of(problem) {
        found.scopes.retain(|scope| !scope.path.starts_with(&copy));
        found.users_files.retain(|path| !path.starts_with(&copy));
    }
    Ok(found)
}

impl OfEntry {
    fn add_cases(&mut self, problem: &Problem) {
        for case in &problem.cases {
            self.scopes.extend(tracking::of_case(case));
            self.users_files.push(case.input.path().to_owned());
            self.users_files.push(case.answer.clone());

            let rules = &case.rules;
            for checker in rules.task.interactor().into_iter().chain(&rules.checkers) {
                self.scopes
                    .extend(tracking::named_in_args(problem, checker));
            }
        }
    }

    fn add_program(&mut self, builder: &Builder, request: &BuildRequest) -> Result<()> {
        let is_command = matches!(request.program, ProgramRef::Command(_));
        for path in builder.dependencies(request)? {
            // A command's words also name files for it to write.
            let may_be_output = is_command && tracking::is_data(&path);
            if !may_be_output {
                self.users_files.push(path.clone());
            }
            self.scopes.push(Scope::new(path, Reach::Everything));
        }
        let (folders, extensions) = builder.folders_searched(request);
        let sources = |folder| Scope::new(folder, Reach::Sources(extensions.clone()));
        self.scopes.extend(folders.into_iter().map(sources));
        let beside = tracking::beside_scripts(&request.program, &builder.settings);
        self.scopes.extend(beside);
        Ok(())
    }
}

/// A command whose arguments name no file, such as `python3 -m solution` or `make run`.
fn hides_its_sources(program: &ProgramRef) -> bool {
    let ProgramRef::Command(words) = program else {
        return false;
    };
    words.len() > 1 && tracking::files_among(&words[1..]).is_empty()
}

/// The scratch folders that hold an archive's files or a suite's cases. They last for one round.
fn copies_of(problem: &Problem) -> BTreeSet<PathBuf> {
    let mut copies = BTreeSet::new();
    if !problem.unpacked {
        return copies;
    }
    let Ok(scratch) = std::env::temp_dir().real_path() else {
        return copies;
    };

    let inputs = problem.cases.iter().map(|case| case.input.path());
    for path in inputs.chain([problem.root.as_path()]) {
        let mut folders = path.ancestors();
        if let Some(top) = folders.find(|folder| folder.parent() == Some(&scratch))
            && !problem.origin.starts_with(top)
        {
            copies.insert(top.to_owned());
        }
    }
    copies
}
