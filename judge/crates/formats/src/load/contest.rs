//! Finds the problems of a folder that is a whole contest.

use std::path::{Path, PathBuf};

use judge_model::{Result, text};
use judge_os::files;

use super::{detect, is_case_file, is_tool_folder, lemon};

/// As in `season/round/problem`.
const MOST_LEVELS: usize = 3;
/// A folder that has one of these is a problem itself.
const CASE_FOLDERS: [&str; 8] = [
    "sample", "secret", "data", "tests", "test", "testdata", "in", "input",
];
const NO_PROBLEMS: [&str; 6] = [
    "testdata_tools",
    "submissions",
    "solutions",
    "source",
    "attachments",
    "generators",
];

pub struct ContestProblem {
    pub name: String,
    /// A LemonLime problem has no folder, so its path is its name below the contest's.
    pub path: PathBuf,
}

/// Empty, unless the path is a LemonLime contest, holds several problems with settings, or holds only zips.
pub fn problems_of_contest(path: &Path) -> Result<Vec<ContestProblem>> {
    if let Some(names) = lemon::task_names(path)? {
        let task = |name: String| ContestProblem {
            path: path.join(&name),
            name,
        };
        return Ok(names.into_iter().map(task).collect());
    }
    if !path.is_dir() || is_marked(path) {
        return Ok(Vec::new());
    }

    let mut found = Found::default();
    found.search(path, 1);
    let mut paths = match found.marked.len() {
        _ if found.has_loose_cases => Vec::new(),
        0 if found.plain.is_empty() => archives_in(path),
        0 | 1 => Vec::new(),
        _ => [found.marked, found.plain].concat(),
    };
    paths.sort_by(|a, b| text::natural_order(&text::name_of(a), &text::name_of(b)));
    let problem = |path: PathBuf| ContestProblem {
        name: if path.is_dir() {
            files::file_name(&path)
        } else {
            files::stem(&path)
        },
        path,
    };
    Ok(paths.into_iter().map(problem).collect())
}

/// Settings that we refuse mark a problem too, which is refused when it is read.
fn is_marked(folder: &Path) -> bool {
    !matches!(detect::reader_of(folder), Ok(None))
}

fn archives_in(folder: &Path) -> Vec<PathBuf> {
    let mut entries = files::list(folder).unwrap_or_default();
    entries.retain(|path| path.is_file() && ["zip", "kpp"].contains(&&*files::extension(path)));
    entries
}

#[derive(Default)]
struct Found {
    marked: Vec<PathBuf>,
    /// Folders of cases beside those.
    plain: Vec<PathBuf>,
    /// Some cases would belong to no problem.
    has_loose_cases: bool,
}

impl Found {
    fn search(&mut self, folder: &Path, level: usize) {
        for path in files::list(folder).unwrap_or_default() {
            let name = files::file_name(&path);
            if !path.is_dir() {
                self.has_loose_cases |= is_case_file(&path);
            } else if is_marked(&path) {
                self.marked.push(path);
            } else if !NO_PROBLEMS.contains(&&*name) && !is_tool_folder(&path) {
                self.search_unmarked(path, level);
            }
            // A folder of thousands of cases need not be listed to its end.
            if self.has_loose_cases {
                return;
            }
        }
    }

    fn search_unmarked(&mut self, folder: PathBuf, level: usize) {
        let mut inner = Self::default();
        if level < MOST_LEVELS && !folder.is_symlink() {
            inner.search(&folder, level + 1);
        }
        if !inner.marked.is_empty() && !inner.has_loose_cases {
            self.marked.extend(inner.marked);
            self.plain.extend(inner.plain);
        } else if files::walk(&folder).any(|file| is_case_file(&file)) {
            self.has_loose_cases |= CASE_FOLDERS.contains(&&*files::file_name(&folder));
            self.plain.push(folder);
        }
    }
}
