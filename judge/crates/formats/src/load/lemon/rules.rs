//! How a LemonLime problem's settings say that a case is run and judged.

use std::path::PathBuf;
use std::sync::Arc;

use judge_model::message;
use judge_model::*;
use judge_os::files;

use super::TaskKeys;
use crate::load::plain_file_name;
use crate::load::settings_file::SettingsFile;

const TRADITIONAL: u32 = 0;
const ANSWERS_ONLY: u32 = 1;
/// LemonLime's word for a problem with a function-style grader.
const INTERACTION: u32 = 2;

/// The problem without its cases.
pub(super) fn problem(file: SettingsFile, keys: &TaskKeys) -> Result<Problem> {
    let mut problem = Problem {
        format: Format::Lemon,
        root: file.package.root.clone(),
        title: Some(keys.problem_title.clone()),
        includes: vec![file.package.root.clone()],
        ..Problem::default()
    };
    problem.rules = Arc::new(rules(file, keys, &mut problem.warnings)?);

    match keys.task_type {
        TRADITIONAL => {}
        ANSWERS_ONLY => problem.output_only = true,
        INTERACTION => problem.assembly_mut().graders.push(grader(file, keys)?),
        _ => return Err(file.unsupported(Feature::Communication)),
    }
    if !problem.output_only {
        let name = |is_stream: bool, name: &str| match is_stream {
            true => Ok(None),
            false => plain_file_name(name)
                .map(Some)
                .map_err(|fault| file.error(fault)),
        };
        problem.use_files(
            name(keys.standard_input_check, &keys.input_file_name)?,
            name(keys.standard_output_check, &keys.output_file_name)?,
        );
    }

    // What a configuration means stands in LemonLime's own settings, and not in the contest.
    for (compiler, chosen) in keys
        .compiler_configuration
        .as_object()
        .into_iter()
        .flatten()
    {
        if let Some(chosen) = chosen.as_str().filter(|chosen| *chosen != "default") {
            let (file, key) = (files::file_name(file.path), format!("{compiler}: {chosen}"));
            problem
                .warnings
                .push(message!("PackageWarning-KeyNotApplied", file, key).into());
        }
    }
    Ok(problem)
}

fn rules(file: SettingsFile, keys: &TaskKeys, warnings: &mut Vec<Warning>) -> Result<Rules> {
    let mut rules = Rules::default();
    let checker = |protocol| {
        let program = ProgramRef::Path(special_judge(file, &keys.special_judge)?);
        Ok::<_, Error>(Checker::new(program, protocol))
    };
    match keys.comparison_mode {
        0 => {
            rules.comparison.layout = Layout::LineEnds;
            rules.comparison.last_lines = LastLines::NoFewerBreaks;
        }
        1 => rules.comparison.layout = Layout::LineTokens,
        2 => {
            rules.comparison = like_diff(file, &keys.diff_arguments)?;
            warnings.push(
                message!(
                    "PackageWarning-DiffApproximated",
                    arguments = keys.diff_arguments
                )
                .into(),
            );
        }
        3 => {
            let digits = i32::from(keys.real_precision.unwrap_or(3));
            rules.comparison.layout = Layout::Tokens;
            rules.comparison.tolerance = Some(Tolerance::both(10f64.powi(-digits)));
        }
        4 => rules.checkers.push(checker(Protocol::Lemon)?),
        5 => rules
            .checkers
            .push(checker(Protocol::Worded(Dialect::Lemon))?),
        other => {
            let setting = format!("comparisonMode: {other}");
            return Err(file.unsupported(Feature::Setting { setting }));
        }
    }
    Ok(rules)
}

fn like_diff(file: SettingsFile, arguments: &str) -> Result<Comparison> {
    let mut comparison = Comparison::by(Layout::Exact);
    let mut layouts = Vec::new();
    for word in arguments.split_whitespace() {
        match word {
            "--text" | "-a" | "--brief" | "-q" => {}
            "--ignore-case" | "-i" => comparison.ignore_case = true,
            "--strip-trailing-cr" => layouts.push(Layout::LineEnds),
            "--ignore-trailing-space" | "-Z" => layouts.push(Layout::Lines),
            "--ignore-space-change" | "-b" => layouts.push(Layout::LineTokens),
            _ => {
                let setting = format!("diff {word}");
                return Err(file.unsupported(Feature::Setting { setting }));
            }
        }
    }
    let mut laxest_first = [Layout::LineTokens, Layout::Lines, Layout::LineEnds].into_iter();
    comparison.layout = laxest_first
        .find(|layout| layouts.contains(layout))
        .unwrap_or(Layout::Exact);
    Ok(comparison)
}

/// The contest names an executable, which may be for another system, so its source comes first.
fn special_judge(file: SettingsFile, name: &str) -> Result<PathBuf> {
    let stem = name.strip_suffix(".exe").unwrap_or(name);
    let mut sources = ["cpp", "cc", "c", "pas", "py"].into_iter();
    match sources.find_map(|extension| file.existing_file(&format!("{stem}.{extension}")).ok()) {
        Some(source) => Ok(source),
        None => file.existing_file(name),
    }
}

fn grader(file: SettingsFile, keys: &TaskKeys) -> Result<Grader> {
    let header = plain_file_name(&keys.interactor_name).map_err(|fault| file.error(fault))?;
    let mut files = Vec::new();
    for (name, stored) in [(&*header, &keys.interactor), ("__grader.cpp", &keys.grader)] {
        files.push(PlacedFile {
            name: name.into(),
            path: file.existing_file(stored)?,
        });
    }
    Ok(Grader {
        files,
        ..Grader::default()
    })
}
