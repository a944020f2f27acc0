//! The cases that lie beside a source, as oj, cph, CP Editor and CompetiTest store them.
//!
//! The folder may hold other problems' sources and cases, or be the home folder, so only its own
//! entries and a few folders with telling names are looked at.

mod editors;

use std::path::{Path, PathBuf};

pub use editors::{CPH_FOLDER, is_editors_file};

use super::file_names::{self, Part};
use super::package::Package;
use super::{native, pairing};
use crate::model::{Case, Format, Input, MIB, Problem, Result, Rules};
use crate::{files, sys, text};

const CASE_FOLDERS: [&str; 17] = [
    "test",
    "tests",
    "testcases",
    "testdata",
    "sample",
    "samples",
    "secret",
    "data",
    "cases",
    "in",
    "input",
    "inputs",
    "out",
    "output",
    "outputs",
    "ans",
    "answers",
];
/// Cases often have these names, so a `test.cpp` does not make `test1.in` its own.
const COMMON_STEMS: [&str; 4] = ["test", "input", "data", "sample"];

/// A source, and what else is in its folder.
pub struct Surroundings {
    /// It is absolute, and its folder is real.
    pub source: PathBuf,
    entries: Vec<PathBuf>,
    /// In lower case, as all stems here are.
    own_stem: String,
    other_stems: Vec<String>,
}

/// The folders in which a source's cases may lie, whether or not they exist.
pub fn case_folders_of(source: &Path) -> Vec<PathBuf> {
    let stem = files::stem(source);
    let mut names = Vec::from(CASE_FOLDERS);
    if !names.contains(&stem.as_str()) {
        names.push(&stem);
    }
    let folder = files::parent(source);
    names.into_iter().map(|name| folder.join(name)).collect()
}

impl Surroundings {
    pub fn of(source: &Path, is_source: impl Fn(&Path) -> bool) -> Result<Self> {
        let source = files::with_real_folder(source);
        let entries = files::list(files::parent(&source))?;
        let own_stem = files::stem(&source).to_lowercase();

        let mut other_stems = Vec::new();
        for path in entries.iter().filter(|path| is_source(path)) {
            let stem = files::stem(path).to_lowercase();
            if stem != own_stem && !COMMON_STEMS.contains(&stem.as_str()) {
                other_stems.push(stem);
            }
        }
        Ok(Self {
            source,
            entries,
            own_stem,
            other_stems,
        })
    }

    pub fn folder(&self) -> &Path {
        files::parent(&self.source)
    }

    pub fn has_cases(&self) -> Result<bool> {
        let has_editors_files = !self.editors_files()?.is_empty();
        Ok(has_editors_files || !self.case_files()?.is_empty())
    }

    /// A problem of the cases that are plain files.
    pub(super) fn read_case_files(&self) -> Result<Problem> {
        native::refuse_misnamed(self.folder())?;
        let (numbered, others): (Vec<_>, Vec<_>) = self
            .case_files()?
            .into_iter()
            .partition(|path| numbered_by_editor(path).is_some());

        let mut package = Package::unlisted(self.folder());
        package.files = others;
        let mut problem = pairing::problem(&package, Format::BesideSource, Rules::default())?;
        problem.origin = self.source.clone();
        add_numbered(&numbered, &package, &mut problem);

        for case in &mut problem.cases {
            // CP Editor leaves an empty file where no output was typed.
            if case.has_answer && self.is_editors_blank(&case.answer) {
                case.has_answer = false;
            }
        }
        problem
            .cases
            .sort_by(|a, b| text::natural_order(&a.name, &b.name));
        Ok(problem)
    }

    fn is_editors_blank(&self, answer: &Path) -> bool {
        let is_editors = files::extension(answer) == "ans";
        let is_empty = answer.metadata().is_ok_and(|found| found.len() == 0);
        is_editors && is_empty && self.owner_of(&files::stem(answer)) == Some(&self.own_stem)
    }

