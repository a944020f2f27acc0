//! `judge.toml`, laid over the built-in table of languages.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use judge_formats::toml_file;
use judge_model::{Error, Lines, Message, Result, Suggestion, message};
use judge_os::sys::RealPath;
use judge_os::{files, sys};
use serde::Deserialize;
use toml::{Table, Value};

use super::language::Language;
use crate::trust;
use crate::trust::SETTINGS_FILE;
use crate::workspace::{Workspace, current_folder};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Folders of headers, such as `testlib.h`.
    pub include: Vec<PathBuf>,
    /// What `judge new` copies.
    pub template: Option<PathBuf>,
    /// The key of the language that new solutions are in.
    pub default_language: Option<String>,
    /// The crates, headers and modules that `judge bundle` leaves as they are.
    pub bundle_keeps: Vec<String>,
    pub language: BTreeMap<String, Language>,
    pub tool: BTreeMap<String, Tool>,
    /// The files that were read.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
    /// The trusted folder whose files, such as `rust-toolchain.toml`, may choose among installed tools.
    #[serde(skip)]
    pub tools_folder: Option<PathBuf>,
    /// The languages whose extensions those files named, in order.
    #[serde(skip)]
    claimants: Vec<String>,
}

/// How to find a compiler or an interpreter.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tool {
    /// What to tell a user who lacks it.
    pub install: Option<String>,
    /// Arguments that make it print its version.
    pub version: Vec<String>,
    /// Arguments that make it print its real executable or its home, each after `locate_prefix` on a line.
    pub locate: Vec<String>,
    pub locate_prefix: String,
    /// A command's `-std=` word, and then those to fall back on if the compiler is too old for it.
    pub standards: Vec<String>,
    /// Other paths that it reads. A last `*` stands for any ending.
    pub read: Vec<String>,
}

impl Settings {
    /// The user's own file, then that of the workspace or else the nearest one.
    pub fn load(workspace: Option<&Workspace>) -> Result<Self> {
        Self::load_with(workspace, Self::nearby_file(workspace)?)
    }

    /// For the user's sources outside a workspace: the nearest file at or above them, if it is another than is in use.
    pub fn for_sources(&self, sources: &[PathBuf]) -> Result<Option<Self>> {
        let nearest = |source: &PathBuf| {
            let real = files::with_real_folder(source);
            nearest_file(None, files::parent(&real))
        };
        let Some((first, others)) = sources.split_first() else {
            return Ok(None);
        };
        let file = nearest(first);
        if let Some(second) = others.iter().find(|it| nearest(it) != file) {
            return Err(Error::usage(message!(
                "SettingsFault-DifferBetweenSources",
                first,
                second
            )));
        }
        let file = file.filter(|it| !self.files.contains(it));
        file.map(|it| Self::load_with(None, Some(it))).transpose()
    }

    fn load_with(workspace: Option<&Workspace>, nearby: Option<PathBuf>) -> Result<Self> {
        let own_file = users_own_file().filter(|path| path.is_file());
        let mut table = built_in()?;
        let mut settings: Self = table.clone().try_into().map_err(built_in_fault)?;

        for path in own_file.iter().chain(&nearby) {
            // Reading it alone first gives errors their line numbers.
            let (own, _) = toml_file::read::<Self>(path)?;
            let (layer, _) = toml_file::read(path)?;
            if Some(path) == nearby.as_ref() {
                require_trust(path, &layer)?;
            }
            overlay(&mut table, layer);
            if let Err(fault) = settings.adopt(&own, &table, files::parent(path)) {
                return Err(Error::bad_file(path, fault));
            }
            settings.files.push(path.clone());
        }

        let surroundings = match workspace {
            Some(workspace) => workspace.root.clone(),
            None => current_folder()?,
        };
        let mut folders = [&*surroundings]
            .into_iter()
            .chain(nearby.as_deref().map(files::parent));
        settings.tools_folder = folders
            .find(|folder| trust::covers_surroundings(folder))
            .map(Path::to_owned);
        Ok(settings)
    }

    /// The workspace's file, or else the nearest one at or above the current folder.
    pub fn nearby_file(workspace: Option<&Workspace>) -> Result<Option<PathBuf>> {
        Ok(nearest_file(workspace, &current_folder()?))
    }

