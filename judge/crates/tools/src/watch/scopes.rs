//! Which files bear on which verdicts.

use std::collections::BTreeSet;
use std::path::PathBuf;

use judge_engine::build::{BuildRequest, Builder, Settings};
use judge_engine::engine::{Entry, Pictures, Session};
use judge_engine::snapshot::{Reach, Scope};
use judge_engine::tracking;
use judge_engine::workspace::Workspace;
use judge_model::{Problem, ProgramRef, Result};
use judge_os::sys::RealPath;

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
