//! The keys of `config.yaml`, and the older `config.ini` in the same form.

use std::collections::BTreeMap;

use judge_model::{MIB, Result, message};
use judge_os::files;
use serde::Deserialize;

use crate::load::markup::{self, Value, Words};
use crate::load::package::Package;
use crate::load::settings_file::SettingsFile;
use crate::load::subtasks::MOST_SUBTASKS;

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
