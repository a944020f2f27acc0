//! Scores a task by its `score_type`, or else by the subtasks of its plan.

use std::collections::BTreeSet;

use judge_model::{Aggregate, Error, Feature, Group, Message, Result, Suggestion, message, text};
use regex::bytes::RegexBuilder;

use super::plan::Plan;
use super::{Keys, Tool};
use crate::load::markup::{Value, scalar};
use crate::load::settings_file::SettingsFile;
use crate::load::subtasks::{FULL_SCORE, MOST_SUBTASKS};

pub(super) fn whole(file: SettingsFile, keys: &Keys, plan: &Plan, count: usize) -> Result<Group> {
    if plan.subtasks.len() > MOST_SUBTASKS {
        return Err(file.error(message!("SubtaskError-TooMany", limit = MOST_SUBTASKS)));
    }
    let aggregate = match keys.score_type.as_deref() {
        None if Tool::of(file) == Tool::TaskMaker && plan.subtasks.len() == 1 => Aggregate::Sum,
        None | Some("GroupMin" | "Min" | "min") => Aggregate::Min,
        Some("Sum" | "sum") => Aggregate::Sum,
        Some(other) => {
            let setting = format!("score_type: {other}");
            return Err(file.unsupported(Feature::Setting { setting }));
        }
    };
    let of_all = |total, aggregate| {
        Group::subtask(String::new(), total, aggregate, &Vec::from_iter(0..count))
    };
    let total = keys.total_value.unwrap_or(FULL_SCORE);

    Ok(match &keys.score_type_parameters {
        Value::Array(stated) => {
            Group::sum_of(stated_subtasks(file, stated, aggregate, plan, count)?)
        }
        Value::Number(each) => of_all(each.as_f64().unwrap_or(0.0) * count as f64, Aggregate::Sum),
        Value::Null if !plan.subtasks.is_empty() => {
            Group::sum_of(planned_subtasks(plan, aggregate).map_err(|error| file.error(error))?)
        }
        Value::Null if keys.score_type.is_some() => of_all(total, aggregate),
        Value::Null => of_all(total, Aggregate::Sum),
        other => return Err(bad_parameter(file, other)),
    })
}

fn bad_parameter(file: SettingsFile, value: &Value) -> Error {
    file.error(message!(
        "ForeignError-BadValue",
        key = "score_type_parameters",
        typed = scalar(value)
    ))
}

fn name_of(plan: &Plan, index: usize) -> String {
    match plan
        .subtasks
        .get(index)
        .and_then(|subtask| subtask.name.as_ref())
    {
        Some(name) => text::printable(name),
        None => (index + 1).to_string(),
    }
}

/// Each is a score, with a count of cases, a pattern for their three-digit numbers, or a list of those.
fn stated_subtasks(
    file: SettingsFile,
    stated: &[Value],
    aggregate: Aggregate,
    plan: &Plan,
    count: usize,
) -> Result<Vec<Group>> {
    let mut groups = Vec::new();
    let mut untaken = 0..count;
    for (index, entry) in stated.iter().enumerate() {
        let (score, cases) = match entry {
            Value::Object(_) => (&entry["max_score"], &entry["testcases"]),
            _ => (&entry[0], &entry[1]),
        };
        let positions: Option<Vec<usize>> = match cases {
            Value::String(pattern) => Some(matching(pattern, count)),
            Value::Array(names) => {
                let position = |name| scalar(name).parse().ok().filter(|number| *number < count);
                names.iter().map(position).collect()
            }
            size => (0..size.as_u64().unwrap_or(0))
                .map(|_| untaken.next())
                .collect(),
        };
        match (score.as_f64(), positions) {
            (Some(score), Some(positions)) if !positions.is_empty() => {
                groups.push(Group::subtask(
                    name_of(plan, index),
                    score,
                    aggregate,
                    &positions,
                ));
            }
            _ => return Err(bad_parameter(file, entry)),
        }
    }
    Ok(groups)
}

fn matching(pattern: &str, count: usize) -> Vec<usize> {
    let Ok(regex) = RegexBuilder::new(&format!("^(?:{pattern})"))
        .unicode(false)
        .build()
    else {
        return Vec::new();
    };
    let matches = |number: &usize| regex.is_match(format!("{number:03}").as_bytes());
    (0..count).filter(matches).collect()
}

fn planned_subtasks(plan: &Plan, aggregate: Aggregate) -> Result<Vec<Group>, Message> {
    let mut groups = Vec::new();
    for (index, subtask) in plan.subtasks.iter().enumerate() {
        let mut positions = Vec::new();
        for included in with_included(plan, index)? {
            let end = plan
                .subtasks
                .get(included + 1)
                .map_or(plan.inputs.len(), |next| next.start);
            positions.extend(plan.subtasks[included].start..end);
        }
        if !positions.is_empty() {
            groups.push(Group::subtask(
                name_of(plan, index),
                subtask.score,
                aggregate,
                &positions,
            ));
        }
    }
    Ok(groups)
}

/// A subtask, and all whose cases it has too, directly or through others.
fn with_included(plan: &Plan, start: usize) -> Result<BTreeSet<usize>, Message> {
    let names = Vec::from_iter((0..plan.subtasks.len()).map(|index| name_of(plan, index)));
    let mut reached = BTreeSet::new();
    let mut open = vec![start];
    while let Some(index) = open.pop() {
        if !reached.insert(index) {
            continue;
        }
        for needed in &plan.subtasks[index].includes {
            if needed == "*" {
                return Ok((0..names.len()).collect());
            }
            let found = names.iter().position(|name| name == needed);
            open.push(found.ok_or_else(|| {
                message!(
                    "SubtaskError-NeedsUnknown",
                    subtask = names[index],
                    needed = text::printable(needed),
                    suggestion = Suggestion::for_typo(needed, &names)
                )
            })?);
        }
    }
    Ok(reached)
}
