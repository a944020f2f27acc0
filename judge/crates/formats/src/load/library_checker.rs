//! Library Checker's problems, described by `info.toml`, whose cases its generators make.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_model::Verdict::{MemoryLimit, RuntimeError, TimeLimit, WrongAnswer};
use judge_model::{message, text, *};
use judge_os::files;
use serde::Deserialize;

use super::Loader;
use super::claims::fails_by;
use super::package::Package;
use super::settings_file::SettingsFile;
use crate::toml_file;

pub const FILE: &str = "info.toml";

const MOST_CASES: usize = 100_000;
/// The format states none. These leave room for all its own solutions.
const MEMORY_LIMIT: u64 = 2048 * MIB;
const OUTPUT_LIMIT: u64 = 256 * MIB;
const STANDARD: &str = "c++17";

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    timelimit: f64,
    #[serde(default)]
    tests: Vec<Test>,
    #[serde(default)]
    solutions: Vec<Solution>,
    #[serde(default)]
    params: toml::Table,
    checker: Option<String>,
    verifier: Option<String>,
    #[serde(flatten)]
    others: toml::Table,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Test {
    name: String,
    number: usize,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Solution {
    name: String,
    expect: Option<String>,
    allow_wa: bool,
    allow_tle: bool,
    allow_re: bool,
    function: bool,
}

pub fn read(package: &Package, _: &mut Loader) -> Result<Problem> {
    let path = package.root.join(FILE);
    let file = SettingsFile {
        package,
        path: &path,
    };
    let (info, _) = toml_file::read::<Info>(&path)?;

    let mut problem = Problem {
        format: Format::LibraryChecker,
        root: package.root.clone(),
        title: info.title.clone(),
        rules: Arc::new(rules(file, &info)?),
        includes: Vec::from_iter(common_folder(package)),
        reference: Some(ProgramRef::Path(file.existing_file("sol/correct.cpp")?)),
        ..Problem::default()
    };
    let verifier = file.existing_file(info.verifier.as_deref().unwrap_or("verifier.cpp"))?;
    problem.validators.push(Validator {
        program: ProgramRef::Path(verifier),
        accepts: &[0],
    });
    for key in info.others.keys().filter(|key| *key != "forum") {
        problem
            .warnings
            .push(message!("LoadWarning-UnknownKey", file = FILE, key).into());
    }

    for test in &info.tests {
        add_cases(file, test, &mut problem)?;
    }
    problem
        .cases
        .sort_by(|a, b| text::natural_order(&a.name, &b.name));
    add_solutions(file, &info.solutions, &mut problem)?;

    let assembly = problem.assembly_mut();
    assembly.tree = Some(SharedTree {
        root: package.root.clone(),
        written: [("params.h".into(), params_header(file, &info.params)?)].into(),
    });
    for source in package
        .files
        .iter()
        .filter(|path| files::extension(path) == "cpp")
    {
        assembly.standards.insert(source.clone(), STANDARD.into());
    }
    Ok(problem)
}

fn rules(file: SettingsFile, info: &Info) -> Result<Rules> {
    let time = parse_time(&info.timelimit.to_string()).map_err(|fault| file.error(fault))?;
    let checker = file.existing_file(info.checker.as_deref().unwrap_or("checker.cpp"))?;
    let protocol = Protocol::Testlib(PointScale::Fraction);
    Ok(Rules {
        limits: Limits {
            stack: None,
            time,
            memory: MEMORY_LIMIT,
            output: OUTPUT_LIMIT,
        },
        checkers: vec![Checker::new(ProgramRef::Path(checker), protocol)],
        ..Rules::default()
    })
}

/// The repository's folder with `random.h` and `testlib.h`.
fn common_folder(package: &Package) -> Option<PathBuf> {
    let above = package.root.ancestors().take(3);
    let mut folders = above.map(|folder| folder.join("common"));
    let common = folders.find(|folder| folder.join("random.h").is_file())?;
    // A zip's neighbours in the scratch folder are no part of it.
    let is_foreign =
        package.is_unpacked && package.fence().is_some_and(|top| !common.starts_with(top));
    (!is_foreign && !common.is_symlink()).then_some(common)
}

fn params_header(file: SettingsFile, params: &toml::Table) -> Result<String> {
    let mut header = String::new();
    for (key, value) in params {
        let text = match value {
            toml::Value::Integer(number) => format!("(long long){number}"),
            toml::Value::Float(number) => format!("{number:?}"),
            toml::Value::String(text) => format!("\"{text}\""),
            other => {
                return Err(file.error(message!(
                    "ForeignError-BadValue",
                    key,
                    typed = other.to_string()
                )));
            }
        };
        header += &format!("#define {key} {text}\n");
    }
    Ok(header)
}

/// A name that ends in `.in` stands for numbered files, and any other is a generator's.
fn add_cases(file: SettingsFile, test: &Test, problem: &mut Problem) -> Result<()> {
    if test.number > MOST_CASES - problem.cases.len() {
        return Err(file.error(message!(
            "ForeignError-BadValue",
            key = "number",
            typed = test.number.to_string()
        )));
    }
    let source = Path::new(&test.name);
    for index in 0..test.number {
        let name = text::printable(format!("{}_{index:02}", files::stem(source)));
        let mut input = file.place(&format!("in/{name}.in"))?;
        let mut generator = None;
        if files::extension(source) == "in" {
            input = file.existing_file(&format!("gen/{name}.in"))?;
        } else {
            generator = Some(Call {
                program: ProgramRef::Path(file.existing_file(&format!("gen/{}", test.name))?),
                args: vec![index.to_string()],
            });
        }

        let answer = file.place(&format!("out/{name}.out"))?;
        let case = name.clone();
        problem.recipes.push(GeneratedCase { case, generator });
        let rules = problem.rules.clone();
        problem
            .cases
            .push(Case::of_files(name, input, answer, rules));
    }
    Ok(())
}

fn add_solutions(file: SettingsFile, listed: &[Solution], problem: &mut Problem) -> Result<()> {
    let correct = Solution {
        name: "correct.cpp".into(),
        ..Solution::default()
    };
    let others = listed
        .iter()
        .filter(|solution| solution.name != correct.name);
    let mut functions = Vec::new();
    for solution in [&correct].into_iter().chain(others) {
        let name = format!("sol/{}", solution.name);
        let path = file.existing_file(&name)?;
        if solution.function {
            functions.push(path.clone());
        }
        problem.submissions.push(Submission {
            name: text::printable(name),
            path,
            claims: vec![claim(file, solution)?],
            ..Submission::default()
        });
    }

    if !functions.is_empty() {
        let mut paths = files::list_if_present(&problem.root.join("grader"))?;
        // The grader may include the headers of `common/`.
        for folder in &problem.includes {
            let shared = files::list_if_present(folder)?.into_iter();
            paths.extend(shared.filter(|path| files::extension(path) == "h"));
        }
        problem.assembly_mut().graders.push(Grader {
            only_for: functions,
            ..Grader::of(GraderKind::Calls, &paths)
        });
    }
    Ok(())
}

/// Its script sets no limit on memory, so what runs out of it there crashes.
fn claim(file: SettingsFile, solution: &Solution) -> Result<Expectation> {
    let kinds: [(&str, &[Verdict], bool); 3] = [
        ("WA", &[WrongAnswer], solution.allow_wa),
        ("TLE", &[TimeLimit], solution.allow_tle),
        ("RE", &[RuntimeError, MemoryLimit], solution.allow_re),
    ];
    let (mut required, mut allowed) = (Vec::new(), Vec::new());
    for (code, verdicts, is_allowed) in kinds {
        if solution.expect.as_deref() == Some(code) {
            required.extend(verdicts);
        } else if is_allowed {
            allowed.extend(verdicts);
        }
    }
    match solution.expect.clone() {
        Some(typed) if required.is_empty() => {
            Err(file.error(message!("ForeignError-BadValue", key = "expect", typed)))
        }
        _ => Ok(fails_by(&required, &allowed)),
    }
}

/// The SHA-256 that `hash.json` gives for each file, by names such as `random_00.in`.
pub fn stated_hashes(problem: &Problem) -> Result<BTreeMap<String, String>> {
    let path = problem.root.join("hash.json");
    if problem.format != Format::LibraryChecker {
        return Ok(BTreeMap::new());
    }
    super::markup::yaml_if_present(&path)
}
