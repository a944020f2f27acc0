//! ICPC and Kattis problem packages, legacy and 2025-09.

mod data;
mod folder;
mod limits;
mod scoring;
mod settings;
mod submissions;
mod validators;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use judge_model::{Error, Feature, Grader, GraderKind, PlacedFile, Problem, Result, message, *};
use judge_os::files;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::markup::{self, Value, Words, scalar};
use super::package::Package;
use super::settings_file::SettingsFile;
use super::{Loader, task};
use limits::{LimitKeys, PackageLimits};
use submissions::language_key;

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
        require_cases(&package.root, 0)?;
        return Err(file.error(message!("KattisError-NoData")));
    }

    let keys = metadata.limits.take().unwrap_or_default();
    let limits = limits::read(file, &keys, legacy)?;
    let mut basis = Basis {
        legacy,
        scoring: metadata.kind.has("scoring"),
        custom_score: metadata.validation.has("score"),
        validator_flags: metadata.validator_flags.0.clone(),
        constants: read_constants(&metadata.constants),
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
    problem.assembly_mut().graders = read_includes(&package.root)?;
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
    check_generators(&mut problem)?;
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

/// `default` comes last, since it is for the languages that have no folder.
fn read_includes(root: &Path) -> Result<Vec<Grader>> {
    let mut graders = Vec::new();
    for folder in files::list_if_present(&root.join("include"))? {
        if !folder.is_dir() {
            continue;
        }
        let placed = files::walk(&folder).map(|file| PlacedFile::below(&folder, &file));
        let grader = Grader {
            kind: GraderKind::Overlays,
            files: placed.collect(),
            ..Grader::default()
        };
        let languages = match &*language_key(&files::file_name(&folder)) {
            "default" => vec![None],
            "python" => vec![Some("python".into()), Some("pypy".into())],
            key => vec![Some(key.to_owned())],
        };
        for language in languages {
            graders.push(Grader {
                language,
                ..grader.clone()
            });
        }
    }
    graders.sort_by_key(|grader| grader.language.is_none());
    Ok(graders)
}

/// A constant may have variants: `{{N}}` is its `value`, and `{{N.tex}}` another of its keys.
fn read_constants(stated: &Value) -> BTreeMap<String, String> {
    let mut constants = BTreeMap::new();
    for (name, value) in stated.as_object().into_iter().flatten() {
        let usual = scalar(value.get("value").unwrap_or(value));
        constants.insert(format!("{name}.value"), usual.clone());
        constants.insert(name.clone(), usual);
        for (variant, value) in value.as_object().into_iter().flatten() {
            constants.insert(format!("{name}.{variant}"), scalar(value));
        }
    }
    constants
}

fn with_constants(word: &str, constants: &BTreeMap<String, String>) -> String {
    let mut word = word.to_owned();
    if word.contains("{{") {
        for (name, value) in constants {
            word = word.replace(&format!("{{{{{name}}}}}"), value);
        }
    }
    word
}

fn file_in(root: &Path) -> PathBuf {
    root.join("generators/generators.yaml")
}

/// How many secret cases it lists at least. One that we cannot read is taken to list some.
fn listed(root: &Path) -> usize {
    match markup::yaml_if_present::<Value>(&file_in(root)) {
        Ok(plan) => plan["data"].get("secret").map_or(0, cases_in),
        Err(_) => 1,
    }
}

/// A group has `data`, which is a map or a list of maps. One that only includes others has no cases of its own.
fn cases_in(entry: &Value) -> usize {
    let of_map = |map: &Value| -> usize {
        let entries = map.as_object().into_iter().flat_map(|map| map.values());
        entries.map(cases_in).sum()
    };
    match entry.get("data") {
        Some(Value::Array(maps)) => maps.iter().map(of_map).sum(),
        Some(map) => of_map(map),
        None if entry.is_null() || entry.get("include").is_some() => 0,
        None => 1,
    }
}

/// To judge the samples alone would accept almost anything.
fn require_cases(root: &Path, stored: usize) -> Result<()> {
    if stored == 0 && listed(root) > 0 {
        return Err(Error::bad_file(
            &file_in(root),
            message!("KattisError-NotGenerated"),
        ));
    }
    Ok(())
}

fn check_generators(problem: &mut Problem) -> Result<()> {
    let cases = problem.cases.iter();
    let stored = cases
        .filter(|case| case.name.starts_with("secret/"))
        .count();
    require_cases(&problem.root, stored)?;

    let listed = listed(&problem.root);
    if stored < listed {
        let warning = message!("PackageWarning-FewerThanListed", stored, listed);
        problem.warnings.push(warning.into());
    }
    Ok(())
}

/// The words of `type` and `validation` that we support.
const KNOWN_TYPES: [&str; 8] = [
    "pass-fail",
    "multi-pass",
    "submit-answer",
    "scoring",
    "interactive",
    "default",
    "custom",
    "score",
];

/// `problem.yaml`, with the keys of every version, since packages of the 2023 draft mix them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Metadata {
    pub problem_format_version: Option<String>,
    #[serde(rename = "type")]
    pub kind: Words,
    pub validation: Words,
    pub validator_flags: Words,
    pub limits: Option<LimitKeys>,
    #[serde(alias = "scoring")]
    pub grading: Value,
    pub constants: Value,
    pub languages: Words,
    name: IgnoredAny,
    uuid: IgnoredAny,
    version: IgnoredAny,
    author: IgnoredAny,
    credits: IgnoredAny,
    source: IgnoredAny,
    source_url: IgnoredAny,
    license: IgnoredAny,
    rights_owner: IgnoredAny,
    embargo_until: IgnoredAny,
    keywords: IgnoredAny,
    libraries: IgnoredAny,
    allow_file_writing: IgnoredAny,
}

impl Metadata {
    pub fn is_legacy(&self) -> Result<bool, Feature> {
        match self.problem_format_version.as_deref() {
            None | Some("legacy" | "legacy-icpc") => Ok(true),
            Some("2023-07-draft" | "2023-07" | "2025-09") => Ok(false),
            Some(other) => Err(Feature::KattisVersion {
                version: other.into(),
            }),
        }
    }

    pub fn is_interactive(&self) -> bool {
        self.kind.has("interactive") || self.validation.has("interactive")
    }

    pub fn is_multi_pass(&self) -> bool {
        self.kind.has("multi-pass") || self.validation.has("multi-pass")
    }

    pub fn unsupported_feature(&self, package: &Package) -> Option<Feature> {
        for word in self.kind.0.iter().chain(&self.validation.0) {
            if !KNOWN_TYPES.contains(&word.as_str()) {
                return Some(Feature::ProblemType { name: word.clone() });
            }
        }
        if has_files_in(package, "static_validator") {
            return Some(Feature::KattisStaticValidator);
        }
        if let Some(objective) = self.grading.get("objective")
            && scalar(objective) != "max"
        {
            return Some(Feature::KattisMinimising);
        }
        None
    }
}

fn has_files_in(package: &Package, folder: &str) -> bool {
    let folder = package.root.join(folder);
    package.files.iter().any(|file| file.starts_with(&folder))
}
