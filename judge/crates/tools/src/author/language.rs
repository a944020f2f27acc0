//! The language that a workspace's new solutions are in.

use judge_engine::build::Settings;
use judge_engine::trust;
use judge_engine::workspace::Workspace;
use judge_model::{Notice, Result, message};

use super::toml_edits;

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
    write(workspace, key)?;
    let file = workspace.settings();
    Ok(Some(Notice::News(message!(
        "AuthorNews-LanguageRemembered",
        language,
        file
    ))))
}

pub(super) fn write(workspace: &Workspace, key: &str) -> Result<()> {
    let set = |document: &mut toml_edit::DocumentMut| {
        let mut value = toml_edit::Value::from(key);
        if let Some(old) = document.get(SETTING).and_then(|item| item.as_value()) {
            *value.decor_mut() = old.decor().clone();
        }
        document[SETTING] = value.into();
    };
    trust::keeping(&workspace.root, || {
        toml_edits::edit(&workspace.settings(), set)
    })
}
