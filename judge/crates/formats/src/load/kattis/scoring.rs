//! Scores groups as the 2025-09 format does.

use judge_model::{Aggregate, Group, Member, Result, ScoreFiles, message};

use super::data::{CaseScoring, Reader};
use super::folder::Folder;
use crate::load::markup::scalar;
use crate::load::subtasks::FULL_SCORE;

/// The values of `score_aggregation`.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    PassFail,
    Sum,
    Min,
}

pub(super) fn whole_problem(reader: &mut Reader, data: &Folder) -> Result<Group> {
    let mut groups = Vec::new();
    for folder in data.folders() {
        groups.push(group(reader, folder)?);
    }
    Ok(Group::sum_of(groups))
}

/// `sample`, `secret` or a group within it.
fn group(reader: &mut Reader, folder: &Folder) -> Result<Group> {
    let mut group = Group {
        name: folder.name.clone(),
        requires: folder.settings.require_pass.0.clone(),
        ..Group::default()
    };
    if folder.name == "sample" {
        group.members = reader.add_cases(folder, CaseScoring::UNSCORED)?;
        return Ok(group);
    }

    group.max_score = max_score(folder)?;
    let mode = mode(folder)?;
    let scoring = case_scoring(folder, mode, group.max_score)?;
    group.aggregate = match mode {
        Mode::Sum => Aggregate::Sum,
        Mode::Min | Mode::PassFail => Aggregate::Min,
    };

    let has_groups = folder.folders().any(|inner| inner.has_settings_file);
    if is_secret(folder) && mode != Mode::PassFail && has_groups {
        // Its groups are the subtasks, so it is not shown beside them.
        group.name.clear();
        group.members = subgroups(reader, folder)?;
        return Ok(group);
    }

    if scoring.worth.is_none() && reader.basis.rules.compares() {
        return Err(folder
            .settings
            .error(message!("KattisError-UnboundedWithoutValidator")));
    }
    group.members = reader.add_cases(folder, scoring)?;
    Ok(group)
}

fn subgroups(reader: &mut Reader, secret: &Folder) -> Result<Vec<Member>> {
    let groups = secret.folders().filter(|inner| inner.has_settings_file);
    if groups.count() != secret.items.len() {
        return Err(secret
            .settings
            .error(message!("KattisError-GroupsBesideCases")));
    }
    let mut members = Vec::new();
    for inner in secret.folders() {
        members.push(Member::Group(group(reader, inner)?));
    }
    Ok(members)
}

fn is_secret(folder: &Folder) -> bool {
    folder.name == "secret"
}

/// Absent if the score has no bound.
fn max_score(folder: &Folder) -> Result<Option<f64>> {
    let Some(stated) = &folder.settings.max_score else {
        return Ok(is_secret(folder).then_some(FULL_SCORE));
    };
    let typed = scalar(stated);
    if typed == "unbounded" {
        return Ok(None);
    }
    match typed.parse() {
        Ok(score) => Ok(Some(score)),
        Err(_) => Err(folder
            .settings
            .error(message!("KattisError-BadMaxScore", typed))),
    }
}

fn mode(folder: &Folder) -> Result<Mode> {
    match folder.settings.score_aggregation.as_deref() {
        None if is_secret(folder) => Ok(Mode::Sum),
        None | Some("pass-fail") => Ok(Mode::PassFail),
        Some("sum") => Ok(Mode::Sum),
        Some("min") => Ok(Mode::Min),
        Some(other) => {
            let error = message!("KattisError-UnknownAggregation", typed = other);
            Err(folder.settings.error(error))
        }
    }
}

fn case_scoring(folder: &Folder, mode: Mode, max_score: Option<f64>) -> Result<CaseScoring> {
    match mode {
        Mode::Sum => Ok(CaseScoring {
            score_files: ScoreFiles::Strict,
            worth: max_score.map(|total| total / folder.cases().len() as f64),
        }),
        Mode::Min => Ok(CaseScoring {
            score_files: ScoreFiles::Strict,
            worth: max_score,
        }),
        Mode::PassFail if max_score.is_none() => Err(folder
            .settings
            .error(message!("KattisError-PassFailWithoutScore"))),
        Mode::PassFail => Ok(CaseScoring {
            score_files: ScoreFiles::Forbidden,
            worth: max_score,
        }),
    }
}
