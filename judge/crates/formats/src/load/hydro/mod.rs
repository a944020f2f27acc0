//! Hydro's test data, with `config.yaml` or the older `config.ini`.

mod rules;
mod subtasks;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use judge_model::{MIB, Result, message, *};
use judge_os::files;
use serde::Deserialize;

use super::markup::{self, Value, Words};
use super::package::Package;
use super::settings_file::SettingsFile;
use super::subtasks::MOST_SUBTASKS;
use super::{Loader, pairing, plain_file_name};

/// Our languages, with Hydro's names for them, the nearest first. A last dot stands for any dialect.
const LANGUAGES: &[(&str, &[&str])] = &[
    ("c", &["c", "c."]),
    ("cpp", &["cc", "cc.cc20o2", "cc.cc20", "cc."]),
    ("python", &["py.py3", "py3", "py"]),
    ("pypy", &["py.pypy3", "pypy3"]),
    ("java", &["java", "java."]),
    ("javascript", &["js", "js."]),
    ("rust", &["rs"]),
    ("go", &["go"]),
    ("pascal", &["pas"]),
    ("kotlin", &["kt.jvm", "kt"]),
];

/// An export's `problem.yaml` holds only the title and tags, and is not Kattis's.
pub fn is_export(folder: &Path) -> bool {
    folder.join("problem.yaml").is_file()
        && folder.join("testdata").is_dir()
        && !folder.join("data").is_dir()
}

pub fn read_export(package: &Package, loader: &mut Loader) -> Result<Problem> {
    read(&package.within(&package.root.join("testdata")), loader)
}

pub fn read(package: &Package, loader: &mut Loader) -> Result<Problem> {
    let path = package
        .first_of(&["config.yaml", "config.yml", "config.ini", "Config.ini"])
        .unwrap_or_else(|| package.root.join("config.yaml"));
    let file = SettingsFile {
        package,
        path: &path,
    };
    let config = Config::read(file)?;
    let mut problem = pairing::problem(package, Format::Hydro, rules::read(file, &config)?)?;

    for key in config.unknown_keys() {
        let warning = message!(
            "LoadWarning-UnknownKey",
            file = files::file_name(&path),
            key
        );
        problem.warnings.push(warning.into());
    }
    if rules::ignores_checker(&config) {
        problem.warnings.push(
            message!(
                "PackageWarning-KeyNotApplied",
                file = files::file_name(&path),
                key = "checker"
            )
            .into(),
        );
    }
    problem.output_only = config.kind.as_deref() == Some("submit_answer");
    if let Some(stem) = &config.filename
        && !problem.output_only
        && !stem.is_empty()
    {
        let stem = plain_file_name(stem).map_err(|fault| file.error(fault))?;
        problem.use_files(Some(format!("{stem}.in")), Some(format!("{stem}.out")));
    }
    if let Some(program) = rules::program(file, &config.validator)? {
        problem.validators.push(Validator {
            program,
            accepts: &[0],
        });
    }
    add_users_files(
        &rules::extra_files(file, &config.user_extra_files)?,
        loader,
        &mut problem,
    )?;
    rules::add_standards(file, &config, &mut problem)?;
    add_language_factors(file, &config, &mut problem)?;
    subtasks::add(file, config, &mut problem)?;
    Ok(problem)
}

fn add_language_factors(file: SettingsFile, config: &Config, problem: &mut Problem) -> Result<()> {
    for &(ours, theirs) in LANGUAGES {
        let time = rate_for(theirs, &config.time_limit_rate);
        let memory = rate_for(theirs, &config.memory_limit_rate);
        if time.is_none() && memory.is_none() {
            continue;
        }

        let time = time.unwrap_or(1.0);
        let memory = memory.unwrap_or(1.0);
        let allowed = 0.01..=100.0;
        if !allowed.contains(&time) || !allowed.contains(&memory) {
            let language = theirs[0];
            return Err(file.error(message!("HydroError-BadRate", language)));
        }
        problem.language_factors.insert(ours.into(), (time, memory));
    }
    Ok(())
}

/// Hydro takes a rate of 0 to mean that none is given.
fn rate_for(names: &[&str], rates: &BTreeMap<String, f64>) -> Option<f64> {
    let rate = names.iter().find_map(|name| {
        let is_meant = |key: &str| key == *name || (name.ends_with('.') && key.starts_with(name));
        rates.iter().find(|(key, _)| is_meant(key))
    });
    rate.map(|(_, rate)| *rate).filter(|rate| *rate != 0.0)
}

