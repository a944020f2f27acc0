//! Finds the files that a command or a script may read, from the paths and names in its text.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::bytes::Regex;

pub use super::paths::*;
use super::pattern;
use crate::files;
use crate::model::MIB;
use crate::sys::RealPath;

const MOST_FILES: usize = 1000;

/// A file that a shell only writes, such as a log.
static REDIRECTION: LazyLock<Regex> =
    LazyLock::new(|| pattern::built_in(r#"[\s\d]>>?[ \t]*["']?/[^\s"';|&)]*"#));

/// Ways to climb out of a folder, or to start from the home folder.
static WAY_OUT: LazyLock<Regex> = LazyLock::new(|| {
    pattern::built_in(
        r#"\.\.\\\\|\bUSERPROFILE\b|\.\./|/\.\.|["' ]\.\.["'\s;]|~/|\bHOME\b|\bhome(dir)?\(|expanduser|pardir|\.parent\.parent|\.parents\b|dirname\W+(os\.path\.|path\.)?dirname|os\.sep"#,
    )
});

/// Whether a script may use files that are neither the system's nor below its own folder.
pub fn leads_outside(script: &[u8]) -> bool {
    let body = REDIRECTION.replace_all(without_shebang(script), b" ");
    if WAY_OUT.is_match(&body) {
        return true;
    }
    for path in absolute_paths(&body) {
        // `a /b` divides, unless there is a folder `/b`.
        let top_folder: PathBuf = path.iter().take(2).collect();
        if top_folder.exists() && !is_system(&path) {
            return true;
        }
    }
    false
}

fn without_shebang(script: &[u8]) -> &[u8] {
    if !script.starts_with(b"#!") {
        return script;
    }
    let end_of_line = memchr::memchr(b'\n', script).unwrap_or(script.len());
    &script[end_of_line..]
}

/// The names in a text, any of which may be a module's or a file's.
pub fn words(text: &[u8]) -> BTreeSet<String> {
    String::from_utf8_lossy(text)
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| word.starts_with(|c: char| !c.is_ascii_digit()))
        .map(String::from)
        .collect()
}

/// Whether the words hold a file's name, up to its first dot.
pub fn is_named(path: &Path, words: &BTreeSet<String>) -> bool {
    let name = files::file_name(path);
    let stem = name.trim_start_matches('.').split('.').next();
    let parts = self::words(stem.unwrap_or_default().as_bytes());
    !parts.is_empty() && parts.is_subset(words)
}

/// What a script that runs where it lies can be seen to use.
#[derive(Default)]
pub struct Reach {
    /// The script, the files below its folder that it names, those that they name, and so on.
    pub files: BTreeSet<PathBuf>,
    /// The names in all of them.
    pub words: BTreeSet<String>,
    /// It may use other files too.
    pub is_open: bool,
}

impl Reach {
    pub fn of(script: &Path) -> Self {
        let mut reach = Self::default();
        let real = real_path(script);
        let mut folders = BTreeSet::new();
        folders.insert(files::parent(script).to_owned());
        folders.insert(files::parent(&real).to_owned());
        reach.add(script);

        // A new file brings new words, which may name more in a folder that was searched already.
        loop {
            let before = reach.files.len() + folders.len();
            for folder in folders.clone() {
                folders.extend(reach.search(&folder));
            }
            let after = reach.files.len() + folders.len();
            if after > MOST_FILES {
                reach.is_open = true;
                break;
            }
            if after == before {
                break;
            }
        }

        // Node looks for packages in every folder above a script.
        let has_packages = |folder: &Path| folder.join("node_modules").is_dir();
        reach.is_open |= real.ancestors().any(has_packages);
        reach
    }

    /// Adds the files in a folder that the words name, and returns the subfolders that they name.
    fn search(&mut self, folder: &Path) -> Vec<PathBuf> {
        let mut subfolders = Vec::new();
        let Ok(entries) = std::fs::read_dir(folder) else {
            self.is_open = true;
            return subfolders;
        };
        for entry in entries.flatten() {
            let path = entry.path();
            let is_package = path.ends_with("__init__.py") || path.ends_with("index.js");
            if !is_package && !is_named(&path, &self.words) {
                continue;
            }
            if path.is_dir() {
                subfolders.extend(path.real_path());
            } else if !crate::load::is_answer(&path) && files::extension(&path) != "in" {
                self.add(&path);
            }
        }
        subfolders
    }

    fn add(&mut self, path: &Path) {
        if self.files.len() > MOST_FILES || !self.files.insert(path.to_owned()) {
            return;
        }
        let text = files::head(path, MIB);
        let is_binary = text.contains(&0);
        if !is_binary {
            self.is_open |= leads_outside(&text);
            self.words.extend(words(&text));
        }
    }
}
