//! The package's `data/`. Groups cannot share a case, so each gets a copy.

use judge_model::{Case, Listing, Part, Result, message};
use judge_os::files;
use judge_run::compare;

use super::as_flags;
use super::validators::Validation;
use crate::export::scoring::{LEAST_DIFFERENCE, Subtask, required_by};
use crate::export::{Writer, plain_name, yaml};

const MOST_NAMED: usize = 6;

pub fn add(writer: &mut Writer, is_scored: bool, validation: &Validation) -> Result<()> {
    let cases = &writer.problem.cases;
    let is_shown = |position: &usize| cases[*position].is_sample;
    let (samples, mut secret): (Vec<usize>, Vec<usize>) = (0..cases.len()).partition(is_shown);
    if samples.is_empty() {
        writer.warn(message!("ExportWarning-NoSamples"));
    }
    warn_of_unusual_text(writer);

    let mut data = Data { writer, validation };
    if is_scored {
        return add_groups(&mut data, &samples);
    }
    data.add_folder("sample", &samples, None, String::new());
    if secret.is_empty() {
        secret = samples;
    }
    data.add_folder("secret", &secret, None, String::new());
    Ok(())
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
        writer.warn(message!("ExportWarning-UnusualText", cases));
    }
}

pub struct Data<'a, 'b> {
    pub writer: &'a mut Writer<'b>,
    pub validation: &'a Validation<'a>,
}

impl Data<'_, '_> {
    /// Kattis orders cases by their names' bytes, so each starts with its number.
    pub fn add_folder(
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

        let is_legacy = self.writer.is_legacy();
        let draft = &mut self.writer.draft;
        for ((&position, args), number) in positions.iter().zip(&all_args).zip(1..) {
            let case = &problem.cases[position];
            let name = format!("{folder}/{number:0width$}-{}", short_name(case));
            draft.add_case(&format!("data/{name}"), "ans", case);
            if !is_legacy && !has_common_args && !args.is_empty() {
                draft.add_text(format!("data/{name}.yaml"), args_line(args));
            }
            draft.origins.insert(name, position);
            draft.order.push(position);
        }

        let common_args = all_args
            .first()
            .filter(|args| has_common_args && !args.is_empty());
        let file = if is_legacy {
            if let Some(flags) = common_args.and_then(|args| as_flags(args)) {
                settings += &format!("input_validator_flags: {flags}\n");
            }
            "testdata.yaml"
        } else {
            settings.extend(common_args.map(|args| args_line(args)));
            if !self.validation.args.is_empty() {
                settings += &format!("output_validator_args: {}\n", yaml(self.validation.args));
            }
            "test_group.yaml"
        };
        if !settings.is_empty() && !positions.is_empty() {
            draft.add_text(format!("data/{folder}/{file}"), settings);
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

const GRADER: &str = include_str!("../adapters/grader.cpp");

pub fn add_groups(data: &mut Data, samples: &[usize]) -> Result<()> {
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
