//! From the PROBLEM arguments to loaded problems.

mod own_files;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use judge_engine::engine::{self, Derivation, Session};
use judge_engine::workspace::{ProblemEntry, Workspace};
use judge_formats::load::{self, ContestProblem};
use judge_model::{
    Error, Flaw, Listing, Message, Problem, Result, Suggestion, Warning, message, nearest, text,
};
use judge_os::files;
use judge_os::sys::RealPath;
use judge_tools::{author, generate};

use super::{COMMAND_NAMES, ProgramChoice, RuleOverrides};
pub use own_files::resolve_with_files;

/// AtCoder has a problem `Ex`.
const LONGEST_LETTER: usize = 2;
const MOST_NAMED: usize = 9;

/// A problem as the user named it.
#[derive(Clone)]
pub struct Target {
    pub name: String,
    /// What to type to name it again.
    pub typed: String,
    /// Its own name, where `name` had to change because another target has the same.
    shared_name: Option<String>,
    /// Only its path tells it from every other problem.
    needs_path: bool,
    pub path: PathBuf,
    pub in_workspace: bool,
    /// It was not named itself, so a fault in it must not stop the contest's other problems.
    pub in_contest: bool,
    /// The user's own source that was named for it.
    pub file: Option<PathBuf>,
}

/// The problems named; or else the one whose folder we are in; or else all.
pub fn resolve(session: &Session, typed: &[PathBuf]) -> Result<Vec<Target>> {
    let workspace = session.builder.workspace.as_ref();
    let known = workspace.map_or(Ok(Vec::new()), of_workspace)?;
    let here = workspace
        .and_then(Workspace::problem_here)
        .map(PathBuf::from);
    let typed = if typed.is_empty() {
        here.as_slice()
    } else {
        typed
    };
    if typed.is_empty() {
        return match workspace {
            None => Err(Error::usage(message!("CommandError-NoWorkspaceToJudge"))),
            Some(workspace) if known.is_empty() => Err(Error::usage(message!(
                "CommandError-NoProblems",
                folder = workspace.cases()
            ))),
            Some(_) => Ok(with_distinct_names(with_contests_expanded(known)?)),
        };
    }
    let mut targets: Vec<Target> = Vec::new();
    for word in typed {
        let target = find(workspace, &known, word)?;
        let is_repeated = |other: &Target| other.name == target.name && other.path == target.path;
        if !targets.iter().any(is_repeated) {
            targets.push(target);
        }
    }
    Ok(with_distinct_names(with_contests_expanded(targets)?))
}

/// The problems of the current contest, or of the one whose name holds these words.
pub fn of_contest(session: &Session, words: Option<&str>) -> Result<Vec<Target>> {
    let workspace = session.builder.workspace.as_ref();
    let known = workspace.map_or(Ok(Vec::new()), of_workspace)?;
    let contests = Vec::from_iter(known.iter().map(|it| author::contest_of(&it.path)));
    let all = BTreeSet::from_iter(contests.iter().flatten());
    let current = workspace.and_then(author::current_contest);
    let mut meant = Vec::from_iter(all.iter().copied().filter(|contest| match words {
        Some(words) => contest.to_lowercase().contains(&words.to_lowercase()),
        None => Some(*contest) == current.as_ref() || all.len() == 1,
    }));
    if meant.iter().any(|it| Some(it.as_str()) == words) {
        meant.retain(|it| Some(it.as_str()) == words);
    }
    let [contest] = meant[..] else {
        let choices = if meant.is_empty() {
            Vec::from_iter(all)
        } else {
            meant
        };
        let names = Vec::from_iter(choices.iter().map(text::printable));
        let names = Vec::from_iter(names.iter().map(String::as_str));
        return Err(Error::usage(match names[..] {
            [] => message!("CommandError-NoContests"),
            _ => message!(
                "CommandError-WhichContest",
                names = Listing::of(&names, MOST_NAMED)
            ),
        }));
    };
    let is_in = |(_, its): &(Target, &Option<String>)| its.as_ref() == Some(contest);
    Ok(known
        .into_iter()
        .zip(&contests)
        .filter(is_in)
        .map(|(target, _)| target)
        .collect())
}

/// For a command that works on one problem.
pub fn only(mut targets: Vec<Target>) -> Result<Target> {
    match targets.pop() {
        Some(target) if targets.is_empty() => Ok(target),
        _ => Err(Error::usage(message!("CommandError-NeedsOneProblem"))),
    }
}

pub fn name_by_letter(session: &Session, letter: &str) -> Result<Option<String>> {
    let workspace = session.builder.workspace.as_ref();
    let known = workspace.map_or(Ok(Vec::new()), of_workspace)?;
    Ok(by_letter(workspace, &known, letter)?.map(|target| target.name.clone()))
}

