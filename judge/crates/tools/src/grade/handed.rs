//! All that one student handed in, and what each file's name says about it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use judge_engine::engine::{Entry, Session};
use judge_model::{Result, message, text};
use judge_os::files;
use judge_os::sys::RealPath;

use super::choice::are_copies;
use super::tree::{Item, Kind};
use super::{Class, Student, names};

/// What compilers, editors and a student's own tests leave beside a source.
const LITTER_EXTENSIONS: [&str; 28] = [
    "exe", "o", "obj", "class", "pyc", "pdb", "ilk", "gch", "ppu", "bak", "orig", "swp", "tmp",
    "log", "dev", "layout", "win", "cbp", "depend", "iml", "sln", "vcxproj", "filters", "user",
    "lnk", "in", "out", "ans",
];

pub struct Home<'a> {
    pub name: String,
    /// The name of its first folder or file, in its own encoding.
    pub spelling: OsString,
    /// The folders above it.
    pub room: PathBuf,
    /// A platform's own number for the student.
    pub number: Option<String>,
    pub files: Vec<SubmittedFile<'a>>,
}

impl<'a> Home<'a> {
    /// The files that may be outputs for an output-only problem, and the folders or zips that hold them.
    ///
    /// Those are called after the problem. Without one, it is the student's own, as in LemonLime.
    pub fn outputs(
        &self,
        class: &Class,
        problem: usize,
    ) -> (Vec<&'a Path>, Vec<&SubmittedFile<'a>>) {
        let name = class.problems[problem].to_lowercase();
        let is_output = |file: &&SubmittedFile| {
            let is_named = file.name().to_lowercase().starts_with(&name);
            matches!(file.item.kind, Kind::OtherFile) && (is_named || file.mentions(class, problem))
        };
        let outputs = self.files.iter().filter(is_output);
        let outputs: Vec<&Path> = outputs.map(|file| file.item.path.as_path()).collect();

        let is_folder = |file: &&SubmittedFile| matches!(file.item.kind, Kind::Folder);
        let mut folders: Vec<&SubmittedFile> = self.files.iter().filter(is_folder).collect();
        let is_named =
            |folder: &&SubmittedFile| class.problem_called(folder.name()) == Some(problem);
        let named = folders.iter().copied().filter(is_named);
        match named.map(|folder| folder.inside.len()).min() {
            _ if outputs.is_empty() => folders.clear(),
            Some(depth) => folders.retain(|it| is_named(it) && it.inside.len() == depth),
            None => folders.retain(|folder| folder.inside.is_empty()),
        }
        (outputs, folders)
    }

    /// Whether the two are known to be different people's, even if they have one name.
    pub fn is_other_than(&self, other: &Self) -> bool {
        let is_in_room = |home: &Self| names::is_room(&files::file_name(&home.room));
        match (&self.number, &other.number) {
            (Some(number), Some(others)) => number != others,
            _ => self.room != other.room && is_in_room(self) && is_in_room(other),
        }
    }

    /// The folders and files that stand for it in the class's folder.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let outermost = self.files.iter().filter(|file| file.own_folder.is_none());
        outermost.map(|file| file.item.path.as_path())
    }
}

pub struct SubmittedFile<'a> {
    pub item: &'a Item,
    /// Its path within the student's folder, or what that would be. Empty for that folder itself.
    pub inside: Vec<String>,
    /// None, if it lies among other students' files.
    pub own_folder: Option<&'a Path>,
    pub is_zipped: bool,
}

/// How plainly a source is meant for a problem. Only the plainest of a student's count.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Fit {
    /// `PROBLEM.ext` or `PROBLEM/PROBLEM.ext`, not in a zip.
    ByRule,
    /// `PROBLEM.ext` in any folder.
    Named,
    /// `main.ext` in the problem's folder, or anywhere if there is one problem.
    Main,
    /// Any other source there, or one such as `PROBLEM (1).ext`. It counts only where no rule was given.
    Likely,
}

