//! How Hydro's settings say that a case is run and judged.

use std::path::PathBuf;
use std::time::Duration;

use judge_model::{message, *};
use judge_os::files;

use super::Config;
use crate::load::markup::{Value, Words, stated_scalar};
use crate::load::settings_file::SettingsFile;
use crate::load::{stock, task};

const TESTLIB: Protocol = Protocol::Worded(Dialect::Hydro);

pub fn read(file: SettingsFile, config: &Config) -> Result<Rules> {
    let usual_limits = Limits {
        time: Duration::from_secs(1),
        ..Limits::default()
    };
    let mut rules = Rules {
        limits: limits(file, &config.time, &config.memory, usual_limits)?,
        passes: passes(file, config)?,
        ..Rules::default()
    };

    match config.kind.as_deref().unwrap_or("default") {
        "default" | "submit_answer" => add_checker(file, config, &mut rules)?,
        "interactive" => {
            let Some(interactor) = program(file, &config.interactor)? else {
                return Err(file.error(message!("HydroError-NoInteractor")));
            };
            rules.task = Task::Interactive(Checker::new(interactor, TESTLIB));
        }
        other => return Err(file.unsupported(Feature::ProblemType { name: other.into() })),
    }

    let extra_files = extra_files(file, &config.judge_extra_files)?;
    for judge in rules.checkers.iter_mut().chain(rules.task.interactor_mut()) {
        judge.files = extra_files
            .iter()
            .map(|path| PlacedFile::by_own_name(path))
            .collect();
        if rules.passes.is_some() {
            judge.env.push(("HYDRO_MULTI_PASS".into(), "1".into()));
        }
    }
    Ok(rules)
}

fn passes(file: SettingsFile, config: &Config) -> Result<Option<usize>> {
    let stated = match &config.multi_pass {
        Value::Null | Value::Bool(false) => None,
        value => Some(
            value
                .as_u64()
                .map_or(usize::MAX, |count| count.max(1) as usize),
        ),
    };
    task::passes(stated).map_err(|error| file.error(error))
}

/// Hydro's languages may call such a script in place of the compiler or the program.
pub fn extra_files(file: SettingsFile, names: &Words) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for name in &names.0 {
        if ["compile.sh", "execute.sh"].contains(&&*files::file_name(name.as_ref())) {
            return Err(file.unsupported(Feature::OwnJudgingProgram { name: name.clone() }));
        }
        paths.push(file.existing_file(name)?);
    }
    Ok(paths)
}

/// Hydro then compares by itself, whatever `checker` names.
pub fn ignores_checker(config: &Config) -> bool {
    let is_built_in = matches!(
        config.checker_type.as_deref(),
        None | Some("default" | "strict")
    );
    is_built_in && program_name(&config.checker).is_some()
}

/// Sets the comparison, or adds the program that takes its place.
fn add_checker(file: SettingsFile, config: &Config, rules: &mut Rules) -> Result<()> {
    let protocol = match config.checker_type.as_deref().unwrap_or("default") {
        "default" => return Ok(()),
        "strict" => {
            rules.comparison.layout = Layout::LineEnds;
            return Ok(());
        }
        "testlib" => TESTLIB,
        "hustoj" => Protocol::Hustoj,
        "qduoj" => Protocol::Qduoj,
        "syzoj" => Protocol::Syzoj,
        "lemon" => Protocol::Lemon,
        "kattis" => Protocol::Kattis(ScoreFiles::OfRejection),
        other => return Err(file.unsupported(Feature::CheckerProtocol { name: other.into() })),
    };

    let Some(name) = program_name(&config.checker) else {
        return Err(file.error(message!("HydroError-NoChecker")));
    };
    match stock::comparison(&name) {
        Some(stock) if protocol == TESTLIB => rules.comparison = stock,
        _ => {
            let program = ProgramRef::Path(file.existing_file(&name)?);
            rules.checkers.push(Checker::new(program, protocol));
        }
    }
    Ok(())
}

/// A program is given by its name, or as `{ file: NAME }`.
fn program_name(value: &Value) -> Option<String> {
    let name = stated_scalar(value.get("file").unwrap_or(value))?;
    if name.is_empty() { None } else { Some(name) }
}

pub fn program(file: SettingsFile, value: &Value) -> Result<Option<ProgramRef>> {
    let Some(name) = program_name(value) else {
        return Ok(None);
    };
    Ok(Some(ProgramRef::Path(file.existing_file(&name)?)))
}

/// Notes the standard of each program, which `lang: cc.cc17o2` states and is otherwise C++14.
pub fn add_standards(file: SettingsFile, config: &Config, problem: &mut Problem) -> Result<()> {
    for value in [&config.checker, &config.interactor, &config.validator] {
        let Some(name) = program_name(value) else {
            continue;
        };
        let language = value
            .get("lang")
            .and_then(Value::as_str)
            .unwrap_or_default();
        let year = language
            .strip_prefix("cc.cc")
            .and_then(|rest| rest.get(..2));
        let standard = format!("c++{}", year.unwrap_or("14"));
        problem
            .assembly_mut()
            .standards
            .insert(file.place(&name)?, standard);
    }
    Ok(())
}

/// The limits that are stated, over `base`. A bare time is in milliseconds, and 0 states nothing.
pub fn limits(file: SettingsFile, time: &Value, memory: &Value, base: Limits) -> Result<Limits> {
    let stated = |value| stated_scalar(value).filter(|text| !["", "0"].contains(&text.as_str()));
    let mut limits = base;
    if let Some(text) = stated(time) {
        limits.time = parse_time_in(&text, 0.001).map_err(|fault| file.error(fault))?;
    }
    if let Some(text) = stated(memory) {
        limits.memory = parse_size(&text).map_err(|fault| file.error(fault))?;
    }
    Ok(limits)
}
