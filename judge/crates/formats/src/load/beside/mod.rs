//! The cases that lie beside a source, as oj, cph, CP Editor and CompetiTest store them.
//!
//! The folder may hold other problems' sources and cases, or be the home folder, so only its own
//! entries and a few folders with telling names are looked at.

mod editors;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use editors::{CPH_FOLDER, is_editors_file};
use judge_model::{Format, MIB, Problem, Result, Rules, message, text};
use judge_os::{files, sys};

use super::file_names::{self, Part};
use super::package::Package;
use super::{listing, native, pairing};

/// Beside these, there are the folders such as `in` and `out`.
const CASE_FOLDERS: [&str; 12] = [
    "test",
    "tests",
    "testcases",
    "testdata",
    "sample",
    "samples",
    "example",
    "examples",
    "样例",
    "secret",
    "data",
    "cases",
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
    let mut names: Vec<&str> = usual_folders().collect();
    if !names.contains(&stem.as_str()) {
        names.push(&stem);
    }
    let folder = files::parent(source);
    names.into_iter().map(|name| folder.join(name)).collect()
}

fn usual_folders<'a>() -> impl Iterator<Item = &'a str> {
    let names = CASE_FOLDERS.into_iter().chain(file_names::part_folders());
    names.map(|name| -> &'a str { name })
}

/// The files around a source that may belong to cases.
#[derive(Default)]
struct CaseFiles {
    own: Vec<PathBuf>,
    /// They are named after other sources.
    of_others: Vec<PathBuf>,
}

/// Whose a file's name makes it.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    ThisSource,
    /// `b_1.in` and `b/1.in` are one of a series, and `b.in` is not.
    OtherSource {
        is_one_of_series: bool,
    },
    Nobody,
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
        let own = self.case_files()?.own;
        Ok(has_editors_files || own.iter().any(|path| self.part_of(path).is_some()))
    }

    /// A problem of the cases that are plain files.
    pub(super) fn read_case_files(&self) -> Result<Problem> {
        native::refuse_misnamed(self.folder())?;
        let CaseFiles { own, mut of_others } = self.case_files()?;
        let mut package = Package::unlisted(self.folder());
        package.files = own;
        let mut problem = pairing::problem(&package, Format::BesideSource, Rules::default())?;
        problem.origin = self.source.clone();

        of_others.retain(|path| self.part_of(path) == Some(Part::Input));
        of_others.sort();
        if !of_others.is_empty() {
            let inputs = listing(of_others.iter());
            problem
                .warnings
                .push(message!("LoadWarning-LeftToOtherSources", inputs).into());
        }
        for case in &mut problem.cases {
            // CP Editor leaves an empty file where no output was typed.
            if case.has_answer && self.is_editors_blank(&case.answer) {
                case.has_answer = false;
            }
        }
        Ok(problem)
    }

    fn is_editors_blank(&self, answer: &Path) -> bool {
        let is_editors = files::extension(answer) == "ans";
        let is_empty = answer.metadata().is_ok_and(|found| found.len() == 0);
        is_editors && is_empty && self.owner_of(&files::stem(answer)) == Some(&self.own_stem)
    }

    fn case_files(&self) -> Result<CaseFiles> {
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
            self.part_of(path).is_some()
                || file_names::classify_as_stand_in(&self.name_of(path)).is_some()
        });
        Ok(self.share_out(found))
    }

    fn name_of(&self, path: &Path) -> String {
        text::name_of(path.strip_prefix(self.folder()).unwrap_or(path))
    }

    fn part_of(&self, path: &Path) -> Option<Part> {
        Some(file_names::classify(&self.name_of(path))?.part)
    }

    /// A generator `big.py` may lie beside the case `big.in`, so a name alone takes no case away. It does
    /// in a folder that is kept by source: one that has cases named after this source too, or nothing
    /// but other sources' series.
    fn share_out(&self, paths: Vec<PathBuf>) -> CaseFiles {
        let mut by_folder: BTreeMap<String, Vec<(PathBuf, Owner)>> = BTreeMap::new();
        for path in paths {
            let name = self.name_of(&path);
            let (folder, below) = match name.split_once('/') {
                // An input and its expected output must fare alike.
                Some((top, below)) if file_names::part_folders().any(|it| it == top) => ("", below),
                Some((top, below)) if CASE_FOLDERS.contains(&top) => (top, below),
                _ => ("", &*name),
            };
            let owner = self.owner_of_file(below);
            by_folder
                .entry(folder.into())
                .or_default()
                .push((path, owner));
        }

        let mut shared = CaseFiles::default();
        for files in by_folder.into_values() {
            let certain = files
                .iter()
                .filter(|(path, _)| self.part_of(path).is_some());
            let mut owners = certain.map(|(_, owner)| *owner);
            let series = Owner::OtherSource {
                is_one_of_series: true,
            };
            let is_kept_by_source = owners.clone().any(|owner| owner == Owner::ThisSource)
                || owners.all(|owner| owner == series);
            for (path, owner) in files {
                match owner {
                    Owner::OtherSource { .. } if is_kept_by_source => shared.of_others.push(path),
                    _ => shared.own.push(path),
                }
            }
        }
        shared
    }

    /// An executable `a.out`, and the file that the program writes when it is run by hand.
    fn is_programs_own(&self, path: &Path) -> bool {
        let name = files::file_name(path);
        if name == "a.out" && sys::is_executable(path) && files::head(path, 64).contains(&0) {
            return true;
        }
        let found = file_names::classify(&name).or_else(|| file_names::classify_as_stand_in(&name));
        let is_output = found.is_some_and(|file| file.part == Part::Output);
        let is_named_in_source = || {
            let quoted = format!("\"{name}\"");
            let source = files::head(&self.source, MIB);
            memchr::memmem::find(&source, quoted.as_bytes()).is_some()
        };
        let is_unnumbered = ["output.txt", "out.txt"].contains(&name.to_lowercase().as_str());
        is_output && (is_unnumbered || is_named_in_source())
    }

    /// By the first name in its path that starts with a source's, as in `b_1.in` and `b/1.in`.
    fn owner_of_file(&self, path: &str) -> Owner {
        let Some(stem) = path.split('/').find_map(|name| self.owner_of(name)) else {
            return Owner::Nobody;
        };
        if *stem == self.own_stem {
            return Owner::ThisSource;
        }
        let case = file_names::classify(path).map(|file| file.case.to_lowercase());
        let is_one_of_series = case.as_ref() != Some(stem);
        Owner::OtherSource { is_one_of_series }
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
