//! The package's `data/`. Groups cannot share a case, so each gets a copy.

use std::collections::HashMap;

use crate::export::scoring::{Subtask, required_by};
use crate::export::{Writer, plain_name, yaml};
use crate::model::{Case, ExportWarning, Listing, Result};
use crate::{compare, files};

const MOST_NAMED: usize = 6;

/// The path below `data/` of each subtask's group, by the subtask's name.
pub type Groups = HashMap<String, String>;

/// `judge_args` are for an output validator that has no script to hold them.
pub fn add(writer: &mut Writer, is_scored: bool, judge_args: &[String]) -> Result<Groups> {
    let cases = &writer.problem.cases;
    let is_shown = |position: &usize| cases[*position].is_sample;
    let (samples, mut secret): (Vec<usize>, Vec<usize>) = (0..cases.len()).partition(is_shown);
    if samples.is_empty() {
        writer.warn(ExportWarning::NoSamples);
    }
    warn_of_unusual_text(writer);

    let mut data = Data { writer, judge_args };
    data.add_folder("sample", &samples, None, String::new());
    if is_scored {
        return data.add_scored();
    }
    if secret.is_empty() {
        secret = samples;
    }
    data.add_folder("secret", &secret, None, String::new());
    Ok(Groups::new())
}

/// The format asks for UTF-8 and line feeds, but an input is never changed.
fn warn_of_unusual_text(writer: &mut Writer) {
    let is_unusual = |case: &&Case| {
        let start = files::head(case.input.path(), compare::CHUNK as u64);
        compare::mark_of(&start).is_some() || start.contains(&b'\r')
    };
    let unusual = writer.problem.cases.iter().filter(is_unusual);
    let names: Vec<&str> = unusual.map(|case| case.name.as_str()).collect();
    if !names.is_empty() {
        let cases = Listing::of(&names, MOST_NAMED);
        writer.warn(ExportWarning::UnusualText { cases });
    }
}

struct Data<'a, 'b> {
    writer: &'a mut Writer<'b>,
    judge_args: &'a [String],
}

impl Data<'_, '_> {
    fn add_scored(&mut self) -> Result<Groups> {
        let cases = &self.writer.problem.cases;
        let mut subtasks = self.writer.subtasks()?;
        self.writer.round_scores(&mut subtasks);
        let total: f64 = subtasks.iter().map(|subtask| subtask.score).sum();

        // Samples are judged anyway, and score nothing.
        let is_sample_group = |subtask: &Subtask| {
            subtask.score == 0.0 && subtask.cases.iter().all(|&at| cases[at].is_sample)
        };
        let mut paths = Vec::new();
        let width = subtasks.len().to_string().len();
        let mut number = 0;
        for subtask in &subtasks {
            if is_sample_group(subtask) {
                paths.push("sample".to_owned());
                continue;
            }
            number += 1;
            let name = Some(subtask.name.as_str()).filter(|name| !name.is_empty());
            let name = plain_name(name.unwrap_or("all")).replace('.', "_");
            paths.push(format!("secret/{number:0width$}-{name}"));
        }

        let settings = format!("max_score: {total}\n");
        let draft = &mut self.writer.draft;
        draft.add_text("data/secret/test_group.yaml", settings);
        let mut groups = Groups::new();
        for (subtask, path) in subtasks.iter().zip(&paths) {
            if path != "sample" {
                let required = required_by(subtask, &subtasks).into_iter();
                let settings = self.scoring(subtask, required.map(|at| &paths[at]).collect());
                self.add_folder(path, &subtask.cases, Some(&subtask.name), settings);
                groups.insert(subtask.name.clone(), path.clone());
            }
        }
        Ok(groups)
    }

    fn scoring(&self, subtask: &Subtask, required: Vec<&String>) -> String {
        let aggregation = match (subtask.adds_up, self.writer.judge()) {
            (true, _) => "sum",
            (false, Some(_)) => "min",
            (false, None) => "pass-fail",
        };
        let mut text = format!("max_score: {}\n", subtask.score);
        text += &format!("score_aggregation: {aggregation}\n");
        if !required.is_empty() {
            text += &format!("require_pass: {}\n", yaml(required));
        }
        text
    }

    /// Kattis orders cases by their names' bytes, so each starts with its number.
    fn add_folder(
        &mut self,
        folder: &str,
        positions: &[usize],
        subtask: Option<&str>,
        mut settings: String,
    ) {
        let problem = self.writer.problem;
        let width = positions.len().to_string().len();
        let args_of = |position: &usize| self.validator_args(&problem.cases[*position], subtask);
        let all_args: Vec<Vec<String>> = positions.iter().map(args_of).collect();
        let has_common_args = all_args.iter().all(|args| *args == all_args[0]);
        let args_line = |args: &[String]| format!("input_validator_args: {}\n", yaml(args));

        let draft = &mut self.writer.draft;
        for ((&position, args), number) in positions.iter().zip(&all_args).zip(1..) {
            let case = &problem.cases[position];
            let name = format!("{folder}/{number:0width$}-{}", short_name(case));
            draft.add_case(&format!("data/{name}"), "ans", case);
            if !has_common_args && !args.is_empty() {
                draft.add_text(format!("data/{name}.yaml"), args_line(args));
            }
            draft.origins.insert(name, position);
        }

        if has_common_args && let Some(args) = all_args.first().filter(|args| !args.is_empty()) {
            settings += &args_line(args);
        }
        if !self.judge_args.is_empty() {
            settings += &format!("output_validator_args: {}\n", yaml(self.judge_args));
        }
        if !settings.is_empty() && !positions.is_empty() {
            draft.add_text(format!("data/{folder}/test_group.yaml"), settings);
        }
    }

    /// Those of this subtask, or else of another that the case is in, or else its own.
    fn validator_args(&self, case: &Case, subtask: Option<&str>) -> Vec<String> {
        let all = self.writer.problem.bounds_of(case);
        let own = all.iter().find(|bounds| Some(&*bounds.subtask) == subtask);
        match own.or(all.first()) {
            Some(bounds) => bounds.validator_args.clone(),
            None => case
                .rules
                .validator_args
                .get("")
                .cloned()
                .unwrap_or_default(),
        }
    }
}

/// Without the folder that the package has by itself, and without dots, which tools take for extensions.
fn short_name(case: &Case) -> String {
    let name = &case.name;
    let name = name
        .strip_prefix("secret/")
        .or(name.strip_prefix("sample/"));
    plain_name(name.unwrap_or(&case.name)).replace('.', "_")
}
