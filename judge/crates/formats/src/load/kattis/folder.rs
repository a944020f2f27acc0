//! The tree of folders and cases under `data/`.

use std::path::{Path, PathBuf};

use judge_model::{Result, text};
use judge_os::files;

use super::settings::Settings;

/// A folder of cases, with everything in it in the format's own order.
pub struct Folder {
    /// Its path below `data/`.
    pub name: String,
    pub settings: Settings,
    pub has_settings_file: bool,
    pub items: Vec<Item>,
}

pub enum Item {
    /// The path of its input.
    Case(PathBuf),
    Folder(Box<Folder>),
}

/// A case, with the settings of the folder that it lies in.
pub struct StoredCase<'a> {
    pub input: &'a Path,
    pub settings: &'a Settings,
}

impl Folder {
    /// Every case below it, at any depth.
    pub fn cases(&self) -> Vec<StoredCase<'_>> {
        let settings = &self.settings;
        let mut cases = Vec::new();
        for item in &self.items {
            match item {
                Item::Case(input) => cases.push(StoredCase { input, settings }),
                Item::Folder(folder) => cases.extend(folder.cases()),
            }
        }
        cases
    }

    /// Those that lie directly in it.
    pub fn folders(&self) -> impl Iterator<Item = &Self> {
        self.items.iter().filter_map(|item| match item {
            Item::Folder(folder) => Some(folder.as_ref()),
            Item::Case(_) => None,
        })
    }
}

/// Reads the folders of one package.
pub struct Scanner {
    pub data: PathBuf,
    /// The expected outputs without an input that it has come across.
    pub orphans: Vec<PathBuf>,
}

impl Scanner {
    /// A path below `data/`, as text.
    pub fn name_of(&self, path: &Path) -> String {
        text::printable(text::name_of(path.strip_prefix(&self.data).unwrap_or(path)))
    }

    pub fn scan(&mut self, path: &Path, above: &Settings) -> Result<Folder> {
        let candidates = ["test_group.yaml", "testdata.yaml"].map(|name| path.join(name));
        let file = candidates.into_iter().find(|file| file.is_file());
        let mut folder = Folder {
            name: self.name_of(path),
            has_settings_file: file.is_some(),
            settings: Settings::read(file, above)?,
            items: Vec::new(),
        };

        for entry in self.entries(path)? {
            match entry.extension().and_then(|extension| extension.to_str()) {
                // These are a case's extra files, not more cases.
                Some("files") => {}
                _ if entry.is_dir() => {
                    let inner = self.scan(&entry, &folder.settings)?;
                    if !inner.items.is_empty() {
                        folder.items.push(Item::Folder(Box::new(inner)));
                    }
                }
                Some("in") => folder.items.push(Item::Case(entry)),
                Some("ans") if !entry.with_extension("in").is_file() => self.orphans.push(entry),
                _ => {}
            }
        }
        Ok(folder)
    }

    /// What counts in a folder, in the order of the names of its cases and groups.
    fn entries(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut entries = files::list(folder)?;
        entries.retain(|entry| !files::file_name(entry).starts_with('-'));
        if folder == self.data {
            entries.retain(|entry| entry.ends_with("sample") || entry.ends_with("secret"));
        }
        entries.sort_by_cached_key(|entry| {
            if entry.is_dir() {
                files::file_name(entry)
            } else {
                files::stem(entry)
            }
        });
        Ok(entries)
    }
}