    /// Even a standard or a time factor changes scores, so no setting may come from a student.
    pub fn refuse_among_submissions(&self, submissions: &Path) -> Result<()> {
        let submissions = files::resolve(submissions)?;
        for file in &self.files {
            if files::with_real_folder(file).starts_with(&submissions) && !is_users_own(file) {
                let privilege = message!("Privilege-SettingsAmongSubmissions", file);
                trust::require_for_settings(files::parent(file), privilege)?;
            }
        }
        Ok(())
    }

    /// Every place where a settings file is looked for, whether or not one is there.
    pub fn candidates(workspace: Option<&Workspace>) -> Vec<PathBuf> {
        let here = current_folder().unwrap_or_default();
        let mut paths = nearby_files(workspace, &here);
        paths.extend(users_own_file());
        paths
    }

    /// Takes in one more file from `folder`. `own` is that file alone, and `merged` has the earlier ones too.
    fn adopt(&mut self, own: &Self, merged: &Table, folder: &Path) -> Result<(), Message> {
        let merged = merged.clone().try_into::<Self>().map_err(|error| {
            let said = error.to_string();
            message!("SettingsFault-DoesNotMerge", said)
        })?;
        let earlier = std::mem::replace(&mut self.language, merged.language);
        self.tool = merged.tool;
        self.bundle_keeps = merged.bundle_keeps;

        for typed in &own.include {
            self.include.push(named_folder("include", typed, folder)?);
        }
        if let Some(typed) = &own.template {
            self.template = Some(named_folder("template", typed, folder)?);
        }

        for (key, language) in &mut self.language {
            language.normalise(key);
            language.check(key)?;
            let own_flags = own.language.get(key).map(|own| own.flags.as_slice());
            language.flags_folder = match (own_flags, earlier.get(key)) {
                (None | Some([]), Some(earlier)) => earlier.flags_folder.clone(),
                _ => folder.to_owned(),
            };
        }
        for (key, language) in &own.language {
            if !language.extensions.is_empty() {
                self.claimants.push(key.clone());
            }
        }
        self.settle_extensions();

        if let Some(typed) = own.default_language.clone() {
            match self.language_key(&typed) {
                Ok(key) => self.default_language = Some(key),
                Err(suggestion) => {
                    return Err(message!("SettingsFault-UnknownDefault", typed, suggestion));
                }
            }
        }
        Ok(())
    }

    /// The file that was read because the workspace has none of its own.
    pub fn file_above(&self, workspace: &Workspace) -> Option<&PathBuf> {
        let last = self.files.last()?;
        (!is_users_own(last) && !last.starts_with(&workspace.root)).then_some(last)
    }

    /// For the value of `--language`.
    pub fn typed_language(&self, typed: &str) -> Result<String> {
        self.language_key(typed).map_err(|suggestion| {
            Error::usage(message!("BuildError-UnknownLanguage", typed, suggestion))
        })
    }

    /// The key of a language, which people also call by its name or an extension: `C++`, `py`.
    fn language_key(&self, typed: &str) -> Result<String, Suggestion> {
        if self.language.contains_key(typed) {
            return Ok(typed.to_owned());
        }
        let plain = |name: &str| name.to_lowercase().replace(' ', "");
        for (key, language) in &self.language {
            if plain(key) == plain(typed) || plain(&language.name) == plain(typed) {
                return Ok(key.clone());
            }
        }
        match self.language_of(&Path::new("main").with_extension(typed.replace('/', " "))) {
            Some((key, _)) => Ok(key.clone()),
            None => Err(Suggestion::for_typo(
                typed,
                &Vec::from_iter(self.language.keys()),
            )),
        }
    }

    /// An extension belongs to the language that named it last.
    fn settle_extensions(&mut self) {
        for owner in self.claimants.iter().rev() {
            let taken = self.language[owner].extensions.clone();
            for (key, language) in &mut self.language {
                if key == owner {
                    language.only_on_request = false;
                } else if !language.only_on_request {
                    let extensions = &mut language.extensions;
                    extensions.retain(|extension| !taken.contains(extension));
                }
            }
        }
    }

