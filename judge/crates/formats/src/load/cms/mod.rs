//! The tasks of CMS and task-maker, described by `task.yaml`.

mod cases;
mod plan;
mod scoring;
mod solutions;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use judge_model::*;
use judge_model::{Message, message};
use judge_os::files;
use plan::Plan;
use serde::Deserialize;

use super::markup::{self, Value, scalar, stated_scalar};
use super::package::Package;
use super::settings_file::SettingsFile;
use super::{Loader, plain_file_name};

/// task-maker writes the second from the first.
pub const FILES: [&str; 2] = ["task.yaml.orig", "task.yaml"];

/// Whose reading of a task counts, where the two differ.
#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Cms,
    TaskMaker,
}

impl Tool {
    /// CMS sees only what task-maker has made of its own file.
    fn of(file: SettingsFile) -> Self {
        match file.path.ends_with(FILES[0]) {
            true => Self::TaskMaker,
            false => Self::Cms,
        }
    }
}

/// A task may state no limits.
const WITHOUT_LIMITS: Limits = Limits {
    stack: None,
    time: Duration::from_secs(60),
    memory: 2048 * MIB,
    output: 256 * MIB,
};
/// Keys that change no verdict and no score start with one of these.
const IDLE_KEYS: &str = "title nome primary_language score_precision score_mode difficulty syllabuslevel \
    feedback_level public_testcases risultati version output_only_testcases token_ max_ min_ user_io num_processes controller_ \
    interactive_concurrent statement";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Keys {
    #[serde(alias = "nome_breve")]
    name: Value,
    #[serde(alias = "timeout")]
    time_limit: Option<f64>,
    #[serde(alias = "memlimit")]
    memory_limit: Option<f64>,
    infile: Option<String>,
    outfile: Option<String>,
    output_only: Value,
    n_input: Option<usize>,
    total_value: Option<f64>,
    score_type: Option<String>,
    score_type_parameters: Value,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

pub fn read(package: &Package, _: &mut Loader) -> Result<Problem> {
    let path = package
        .first_of(&FILES)
        .unwrap_or_else(|| package.root.join(FILES[1]));
    let file = SettingsFile {
        package,
        path: &path,
    };
    let mut keys: Keys = markup::yaml(&path)?;
    refuse_other_kinds(file, &keys)?;

    let mut problem = Problem {
        format: Format::Cms,
        root: package.root.clone(),
        rules: Arc::new(rules(file, &keys)?),
        output_only: scalar(&keys.output_only).eq_ignore_ascii_case("true"),
        ..Problem::default()
    };
    for key in keys.others.keys() {
        if !IDLE_KEYS
            .split_whitespace()
            .any(|idle| key.starts_with(idle))
        {
            problem.warnings.push(
                message!(
                    "LoadWarning-UnknownKey",
                    file = files::file_name(&path),
                    key
                )
                .into(),
            );
        }
    }

    solutions::add_grader(package, keys.name.as_str(), &mut problem);
    problem.reference = program(package, &["sol/solution", "sol/soluzione"]).map(ProgramRef::Path);
    let plan = plan::read(package, Tool::of(file), &mut problem.warnings)?;
    drop_incomplete_scoring(file, &plan, &mut keys, &mut problem);
    cases::add(file, &plan, keys.n_input, &mut problem)?;
    problem.scoring = Some(scoring::whole(file, &keys, &plan, problem.cases.len())?);
    solutions::add_submissions(&mut problem)?;
    Ok(problem)
}

/// CMS obeys a stated scoring only if all three of its keys are there.
fn drop_incomplete_scoring(
    file: SettingsFile,
    plan: &Plan,
    keys: &mut Keys,
    problem: &mut Problem,
) {
    let stated = [
        keys.score_type.is_some(),
        !keys.score_type_parameters.is_null(),
    ];
    let is_complete = stated == [true; 2] && keys.n_input.is_some();
    let cms_can_read_it = keys.n_input.is_some() || !plan.inputs.is_empty();
    if Tool::of(file) == Tool::Cms && cms_can_read_it && stated.contains(&true) && !is_complete {
        (keys.score_type, keys.score_type_parameters) = (None, Value::Null);
        problem
            .warnings
            .push(message!("PackageWarning-IncompleteCmsScoring").into());
    }
}

fn refuse_other_kinds(file: SettingsFile, keys: &Keys) -> Result<()> {
    let setting = "output_only_testcases";
    if keys
        .others
        .get(setting)
        .and_then(stated_scalar)
        .is_some_and(|cases| !cases.is_empty())
    {
        let setting = setting.into();
        return Err(file.unsupported(Feature::Setting { setting }));
    }
    let package = file.package;
    if package.root.join("managers").is_dir() {
        return Err(file.error(message!("ForeignError-OtherJudge", judge = "Terry")));
    }
    let stems = [
        "check/manager",
        "cor/manager",
        "check/controller",
        "cor/controller",
    ];
    match program(package, &stems) {
        Some(path) => Err(super::unsupported(&path, Feature::Communication)),
        None => Ok(()),
    }
}

fn rules(file: SettingsFile, keys: &Keys) -> Result<Rules> {
    let error = |fault: Message| file.error(fault);
    let mut limits = WITHOUT_LIMITS;
    if let Some(seconds) = keys.time_limit {
        limits.time = parse_time(&seconds.to_string()).map_err(error)?;
    }
    if let Some(mebibytes) = keys.memory_limit {
        limits.memory = parse_size(&mebibytes.to_string()).map_err(error)?;
    }

    // task-maker's own file means the streams where it names no files, and CMS's does not.
    let (input, output) = if Tool::of(file) == Tool::TaskMaker {
        ("", "")
    } else {
        ("input.txt", "output.txt")
    };
    let stream = |stated: &Option<String>, usual: &str| match stated.as_deref().unwrap_or(usual) {
        "" => Ok(None),
        name => plain_file_name(name).map(Some).map_err(error),
    };
    let checker = program(file.package, &["check/checker", "cor/correttore"]);
    let checker = checker.map(|path| Checker::new(ProgramRef::Path(path), Protocol::Cms));
    Ok(Rules {
        limits,
        task: Task::Batch {
            input_file: stream(&keys.infile, input)?,
            output_file: stream(&keys.outfile, output)?,
        },
        comparison: Comparison::by(Layout::LineTokens),
        checkers: Vec::from_iter(checker),
        ..Rules::default()
    })
}

/// The file with one of these paths and any extension. A source comes before what was built from it.
fn program(package: &Package, stems: &[&str]) -> Option<PathBuf> {
    const NO_PROGRAMS: [&str; 6] = ["h", "hpp", "o", "txt", "md", "pyc"];
    let is_meant = |path: &&PathBuf| {
        stems.contains(&&*package.name_of(&path.with_extension("")))
            && !NO_PROGRAMS.contains(&&*files::extension(path))
    };
    let is_built = |path: &PathBuf| ["", "exe"].contains(&&*files::extension(path));
    let candidates = package.files.iter().filter(is_meant);
    candidates
        .min_by_key(|path| (is_built(path), *path))
        .cloned()
}
