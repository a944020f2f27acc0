//! The tasks of CMS and task-maker, described by `task.yaml`.

mod plan;
mod scoring;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use judge_model::Verdict::{MemoryLimit, RuntimeError, TimeLimit, WrongAnswer};
use judge_model::{
    Expectation, Grader, GraderKind, Group, MIB, Message, Problem, ProgramRef, Result, Submission,
    message, text, *,
};
use judge_os::files;
use serde::Deserialize;

use super::claims::{ANY_FAILURE, fails_by};
use super::markup::{self, Value, scalar, stated_scalar};
use super::package::Package;
use super::settings_file::SettingsFile;
use super::{CaseFilter, Loader, plain_file_name};
use plan::{Origin, Plan};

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

    add_grader(package, keys.name.as_str(), &mut problem);
    problem.reference = program(package, &["sol/solution", "sol/soluzione"]).map(ProgramRef::Path);
    let plan = plan::read(package, Tool::of(file), &mut problem.warnings)?;
    drop_incomplete_scoring(file, &plan, &mut keys, &mut problem);
    add_cases(file, &plan, keys.n_input, &mut problem)?;
    problem.scoring = Some(scoring::whole(file, &keys, &plan, problem.cases.len())?);
    add_submissions(&mut problem)?;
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

/// A task's validator is given a file's name, and ours get the input on stdin.
const STDIN: &str = "/dev/stdin";

fn add_cases(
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
    problem
        .cases
        .push(Case::of_files(name, input, answer, Arc::new(rules)));
    Ok(())
}

fn is_grader(path: &Path) -> bool {
    files::stem(path) == "grader" && path.extension().is_some()
}

fn is_library(path: &Path) -> bool {
    ["h", "hpp"].contains(&&*files::extension(path)) || files::file_name(path).ends_with("lib.pas")
}

fn add_grader(package: &Package, task: Option<&str>, problem: &mut Problem) {
    let folder = package.root.join("sol");
    let is_part =
        |path: &&PathBuf| files::parent(path) == folder && (is_grader(path) || is_library(path));
    let mut paths: Vec<PathBuf> = package.files.iter().filter(is_part).cloned().collect();
    paths.sort();
    if paths.is_empty() {
        return;
    }
    let kind = match paths.iter().any(|path| is_grader(path)) {
        true => GraderKind::Calls,
        false => GraderKind::Accompanies,
    };
    let task = task.map_or(files::file_name(&package.root), String::from);
    problem.assembly_mut().graders.push(Grader {
        solution_stem: plain_file_name(&task).ok(),
        ..Grader::of(kind, &paths)
    });
}

fn add_submissions(problem: &mut Problem) -> Result<()> {
    for path in files::list_if_present(&problem.root.join("sol"))? {
        let is_other = ["", "md", "txt", "o", "exe"].contains(&&*files::extension(&path));
        if is_other || is_grader(&path) || is_library(&path) {
            continue;
        }
        let mut claims = stated_claims(&path, problem);
        if problem.reference == Some(ProgramRef::Path(path.clone())) {
            claims.push(fails_by(&[], &[]));
        }
        problem.submissions.push(Submission {
            name: text::printable(format!("sol/{}", files::file_name(&path))),
            path,
            claims,
            ..Submission::default()
        });
    }
    Ok(())
}

/// Reads lines such as `// @check-wrong-answer: large* huge`.
fn stated_claims(path: &Path, problem: &Problem) -> Vec<Expectation> {
    let source = files::head(path, MIB);
    let subtasks = problem
        .scoring
        .as_ref()
        .map(Group::groups)
        .unwrap_or_default();
    let mut claims = Vec::new();
    for line in String::from_utf8_lossy(&source).lines() {
        let Some((kind, patterns)) = line
            .split_once("@check-")
            .and_then(|(_, rest)| rest.split_once(':'))
        else {
            continue;
        };
        for pattern in patterns.split_whitespace() {
            let filter = CaseFilter::new(pattern, std::iter::empty());
            let named = subtasks
                .iter()
                .filter(|group| !group.name.is_empty() && filter.matches(&group.name));
            claims.extend(named.filter_map(|subtask| claim(kind.trim(), subtask, problem)));
        }
    }
    claims
}

fn claim(kind: &str, subtask: &Group, problem: &Problem) -> Option<Expectation> {
    let claim = match kind {
        "accepted" => fails_by(&[], &[]),
        "wrong-answer" | "partial-score" => fails_by(&[WrongAnswer], ANY_FAILURE),
        "time-limit-exceeded" | "wall-time-limit-exceeded" => fails_by(&[TimeLimit], ANY_FAILURE),
        "memory-limit-exceeded" => fails_by(&[MemoryLimit], ANY_FAILURE),
        "runtime-error" => fails_by(&[RuntimeError], ANY_FAILURE),
        "zero" => Expectation {
            score: Some((0.0, 0.0)),
            ..Expectation::default()
        },
        _ => return None,
    };
    let names = subtask
        .positions()
        .into_iter()
        .map(|position| problem.cases[position].name.clone());
    Some(Expectation {
        cases: Some(names.collect()),
        group: Some(subtask.name.clone()),
        ..claim
    })
}
