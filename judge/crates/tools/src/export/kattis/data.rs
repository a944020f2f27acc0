//! The package's `data/`. Groups cannot share a case, so each gets a copy.

use judge_model::{Case, Listing, Result, message};
use judge_os::files;
use judge_run::compare;

use super::validators::Validation;
use super::{as_flags, groups};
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
        return groups::add(&mut data, &samples);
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
