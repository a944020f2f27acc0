//! The files in which an editor's plug-in keeps all of a source's cases: cph's, and CompetiTest's single file.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_model::{Message, message, text, *};
use judge_os::files;
use serde::Deserialize;

use super::Surroundings;
use crate::load::{Loader, unsupported};

pub const CPH_FOLDER: &str = ".cph";
const CPH_EXTENSION: &str = "prob";
const COMPETITEST_EXTENSION: &str = "testcases";
const LARGEST_FILE: u64 = 256 * MIB;
/// A file of CompetiTest's has a table of tables, and the reader counts each level twice.
const DEEPEST_NESTING: usize = 16;

pub fn is_editors_file(path: &Path) -> bool {
    [CPH_EXTENSION, COMPETITEST_EXTENSION].contains(&files::extension(path).as_str())
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CphProblem {
    interactive: Option<bool>,
    /// In milliseconds and MiB.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    src_path: String,
    custom_checker_path: Option<String>,
    tests: Vec<TypedCase>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TypedCase {
    input: String,
    output: String,
}

/// A case as it stands in an editor's file. An empty output means that none was typed.
struct HeldCase {
    name: String,
    input: Vec<u8>,
    output: Vec<u8>,
}

impl Surroundings {
    pub(super) fn editors_files(&self) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::from_iter(self.cph_file()?);
        let of_competitest = self.source.with_extension(COMPETITEST_EXTENSION);
        if of_competitest.is_file() {
            paths.push(of_competitest);
        }
        Ok(paths)
    }

    /// It is `.NAME_HASH.prob`, with a hash of the source's whole path. A moved folder may have several.
    fn cph_file(&self) -> Result<Option<PathBuf>> {
        let Ok(entries) = fs::read_dir(self.folder().join(CPH_FOLDER)) else {
            return Ok(None);
        };
        let start = format!(".{}_", files::file_name(&self.source));
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| {
            let stem = files::stem(path);
            let is_hash = |rest: &str| rest.chars().all(|digit| digit.is_ascii_hexdigit());
            files::extension(path) == CPH_EXTENSION
                && stem.strip_prefix(&start).is_some_and(is_hash)
        });
        if paths.len() < 2 {
            return Ok(paths.pop());
        }

        paths.sort();
        for path in &paths {
            if files::with_real_folder(read_cph(path)?.src_path.as_ref()) == self.source {
                return Ok(Some(path.clone()));
            }
        }
        let error = message!("BesideError-SeveralOfCph", paths);
        Err(Error::bad_file(&self.source, error))
    }

    /// Copies the cases of those files to a scratch folder, and adds them after the problem's own.
    pub(in crate::load) fn add_editors_cases(
        &self,
        problem: &mut Problem,
        loader: &mut Loader,
    ) -> Result<()> {
        for path in self.editors_files()? {
            let held = if files::extension(&path) == CPH_EXTENSION {
                cases_of_cph(&path, problem)?
            } else {
                cases_of_competitest(&path)?
            };
            let scratch = loader.scratch_folder(&path)?;
            for (number, case) in (1..).zip(held) {
                let place = scratch.join(number.to_string());
                problem.cases.push(case.write(&place, &problem.rules)?);
            }
            problem.unpacked = true;
        }
        Ok(())
    }
}

impl HeldCase {
    fn write(self, place: &Path, rules: &Arc<Rules>) -> Result<Case> {
        let (input, answer) = (place.with_extension("in"), place.with_extension("out"));
        fs::write(&input, &self.input).during(Action::Write, &input)?;
        fs::write(&answer, &self.output).during(Action::Write, &answer)?;
        Ok(Case {
            name: self.name,
            is_sample: false,
            input: Input::Stored(input),
            answer,
            has_answer: !self.output.trim_ascii().is_empty(),
            rules: rules.clone(),
        })
    }
}

fn read_cph(path: &Path) -> Result<CphProblem> {
    serde_json::from_str(&files::read_text(path, LARGEST_FILE)?).map_err(|error| {
        let said = text::printable(error.to_string());
        Error::bad_file(path, message!("BesideError-NotOfCph", said))
    })
}

/// Its limits and its needs count only where the folder states no rules of its own.
fn cases_of_cph(path: &Path, problem: &mut Problem) -> Result<Vec<HeldCase>> {
    let cph = read_cph(path)?;
    if problem.format == Format::BesideSource {
        if cph.interactive == Some(true) {
            return Err(unsupported(path, Feature::CphInteractive));
        }
        if cph
            .custom_checker_path
            .is_some_and(|checker| !checker.trim().is_empty())
        {
            return Err(unsupported(path, Feature::CphChecker));
        }
        let limits = StatedLimits {
            stack: None,
            time: stated(cph.time_limit, |amount| parse_time_in(amount, 0.001), path)?,
            memory: stated(cph.memory_limit, parse_size, path)?,
            output: None,
        };
        problem.edit_rules(|rules| rules.limits = limits.over(rules.limits));
    }

    let numbered = (1..).zip(cph.tests);
    let held = numbered.map(|(number, case)| HeldCase {
        name: format!("cph/{number}"),
        input: case.input.into(),
        output: case.output.into(),
    });
    Ok(held.collect())
}

/// A site that states no limit gives 0.
fn stated<T>(
    amount: Option<f64>,
    parse: impl Fn(&str) -> Result<T, Message>,
    path: &Path,
) -> Result<Option<T>> {
    match amount {
        Some(amount) if amount != 0.0 => match parse(&amount.to_string()) {
            Ok(limit) => Ok(Some(limit)),
            Err(fault) => Err(Error::bad_file(path, fault)),
        },
        _ => Ok(None),
    }
}

/// The file is a Lua table in MessagePack. Numbered from 0 it is a map, and from 1 an array.
fn cases_of_competitest(path: &Path) -> Result<Vec<HeldCase>> {
    use rmpv::Value;

    let damaged = || Error::bad_file(path, message!("BesideError-NotOfCompetitest"));
    let bytes = files::read_limited(path, LARGEST_FILE)?;
    if bytes.is_empty() {
        return Ok(Vec::new());
    }
    let mut unread = bytes.as_slice();
    let rows = match rmpv::decode::read_value_with_max_depth(&mut unread, DEEPEST_NESTING) {
        _ if !unread.is_empty() => return Err(damaged()),
        Ok(Value::Map(rows)) => rows,
        Ok(Value::Array(rows)) => (1..).map(Value::from).zip(rows).collect(),
        _ => return Err(damaged()),
    };

    let mut cases = Vec::new();
    for (number, row) in rows.iter().filter(|(_, row)| !row.is_nil()) {
        let part = |name: &str| match &row[name] {
            Value::Nil if row.is_map() => Ok(Vec::new()),
            text => text.as_slice().map(Vec::from).ok_or_else(damaged),
        };
        cases.push(HeldCase {
            name: format!("testcases/{}", number.as_u64().ok_or_else(damaged)?),
            input: part("input")?,
            output: part("output")?,
        });
    }
    cases.sort_by(|a, b| text::natural_order(&a.name, &b.name));
    Ok(cases)
}
