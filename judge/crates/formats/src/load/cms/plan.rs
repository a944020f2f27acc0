//! `gen/GEN` and `gen/cases.gen`, which list a task's subtasks and how each input is made.

use std::collections::HashMap;
use std::path::PathBuf;

use judge_model::{Call, MIB, ProgramRef, Result, Warning, message};
use judge_os::files;

use super::{Tool, program};
use crate::load::package::Package;
use crate::load::settings_file::SettingsFile;

#[derive(Default)]
pub struct Plan {
    pub inputs: Vec<Origin>,
    pub subtasks: Vec<Subtask>,
}

pub enum Origin {
    Copied(PathBuf),
    Generated(Call),
    /// The task comes without its generator.
    Stored,
}

#[derive(Default)]
pub struct Subtask {
    pub name: Option<String>,
    pub score: f64,
    /// The number of its first input.
    pub start: usize,
    /// The names of the subtasks whose cases it has too, or `*` for all.
    pub includes: Vec<String>,
}

pub(super) fn read(package: &Package, tool: Tool, warnings: &mut Vec<Warning>) -> Result<Plan> {
    let Some(path) = package.first_of(&["gen/cases.gen", "gen/GEN"]) else {
        return Ok(Plan::default());
    };
    let mut reader = Reader {
        file: SettingsFile {
            package,
            path: &path,
        },
        plan: Plan::default(),
        generators: HashMap::new(),
        default_generator: DEFAULT.into(),
        generator: DEFAULT.into(),
        idle_commands: Vec::new(),
    };
    let is_old = path.ends_with("GEN");
    if is_old && let Some(generator) = program(package, &["gen/generator", "gen/generatore"]) {
        reader.generators.insert(DEFAULT.into(), generator);
    }

    for (text, line) in files::read_text(&path, 16 * MIB)?.lines().zip(1..) {
        let words = if is_old {
            Some(old_words(text.trim(), tool))
        } else {
            new_words(text.trim())
        };
        let words: Option<Vec<&str>> = words
            .as_ref()
            .map(|words| words.iter().map(String::as_str).collect());
        if words.is_none() || !reader.obey(&words.unwrap_or_default())? {
            return Err(reader.file.error(message!("ForeignError-BadLine", line)));
        }
    }
    for key in reader.idle_commands {
        let file = files::file_name(&path);
        warnings.push(message!("PackageWarning-KeyNotApplied", file, key).into());
    }
    Ok(reader.plan)
}

const DEFAULT: &str = "default";
/// The command that a bare line of arguments stands for.
const CASE: &str = "CASE";

fn before_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or_default()
}

/// A line of `GEN`, as a command and its arguments.
fn old_words(line: &str, tool: Tool) -> Vec<String> {
    let comment = line.strip_prefix('#').unwrap_or_default();
    let (command, rest) = match comment.split_once(':').unwrap_or_default() {
        // After a space, CMS still sees its two commands, and task-maker a comment.
        (word, rest) if tool == Tool::Cms && ["ST", "COPY"].contains(&word.trim_start()) => {
            (word.trim_start(), rest)
        }
        (word @ ("ST" | "COPY" | "STNAME" | "STDEP"), rest) => (word, rest),
        _ => (CASE, line),
    };
    let rest = before_comment(rest).trim();
    let words = match command {
        "ST" => vec!["SUBTASK", rest],
        "COPY" => vec![command, rest],
        _ => [command]
            .into_iter()
            .chain(rest.split_whitespace())
            .collect(),
    };
    words.into_iter().map(String::from).collect()
}

/// A line of `cases.gen`, likewise. Only a generator's arguments are quoted as in a shell.
fn new_words(line: &str) -> Option<Vec<String>> {
    let Some(command) = before_comment(line).strip_prefix(':') else {
        return shlex::split(&format!("{CASE} {}", before_comment(line)));
    };
    match command.trim().split_once([' ', '\t']) {
        Some(("RUN", _)) => shlex::split(command),
        Some(("COPY", path)) => Some(vec!["COPY".into(), path.trim().into()]),
        _ => Some(command.split_whitespace().map(String::from).collect()),
    }
}

struct Reader<'a> {
    file: SettingsFile<'a>,
    plan: Plan,
    generators: HashMap<String, PathBuf>,
    /// The name of the one that each subtask starts with.
    default_generator: String,
    /// The name of the one that a bare line means.
    generator: String,
    idle_commands: Vec<String>,
}

impl Reader<'_> {
    /// Returns whether the words are a command.
    fn obey(&mut self, words: &[&str]) -> Result<bool> {
        let start = self.plan.inputs.len();
        match (words, self.plan.subtasks.last_mut()) {
            ([CASE], _) => {}
            ([CASE, args @ ..], _) => self.add_call(&self.generator.clone(), args),
            (["RUN", name, args @ ..], _) if self.generators.contains_key(*name) => {
                self.add_call(name, args)
            }
            (["COPY", name], _) => self
                .plan
                .inputs
                .push(Origin::Copied(self.file.place(name)?)),
            (["GEN", name], _) if self.generators.contains_key(*name) => {
                self.generator = (*name).into()
            }
            (["GEN", name, path, ..], _) => {
                if self.generators.is_empty() || *name == DEFAULT {
                    self.default_generator = (*name).into();
                }
                self.generators
                    .insert((*name).into(), self.file.existing_file(path)?);
            }
            (["SUBTASK", score, name @ ..], _) => {
                let Ok(score) = score.parse() else {
                    return Ok(false);
                };
                self.generator = self.default_generator.clone();
                self.plan.subtasks.push(Subtask {
                    name: (!name.is_empty()).then(|| name.concat()),
                    score,
                    start,
                    includes: Vec::new(),
                });
            }
            (["STNAME", name], Some(subtask)) => subtask.name = Some((*name).into()),
            (["STDEP", names @ ..], Some(subtask)) => subtask
                .includes
                .extend(names.iter().map(|name| (*name).into())),
            ([command @ ("VAL" | "CONSTRAINT"), ..], _) => {
                if !self.idle_commands.iter().any(|known| known == command) {
                    self.idle_commands.push((*command).into());
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn add_call(&mut self, generator: &str, args: &[&str]) {
        self.plan.inputs.push(match self.generators.get(generator) {
            Some(path) => Origin::Generated(Call {
                program: ProgramRef::Path(path.clone()),
                args: args.iter().map(|word| (*word).into()).collect(),
            }),
            None => Origin::Stored,
        });
    }
}
