//! New workspaces.

use std::path::Path;

use judge_engine::build::Settings;
use judge_engine::trust;
use judge_engine::workspace::Workspace;
use judge_model::{Notice, Result, message};
use judge_os::files;

use super::manifest;

/// Each name and its text.
const SMALL_FILES: [(&str, &str); 3] = [
    (".gitattributes", "cases/** -text\n"),
    (".vscode/tasks.json", include_str!("template/tasks.json")),
    // Git keeps no empty folder, and this one marks the workspace.
    ("solutions/.gitkeep", ""),
];

/// What trust in a workspace gives rights to, beside its settings.
const GIVEN_RIGHTS: [&str; 10] = [
    "cases",
    "solutions",
    "target",
    ".cargo",
    "rust-toolchain",
    "rust-toolchain.toml",
    ".python-version",
    ".tool-versions",
    ".node-version",
    ".nvmrc",
];

pub fn init(folder: &Path, typed_language: Option<&str>) -> Result<Option<Notice>> {
    let workspace = Workspace {
        root: files::parent(&files::with_real_folder(&folder.join("cases"))).to_owned(),
    };
    let settings = match Settings::load(Some(&workspace)) {
        // A workspace for Rust needs none of them, so a fault in them need not stop it.
        Err(_) if typed_language.is_none() => Settings::default(),
        loaded => loaded?,
    };
    let key = choose_language(&settings, typed_language)?;
    check_nothing_is_in_the_way(&workspace, &key)?;

    let is_all_ours = has_nothing_to_run(&workspace);
    files::create_folder(&workspace.solutions())?;
    if is_all_ours {
        // Where that cannot be recorded, whatever needs trust says so later.
        let _ = trust::grant(&workspace.root);
    }
    files::create_folder(&workspace.cases())?;
    for (name, text) in SMALL_FILES {
        let path = folder.join(name);
        // A file may have the name of the editor's folder.
        if !files::parent(&path).is_file() {
            manifest::write_unless_taken(&path, text)?;
        }
    }
    if key == RUST {
        manifest::create(&workspace)?;
        return remember_language(&workspace, &settings, &key);
    }
    // Without a manifest, this file is what marks the workspace.
    write_language(&workspace, &key)?;
    let hidden = settings.file_above(&workspace).cloned();
    Ok(hidden.map(|file| Notice::Warning(message!("AuthorWarning-SettingsHidden", file))))
}

/// `judge init` in a download must not lend the user's rights to what came with it.
fn has_nothing_to_run(workspace: &Workspace) -> bool {
    let is_empty = |name: &&str| {
        let path = workspace.root.join(name);
        !path.is_file() && files::list_if_present(&path).is_ok_and(|found| found.is_empty())
    };
    GIVEN_RIGHTS.iter().all(is_empty)
        && trust::risky_entries_of(&workspace.root).is_ok_and(|risky| risky.is_empty())
}

fn check_nothing_is_in_the_way(workspace: &Workspace, language: &str) -> Result<()> {
    for folder in [&workspace.root, &workspace.solutions(), &workspace.cases()] {
        if folder.exists() && !folder.is_dir() {
            return Err(files::already_exists(folder));
        }
    }
    if files::is_taken(&workspace.manifest()) {
        return Err(files::already_exists(&workspace.manifest()));
    }
    if language != RUST && files::is_taken(&workspace.settings()) && workspace.solutions().is_dir()
    {
        return Err(files::already_exists(&workspace.settings()));
    }
    Ok(())
}

/// A solution in this language is a crate.
pub const RUST: &str = "rust";
const SETTING: &str = "default_language";

/// The key of the language that `--language` names, or else of the one that was remembered.
pub fn choose_language(settings: &Settings, typed: Option<&str>) -> Result<String> {
    match typed {
        Some(typed) => settings.typed_language(typed),
        None => Ok(usual(settings).to_owned()),
    }
}

fn usual(settings: &Settings) -> &str {
    settings.default_language.as_deref().unwrap_or(RUST)
}

/// Makes a language the usual one, and tells of it unless it was that already.
pub fn remember_language(
    workspace: &Workspace,
    settings: &Settings,
    key: &str,
) -> Result<Option<Notice>> {
    if usual(settings) == key {
        return Ok(None);
    }
    let language = key.to_owned();
    // A new file here would put that one out of force.
    if let Some(file) = settings.file_above(workspace) {
        return Ok(Some(Notice::Warning(message!(
            "AuthorWarning-LanguageNotRemembered",
            language,
            file
        ))));
    }
    write_language(workspace, key)?;
    let file = workspace.settings();
    Ok(Some(Notice::News(message!(
        "AuthorNews-LanguageRemembered",
        language,
        file
    ))))
}

pub(super) fn write_language(workspace: &Workspace, key: &str) -> Result<()> {
    let set = |document: &mut toml_edit::DocumentMut| {
        let mut value = toml_edit::Value::from(key);
        if let Some(old) = document.get(SETTING).and_then(|item| item.as_value()) {
            *value.decor_mut() = old.decor().clone();
        }
        document[SETTING] = value.into();
    };
    trust::keeping(&workspace.root, || {
        manifest::edit_toml(&workspace.settings(), set)
    })
}
