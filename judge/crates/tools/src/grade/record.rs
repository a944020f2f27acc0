//! Gathers what the reports need to know of a class beside its results.

use std::collections::BTreeMap;
use std::sync::Arc;

use judge_model::{ClassRecord, Error, Listing, Message, Problem, Result, Suggestion, message};

use super::Student;

pub fn class_record(
    title: &str,
    weights: BTreeMap<String, f64>,
    students: &[Student],
) -> ClassRecord {
    ClassRecord {
        title: title.into(),
        date: chrono::Local::now().date_naive().to_string(),
        weights,
        students: BTreeMap::from_iter(
            students
                .iter()
                .map(|it| (it.name.clone(), it.record.clone())),
        ),
        gradebook: None,
    }
}

/// Of two weights for one problem, the later counts.
pub fn weights_of(
    stated: &[(String, f64)],
    problems: &[Arc<Problem>],
) -> Result<BTreeMap<String, f64>> {
    const HEAVIEST: f64 = 1e6;
    let names = Vec::from_iter(problems.iter().map(|it| it.name.as_str()));
    for (problem, weight) in stated {
        if !names.contains(&problem.as_str()) {
            let suggestion = Suggestion::for_typo(problem, &names);
            return Err(Error::usage(message!(
                "ClassError-WeightForNoProblem",
                problem,
                suggestion
            )));
        }
        if !(0.0..=HEAVIEST).contains(weight) {
            return Err(Error::usage(message!("ClassError-BadWeight", problem)));
        }
    }
    let weights = BTreeMap::from_iter(stated.iter().cloned());
    if names.iter().all(|name| weights.get(*name) == Some(&0.0)) {
        return Err(Error::usage(message!("ClassError-NoWeight")));
    }
    Ok(weights)
}

pub fn late_students(students: &[Student]) -> Option<Message> {
    let late = Vec::from_iter(
        students
            .iter()
            .filter(|it| it.record.late)
            .map(|it| it.name.as_str()),
    );
    (!late.is_empty())
        .then(|| message!("ClassNote-Late", students = Listing::of(&late, late.len())))
}
