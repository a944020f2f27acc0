//! What one round of a watch judges.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use judge_engine::build::Settings;
use judge_engine::engine::{Entry, Pictures, Session};
use judge_engine::snapshot::{Reach, Scope};
use judge_engine::tracking;
use judge_engine::workspace::Workspace;
use judge_formats::load;
use judge_model::{Error, Event, Events, Outcome, Result, Verdict, text};
use judge_os::files;
use judge_os::sys::Cancel;

use super::followed::{Followed, Subject};
use super::{lock, scopes};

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
        self.follow(
            Subject::AllProblems,
            scopes::of_settings(workspace.as_ref()),
        );
        if let Some(workspace) = &workspace {
            self.follow(Subject::Membership, scopes::of_members(workspace));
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
            let found = scopes::of_entry(session, entry, pictures)?;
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
