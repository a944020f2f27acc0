//! A LemonLime problem's test cases, each of which scores as its worst input does.

use std::collections::BTreeSet;
use std::sync::Arc;

use judge_model::message;
use judge_model::*;
use judge_os::files;

use super::{SubtaskKeys, TaskKeys};
use crate::load::cases::CaseList;
use crate::load::settings_file::SettingsFile;

/// `2` and this, listed among the inputs, means that the second test case is needed.
const NEED_MARK: &str = "_lemon_SUbtaskDEPENDENCE_fLAg";

impl SubtaskKeys {
    fn inputs(&self) -> impl Iterator<Item = &String> {
        self.input_files
            .iter()
            .filter(|name| !name.ends_with(NEED_MARK))
    }

    fn needs(&self) -> impl Iterator<Item = &str> {
        self.input_files
            .iter()
            .filter_map(|name| name.strip_suffix(NEED_MARK))
    }
}

/// The folder below `data` that holds all the inputs.
pub(super) fn common_folder(keys: &TaskKeys) -> Option<&str> {
    let inputs = keys.test_cases.iter().flat_map(SubtaskKeys::inputs);
    let mut folders = inputs.map(|name| name.split_once(['/', '\\']).map(|(folder, _)| folder));
    let first = folders.next()??;
    folders.all(|folder| folder == Some(first)).then_some(first)
}

pub(super) fn add(file: SettingsFile, keys: &TaskKeys, problem: &mut Problem) -> Result<()> {
    let mut list = CaseList::default();
    let mut positions_of: Vec<BTreeSet<usize>> = Vec::new();
    let mut groups = Vec::new();
    for (subtask, number) in keys.test_cases.iter().zip(1..) {
        if subtask.output_files.is_empty() || subtask.inputs().count() != subtask.output_files.len()
        {
            return Err(file.error(message!("ForeignError-UnevenFiles", subtask = number)));
        }
        let rules = rules_of(file, subtask, &problem.rules)?;
        let mut positions = BTreeSet::new();
        for (input, answer) in subtask.inputs().zip(&subtask.output_files) {
            positions.insert(list.add(case(file, keys, [input, answer], &rules)?));
        }

        let mut requires: Vec<String> = subtask.needs().map(String::from).collect();
        // With partial scores, it earns no greater share than any that it needs.
        if !problem.rules.compares() {
            for needed in std::mem::take(&mut requires) {
                let index = needed
                    .parse::<usize>()
                    .ok()
                    .and_then(|number| number.checked_sub(1));
                match index.and_then(|index| positions_of.get(index)) {
                    Some(earlier) => positions.extend(earlier),
                    None => requires.push(needed),
                }
            }
        }
        let listed = Vec::from_iter(positions.iter().copied());
        groups.push(Group {
            requires,
            rounds_down: true,
            ..Group::subtask(
                number.to_string(),
                subtask.full_score,
                Aggregate::Min,
                &listed,
            )
        });
        positions_of.push(positions);
    }

    // Test cases of one input each would only repeat the list of cases.
    if groups
        .iter()
        .all(|group| group.members.len() == 1 && group.requires.is_empty())
    {
        let members = groups.into_iter().flat_map(|group| group.members).collect();
        list.finish(
            Some(Group {
                members,
                ..Group::default()
            }),
            problem,
        );
    } else {
        list.finish(Some(Group::sum_of(groups)), problem);
    }
    if let Some(limits) = problem.cases.first().map(|case| case.rules.limits) {
        Arc::make_mut(&mut problem.rules).limits = limits;
    }
    Ok(())
}

fn rules_of(file: SettingsFile, subtask: &SubtaskKeys, common: &Rules) -> Result<Rules> {
    let error = |fault| file.error(fault);
    let mut rules = common.clone();
    rules.limits.time = parse_time(&format!("{}ms", subtask.time_limit)).map_err(error)?;
    rules.limits.memory = parse_size(&subtask.memory_limit.to_string()).map_err(error)?;
    rules.worth = Some(subtask.full_score);
    Ok(rules)
}

fn case(
    file: SettingsFile,
    keys: &TaskKeys,
    [input, answer]: [&String; 2],
    rules: &Rules,
) -> Result<Case> {
    let (input, answer) = (file.existing_file(input)?, file.place(answer)?);
    let mut rules = rules.clone();
    rules.output_name = Some(format!(
        "{}.{}",
        files::stem(&input),
        keys.answer_file_extension
    ));

    let name = file.package.name_of(&input.with_extension(""));
    let name = match name.split_once('/') {
        Some((_, below)) if common_folder(keys).is_some() => below.to_owned(),
        _ => name,
    };
    Ok(Case {
        name,
        is_sample: false,
        input: Input::Stored(input),
        has_answer: answer.is_file(),
        answer,
        rules: Arc::new(rules),
    })
}
