//! Finds settings and programs that would affect judging, and that no reader has applied.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use judge_model::{Error, Format, Problem, ProgramRef, Result, Role, message};
use judge_os::files;

use super::package::Package;
use super::{is_answer, is_case_file, listing};

/// A judge, its file of settings, and words of which that file has one.
const OTHER_JUDGES: [(&str, &str, &[&str]); 13] = [
    ("TPS", "problem.json", &["\"time_limit\"", "\"has_grader\""]),
    ("DMOJ", "init.yml", &["test_cases", "archive", "checker"]),
    (
        "SYZOJ",
        "data.yml",
        &["subtasks", "specialJudge", "inputFile"],
    ),
    ("QDUOJ", "info", &["\"test_cases\""]),
    ("ejudge", "problem.cfg", &["time_limit", "check"]),
    ("Cena", "dataconf.xml", &["<cena"]),
    ("Rime", "PROBLEM", &["problem("]),
    ("Tuack", "conf.yaml", &["time limit"]),
    ("Tuack", "conf.json", &["\"time limit\""]),
    ("Pisek", "config", &["[task]"]),
    ("robox", "problem.rbx.yml", &["timeLimit"]),
    ("Sinol", "config.yml", &["sinol_"]),
    ("task-maker", "task.toml", &["time_limit"]),
];

/// What the programs that judge are usually called.
const JUDGING_STEMS: [&str; 16] = [
    "check",
    "checker",
    "chk",
    "spj",
    "upj",
    "judger",
    "scorer",
    "correttore",
    "interactor",
    "interact",
    "manager",
    "grader",
    "implementer",
    "stub",
    "prepend",
    "append",
];
const PROGRAM_EXTENSIONS: [&str; 12] = [
    "", "c", "cc", "cpp", "cxx", "py", "java", "pas", "rs", "go", "sh", "exe",
];
/// Folders that hold such programs.
const JUDGING_FOLDERS: [&str; 6] = [
    "check",
    "checker",
    "cor",
    "grader",
    "graders",
    "output_validators",
];
/// Files that state limits or scores in a format that the problem was not read as.
const SETTINGS: [&str; 6] = [
    ".timelimit",
    "problem.properties",
    "problem.ini",
    "subtasks.json",
    "testdata.yaml",
    "test_group.yaml",
];

/// A plain folder's rules would give that judge's problems wrong verdicts.
pub fn refuse_other_judges(folder: &Path) -> Result<()> {
    for (judge, name, signs) in OTHER_JUDGES {
        let path = folder.join(name);
        let head = String::from_utf8_lossy(&files::head(&path, 1 << 16)).into_owned();
        if signs.iter().any(|sign| head.contains(sign)) {
            return Err(Error::bad_file(
                &path,
                message!("ForeignError-OtherJudge", judge),
            ));
        }
    }
    Ok(())
}

pub fn note(package: &Package, problem: &mut Problem) -> Result<()> {
    note_contests_languages(problem);
    note_unlisted_inputs(package, problem);
    let used = used_paths(problem);
    for path in candidates(package, problem) {
        let real = files::resolve(&path).unwrap_or_else(|_| path.clone());
        // A source and the executable that was built from it are one program.
        let is_same = |used: &PathBuf| {
            used.starts_with(&real) || used.with_extension("") == real.with_extension("")
        };
        if used.iter().any(is_same) {
            continue;
        }
        if problem.format == Format::Luogu && files::stem(&path) == "interactor" {
            return Err(Error::bad_file(
                &path,
                message!("ForeignError-StrayInteractor"),
            ));
        }
        problem
            .warnings
            .push(message!("PackageWarning-UnusedFile", path).into());
    }
    Ok(())
}

/// Where a format lists or counts its cases, it may pass over an input that lies among them.
fn note_unlisted_inputs(package: &Package, problem: &mut Problem) {
    let is_kattis = matches!(problem.format, Format::KattisLegacy | Format::Kattis2025);
    if !is_kattis && !matches!(problem.format, Format::Cms | Format::Uoj | Format::Polygon) {
        return;
    }
    let data = problem.root.join("data");
    let listed: HashSet<&Path> = problem.cases.iter().map(|case| case.input.path()).collect();
    let folders: HashSet<&Path> = listed.iter().map(|input| files::parent(input)).collect();
    let names: HashSet<&str> = problem.cases.iter().map(|case| &*case.name).collect();
    let is_passed_over = |path: &&PathBuf| {
        let folder = files::parent(path);
        let is_among_cases = match problem.format {
            Format::Cms => {
                folder == problem.root.join("input") && !names.contains(&*files::stem(path))
            }
            _ => folders.contains(folder) || (is_kattis && folder == data),
        };
        // A case may have no extension in Polygon, and must have this one in Kattis.
        let is_input = match problem.format {
            Format::Polygon => files::file_name(path).parse::<u32>().is_ok(),
            _ if is_kattis => files::extension(path) == "in",
            _ => is_case_file(path) && !is_answer(path),
        };
        is_among_cases && !listed.contains(path.as_path()) && is_input
    };
    let mut paths = Vec::from_iter(package.files.iter().filter(is_passed_over));
    paths.sort();
    if !paths.is_empty() {
        let inputs = listing(paths.into_iter());
        problem
            .warnings
            .push(message!("PackageWarning-InputsNotListed", inputs).into());
    }
}

/// BAPCtools takes its compile and run commands from this file, beside a contest's problems.
fn note_contests_languages(problem: &mut Problem) {
    if !matches!(problem.format, Format::KattisLegacy | Format::Kattis2025) {
        return;
    }
    let Ok(root) = files::resolve(&problem.root) else {
        return;
    };
    let path = root.with_file_name("languages.yaml");
    if path.is_file() {
        let warning = message!("PackageWarning-ContestsLanguages", path);
        problem.warnings.push(warning.into());
    }
}

fn candidates(package: &Package, problem: &Problem) -> Vec<PathBuf> {
    // These formats name all that they use, and keep copies and templates beside it.
    if matches!(
        problem.format,
        Format::ProblemToml | Format::Polygon | Format::LibraryChecker | Format::Lemon
    ) {
        return Vec::new();
    }
    let root = &problem.root;
    let is_judging = |path: &&PathBuf| {
        files::parent(path) == root
            && JUDGING_STEMS.contains(&&*files::stem(path).to_lowercase())
            && PROGRAM_EXTENSIONS.contains(&&*files::extension(path))
    };
    let mut found: Vec<PathBuf> = package.files.iter().filter(is_judging).cloned().collect();
    for folder in JUDGING_FOLDERS.map(|name| root.join(name)) {
        let is_program = |file: &PathBuf| {
            file.starts_with(&folder) && PROGRAM_EXTENSIONS.contains(&&*files::extension(file))
        };
        if package.files.iter().any(is_program) {
            found.push(folder);
        }
    }
    if !matches!(problem.format, Format::KattisLegacy | Format::Kattis2025) {
        let settings = SETTINGS.iter().map(|name| root.join(name));
        found.extend(settings.filter(|path| path.is_file()));
    }
    found.sort();
    found
}

fn used_paths(problem: &Problem) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for (_, program) in problem.programs(Role::TOOLS) {
        if let ProgramRef::Path(path) = program {
            paths.push(path);
        }
    }
    for grader in &problem.assembly.graders {
        paths.extend(grader.files.iter().map(|file| &file.path));
    }
    paths
        .into_iter()
        .flat_map(|path| files::resolve(path))
        .collect()
}
