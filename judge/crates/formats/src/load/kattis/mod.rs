//! ICPC and Kattis problem packages, legacy and 2025-09.

mod additions;
mod data;
mod flags;
mod folder;
mod generators;
mod legacy_scoring;
mod limits;
mod metadata;
mod scoring;
mod settings;
mod submissions;
mod validator_tests;
mod validators;

use std::collections::BTreeMap;

use judge_model::message;
use judge_model::*;
use limits::PackageLimits;
use metadata::Metadata;

use super::package::Package;
use super::settings_file::SettingsFile;
use super::{Loader, markup, task};

/// What `problem.yaml` settles for every case.
struct Basis {
    legacy: bool,
    /// It gives points, and not only a verdict.
    scoring: bool,
    /// A legacy validator must write a score.
    custom_score: bool,
    validator_flags: Vec<String>,
    constants: BTreeMap<String, String>,
    rules: Rules,
}

pub fn read(package: &Package, _: &mut Loader) -> Result<Problem> {
    let path = package.root.join("problem.yaml");
    let file = SettingsFile {
        package,
        path: &path,
    };
    let mut metadata: Metadata = markup::yaml_if_present(&path)?;
    let legacy = metadata
        .is_legacy()
        .map_err(|feature| file.unsupported(feature))?;
    if let Some(feature) = metadata.unsupported_feature(package) {
        return Err(file.unsupported(feature));
    }
    if !package.root.join("data").is_dir() {
        generators::require_cases(&package.root, 0)?;
        return Err(file.error(message!("KattisError-NoData")));
    }

    let keys = metadata.limits.take().unwrap_or_default();
    let limits = limits::read(file, &keys, legacy)?;
    let mut basis = Basis {
        legacy,
        scoring: metadata.kind.has("scoring"),
        custom_score: metadata.validation.has("score"),
        validator_flags: metadata.validator_flags.0.clone(),
        constants: additions::constants(&metadata.constants),
        rules: common_rules(file, &metadata, &limits, legacy)?,
    };
    if metadata.is_multi_pass() {
        let passes = task::passes(keys.validation_passes.or(Some(2)));
        basis.rules.passes = passes.map_err(|error| file.error(error))?;
    }
    let mut problem = Problem {
        format: if legacy {
            Format::KattisLegacy
        } else {
            Format::Kattis2025
        },
        root: package.root.clone(),
        time_rule: Some(limits.time_rule),
        code_limit: Some(limits.code),
        validators: validators::of_input(&package.root)?,
        output_only: metadata.kind.has("submit-answer"),
        warnings: validators::strays(&package.root)?,
        ..Problem::default()
    };
    problem.assembly_mut().graders = additions::includes(&package.root)?;
    problem.assembly_mut().constants = basis.constants.clone();
    if !metadata.languages.0.is_empty() && !metadata.languages.has("all") {
        problem.warnings.push(
            message!(
                "LoadWarning-LanguagesNotChecked",
                languages = metadata.languages.0
            )
            .into(),
        );
    }

    data::read(file, &basis, &mut problem)?;
    generators::check(&mut problem)?;
    problem.submissions = submissions::read(&problem, legacy)?;
    Ok(problem)
}

fn common_rules(
    file: SettingsFile,
    metadata: &Metadata,
    limits: &PackageLimits,
    legacy: bool,
) -> Result<Rules> {
    let mut rules = Rules {
        limits: limits.solution,
        one_output_limit: !legacy,
        ..Rules::default()
    };
    for program in validators::of_output(&file.package.root, metadata, legacy)? {
        rules.checkers.push(Checker {
            limits: limits.output_validator,
            ..Checker::new(program, Protocol::Kattis(ScoreFiles::Ignored))
        });
    }

    if metadata.is_interactive() {
        if rules.checkers.len() != 1 {
            return Err(file.error(message!("KattisError-NotOneInteractor")));
        }
        rules.task = Task::with_interactor(rules.checkers.pop());
    }
    Ok(rules)
}
