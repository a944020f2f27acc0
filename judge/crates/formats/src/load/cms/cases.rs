//! A task's numbered cases, which are stored in `input` and `output`, or else made as its plan says.

use std::path::Path;
use std::sync::Arc;

use judge_model::message;
use judge_model::*;

use super::plan::{Origin, Plan};
use super::program;
use crate::load::settings_file::SettingsFile;

/// A task's validator is given a file's name, and ours get the input on stdin.
const STDIN: &str = "/dev/stdin";

pub fn add(
    file: SettingsFile,
    plan: &Plan,
    stated: Option<usize>,
    problem: &mut Problem,
) -> Result<()> {
    let is_stored = |number: &usize| problem.root.join(input_name(*number)).is_file();
    let count = match (stated, plan.inputs.len()) {
        (None, 0) => (0..).take_while(is_stored).count(),
        (stated, planned) => planned.max(stated.unwrap_or(0)),
    };
    for number in 0..count {
        add_case(file, plan, number, problem)?;
    }

    match program(file.package, &["gen/validator", "gen/valida"]) {
        Some(path) if Path::new(STDIN).exists() => problem.validators.push(Validator {
            program: ProgramRef::Path(path),
            accepts: &[0],
        }),
        Some(path) => problem
            .warnings
            .push(message!("PackageWarning-UnusedFile", path).into()),
        None => {}
    }
    Ok(())
}

fn input_name(number: usize) -> String {
    format!("input/input{number}.txt")
}

fn add_case(file: SettingsFile, plan: &Plan, number: usize, problem: &mut Problem) -> Result<()> {
    let name = format!("input{number}");
    let mut input = file.place(&input_name(number))?;
    let mut generator = None;
    match plan.inputs.get(number) {
        Some(Origin::Generated(call)) => generator = Some(call.clone()),
        Some(Origin::Copied(original)) if !input.is_file() => input = original.clone(),
        _ => {}
    }
    if generator.is_none() && !input.is_file() {
        let name = file.package.name_of(&input);
        return Err(file.error(message!("PackageError-NamesMissing", name)));
    }

    let mut rules = Rules::clone(&problem.rules);
    rules.output_name = Some(format!("output_{number:03}.txt"));
    let subtask = plan
        .subtasks
        .partition_point(|subtask| subtask.start <= number);
    let args = vec![STDIN.into(), subtask.max(1).to_string()];
    rules.validator_args.insert(String::new(), args);

    let answer = file.place(&format!("output/output{number}.txt"))?;
    if generator.is_some() || !answer.is_file() {
        let case = name.clone();
        problem.recipes.push(GeneratedCase { case, generator });
    }
    problem.cases.push(Case {
        name,
        is_sample: false,
        input: Input::Stored(input),
        has_answer: answer.is_file(),
        answer,
        rules: Arc::new(rules),
    });
    Ok(())
}
