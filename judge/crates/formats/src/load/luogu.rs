//! Luogu's data: flat cases, with `config.yml` keyed by their file names and a testlib `checker.cpp`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use judge_model::*;
use judge_model::{Message, message};
use judge_os::files;
use serde::Deserialize;

use super::markup::{self, Value};
use super::package::Package;
use super::subtasks::{FULL_SCORE, Shares, share_out};
use super::{Loader, pairing};

const LIBRARY: &str = "interactive_lib.cpp";
const DEFAULT_LIMITS: StatedLimits = StatedLimits {
    stack: None,
    time: Some(Duration::from_secs(1)),
    memory: Some(128 * MIB),
    output: None,
};

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct CaseSettings {
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In KiB.
    memory_limit: Option<f64>,
    score: Option<f64>,
    subtask_id: Option<u32>,
    #[serde(rename = "isPretest")]
    _is_pretest: Option<bool>,
}

impl CaseSettings {
    fn limits_over(&self, mut limits: Limits) -> Result<Limits, Message> {
        if let Some(milliseconds) = self.time_limit {
            limits.time = parse_time(&format!("{milliseconds}ms"))?;
        }
        if let Some(kibibytes) = self.memory_limit {
            limits.memory = parse_size(&format!("{kibibytes}k"))?;
        }
        Ok(limits)
    }
}

/// Hydro uses the same file name, but none of its keys is a case's file.
pub fn is_config(path: &Path) -> Result<bool> {
    let config: BTreeMap<String, Value> = markup::yaml(path)?;
    Ok(config.keys().any(|key| key.contains('.')))
}

pub fn read(package: &Package, _: &mut Loader) -> Result<Problem> {
    let mut problem = pairing::problem(package, Format::Luogu, rules(package)?)?;
    if let Some(library) = linked_library(package)? {
        let grader = Grader::of(GraderKind::Calls, &[library]);
        problem.assembly_mut().graders.push(grader);
    }
    let standards = &mut problem.assembly_mut().standards;
    standards.insert(package.root.join("checker.cpp"), "c++14".into());
    let settings = apply_config(package, &mut problem.cases)?;
    add_scoring(&settings, &mut problem);
    Ok(problem)
}

fn rules(package: &Package) -> Result<Rules> {
    let mut rules = Rules {
        limits: DEFAULT_LIMITS.over(Limits::default()),
        ..Rules::default()
    };
    let protocol = Protocol::Testlib(PointScale::Fraction);
    let source = package.first_of(&["checker.cpp"]);
    let checker = source.map(|path| Checker::new(ProgramRef::Path(path), protocol));

    let is_interactive =
        package.first_of(&[LIBRARY]).is_some() && linked_library(package)?.is_none();
    match checker {
        Some(interactor) if is_interactive => rules.task = Task::Interactive(interactor),
        None if is_interactive => {
            let error = message!("PackageError-NamesMissing", name = "checker.cpp");
            return Err(Error::bad_file(&package.root.join(LIBRARY), error));
        }
        _ => rules.checkers.extend(checker),
    }
    Ok(rules)
}

/// An empty library only marks the checker as an interactor.
fn linked_library(package: &Package) -> Result<Option<PathBuf>> {
    match package.first_of(&[LIBRARY]) {
        Some(path) if !files::read_text(&path, 16 * MIB)?.trim().is_empty() => Ok(Some(path)),
        _ => Ok(None),
    }
}

/// Gives each case its limits, and returns the cases' settings in their order.
fn apply_config(package: &Package, cases: &mut [Case]) -> Result<Vec<CaseSettings>> {
    let path = package.root.join("config.yml");
    let mut unused: BTreeMap<String, Option<CaseSettings>> = markup::yaml_if_present(&path)?;

    let mut settings = Vec::new();
    for case in cases {
        let by_input = unused.remove(&package.name_of(case.input.path())).flatten();
        let by_answer = unused.remove(&package.name_of(&case.answer)).flatten();
        let own = by_input.or(by_answer).unwrap_or_default();

        let limits = own.limits_over(case.rules.limits).map_err(|fault| {
            Error::bad_file(
                &path,
                message!("LuoguError-BadLimit", case = case.name, fault),
            )
        })?;
        Arc::make_mut(&mut case.rules).limits = limits;
        settings.push(own);
    }

    if let Some(name) = unused.into_keys().next() {
        return Err(Error::bad_file(
            &path,
            message!("LuoguError-UnknownFile", name),
        ));
    }
    Ok(settings)
}

fn add_scoring(settings: &[CaseSettings], problem: &mut Problem) {
    let stated: Vec<Option<f64>> = settings.iter().map(|case| case.score).collect();
    let scores = share_out(&stated, FULL_SCORE, Shares::Equal);
    let member = |position: usize| Member::case(position, scores[position]);

    if settings.iter().all(|case| case.subtask_id.is_none()) {
        problem.scoring = Some(Group {
            members: (0..settings.len()).map(member).collect(),
            ..Group::default()
        });
        return;
    }

    let mut positions_by_id: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
    for (position, case) in settings.iter().enumerate() {
        let id = case.subtask_id.unwrap_or(0);
        positions_by_id.entry(id).or_default().push(position);
    }
    let (aggregate, warning) = if is_scored_by_lowest(&positions_by_id, &scores) {
        (Aggregate::Min, message!("LoadWarning-SubtasksGetLowest"))
    } else {
        (Aggregate::Sum, message!("LoadWarning-SubtasksGetSum"))
    };
    problem.warnings.push(warning.into());

    let mut subtasks = Vec::new();
    for (id, positions) in positions_by_id {
        subtasks.push(Group {
            name: id.to_string(),
            members: positions.into_iter().map(member).collect(),
            aggregate,
            ..Group::default()
        });
    }
    problem.scoring = Some(Group::sum_of(subtasks));
}

/// The file does not say how a subtask is scored, so we take the reading under which the problem is worth 100.
fn is_scored_by_lowest(positions_by_id: &BTreeMap<u32, Vec<usize>>, scores: &[f64]) -> bool {
    let mut sum_of_lowest = 0.0;
    for positions in positions_by_id.values() {
        let own = positions.iter().map(|&position| scores[position]);
        sum_of_lowest += own.fold(f64::MAX, f64::min);
    }
    let is_full = |total: f64| (total - FULL_SCORE).abs() < 1e-6;
    !is_full(scores.iter().sum()) && is_full(sum_of_lowest)
}