    fn case_files(&self) -> Result<Vec<PathBuf>> {
        let mut found = self.entries.clone();
        found.retain(|path| path.is_file() && !self.is_programs_own(path));
        for folder in case_folders_of(&self.source) {
            // A workspace's `cases` holds whole problems.
            let is_workspaces =
                folder.ends_with("cases") && self.folder().join("solutions").is_dir();
            if folder.is_dir() && !is_workspaces {
                found.extend(Package::scan(&folder, true)?.files);
            }
        }

        found.retain(|path| {
            let below = path.strip_prefix(self.folder()).unwrap_or(path);
            let is_case = file_names::classify(&text::name_of(below)).is_some()
                || numbered_by_editor(path).is_some()
                || (path.extension().is_none() && path.with_extension("a").is_file());
            is_case && !self.is_anothers(below)
        });
        Ok(found)
    }

    /// An executable `a.out`, and the file that the program writes when it is run by hand.
    fn is_programs_own(&self, path: &Path) -> bool {
        let name = files::file_name(path);
        if name == "a.out" && sys::is_executable(path) && files::head(path, 64).contains(&0) {
            return true;
        }
        let is_output = file_names::classify(&name).is_some_and(|file| file.part == Part::Output);
        let is_named_in_source = || {
            let quoted = format!("\"{name}\"");
            let source = files::head(&self.source, MIB);
            memchr::memmem::find(&source, quoted.as_bytes()).is_some()
        };
        let is_unnumbered = ["output.txt", "out.txt"].contains(&name.to_lowercase().as_str());
        is_output && (is_unnumbered || is_named_in_source())
    }

    /// Whether a file or one of its folders is named after another source, as `b_1.in` and `test/b/1.in` are.
    fn is_anothers(&self, below: &Path) -> bool {
        let mut names: Vec<String> = below.iter().map(text::name_of).collect();
        if names.len() > 1 && CASE_FOLDERS.contains(&names[0].as_str()) {
            names.remove(0);
        }
        let mut owners = names.iter().filter_map(|name| self.owner_of(name));
        owners.next().is_some_and(|owner| *owner != self.own_stem)
    }

    /// The longest stem of a source that a name starts with: `a2_1` is of `a2.cpp`, or else of `a.cpp`.
    fn owner_of(&self, name: &str) -> Option<&String> {
        let name = name.to_lowercase();
        let owns = |stem: &&String| match name.strip_prefix(stem.as_str()) {
            Some(rest) => starts_new_word(stem, rest),
            None => false,
        };
        let stems = self.other_stems.iter().chain([&self.own_stem]);
        stems.filter(owns).max_by_key(|stem| stem.len())
    }
}

fn starts_new_word(before: &str, rest: &str) -> bool {
    match rest.chars().next() {
        Some(next) if next.is_ascii_digit() => {
            !before.ends_with(|last: char| last.is_ascii_digit())
        }
        Some(next) => !next.is_alphanumeric(),
        None => true,
    }
}

/// One of CompetiTest's `STEM_input0.txt` and `STEM_output0.txt`.
struct Numbered {
    is_input: bool,
    /// The file of the same case that has the other part.
    partner: PathBuf,
}

fn numbered_by_editor(path: &Path) -> Option<Numbered> {
    let name = files::file_name(path);
    let numbered = name.strip_suffix(".txt")?;
    let unnumbered = numbered.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let number = &numbered[unnumbered.len()..];
    let (stem, other_word) = match unnumbered.rsplit_once('_')? {
        _ if number.is_empty() => return None,
        (stem, "input") => (stem, "output"),
        (stem, "output") => (stem, "input"),
        _ => return None,
    };
    Some(Numbered {
        is_input: other_word == "output",
        partner: path.with_file_name(format!("{stem}_{other_word}{number}.txt")),
    })
}

fn add_numbered(paths: &[PathBuf], package: &Package, problem: &mut Problem) {
    for path in paths {
        let Some(Numbered { is_input, partner }) = numbered_by_editor(path) else {
            continue;
        };
        if is_input {
            problem.cases.push(Case {
                name: package.name_of(&path.with_extension("")),
                is_sample: false,
                input: Input::Stored(path.clone()),
                has_answer: partner.is_file(),
                answer: partner,
                rules: problem.rules.clone(),
            });
        } else if !partner.is_file() {
            problem.orphans.push(path.clone());
        }
    }
}
