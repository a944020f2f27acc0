//! How `problem.toml` says that a case is run and judged.

use judge_model::message;
use judge_model::*;
use toml::Spanned;

use super::Reader;
use super::settings::{NameOrTable, ProtocolName, Settings};
use crate::load::stock;
use crate::load::subtasks::FULL_SCORE;

pub(super) fn read(reader: &Reader, settings: &Settings) -> Result<Rules> {
    let stated = StatedLimits {
        time: settings.time_limit,
        memory: settings.memory_limit,
        output: settings.output_limit,
        stack: settings.stack_limit,
    };
    let mut rules = Rules {
        limits: stated.over(Limits::default()),
        comparison: comparison(reader, settings)?,
        task: task(reader, settings)?,
        answer_optional: true,
        worth: Some(FULL_SCORE),
        ..Rules::default()
    };

    if let Some(entry) = &settings.checker {
        let NameOrTable(table) = entry.get_ref();
        let is_own_file = reader.package.root.join(&table.program).exists();
        match stock::comparison(&table.program) {
            Some(stock) if !is_own_file && !rules.task.is_interactive() => rules.comparison = stock,
            _ => rules.checkers.push(checker(reader, entry)?),
        }
    }
    Ok(rules)
}

/// `exact` forgives nothing, not even a byte-order mark.
pub fn with_layout(layout: Layout, comparison: Comparison) -> Comparison {
    let marks = if layout == Layout::Exact {
        Marks::Kept
    } else {
        Marks::Expected
    };
    Comparison {
        layout,
        marks,
        blanks_only: false,
        last_lines: Default::default(),
        ..comparison
    }
}

fn comparison(reader: &Reader, settings: &Settings) -> Result<Comparison> {
    let forgiven = Comparison {
        tolerance: settings.tolerance,
        ignore_case: settings.ignore_case,
        ..Comparison::default()
    };
    let comparison = with_layout(settings.compare.unwrap_or_default(), forgiven);
    comparison
        .check()
        .map_err(|fault| Error::bad_file(reader.source.path, fault))?;
    Ok(comparison)
}

fn task(reader: &Reader, settings: &Settings) -> Result<Task> {
    let Some(entry) = &settings.interactor else {
        return Ok(Task::Batch {
            input_file: settings.input_file.clone(),
            output_file: settings.output_file.clone(),
        });
    };
    let NameOrTable(table) = entry.get_ref();
    let uses_files = settings.input_file.is_some() || settings.output_file.is_some();
    if uses_files || table.protocol == ProtocolName::Hustoj {
        let error = message!("NativeError-InteractorOffStreams");
        return Err(reader.source.error_at(entry.span().start, error));
    }
    Ok(Task::Interactive(checker(reader, entry)?))
}

fn checker(reader: &Reader, entry: &Spanned<NameOrTable>) -> Result<Checker> {
    let NameOrTable(table) = entry.get_ref();
    let protocol = match table.protocol {
        ProtocolName::Testlib => Protocol::Testlib(PointScale::Fraction),
        ProtocolName::Kattis => Protocol::Kattis(ScoreFiles::Strict),
        ProtocolName::Hustoj => Protocol::Hustoj,
    };
    let stated = StatedLimits {
        stack: None,
        time: table.time_limit,
        memory: table.memory_limit,
        output: None,
    };
    Ok(Checker {
        args: table.args.clone(),
        limits: stated.over(Limits::TOOL),
        ..Checker::new(
            reader.program(&table.program, entry.span().start)?,
            protocol,
        )
    })
}