/// A solution finds these files when it is built, and again when it runs.
fn add_users_files(paths: &[PathBuf], loader: &mut Loader, problem: &mut Problem) -> Result<()> {
    if paths.is_empty() {
        return Ok(());
    }
    let folder = loader.scratch_folder(&problem.root)?;
    for path in paths {
        let copy = folder.join(path.file_name().unwrap_or_default());
        std::fs::copy(path, &copy).during(Action::Write, &copy)?;
    }
    problem.edit_rules(|rules| rules.extra_files = Some(folder.clone()));
    let grader = Grader::of(GraderKind::Accompanies, paths);
    problem.assembly_mut().graders.push(grader);
    Ok(())
}

/// Keys that change nothing about how a program is judged here.
const IDLE_KEYS: &[&str] = &[
    "langs",
    "detail",
    "subType",
    "score",
    "key",
    "hackTo",
    "allowDirectHack",
];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Config {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub time: Value,
    pub memory: Value,
    pub checker_type: Option<String>,
    pub checker: Value,
    pub interactor: Value,
    pub validator: Value,
    pub filename: Option<String>,
    pub user_extra_files: Words,
    pub judge_extra_files: Words,
    pub multi_pass: Value,
    pub time_limit_rate: BTreeMap<String, f64>,
    pub memory_limit_rate: BTreeMap<String, f64>,
    pub cases: Vec<ListedCase>,
    pub subtasks: Vec<Subtask>,
    #[serde(flatten)]
    pub others: BTreeMap<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Subtask {
    pub id: Value,
    pub score: Option<f64>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    #[serde(rename = "if")]
    pub needs: Words,
    pub time: Value,
    pub memory: Value,
    pub cases: Vec<ListedCase>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ListedCase {
    pub id: Value,
    pub input: Option<String>,
    pub output: Option<String>,
    pub time: Value,
    pub memory: Value,
    pub score: Option<f64>,
}

impl Config {
    pub fn read(file: SettingsFile) -> Result<Self> {
        if files::extension(file.path) != "ini" {
            return markup::yaml_if_present(file.path);
        }
        let text = files::read_text(file.path, MIB)?;
        let Some(subtasks) = parse_ini(file.package, &text) else {
            return Err(file.error(message!("HydroError-BadIni")));
        };
        Ok(Self {
            subtasks,
            ..Self::default()
        })
    }

    pub fn unknown_keys(&self) -> impl Iterator<Item = &String> {
        self.others
            .keys()
            .filter(|key| !IDLE_KEYS.contains(&key.as_str()))
    }
}

/// A count, then a line for each case.
fn parse_ini(package: &Package, text: &str) -> Option<Vec<Subtask>> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let count: usize = lines.next()?.parse().ok()?;
    if count > MOST_SUBTASKS {
        return None;
    }
    let mut subtasks = Vec::new();
    for _ in 0..count {
        subtasks.push(parse_ini_line(package, lines.next()?)?);
    }
    Some(subtasks)
}

/// Makes a subtask of `input|output|seconds|score|kilobytes`, where the last may be left out.
fn parse_ini_line(package: &Package, line: &str) -> Option<Subtask> {
    let fields: Vec<&str> = line.split('|').map(str::trim).collect();
    let [input, output, seconds, score, rest @ ..] = &fields[..] else {
        return None;
    };
    let memory = match rest {
        [] | ["", ..] => Value::Null,
        [kilobytes, ..] => format!("{kilobytes}k").into(),
    };
    let case = ListedCase {
        input: Some(locate(package, "input", input)),
        output: Some(locate(package, "output", output)),
        ..ListedCase::default()
    };
    Some(Subtask {
        score: Some(score.parse().ok()?),
        time: format!("{seconds}s").into(),
        memory,
        cases: vec![case],
        ..Subtask::default()
    })
}

/// A file that `config.ini` names may lie in `folder`, and may differ in letter case.
fn locate(package: &Package, folder: &str, name: &str) -> String {
    let in_folder = format!("{folder}/{name}");
    for file in &package.files {
        let real_name = package.name_of(file);
        if real_name.eq_ignore_ascii_case(&in_folder) || real_name.eq_ignore_ascii_case(name) {
            return real_name;
        }
    }
    name.to_owned()
}