    /// The key and the language of a file, by its extension in any letter case.
    pub fn language_of(&self, path: &Path) -> Option<(&String, &Language)> {
        let extension = files::extension(path);
        let mut languages = self.language.iter();
        languages.find(|(_, language)| {
            !language.only_on_request && language.extensions.contains(&extension)
        })
    }

    pub fn extensions(&self) -> Vec<&str> {
        self.language
            .values()
            .filter(|language| !language.only_on_request)
            .flat_map(|language| &language.extensions)
            .map(String::as_str)
            .collect()
    }
}

fn require_trust(file: &Path, settings: &Table) -> Result<()> {
    let entries = Lines(trust::risky_entries(settings));
    if entries.0.is_empty() {
        return Ok(());
    }
    let folder = files::parent(file);
    trust::require_for_settings(folder, message!("Privilege-Settings", file, entries))
}

/// Such as `~/.config/judge/judge.toml`, whether or not it exists.
pub(super) fn users_own_file() -> Option<PathBuf> {
    Some(trust::users_folder()?.join(SETTINGS_FILE))
}

fn is_users_own(file: &Path) -> bool {
    users_own_file()
        .is_some_and(|own| files::with_real_folder(&own) == files::with_real_folder(file))
}

/// The workspace's file, and then those from here upwards, whether or not they exist.
fn nearest_file(workspace: Option<&Workspace>, here: &Path) -> Option<PathBuf> {
    let chosen_folder = workspace.map_or(here, |workspace| &workspace.root);
    let mut paths = nearby_files(workspace, here).into_iter();
    // In a shared folder such as /tmp, someone else's file must not change how we judge.
    let found = paths
        .find(|path| path.is_file() && (path.starts_with(chosen_folder) || sys::is_ours(path)));
    found.filter(|path| !is_users_own(path))
}

fn nearby_files(workspace: Option<&Workspace>, here: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    if let Some(workspace) = workspace {
        paths.push(workspace.root.join(SETTINGS_FILE));
    }
    paths.extend(here.ancestors().map(|folder| folder.join(SETTINGS_FILE)));
    paths
}

/// The real path of the folder that a key names, from the settings file's own folder.
fn named_folder(key: &str, typed: &Path, base: &Path) -> Result<PathBuf, Message> {
    match base.join(typed).real_path() {
        Ok(folder) if folder.is_dir() => Ok(folder),
        _ => Err(message!(
            "SettingsFault-NoFolder",
            key,
            typed = typed.display().to_string()
        )),
    }
}

/// PyPy is Python with another interpreter, so its rows are made from Python's.
fn built_in() -> Result<Table> {
    let mut text = include_str!("languages.toml").to_owned();
    for (usual, here) in sys::LANGUAGE_CHANGES {
        text = text.replace(usual, here);
    }
    let mut table: Table = text.parse().map_err(built_in_fault)?;
    for (section, original, variant) in
        [("language", "python", "pypy"), ("tool", "python3", "pypy3")]
    {
        if let Some(Value::Table(rows)) = table.get_mut(section)
            && let Some(Value::Table(mut row)) = rows.get(original).cloned()
            && let Some(Value::Table(differences)) = rows.remove(variant)
        {
            if let Some(Value::Array(command)) = row.get_mut("compile") {
                command[0] = "pypy3".into();
            }
            overlay(&mut row, differences);
            rows.insert(variant.into(), row.into());
        }
    }
    Ok(table)
}

fn built_in_fault(error: toml::de::Error) -> Error {
    let said = error.to_string();
    Error::judge(message!("BuildError-BuiltInLanguagesInvalid", said))
}

/// Merges tables key by key. Any other value replaces the one below it.
fn overlay(base: &mut Table, layer: Table) {
    // What was promised of one compiler does not hold for the next.
    if layer.get("compile").is_some_and(Value::is_array) {
        base.remove("self_contained");
    }
    if layer.get("run").is_some_and(Value::is_array) && !layer.contains_key("only_on_request") {
        base.remove("sampler");
    }
    for (key, value) in layer {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(below)), Value::Table(above)) => overlay(below, above),
            (_, value) => {
                base.insert(key, value);
            }
        }
    }
}
