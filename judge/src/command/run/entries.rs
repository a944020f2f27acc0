//! Pairs each problem of a run with the program to judge on it.

use std::path::Path;
use std::sync::Arc;

use judge_engine::build::{self, Builder};
use judge_engine::engine::{Entry, Rerun, Session};
use judge_model::{
    Error, Lines, Message, Problem, ProgramRef, Result, Role, Unjudged, Warning, message, text,
};
use judge_os::files;
use judge_tools::generate;

use super::Request;
use crate::request::targets::Target;
use crate::request::{self, COMMAND_NAMES, Context};

/// A binary with one of these endings serves a problem, and is no solution.
const HELPER_ENDINGS: [&str; 6] = [
    "-checker",
    "-interactor",
    "-generator",
    "-validator",
    "-reference",
    "-visualizer",
];
const MOST_WARNINGS_IN_ERROR: usize = 5;

pub fn of(
    request: &Request,
    context: &Context,
    session: &mut Session,
    targets: &[Target],
) -> Result<Vec<Entry>> {
    let mut problems = Vec::new();
    for target in targets {
        // Its generators and checker may be crates too, and some are built before the solution.
        if target.file.is_none() && !request.program.is_given() {
            session.builder.allow_cargo_for(&target.name)?;
        }
        let loaded = target.load_unmade(session, &context.rules);
        problems.push(loaded.or_else(|error| target.unreadable(error))?);
    }
    if problems.iter().all(|problem| problem.cases.is_empty()) {
        if let Some(error) = problems.iter().find_map(Problem::why_unreadable) {
            return Err(error.clone());
        }
        let warnings = problems.iter().flat_map(|problem| &problem.warnings);
        let warnings = Lines(warnings.take(MOST_WARNINGS_IN_ERROR).cloned().collect());
        return Err(Error::usage(nothing_to_judge(&targets[0], warnings)));
    }
    request::choose_cases(&mut problems, &request.cases)?;
    generate::build_ahead(session, &problems)?;

    let (judge, flags) = (
        request::invoked_as(),
        context.flags_as_typed(&request.program),
    );
    let mut entries = Vec::new();
    for (target, mut problem) in targets.iter().zip(problems) {
        let is_filtered_out = !request.cases.is_empty() && problem.cases.is_empty();
        if is_filtered_out {
            continue;
        }
        let unmade = generate::supply_what_can_be(session, &mut problem)?;
        let mut entry = entry_for(request, &session.builder, target, problem, targets.len())?;
        // Without all its cases, a problem could accept a wrong program.
        if let Some(error) = unmade.into_iter().next() {
            entry = Entry::new(entry.problem, entry.label, Err(error.into()));
        }
        let command = if COMMAND_NAMES.contains(&target.typed.as_str()) {
            " run"
        } else {
            ""
        };
        entry.rerun = Some(Rerun {
            before_case: format!("{judge}{command} {}", target.shell_words()),
            after_case: flags.clone(),
        });
        entries.push(entry);
    }
    if request.problems.is_empty()
        && request.contest.is_none()
        && request.cases.is_empty()
        && !request.program.is_given()
    {
        entries.extend(solutions_without_cases(&session.builder, &entries)?);
    }
    Ok(entries)
}

fn nothing_to_judge(target: &Target, warnings: Lines<Warning>) -> Message {
    let path = target.path.clone();
    if target.is_beside_file() {
        return message!(
            "CommandError-NoCasesBeside",
            stem = files::stem(&path),
            source = path,
            warnings
        );
    }
    message!("CommandError-NothingToJudge", folder = path, warnings)
}

fn entry_for(
    request: &Request,
    builder: &Builder,
    target: &Target,
    mut problem: Problem,
    target_count: usize,
) -> Result<Entry> {
    if let Some(error) = problem.why_unreadable().cloned() {
        let label = problem.name.clone();
        return Ok(Entry::new(Arc::new(problem), label, Err(error.into())));
    }
    let choice = target.program(&request.program)?;
    let chosen = match choice.choose(&problem, builder) {
        Ok(chosen) => chosen,
        // Doubt about one problem's solution leaves the others to be judged.
        Err(error) if !choice.is_given() && target_count > 1 => {
            let label = problem.name.clone();
            return Ok(Entry::new(Arc::new(problem), label, Err(error.into())));
        }
        Err(error) => return Err(error),
    };
    if let ProgramRef::Binary(name) = &chosen.request.program
        && !target.in_workspace
        && !has_binary(builder, name)?
    {
        return Err(Error::usage(message!(
            "CommandError-NeedsProgram",
            problem = target.typed
        )));
    }

    problem.warnings.extend(chosen.warning.map(Warning::from));
    let program = if !problem.cases.is_empty() {
        Ok(chosen.request)
    } else if target.is_beside_file() {
        Err(Error::judge(nothing_to_judge(target, Lines(Vec::new()))).into())
    } else {
        Err(without_cases(&target.path))
    };
    Ok(Entry::new(Arc::new(problem), chosen.label, program))
}

fn has_binary(builder: &Builder, name: &str) -> Result<bool> {
    Ok(builder
        .packages()?
        .is_some_and(|all| all.binary(name).is_some()))
}

fn without_cases(folder: &Path) -> Unjudged {
    Error::judge(message!("CommandError-NoCases", folder)).into()
}

fn uses(problem: &Problem, binary: &str) -> bool {
    let binary_ref = ProgramRef::Binary(binary.into());
    let tools = problem.programs(Role::TOOLS);
    problem.name == binary || tools.iter().any(|(_, program)| **program == binary_ref)
}

/// Judging the whole workspace must not pass over a solution in silence.
fn solutions_without_cases(builder: &Builder, entries: &[Entry]) -> Result<Vec<Entry>> {
    let (Some(workspace), Some(packages)) = (&builder.workspace, builder.packages()?) else {
        return Ok(Vec::new());
    };
    if workspace.problem_here().is_some() {
        return Ok(Vec::new());
    }
    let mut names = Vec::new();
    for (package, target) in packages.binaries() {
        let name = &target.name;
        let is_helper =
            *package.name != *name && HELPER_ENDINGS.iter().any(|ending| name.ends_with(ending));
        let is_solution =
            build::folder_of(package).starts_with(workspace.solutions()) && !is_helper;
        if is_solution && !entries.iter().any(|entry| uses(&entry.problem, name)) {
            names.push(name.clone());
        }
    }
    for name in builder.source_solutions()? {
        if !entries.iter().any(|entry| entry.problem.name == name) {
            names.push(name);
        }
    }
    names.sort_by(|a, b| text::natural_order(a, b));
    let entry = |name: String| {
        let root = workspace.cases().join(&name);
        let reason = without_cases(&root);
        let problem = Problem {
            name: name.clone(),
            root,
            ..Problem::default()
        };
        Entry::new(Arc::new(problem), name, Err(reason))
    };
    Ok(names.into_iter().map(entry).collect())
}