fn of_workspace(workspace: &Workspace) -> Result<Vec<Target>> {
    let problems = workspace.problems()?;
    let mut targets = Vec::new();
    for ProblemEntry { name, path } in &problems {
        let namesakes = problems.iter().filter(|other| other.name == *name).count();
        targets.push(Target {
            typed: name.clone(),
            name: name.clone(),
            shared_name: None,
            needs_path: namesakes > 1 || name.starts_with('-'),
            path: path.clone(),
            in_workspace: true,
            in_contest: false,
            file: None,
        });
    }
    Ok(targets)
}

/// Calls a problem by its path where an earlier one has its name, so that they never share a column.
fn with_distinct_names(mut targets: Vec<Target>) -> Vec<Target> {
    let mut wanted: Vec<String> = Vec::new();
    for target in &targets {
        let own = text::printable(&target.name);
        wanted.push(if !wanted.contains(&own) {
            own
        } else if target.in_workspace {
            text::shown(&target.path)
        } else {
            text::printable(&target.typed)
        });
    }
    let names = text::distinct(&wanted.iter().map(String::as_str).collect::<Vec<_>>());
    for (target, name) in targets.iter_mut().zip(names) {
        let own = text::printable(std::mem::replace(&mut target.name, name));
        if own != target.name {
            target.shared_name = Some(own);
        }
    }
    targets
}

fn find(workspace: Option<&Workspace>, known: &[Target], word: &Path) -> Result<Target> {
    let typed = text::name_of(word);
    if let Some(target) = known.iter().find(|target| target.name == typed) {
        return Ok(target.clone());
    }
    if !load::may_be_problem(word)
        && let Some(target) = by_letter(workspace, known, &typed)?
    {
        return Ok(target.clone());
    }
    let real = match word.real_path() {
        Ok(real) => real,
        // A LemonLime problem has no folder of its own.
        Err(_) if load::contest_of_task(word).is_some() => word.to_owned(),
        Err(_) => return Err(Error::usage(not_found(workspace, known, word))),
    };
    let is_meant = |target: &&Target| {
        target.path.real_path().is_ok_and(|path| path == real)
            || workspace.is_some_and(|workspace| workspace.solutions().join(&target.name) == real)
    };
    if let Some(target) = known.iter().find(is_meant) {
        return Ok(target.clone());
    }
    Ok(Target {
        name: if !real.is_file() {
            files::file_name(&real)
        } else {
            files::stem(&real)
        },
        typed,
        shared_name: None,
        needs_path: true,
        path: word.to_owned(),
        in_workspace: false,
        in_contest: false,
        file: None,
    })
}

/// The problem that a contest calls `typed`: `b` is `b-two-sums`, and `1002` is `p-1002-maze`.
/// Where several have it, that of the current contest is meant.
fn by_letter<'a>(
    workspace: Option<&Workspace>,
    known: &'a [Target],
    typed: &str,
) -> Result<Option<&'a Target>> {
    let letter = typed.to_lowercase();
    let has_digit = letter.contains(|character: char| character.is_ascii_digit());
    if letter.len() > LONGEST_LETTER && !has_digit {
        return Ok(None);
    }
    let has_letter = |target: &&Target| {
        let name = target.name.to_lowercase();
        let words: Vec<&str> = name.split(['-', '_']).collect();
        match words[..] {
            ["p", number, ..] if number.starts_with(char::is_numeric) => number == letter,
            _ => words[0] == letter || has_digit && words[0].strip_prefix('p') == Some(&letter),
        }
    };

    let mut found: Vec<&Target> = known.iter().filter(has_letter).collect();
    if found.len() > 1
        && let Some(current) = workspace.and_then(author::current_contest)
    {
        let is_current =
            |target: &&Target| author::contest_of(&target.path).as_ref() == Some(&current);
        if found.iter().any(is_current) {
            found.retain(is_current);
        }
    }
    if found.len() > 1 {
        let names: Vec<&str> = found.iter().map(|target| target.name.as_str()).collect();
        return Err(Error::usage(message!(
            "CommandError-SeveralWithLetter",
            typed,
            names = Listing::of(&names, MOST_NAMED)
        )));
    }
    Ok(found.first().copied())
}

fn not_found(workspace: Option<&Workspace>, known: &[Target], word: &Path) -> Message {
    if let Some(workspace) = workspace
        && workspace.solutions().join(word).is_dir()
    {
        return message!(
            "CommandError-NoCases",
            folder = workspace.cases().join(word)
        );
    }
    let typed = text::name_of(word);
    let mut choices: Vec<String> = known.iter().map(|target| target.name.clone()).collect();
    if known.is_empty() || typed.contains(std::path::is_separator) {
        choices.extend(problems_beside(word));
    }
    let means_command = typed.len() > LONGEST_LETTER
        && nearest(&typed, &choices).is_none()
        && nearest(&typed, &COMMAND_NAMES).is_some();
    let suggestion = if means_command {
        Suggestion::for_typo(&typed, &COMMAND_NAMES)
    } else {
        Suggestion::for_typo(&typed, &choices)
    };
    message!("CommandError-UnknownProblem", typed, suggestion)
}

