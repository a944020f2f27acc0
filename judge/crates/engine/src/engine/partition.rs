//! Splits a run between machines, in the same way on each.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;
use std::str::FromStr;

use judge_model::{Case, Error, Message, Problem, ProgramRef, Result, ShardOfRun, message, text};
use judge_os::digest::Digest;
use judge_os::files;

use super::{Entry, Pictures, Session};
use crate::build::BuildRequest;

const MOST_SHARDS: usize = 100_000;

/// Shard `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Partition {
    index: usize,
    count: usize,
}

impl FromStr for Partition {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let number = |part: &str| {
            part.trim()
                .parse()
                .map_err(|_| message!("EngineError-NotAPartition"))
        };
        let (index, count) = text
            .split_once('/')
            .ok_or(message!("EngineError-NotAPartition"))?;
        let (index, count) = (number(index)?, number(count)?);
        if index == 0 || index > count || count > MOST_SHARDS {
            return Err(message!("EngineError-NotAPartition"));
        }
        Ok(Self { index, count })
    }
}

impl Partition {
    /// Keeps this shard's part of the entries.
    pub fn apply(self, session: &Session, entries: &mut Vec<Entry>) -> Result<ShardOfRun> {
        let is_split = |entry: &&Entry| entry.student.is_none() && entry.problem.scorer.is_some();
        if let Some(entry) = entries.iter().find(is_split) {
            return Err(Error::bad_file(
                &entry.problem.root,
                message!("TaskError-ScorerNeedsAllCases"),
            ));
        }
        let shard = ShardOfRun {
            index: self.index,
            count: self.count,
            fingerprint: of_run(session, entries)?,
            results: entries.len(),
        };
        for (position, entry) in entries.iter_mut().enumerate() {
            entry.position = Some(position);
        }
        self.deal(entries);
        entries.sort_by_key(|entry| entry.position);
        Ok(shard)
    }

    /// Cases are dealt out in turn. A class is dealt out by whole submissions, problem by problem,
    /// so that each is compiled once. Entries with nothing to run come last.
    fn deal(self, entries: &mut Vec<Entry>) {
        entries.sort_by(|a, b| {
            let idle_last = a.order.is_empty().cmp(&b.order.is_empty());
            idle_last.then_with(|| text::natural_order(&a.problem.name, &b.problem.name))
        });

        let mut turn = 0;
        let mut next_is_ours = || {
            turn = turn % self.count + 1;
            turn == self.index
        };
        entries.retain_mut(|entry| {
            if entry.student.is_some() || entry.order.is_empty() {
                return next_is_ours();
            }
            entry.order.retain(|_| next_is_ours());
            !entry.order.is_empty()
        });
    }
}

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
