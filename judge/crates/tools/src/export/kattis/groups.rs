//! Subtasks as the groups of a scoring package.

use judge_model::{Part, Result};

use super::data::Data;
use crate::export::scoring::{LEAST_DIFFERENCE, Subtask, required_by};
use crate::export::{plain_name, yaml};

const GRADER: &str = include_str!("../adapters/grader.cpp");

pub fn add(data: &mut Data, samples: &[usize]) -> Result<()> {
    let subtasks = data.writer.subtasks()?;
    match data.writer.is_legacy() {
        true => add_legacy(data, samples, &subtasks),
        false => add_of_2025(data, samples, subtasks)?,
    }
    Ok(())
}

/// The default grader knows no dependencies, and no verdict that suits every partial score, so one of ours adds up.
fn add_legacy(data: &mut Data, samples: &[usize], subtasks: &[Subtask]) {
    // Graders print six decimals.
    let rounded = |score: f64| (score * 1e6).round() / 1e6;
    let total = rounded(subtasks.iter().map(|subtask| subtask.score).sum());
    data.writer.draft.score_slack = Some(LEAST_DIFFERENCE * subtasks.len() as f64);

    // Each sample is in some subtask too, if only in one that is worth nothing.
    let settings = "grader_flags: first_error\naccept_score: 0\nrange: 0 0\n";
    data.add_folder("sample", samples, None, settings.into());
    data.writer.draft.order.clear();

    let mut flags = total.to_string();
    for (index, subtask) in subtasks.iter().enumerate() {
        let required = required_by(subtask, subtasks);
        let numbers = Vec::from_iter(required.iter().map(|at| (at + 1).to_string()));
        flags += &format!(" needs:{}", numbers.join(","));

        let score = rounded(subtask.score);
        let (aggregate, on_reject, share) = match subtask.adds_up {
            true => ("sum", "continue", score / subtask.cases.len() as f64),
            false => ("min", "break", score),
        };
        let settings = format!(
            "grading: default\ngrader_flags: first_error {aggregate}\non_reject: {on_reject}\n\
             accept_score: {share}\nrange: 0 {score}\n"
        );
        let path = path_of(subtask, index + 1, subtasks.len());
        data.add_folder(&path, &subtask.cases, Some(&subtask.name), settings);
        data.writer.draft.groups.insert(subtask.name.clone(), path);
    }

    let draft = &mut data.writer.draft;
    let settings = format!("on_reject: continue\nrange: 0 {total}\ngrader_flags: ignore_sample\n");
    draft.add_text("data/testdata.yaml", settings);
    let settings = format!("grading: custom\ngrader_flags: {}\n", yaml(flags));
    draft.add_text("data/secret/testdata.yaml", settings);
    draft.add_text("graders/grader.cpp", GRADER.replace('\r', ""));
}

fn add_of_2025(data: &mut Data, samples: &[usize], mut subtasks: Vec<Subtask>) -> Result<()> {
    data.writer.round_scores(&mut subtasks);
    let total: f64 = subtasks.iter().map(|subtask| subtask.score).sum();
    let is_partial = data.validation.gives_partial_scores;
    data.add_folder("sample", samples, None, "full_feedback: true\n".into());
    let settings = format!("max_score: {total}\nscore_aggregation: sum\n");
    data.writer
        .draft
        .add_text("data/secret/test_group.yaml", settings);

    // For each subtask, the group that another must name to require it.
    let mut gates: Vec<String> = Vec::new();
    for (index, subtask) in subtasks.iter().enumerate() {
        let required = required_by(subtask, &subtasks);
        // Kattis accepts a case with a partial score, so it would open the way.
        if is_partial && !required.is_empty() {
            return Err(data.writer.cannot_express(Part::Requirements));
        }
        if subtask.score == 0.0 && subtask.cases == samples && required.is_empty() {
            gates.push("sample".into());
            continue;
        }
        let required = Vec::from_iter(required.iter().map(|at| &gates[*at]));
        let settings = |score: f64, aggregation: &str| {
            let text = format!("max_score: {score}\nscore_aggregation: {aggregation}\n");
            match required.is_empty() {
                true => text,
                false => format!("{text}require_pass: {}\n", yaml(&required)),
            }
        };
        let aggregation = match (subtask.adds_up, is_partial) {
            (true, _) => "sum",
            (false, true) => "min",
            (false, false) => "pass-fail",
        };
        let mut path = path_of(subtask, index + 1, subtasks.len());
        let name = Some(subtask.name.as_str());
        data.add_folder(
            &path,
            &subtask.cases,
            name,
            settings(subtask.score, aggregation),
        );
        data.writer
            .draft
            .groups
            .insert(subtask.name.clone(), path.clone());

        // Only a pass-fail group can be required.
        if subtask.adds_up
            && subtasks
                .iter()
                .any(|other| other.requires.contains(&subtask.name))
        {
            path += "-passed";
            data.add_folder(&path, &subtask.cases, name, settings(0.0, "pass-fail"));
        }
        gates.push(path);
    }
    Ok(())
}

/// Groups are judged in the order of their names.
fn path_of(subtask: &Subtask, number: usize, count: usize) -> String {
    let width = count.to_string().len();
    let name = Some(subtask.name.as_str()).filter(|name| !name.is_empty());
    let name = plain_name(name.unwrap_or("all")).replace('.', "_");
    format!("secret/{number:0width$}-{name}")
}