impl SubmittedFile<'_> {
    pub fn name(&self) -> &str {
        self.inside.last().map_or("", String::as_str)
    }

    pub fn shown(&self) -> String {
        text::shown(&self.item.path)
    }

    /// A folder's name, or a file's without its extension.
    pub fn bare_name(&self) -> &str {
        if self.item.is_file() {
            names::split_extension(self.name()).0
        } else {
            self.name()
        }
    }

    pub fn leaves_home(&self) -> bool {
        let path = &self.item.path;
        let stays = |home: &Path| path.real_path().is_ok_and(|real| real.starts_with(home));
        path.is_symlink() && !self.own_folder.is_some_and(stays)
    }

    pub fn is_litter(&self) -> bool {
        let name = self.name();
        let extension = files::extension(Path::new(name));
        let is_of_editor = name.starts_with("tempCodeRunnerFile.") || name.starts_with("~$");
        is_of_editor
            || matches!(self.item.kind, Kind::OtherFile)
                && (LITTER_EXTENSIONS.contains(&extension.as_str()) || name == "CMakeLists.txt")
    }

    /// The problem whose folder it lies in.
    fn folders_problem<'a>(&'a self, class: &Class) -> Option<&'a str> {
        let mut folders = self.inside.iter().rev().skip(1).map(String::as_str);
        folders.find(|folder| class.is_any_problem(folder))
    }

    /// The problem that its name holds, alone or among other words.
    fn mentioned_problem<'a>(&'a self, class: &Class) -> Option<&'a str> {
        let stem = class.split_source_name(self.name()).0;
        Some(names::around_problem(stem, &class.all_problems)?.problem)
    }

    pub fn mentions(&self, class: &Class, problem: usize) -> bool {
        let name = self
            .mentioned_problem(class)
            .or(self.folders_problem(class));
        name.and_then(|name| class.problem_called(name)) == Some(problem)
    }

    pub fn mentions_any(&self, class: &Class) -> bool {
        self.mentioned_problem(class)
            .or(self.folders_problem(class))
            .is_some()
    }

    /// Whether it is for a problem that is not being graded.
    pub fn is_for_other_problem(&self, class: &Class) -> bool {
        let name = self.folders_problem(class).unwrap_or(self.bare_name());
        class.is_any_problem(name) && class.problem_called(name).is_none()
    }

    /// The problem that a source is for. `student` is the name of its home.
    pub fn fit(&self, class: &Class, student: &str) -> Option<(usize, Fit)> {
        if !self.item.is_source() || self.is_litter() {
            return None;
        }
        if let Some(problem) = class.problem_by_rule(&self.inside) {
            let fit = if self.is_zipped {
                Fit::Named
            } else {
                Fit::ByRule
            };
            return Some((problem, fit));
        }

        let (stem, extensions) = class.split_source_name(self.name());
        let of_folder = self.folders_problem(class);
        let mentioned = self.mentioned_problem(class);
        let is_at_odds = of_folder
            .zip(mentioned)
            .is_some_and(|(a, b)| !names::are_alike(a, b));
        if is_at_odds || extensions.matches('.').count() > 1 {
            return None;
        }
        if let Some(problem) = class.problem_called(self.bare_name()) {
            return Some((problem, Fit::Named));
        }

        let problem = match mentioned.or(of_folder) {
            Some(name) => class.problem_called(name)?,
            None if class.has_one_problem() => 0,
            None => return None,
        };
        if names::are_alike(stem, "main") {
            return Some((problem, Fit::Main));
        }
        let has_no_other_home = of_folder.is_some() || class.has_one_problem();
        (has_no_other_home || adds_only(stem, mentioned?, student))
            .then_some((problem, Fit::Likely))
    }
}

/// Whether a name holds nothing but a problem, numbers such as an id, and words of the student's name.
fn adds_only(stem: &str, problem: &str, student: &str) -> bool {
    let known = [names::words(problem), names::words(student)].concat();
    let is_id = |word: &String| word.len() > 3 && word.bytes().all(|byte| byte.is_ascii_digit());
    let words = names::words(stem);
    words.iter().all(|word| known.contains(word) || is_id(word))
}

/// `entries` has those of each student in turn. Only a compiler can tell a helper from a stray file.
pub fn name_unused_sources(
    session: &mut Session,
    students: &[Student],
    entries: &mut [Entry],
) -> Result<()> {
    let per_student = (entries.len() / students.len().max(1)).max(1);
    let of_each = students.iter().zip(entries.chunks_mut(per_student));
    let doubtful = Vec::from_iter(of_each.filter(|(student, _)| !student.other_sources.is_empty()));
    let requests = doubtful.iter().flat_map(|(_, entries)| entries.iter());
    let requests = Vec::from_iter(requests.flat_map(|entry| &entry.program));
    if doubtful.is_empty() {
        return Ok(());
    }
    let mut builds = session
        .builder
        .prepare(&mut session.pool, &requests)?
        .into_iter();

    for (student, entries) in doubtful {
        let count = entries.iter().filter(|entry| entry.program.is_ok()).count();
        let programs = Vec::from_iter(builds.by_ref().take(count).flatten());
        for (path, why, problem) in student.other_sources.iter().cloned() {
            let mut parts = programs.iter().flat_map(|program| &program.parts);
            if !parts.any(|part| are_copies(part, &path)) {
                entries[problem]
                    .warnings
                    .push(message!("EngineWarning-StrayFile", path, why).into());
            }
        }
    }
    Ok(())
}
