//! Scores groups as the 2025-09 format does.

use judge_model::{Aggregate, Group, Member, Message, Passes, Result, ScoreFiles, message};

use super::data::{CaseScoring, Reader};
use super::folder::{Folder, Item, StoredCase};
use super::settings::Settings;
use crate::load::markup::{Words, scalar};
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

/// Packages of the 2023 draft may still use the legacy keys.
pub fn is_used_in(folder: &Folder) -> bool {
    folder.settings.grader_flags.is_some()
        || folder.settings.accept_score.is_some()
        || folder.folders().any(is_used_in)
}

pub fn has_custom_grader(folder: &Folder) -> bool {
    folder.settings.has_custom_grader() || folder.folders().any(has_custom_grader)
}

pub(super) fn legacy_group(reader: &mut Reader, folder: &Folder) -> Result<Group> {
    let settings = &folder.settings;
    let flags = settings.grader_flags.clone().unwrap_or_default();
    let mut group = if settings.has_custom_grader() {
        Group {
            grader_args: Some(flags.0.clone()),
            max_score: top_of_range(settings),
            ..Group::default()
        }
    } else {
        graded_by(&flags).map_err(|error| settings.error(error))?
    };
    group.stops_at_failure = settings.on_reject.as_deref() != Some("continue");

    // The groups within `secret` are the subtasks, so it is not shown beside them.
    let holds_subtasks = folder.name == "secret" && folder.folders().next().is_some();
    if !holds_subtasks {
        group.name = folder.name.clone();
    }
    // With a validator's own scores, only the range says what a group can be worth.
    if reader.basis.custom_score {
        group.max_score = top_of_range(settings);
    }

    for item in &folder.items {
        match item {
            Item::Case(input) => {
                group
                    .members
                    .push(add_case(reader, StoredCase { input, settings })?);
            }
            // They are judged, but belong to no group.
            Item::Folder(inner) if inner.name == "sample" && flags.has("ignore_sample") => {
                reader.add_cases(inner, CaseScoring::UNSCORED)?;
            }
            Item::Folder(inner) => group
                .members
                .push(Member::Group(legacy_group(reader, inner)?)),
        }
    }
    Ok(group)
}

/// An empty group that scores and passes as the flags say.
fn graded_by(flags: &Words) -> Result<Group, Message> {
    let mut group = Group::default();
    for flag in &flags.0 {
        match flag.as_str() {
            "sum" => group.aggregate = Aggregate::Sum,
            "avg" => group.aggregate = Aggregate::Average,
            "min" => group.aggregate = Aggregate::Min,
            "max" => group.aggregate = Aggregate::Max,
            "worst_error" | "first_error" | "no_errors" => group.passes = Passes::All,
            "always_accept" => group.passes = Passes::Always,
            "accept_if_any_accepted" | "ignore_sample" => {}
            _ => return Err(message!("KattisError-UnknownGraderFlag", flag)),
        }
    }
    if flags.has("accept_if_any_accepted") && group.passes == Passes::All {
        group.passes = Passes::Any;
    }
    Ok(group)
}

fn add_case(reader: &mut Reader, stored: StoredCase) -> Result<Member> {
    let settings = stored.settings;
    let required = reader.basis.custom_score;
    let scoring = CaseScoring {
        score_files: ScoreFiles::Legacy { required },
        worth: None,
    };
    Ok(Member::Case {
        position: Some(reader.add_case(stored, scoring)?),
        worth: settings.accept_score.unwrap_or(1.0),
        consolation: settings.reject_score.unwrap_or(0.0),
    })
}

/// The 100 of `range: 0 100`.
fn top_of_range(settings: &Settings) -> Option<f64> {
    let Words(bounds) = settings.range.as_ref()?;
    let top: f64 = bounds.get(1)?.parse().ok()?;
    top.is_finite().then_some(top)
}
