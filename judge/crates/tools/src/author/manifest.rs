//! The workspace's `Cargo.toml`, which must take in every crate and no other solution.

use std::fs;
use std::path::Path;

use judge_engine::workspace::Workspace;
use judge_formats::toml_file;
use judge_model::{Error, MIB, Result, message, text};
use judge_os::files::{self, Existing};
use toml_edit::DocumentMut;

const MANIFEST: &str = r#"[workspace]
resolver = "2"
# This matches crates only, so that a solution in another language may lie beside them.
members = ["solutions/*/src/.."]
# Cargo refuses a pattern that matches nothing, so this folder stands in until the first crate.
exclude = ["solutions/.empty"]
"#;
const PLACEHOLDER: &str = "solutions/.empty/src/.gitkeep";
/// The ending by which a pattern matches only folders that have a `src`.
const ONLY_CRATES: &str = "/src/..";

pub fn create(workspace: &Workspace) -> Result<()> {
    for (name, text) in [(PLACEHOLDER, ""), (".gitignore", "/target\n")] {
        write_unless_taken(&workspace.root.join(name), text)?;
    }
    files::write_new(&workspace.manifest(), MANIFEST.as_bytes())
}

/// Once there is a crate, the pattern matches without it. A folder that the user has added to stays.
pub fn remove_placeholder(workspace: &Workspace) {
    let file = workspace.root.join(PLACEHOLDER);
    if file.symlink_metadata().is_ok_and(|found| found.len() == 0) && fs::remove_file(&file).is_ok()
    {
        for folder in file.ancestors().skip(1).take(2) {
            let _ = fs::remove_dir(folder);
        }
    }
}

/// The user's own file of that name is kept.
pub fn write_unless_taken(path: &Path, text: &str) -> Result<()> {
    if files::is_taken(path) {
        return Ok(());
    }
    files::write_new(path, text.as_bytes())
}

/// Sees to it that Cargo will take in a new crate.
pub fn admit_crate(workspace: &Workspace, name: &str) -> Result<()> {
    let path = workspace.manifest();
    if !files::is_taken(&path) {
        return create(workspace);
    }
    for pattern in listed(&path, "members")? {
        if matches(pattern.trim_end_matches(ONLY_CRATES), name) {
            return Ok(());
        }
    }
    Err(Error::bad_file(
        &path,
        message!("AuthorError-NotAWorkspaceMember"),
    ))
}

/// Keeps Cargo from taking a new source's folder for a crate, which would break all the real ones.
/// Tells whether the manifest had to be changed.
pub fn keep_out(workspace: &Workspace, name: &str) -> Result<bool> {
    let path = workspace.manifest();
    if !path.is_file() {
        return Ok(false);
    }
    let folder = format!("solutions/{name}");
    let is_member = listed(&path, "members")?
        .iter()
        .any(|pattern| matches(pattern, name));
    if !is_member || listed(&path, "exclude")?.contains(&folder) {
        return Ok(false);
    }
    edit_toml(&path, |document| {
        let excluded = document["workspace"]["exclude"].or_insert(toml_edit::Array::new().into());
        if let Some(excluded) = excluded.as_array_mut() {
            excluded.push(folder);
        }
    })?;
    Ok(true)
}

fn matches(pattern: &str, name: &str) -> bool {
    let glob = globset::Glob::new(pattern.trim_start_matches("./"));
    glob.is_ok_and(|glob| glob.compile_matcher().is_match(format!("solutions/{name}")))
}

/// One of the lists under `[workspace]`.
fn listed(path: &Path, key: &str) -> Result<Vec<String>> {
    let (manifest, _) = toml_file::read::<toml::Table>(path)?;
    let list = manifest
        .get("workspace")
        .and_then(|table| table.get(key)?.as_array());
    let texts = list.into_iter().flatten().filter_map(toml::Value::as_str);
    Ok(texts.map(String::from).collect())
}

/// A file that is not there starts empty. One that was saved with CRLF keeps it.
pub fn edit_toml(path: &Path, change: impl FnOnce(&mut DocumentMut)) -> Result<()> {
    let mut original = String::new();
    if files::is_taken(path) {
        toml_file::read::<toml::Table>(path)?;
        original = text::decode(&files::read_limited(path, MIB)?).unwrap_or_default();
    }
    let parsed = original.replace("\r\n", "\n").replace('\r', "\n").parse();
    let mut document: DocumentMut = parsed.map_err(|error: toml_edit::TomlError| {
        Error::bad_file(path, toml_file::parser_fault(error.message()))
    })?;

    change(&mut document);
    let mut edited = document.to_string();
    if original.contains("\r\n") {
        edited = edited.replace('\n', "\r\n");
    }
    files::write_atomically(path, Existing::Replace, |file| {
        file.write_all(edited.as_bytes())
    })
}
