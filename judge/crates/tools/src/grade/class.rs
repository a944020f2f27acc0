//! The problems that a class is graded on, and what a name means in their light.

use std::path::Path;

use judge_engine::build::Settings;
use judge_os::files;

use super::names;

pub struct Class<'a> {
    /// Or a zip.
    pub folder: &'a Path,
    pub problems: Vec<&'a str>,
    /// With those that exist but are not being graded, whose files are no strays.
    pub all_problems: Vec<&'a str>,
    /// For each of `problems`, whether it is output-only.
    pub takes_outputs: Vec<bool>,
    pub settings: &'a Settings,
}

impl Class<'_> {
    /// The first problem of that name, or else of that name in another letter case.
    pub(super) fn problem_called(&self, name: &str) -> Option<usize> {
        let problems = || self.problems.iter();
        let exact = problems().position(|problem| *problem == name);
        exact.or_else(|| problems().position(|problem| names::are_alike(problem, name)))
    }

    pub(super) fn is_any_problem(&self, name: &str) -> bool {
        let mut problems = self.all_problems.iter();
        problems.any(|problem| names::are_alike(problem, name))
    }

    pub(super) fn has_one_problem(&self) -> bool {
        self.problems.iter().all(|name| *name == self.problems[0])
    }

    /// Whether any student might call a source so.
    pub(super) fn is_usual_stem(&self, stem: &str) -> bool {
        names::are_alike(stem, "main") || self.is_any_problem(stem)
    }

    /// For `PROBLEM.ext` and `PROBLEM/PROBLEM.ext`.
    pub(super) fn problem_by_rule(&self, way: &[String]) -> Option<usize> {
        let (file, folders) = way.split_last()?;
        let problem = self.problem_called(names::split_extension(file).0)?;
        match folders {
            [] => Some(problem),
            [folder] if self.problem_called(folder) == Some(problem) => Some(problem),
            _ => None,
        }
    }

    /// The step of the folder that is called after a problem. Of `sum/sum/`, it is the inner one.
    pub(super) fn problem_folder_in(&self, way: &[String]) -> Option<usize> {
        let folders = &way[..way.len().checked_sub(1)?];
        let first = folders.iter().position(|name| self.is_any_problem(name))?;
        let alike = folders[first..]
            .iter()
            .take_while(|name| **name == folders[first]);
        Some(first + alike.count() - 1)
    }

    pub(super) fn is_source(&self, path: &Path) -> bool {
        self.settings.language_of(path).is_some()
    }

    /// False only for a source that lacks the `main` which its language needs.
    pub(super) fn may_start_in(&self, source: &Path) -> bool {
        let language = self.settings.language_of(source);
        language.is_none_or(|(_, language)| language.may_start_in(source))
    }

    /// Whether it goes with a source, as a header does.
    pub(super) fn is_companion(&self, path: &Path) -> bool {
        let extension = files::extension(path);
        let mut languages = self.settings.language.values();
        !self.is_source(path) && languages.any(|language| language.companions.contains(&extension))
    }

    /// Splits `sum (1).cpp.txt` into `sum` and `.cpp.txt`. Windows hides the last extension, so people add one.
    pub(super) fn split_source_name<'n>(&self, name: &'n str) -> (&'n str, &'n str) {
        let mut stem = names::split_extension(name).0;
        // In `ID.NAME.c.cpp`, `c` may be the problem.
        let (inner_stem, inner) = names::split_extension(stem);
        if self.is_source(Path::new(stem)) && !self.is_any_problem(inner.trim_start_matches('.')) {
            stem = inner_stem;
        }
        (names::without_copy_mark(stem), &name[stem.len()..])
    }

    /// That of `sum.cpp`, and of `sum.cpp.txt` too.
    pub(super) fn source_extension(&self, name: &str) -> Option<String> {
        let names = [name, names::split_extension(name).0].map(Path::new);
        let source = names.into_iter().find(|name| self.is_source(name))?;
        Some(files::extension(source))
    }
}
