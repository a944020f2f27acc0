//! What `problem.toml` says for `verify` and `export`: the statement, bounds and expected scores.

use std::collections::BTreeMap;
use std::path::PathBuf;

use judge_model::{
    Expectation, Flaw, Group, Problem, Result, SubtaskBounds, Suggestion, Unrounded, Verdict,
    message,
};
use serde::Deserialize;
use toml::Spanned;

use super::Reader;
use super::settings::Settings;
use crate::load::claims;
use crate::load::subtasks::FULL_SCORE;
use crate::toml_file::Source;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SubmissionTable {
    path: Spanned<String>,
    score: Option<Spanned<f64>>,
    #[serde(default)]
    subtasks: BTreeMap<String, Spanned<String>>,
}

/// The problem must have its subtasks and submissions already. It can judge without a statement
/// or a submission, as when students get a copy, so a missing one is only a flaw.
pub fn add(reader: &Reader, settings: &Settings, problem: &mut Problem) -> Result<()> {
    problem.title = settings.title.clone();
    if let Some(name) = &settings.statement {
        match statement(reader, name) {
            Ok(path) => problem.statement = Some(path),
            Err(error) => problem.flaws.push(Flaw::Error(error)),
        }
    }
    problem.subtask_bounds = bounds(&reader.source, settings, problem)?;

    for table in &settings.submission {
        let claims = claims(&reader.source, table, problem)?;
        match submission_position(&reader.source, &table.path, problem) {
            Ok(position) => problem.submissions[position].claims.extend(claims),
            Err(error) => problem.flaws.push(Flaw::Error(error)),
        }
    }
    Ok(())
}

/// It goes into exports, so it must be the package's own file.
fn statement(reader: &Reader, name: &Spanned<String>) -> Result<PathBuf> {
    let path = reader.package.place(name.get_ref(), reader.source.path)?;
    if !path.is_file() {
        let error = message!("SettingError-NoSuchStatement", path);
        return Err(reader.source.error_at(name.span().start, error));
    }
    Ok(path)
}

/// In the order of their tables.
fn subtasks(problem: &Problem) -> Vec<&Group> {
    let groups = problem.scoring.iter().flat_map(Group::groups);
    groups.skip(1).collect()
}

fn case_names(subtask: &Group, problem: &Problem) -> Vec<String> {
    let mut positions = Vec::from_iter(subtask.positions());
    positions.sort_unstable();
    let cases = positions.into_iter().map(|at| &problem.cases[at]);
    cases.map(|case| case.name.clone()).collect()
}

fn bounds(source: &Source, settings: &Settings, problem: &Problem) -> Result<Vec<SubtaskBounds>> {
    let mut bounds = Vec::new();
    for (table, subtask) in settings.subtask.iter().zip(subtasks(problem)) {
        let Some(args) = &table.get_ref().validator_args else {
            continue;
        };
        if problem.validators.is_empty() {
            let error = message!("SettingError-BoundsWithoutValidator");
            return Err(source.error_at(args.span().start, error));
        }
        bounds.push(SubtaskBounds {
            subtask: subtask.name.clone(),
            validator_args: args.get_ref().clone(),
            cases: case_names(subtask, problem).into_iter().collect(),
        });
    }
    Ok(bounds)
}

fn submission_position(
    source: &Source,
    path: &Spanned<String>,
    problem: &Problem,
) -> Result<usize> {
    let typed = path.get_ref().replace('\\', "/");
    let wanted = typed.strip_prefix("submissions/").unwrap_or(&typed);
    let names: Vec<&str> = problem.submissions.iter().map(|one| &*one.name).collect();
    if let Some(position) = names.iter().position(|name| *name == wanted) {
        return Ok(position);
    }
    let error = message!(
        "ExpectationError-UnknownSubmission",
        suggestion = Suggestion::for_typo(wanted, &names),
        path = typed
    );
    Err(source.error_at(path.span().start, error))
}

fn claims(source: &Source, table: &SubmissionTable, problem: &Problem) -> Result<Vec<Expectation>> {
    let mut claims = Vec::new();
    for (name, verdict) in &table.subtasks {
        claims.push(subtask_claim(source, name, verdict, problem)?);
    }
    if let Some(score) = &table.score {
        claims.push(score_claim(source, score, problem)?);
    }
    if claims.is_empty() {
        let error = message!("ExpectationError-NothingExpected");
        return Err(source.error_at(table.path.span().start, error));
    }
    Ok(claims)
}

fn score_claim(source: &Source, stated: &Spanned<f64>, problem: &Problem) -> Result<Expectation> {
    let most = match problem.scoring {
        Some(_) => subtasks(problem).iter().flat_map(|one| one.max_score).sum(),
        None => FULL_SCORE,
    };
    let score = *stated.get_ref();
    // Equal shares of 100 may add up to a little less.
    if !(0.0..=most + 1e-6).contains(&score) {
        let most = Unrounded(most);
        let error = message!("ExpectationError-ImpossibleScore", most);
        return Err(source.error_at(stated.span().start, error));
    }
    Ok(Expectation {
        score: Some((score, score)),
        ..Expectation::default()
    })
}

fn subtask_claim(
    source: &Source,
    name: &str,
    verdict: &Spanned<String>,
    problem: &Problem,
) -> Result<Expectation> {
    let offset = verdict.span().start;
    let subtasks = subtasks(problem);
    if subtasks.is_empty() {
        return Err(source.error_at(offset, message!("ExpectationError-NoSubtasks")));
    }
    let Some(subtask) = subtasks.iter().find(|subtask| subtask.name == name) else {
        let names: Vec<&str> = subtasks.iter().map(|subtask| &*subtask.name).collect();
        let suggestion = Suggestion::for_typo(name, &names);
        return Err(source.error_at(
            offset,
            message!("NativeError-UnknownSubtask", name, suggestion),
        ));
    };
    let Some(failures) = failures_named(verdict.get_ref()) else {
        let typed = verdict.get_ref().clone();
        return Err(source.error_at(offset, message!("ExpectationError-UnknownVerdict", typed)));
    };
    Ok(Expectation {
        cases: Some(case_names(subtask, problem)),
        group: Some(subtask.name.clone()),
        ..claims::fails_by(&failures, &[])
    })
}

/// None for a word that is no verdict, and no failures for `AC`.
fn failures_named(code: &str) -> Option<Vec<Verdict>> {
    let code = code.to_ascii_uppercase();
    if code == Verdict::Accepted.code() {
        return Some(Vec::new());
    }
    let mut failures = claims::ANY_FAILURE.iter();
    let verdict = failures.find(|verdict| verdict.code() == code)?;
    Some(vec![*verdict])
}
