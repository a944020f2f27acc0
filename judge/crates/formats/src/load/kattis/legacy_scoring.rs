//! Scores groups as the default grader of legacy packages does.

use judge_model::{Aggregate, Group, Member, Message, Passes, Result, ScoreFiles, message};

use super::data::{CaseScoring, Reader};
use super::folder::{Folder, Item, StoredCase};
use super::settings::Settings;
use crate::load::markup::Words;

/// Packages of the 2023 draft may still use the legacy keys.
pub fn is_used_in(folder: &Folder) -> bool {
    folder.settings.grader_flags.is_some()
        || folder.settings.accept_score.is_some()
        || folder.folders().any(is_used_in)
}

pub fn has_custom_grader(folder: &Folder) -> bool {
    folder.settings.has_custom_grader() || folder.folders().any(has_custom_grader)
}

pub(super) fn group(reader: &mut Reader, folder: &Folder) -> Result<Group> {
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
                .push(Member::Group(self::group(reader, inner)?)),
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
