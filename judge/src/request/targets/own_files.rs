//! Tells the user's sources from the problems among the arguments, and finds each one's problem.

use std::path::{Path, PathBuf};

use judge_engine::build::Builder;
use judge_engine::engine::Session;
use judge_engine::trust;
use judge_engine::workspace::{self, Workspace, current_folder};
use judge_formats::load::{self, Surroundings};
use judge_model::{Error, Problem, Result, Role, Trouble, message, text};
use judge_os::{files, sys};

use super::{Target, by_letter, keep_those_meant_for, of_workspace, resolve, with_distinct_names};

/// [`resolve`] for arguments of the form `[PROBLEM...] [FILE]`, or `FILE...`.
///
/// From here on, the settings are those that lie with the files.
pub fn resolve_with_files(session: &mut Session, typed: &[PathBuf]) -> Result<Vec<Target>> {
    let builder = &session.builder;
    let workspace = builder.workspace.as_ref();
    let known = workspace.map_or(Ok(Vec::new()), of_workspace)?;
    let is_file = |word: &PathBuf| {
        let is_problem = known.iter().any(|target| *word == *target.name);
        !is_problem && !load::may_be_problem(word) && builder.settings.language_of(word).is_some()
    };
    let (sources, problems): (Vec<_>, Vec<_>) = typed.iter().cloned().partition(is_file);
    for source in &sources {
        files::resolve(source)?;
    }
    if workspace.is_none()
        && let Some(settings) = builder.settings.for_sources(&sources)?
    {
        session.builder.settings = settings;
    }
    let builder = &session.builder;

    match &sources[..] {
        [] => resolve(session, &problems),
        _ if problems.is_empty() => {
            let mut targets = Vec::new();
            for source in &sources {
                targets.push(problem_of(builder, &known, source)?);
            }
            Ok(with_distinct_names(targets))
        }
        [source] => {
            let mut targets = resolve(session, &problems)?;
            keep_those_meant_for(source, &mut targets);
            for target in &mut targets {
                target.file = unless_part_of_crate(builder, source, &target.name);
            }
            Ok(targets)
        }
        [first, second, ..] => Err(Error::usage(message!(
            "CommandError-OneFileForProblems",
            first,
            second
        ))),
    }
}

fn problem_of(builder: &Builder, known: &[Target], source: &Path) -> Result<Target> {
    let surroundings = surroundings(builder, source)?;
    if let Some(target) = workspaces_problem(builder, known, &surroundings)? {
        return Ok(Target {
            file: unless_part_of_crate(builder, source, &target.name),
            ..target.clone()
        });
    }

    let mut name = files::stem(source);
    if name.eq_ignore_ascii_case("main")
        && let Some(folder) = surroundings.folder().file_name()
    {
        name = text::name_of(folder);
    }
    Ok(Target {
        name,
        typed: text::name_of(source),
        shared_name: None,
        needs_path: true,
        path: source.to_owned(),
        in_workspace: false,
        in_contest: false,
        file: Some(source.to_owned()),
    })
}

/// By the folder that the source lies in; or else, if no cases lie beside it, by its name.
fn workspaces_problem<'a>(
    builder: &Builder,
    known: &'a [Target],
    surroundings: &Surroundings,
) -> Result<Option<&'a Target>> {
    let Some(workspace) = &builder.workspace else {
        return Ok(None);
    };
    let called = |name: Option<String>| {
        let mut targets = known.iter();
        targets.find(|target| Some(&target.name) == name.as_ref())
    };

    if let Some(target) = called(workspace.problem_at(surroundings.folder())) {
        return Ok(Some(target));
    }
    if surroundings.has_cases()? {
        return Ok(None);
    }
    let stem = files::stem(&surroundings.source);
    if let Some(target) = called(Some(stem.clone())) {
        return Ok(Some(target));
    }
    Ok(by_letter(Some(workspace), known, &stem)?.or(called(workspace.problem_here())))
}

/// An editor names the file that is open. If that is in the `src` of a problem's crate, the crate is meant.
fn unless_part_of_crate(builder: &Builder, source: &Path, problem: &str) -> Option<PathBuf> {
    if let Some(workspace) = &builder.workspace {
        let folder = workspace.solutions().join(problem);
        let real = files::with_real_folder(source);
        let is_in_crate = real.starts_with(folder.join("src")) && workspace::is_crate(&folder);
        if is_in_crate && !real.starts_with(folder.join("src/bin")) {
            return None;
        }
    }
    Some(source.to_owned())
}

pub(super) fn surroundings(builder: &Builder, source: &Path) -> Result<Surroundings> {
    Surroundings::of(source, |path| builder.settings.language_of(path).is_some())
}

impl Target {
    pub(super) fn load_with_its_rights(&self, session: &mut Session) -> Result<Problem> {
        let Session {
            loader, builder, ..
        } = session;
        let folder = match self.is_beside_file() {
            true => files::parent(&self.path),
            false => &self.path,
        };
        let workspace = builder.workspace.as_ref().filter(|_| self.in_workspace);
        let is_trusted_itself = is_trusted_itself(folder, builder.workspace.as_ref());
        let is_trusted = is_trusted_itself || workspace.is_some_and(Workspace::is_trusted);
        let to_trust = workspace.map_or(folder, |workspace| &workspace.root);

        let loaded = if self.is_beside_file() {
            loader.load_beside(&self.name, &surroundings(builder, &self.path)?, is_trusted)
        } else {
            loader.load(&self.name, &self.path, is_trusted)
        };
        let mut problem = match loaded {
            Err(error) if !is_trusted && folder.is_dir() && is_about_outside_file(&error) => {
                return Err(trust::refusal(
                    to_trust,
                    message!("Privilege-FileOutsideProblem", error),
                ));
            }
            loaded => loaded?,
        };
        // A trusted workspace does not vouch for another judge's package that was dropped into it.
        problem.trusted |= is_trusted_itself;

        let is_own = workspace.is_some() && folder.is_dir() && problem.format.is_own();
        let is_refused = |&(role, program): &_| builder.tool_of(role, program, &problem).sandboxed;
        if is_own
            && !is_trusted
            && !sys::HAS_SANDBOX
            && problem.programs(Role::TOOLS).iter().any(is_refused)
        {
            return Err(trust::refusal(
                to_trust,
                message!("Privilege-ProgramsWithoutSandbox", problem = problem.name),
            ));
        }
        Ok(problem)
    }
}

fn is_trusted_itself(folder: &Path, workspace: Option<&Workspace>) -> bool {
    let is_here = || workspace.is_none() && current_folder().ok() == files::resolve(folder).ok();
    folder.is_dir() && (trust::covers(folder) || is_here() && trust::covers_surroundings(folder))
}

fn is_about_outside_file(error: &Error) -> bool {
    matches!(
        error.in_file(),
        Some(Trouble::LinkLeaves { .. } | Trouble::NamesOutside { .. })
    )
}
