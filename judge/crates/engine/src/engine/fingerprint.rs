//! The hash that tells `merge` whether two shards belong to one run.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

use judge_model::{Case, Problem, ProgramRef, Result};
use judge_os::digest::Digest;
use judge_os::files;

use super::{Entry, Pictures, Session};
use crate::build::BuildRequest;

pub fn of_run(session: &Session, entries: &[Entry]) -> Result<String> {
    let mut digest = Digest::default();
    digest.add(session.builder.options().as_typed());
    let mut hashed_problems = HashSet::new();
    for entry in entries {
        let problem = &entry.problem;
        digest.add_value((&problem.name, &entry.student, entry.order.len()));
        if let Ok(request) = &entry.program {
            add_program(&mut digest, session, request)?;
        }
        if hashed_problems.insert(&problem.name) {
            add_problem(&mut digest, session, problem)?;
        }
    }
    Ok(digest.finish())
}

fn add_problem(digest: &mut Digest, session: &Session, problem: &Problem) -> Result<()> {
    digest.add_value((&problem.scoring, &problem.language_factors));
    for request in session.judges_of(problem, Pictures::None) {
        add_program(digest, session, &request)?;
    }
    for grader in &problem.assembly.graders {
        for file in &grader.files {
            digest.add_file(&file.path);
        }
    }
    for case in &problem.cases {
        add_case(digest, problem, case);
    }
    Ok(())
}

fn add_case(digest: &mut Digest, problem: &Problem, case: &Case) {
    let rules = &case.rules;
    // A derived limit follows each machine's speed.
    let is_derived = problem.time_rule.is_some_and(|rule| rule.derive);
    let time_limit = if is_derived {
        None
    } else {
        Some(rules.limits.time)
    };

    digest
        .add_value(time_limit)
        .add(&case.name)
        .add_file(case.input.path())
        .add_file(&case.answer)
        .add_value((
            rules.limits.memory,
            rules.limits.output,
            rules.limits.stack,
            rules.one_output_limit,
        ))
        .add_value((
            rules.comparison,
            &rules.program_args,
            rules.worth,
            rules.passes,
        ))
        .add_value((
            rules.task.input_file(),
            rules.task.output_file(),
            rules.task.is_interactive(),
        ));
    for checker in rules.task.interactor().into_iter().chain(&rules.checkers) {
        digest.add_value((checker.protocol, &checker.args, checker.limits));
    }
    if let Some(folder) = &rules.extra_files {
        // A snapshot's hash would also cover modes, links and litter, which differ between machines.
        for file in files::walk(folder) {
            digest
                .add_value(file.strip_prefix(folder).ok())
                .add_file(&file);
        }
    }
}

/// Sources count, and compiled files do not, since two machines seldom build the same bytes.
fn add_program(digest: &mut Digest, session: &Session, request: &BuildRequest) -> Result<()> {
    if let ProgramRef::Command(words) = &request.program {
        add_words(digest, words);
    }

    let is_crate = matches!(request.program, ProgramRef::Binary(_));
    for ingredient in session.builder.ingredients(request)? {
        for file in files::walk(&ingredient) {
            let is_source = if is_crate {
                files::extension(&file) == "rs" && !file.starts_with(ingredient.join("target"))
            } else {
                files::head(&file, 4) != b"\x7fELF"
            };
            if is_source {
                digest.add_file(&file);
            }
        }
    }
    Ok(())
}

/// A file counts by its name alone, since each machine has it in another folder.
fn add_words(digest: &mut Digest, words: &[OsString]) {
    for word in words {
        let path = Path::new(word);
        if path.is_file() {
            digest.add_value(path.file_name());
        } else {
            digest.add_value(Some(word));
        }
    }
}