/// The folders and zips that lie where a path would.
fn problems_beside(path: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for path in files::list(files::parent(path)).unwrap_or_default() {
        if path.is_dir() || files::extension(&path) == "zip" {
            names.push(text::name_of(path.strip_prefix(".").unwrap_or(&path)));
        }
    }
    names
}

impl Target {
    /// Names it again in a shell, whatever bytes its path has.
    pub fn shell_word(&self) -> String {
        if self.needs_path {
            text::shell_path(&self.path)
        } else {
            text::shell_word(&self.typed)
        }
    }

    /// [`Target::shell_word`], with the source that was named for it.
    pub fn shell_words(&self) -> String {
        match &self.file {
            Some(file) if !self.is_beside_file() => {
                format!("{} {}", self.shell_word(), text::shell_path(file))
            }
            _ => self.shell_word(),
        }
    }

    /// Whether it is no more than the cases that lie beside its source.
    pub fn is_beside_file(&self) -> bool {
        self.file.as_ref() == Some(&self.path)
    }

    /// What to judge on it, where the flags ask for `by_flag`.
    pub fn program(&self, by_flag: &ProgramChoice) -> Result<ProgramChoice> {
        match self.file.clone() {
            Some(file) if by_flag.is_given() => {
                Err(Error::usage(message!("CommandError-FileAndProgram", file)))
            }
            Some(file) => Ok(ProgramChoice::File(file)),
            None => Ok(by_flag.clone()),
        }
    }

    pub fn load(&self, session: &mut Session, rules: &RuleOverrides) -> Result<Problem> {
        let mut problem = self.load_with_its_rights(session)?;
        if let Some(shared) = self.shared_name.clone() {
            let warning = message!(
                "CommandWarning-ProblemRenamed",
                shared,
                typed = self.shell_word(),
                name = problem.name
            );
            problem.warnings.push(warning.into());
        }
        problem.shared_name = self.shared_name.clone();
        rules.apply(&mut problem)?;
        Ok(problem)
    }

    /// [`Target::load_unmade`], and makes the cases that only its generator commands hold.
    pub fn load_to_judge(&self, session: &mut Session, rules: &RuleOverrides) -> Result<Problem> {
        let mut problem = self.load_unmade(session, rules)?;
        generate::supply(session, &mut problem)?;
        Ok(problem)
    }

    /// Loads a problem with its flaws as warnings, and derives its time limit if it states none.
    pub fn load_unmade(&self, session: &mut Session, rules: &RuleOverrides) -> Result<Problem> {
        let mut problem = self.load(session, rules)?;
        let derived = engine::derive_time_limit(session, &mut problem, Derivation::Remembered)?;
        problem
            .warnings
            .extend(problem.flaws.drain(..).map(Warning::from));
        problem.warnings.extend(derived.map(Warning::from));
        Ok(problem)
    }
}

fn with_contests_expanded(targets: Vec<Target>) -> Result<Vec<Target>> {
    let mut all = Vec::new();
    for target in targets {
        let problems = load::problems_of_contest(&target.path)?;
        for ContestProblem { name, path } in &problems {
            all.push(Target {
                name: name.clone(),
                typed: text::name_of(path),
                needs_path: true,
                path: path.clone(),
                in_contest: true,
                ..target.clone()
            });
        }
        if problems.is_empty() {
            all.push(target);
        }
    }
    Ok(all)
}

/// In `judge CONTEST b.cpp`, the source is meant for the problem `b` alone, if there is one.
fn keep_those_meant_for(source: &Path, targets: &mut Vec<Target>) {
    let stem = files::stem(source);
    let is_meant = |target: &Target| target.in_contest && target.name.eq_ignore_ascii_case(&stem);
    if targets.iter().any(is_meant) {
        targets.retain(|target| is_meant(target) || !target.in_contest);
    }
}

impl Target {
    /// What stands for a contest's problem that cannot be read. For any other, the error stops the command.
    pub fn unreadable(&self, error: Error) -> Result<Problem> {
        if !self.in_contest || error == Error::Interrupted {
            return Err(error);
        }
        Ok(Problem {
            name: text::printable(&self.name),
            root: self.path.clone(),
            flaws: vec![Flaw::Error(error)],
            ..Problem::default()
        })
    }

    /// The file or folder whose changes matter to it.
    pub fn watched_path(&self) -> PathBuf {
        load::contest_of_task(&self.path).unwrap_or_else(|| self.path.clone())
    }
}
