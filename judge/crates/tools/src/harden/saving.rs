//! Adds the inputs that defeat the exposed mutants to the problem, each in the subtasks that it belongs in.

use judge_engine::engine::Session;
use judge_engine::verdicts::{self, ToolChoice, Toolbox};
use judge_model::{
    Case, DefeatingInput, Error, Input, Member, Problem, Result, Role, Verdict, message,
};
use judge_run::run::Worker;
use toml_edit::{Array, Item, Value};

use super::Witness;
use crate::author;

/// The witnesses' answers come from a solution that may be wrong on just such inputs.
pub fn confirm(
    session: &mut Session,
    worker: &mut Worker,
    problem: &Problem,
    witnesses: &[Witness],
) -> Result<()> {
    if problem.reference.is_none() || witnesses.is_empty() {
        return Ok(());
    }
    let mut choice = ToolChoice::of(Role::JUDGES);
    choice.add(Role::Reference, None);
    let tools = session.toolbox(problem, &choice)?;
    for witness in witnesses {
        let Some(answer) = &witness.answer else {
            continue;
        };
        let input = Input::Scratch(worker.write_private("input", &witness.input)?);
        let mut case = Case::of_input("harden".into(), input, problem.rules.clone());
        let mut expected = tools.solve_with_reference(worker, problem, &case)?;
        (case.answer, case.has_answer) = (expected.materialize()?.to_owned(), true);
        if verdicts::assess_stored(worker, &case, &tools, answer)?.verdict != Verdict::Accepted {
            let input = session.builder.cache.keep_input("harden", &witness.input)?;
            return Err(Error::judge(message!(
                "HardenError-ReferenceDisagrees",
                input
            )));
        }
    }
    Ok(())
}

pub fn save(
    worker: &mut Worker,
    problem: &Problem,
    tools: &Toolbox,
    witness: &Witness,
    told: &mut DefeatingInput,
) -> Result<()> {
    let path = author::save_case(problem, &witness.input, witness.answer.as_deref())?;
    told.saved = Some(path.clone());
    let Some(scoring) = &problem.scoring else {
        return Ok(());
    };

    let mut homes = Vec::new();
    let mut subtasks = Vec::new();
    for member in &scoring.members {
        if let Member::Group(subtask) = member {
            subtasks.push(subtask);
        }
    }
    for (position, subtask) in subtasks.iter().enumerate() {
        let mut all = problem.subtask_bounds.iter();
        let belongs = match all.find(|bounds| bounds.subtask == subtask.name) {
            Some(bounds) => {
                let rules = bounds.applied_to(&problem.rules);
                tools.validate(worker, &rules, &path)?.is_none()
            }
            // The last is the one without further bounds, and of the others nothing is known.
            None => position + 1 == subtasks.len(),
        };
        if belongs {
            homes.push(position);
            told.subtasks.push(subtask.name.clone());
        }
    }

    let name = path
        .strip_prefix(&problem.root)
        .unwrap_or(&path)
        .with_extension("");
    let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
    let name = parts.join("/");
    author::edit_toml(&problem.root.join("problem.toml"), |document| {
        for position in homes {
            let subtask = document
                .get_mut("subtask")
                .and_then(|it| it.get_mut(position));
            let cases = subtask.and_then(|it| it.get_mut("cases"));
            if let Some(cases) = cases.and_then(Item::as_array_mut) {
                add_once(cases, &name);
            }
        }
    })
}

fn add_once(cases: &mut Array, name: &str) {
    if !cases.iter().filter_map(Value::as_str).any(|it| it == name) {
        cases.push(name);
    }
}
