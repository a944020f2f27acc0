//! HUSTOJ's data folders: flat cases with a special judge, file names or marks.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use judge_model::{
    Aggregate, Case, Checker, Error, Feature, Format, Grader, GraderKind, Group, Member, Problem,
    ProgramRef, Protocol, Result, Rules, Task,
};
use judge_os::files;

use super::package::Package;
use super::subtasks::FULL_SCORE;
use super::{Loader, pairing, plain_file_name, unsupported};

/// A source comes before the executable, which may be for another machine.
const ENDINGS: [&str; 5] = [".cc", ".cpp", ".c", ".py", ""];
/// What a case without a mark is worth, where others have one.
const DEFAULT_MARK: f64 = 10.0;

/// Whether a folder has something that only HUSTOJ would put there.
pub fn is_marked(folder: &Path) -> bool {
    let has_judge = |name| special_judge(folder, name).is_some();
    let has_file = |name| folder.join(name).is_file();
    ["spj", "upj", "tpj", "interactor"]
        .into_iter()
        .any(has_judge)
        || !enclosing_texts(folder).is_empty()
        || ["input.name", "output.name"].into_iter().any(has_file)
        || has_input_with_mark(folder)
}

fn has_input_with_mark(folder: &Path) -> bool {
    let Ok(entries) = std::fs::read_dir(folder) else {
        return false;
    };
    let mut names = entries
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok());
    names.any(|name| name.ends_with("].in") && mark(&name).is_some())
}

pub fn read(package: &Package, _: &mut Loader) -> Result<Problem> {
    if let Some(path) = special_judge(&package.root, "tpj") {
        return Err(unsupported(&path, Feature::HustojTpj));
    }
    let mut rules = Rules {
        answer_optional: true,
        ..Rules::default()
    };
    match special_judge(&package.root, "interactor") {
        Some(path) => {
            let interactor = Checker::new(ProgramRef::Path(path), Protocol::HustojInteractor);
            rules.task = Task::Interactive(interactor);
        }
        None => rules.checkers.extend(checker(&package.root)),
    }
    let input_file = file_name_in(package, "input.name")?;
    let output_file = file_name_in(package, "output.name")?;

    let mut problem = pairing::problem(package, Format::Hustoj, rules)?;
    problem.use_files(input_file, output_file);
    let texts = enclosing_texts(&package.root);
    if !texts.is_empty() {
        let grader = Grader::of(GraderKind::Encloses, &texts);
        problem.assembly_mut().graders.push(grader);
    }
    problem.scoring = Some(scoring(&problem.cases));
    Ok(problem)
}

/// What HUSTOJ puts before and after a solution's text, for each of its languages that we have.
fn enclosing_texts(folder: &Path) -> Vec<PathBuf> {
    const EXTENSIONS: [&str; 8] = ["c", "cc", "cpp", "pas", "java", "py", "js", "go"];
    let mut paths = Vec::new();
    for stem in ["prepend", "append"] {
        paths.extend(EXTENSIONS.map(|extension| folder.join(format!("{stem}.{extension}"))));
    }
    paths.retain(|path| path.is_file());
    paths
}

fn special_judge(folder: &Path, name: &str) -> Option<PathBuf> {
    ENDINGS
        .iter()
        .map(|ending| folder.join(format!("{name}{ending}")))
        .find(|path| path.is_file())
}

fn checker(folder: &Path) -> Option<Checker> {
    for (name, protocol) in [("upj", Protocol::HustojPercent), ("spj", Protocol::Hustoj)] {
        if let Some(path) = special_judge(folder, name) {
            return Some(Checker::new(ProgramRef::Path(path), protocol));
        }
    }
    None
}

/// The name that the file `holder` contains, if the package has that file.
fn file_name_in(package: &Package, holder: &str) -> Result<Option<String>> {
    let Some(path) = package.first_of(&[holder]) else {
        return Ok(None);
    };
    let text = files::read_text(&path, 1024)?;
    let name = plain_file_name(text.trim()).map_err(|fault| Error::bad_file(&path, fault))?;
    Ok(Some(name))
}

/// The 20 of `big[20]`.
fn mark(name: &str) -> Option<f64> {
    let (_, rest) = name.split_once('[').filter(|(stem, _)| !stem.is_empty())?;
    let (digits, _) = rest.split_once(']')?;
    digits.parse::<u32>().ok().map(f64::from)
}

/// The `b` of `b.1` and `b.2`, which score only if both pass.
fn family(case: &Case) -> &str {
    case.name.split('.').next().unwrap_or_default()
}

/// Without any marks, every case counts by itself.
fn scoring(cases: &[Case]) -> Group {
    if cases.iter().all(|case| mark(&case.name).is_none()) {
        let positions = Vec::from_iter(0..cases.len());
        return Group::subtask(String::new(), FULL_SCORE, Aggregate::Sum, &positions);
    }
    let mark_of = |case: &Case| mark(&case.name).unwrap_or(DEFAULT_MARK);
    // Marks that add up to more than 100 are scaled down to that.
    let scale = (FULL_SCORE / cases.iter().map(mark_of).sum::<f64>()).min(1.0);

    let mut families: BTreeMap<&str, Vec<Member>> = BTreeMap::new();
    for (position, case) in cases.iter().enumerate() {
        let member = Member::case(position, mark_of(case) * scale);
        families.entry(family(case)).or_default().push(member);
    }
    let mut whole = Group::default();
    for case in cases {
        let members = families.remove(family(case)).unwrap_or_default();
        if members.len() > 1 {
            whole.members.push(Member::Group(Group {
                name: family(case).into(),
                members,
                all_or_nothing: true,
                ..Group::default()
            }));
        } else {
            whole.members.extend(members);
        }
    }
    whole
}
