//! The files that a new solution starts with.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use judge_engine::build::Settings;
use judge_engine::workspace;
use judge_model::{Error, MIB, Result, message, text};
use judge_os::files;

use super::init::RUST;

/// The contents of files, by their paths inside a folder.
pub type FileTree = BTreeMap<PathBuf, Vec<u8>>;

const PLACEHOLDER: &str = "{{name}}";
const LARGEST_FILE: u64 = 16 * MIB;
const TEXT_EXTENSIONS: [&str; 4] = ["rs", "toml", "md", "txt"];

pub const MAIN: &str = include_str!("template/main.rs.txt");
const MANIFEST: &str = r#"[package]
name = "{{name}}"
version = "0.1.0"
edition = "2021"
publish = false
default-run = "{{name}}"
"#;

/// By the keys of their languages. Any other language starts with an empty file.
const SOURCES: [(&str, &str); 9] = [
    ("c", include_str!("template/main.c.txt")),
    ("cpp", include_str!("template/main.cpp.txt")),
    ("go", include_str!("template/main.go.txt")),
    ("java", include_str!("template/main.java.txt")),
    ("javascript", include_str!("template/main.js.txt")),
    ("kotlin", include_str!("template/main.kt.txt")),
    ("pascal", include_str!("template/main.pas.txt")),
    ("python", include_str!("template/main.py.txt")),
    ("pypy", include_str!("template/main.py.txt")),
];

/// Where the user's own template would be.
pub fn folder(root: &Path, settings: &Settings) -> PathBuf {
    match &settings.template {
        Some(folder) => folder.clone(),
        None => root.join(".judge/template"),
    }
}
/// It keeps a solution with PyPy when the workspace's language changes.
const PYPY_LINE: &str = "#!/usr/bin/env pypy3\n";

/// The one file of a solution that is no crate: the user's own `main.EXT` in `folder`, or else ours.
pub fn source_file(folder: &Path, name: &str, key: &str, settings: &Settings) -> Result<FileTree> {
    let language = &settings.language[key];
    let mut own = workspace::mains_in(folder)?;
    own.retain(|path| language.extensions.contains(&files::extension(path)));

    let (file_name, mut content) = if let Some(path) = own.first() {
        let content = files::read_limited(path, LARGEST_FILE)?;
        (files::file_name(path), content)
    } else {
        let Some(extension) = language.extensions.first() else {
            return Err(Error::usage(message!(
                "SettingsFault-IncompleteLanguage",
                key
            )));
        };
        let stem = if language.named_by_class {
            "Main"
        } else {
            "main"
        };
        let built_in = SOURCES.iter().find(|(known, _)| *known == key);
        let text = built_in.map_or("", |(_, text)| text);
        (format!("{stem}.{extension}"), text.into())
    };

    fill_in(file_name.as_ref(), &mut content, name);
    if key == "pypy"
        && let Some(text) = text::decode(&content)
        && !text.starts_with("#!")
    {
        content = format!("{PYPY_LINE}{text}").into();
    }
    Ok(FileTree::from([(file_name.into(), content)]))
}

/// The user's template in `folder`, if there is one, laid over ours, with the name filled in.
pub fn crate_files(folder: &Path, name: &str, settings: &Settings) -> Result<FileTree> {
    let mut of_other_languages = workspace::mains_in(folder)?;
    of_other_languages.retain(|path| {
        settings
            .language_of(path)
            .is_some_and(|(key, _)| key != RUST)
    });

    let mut tree = FileTree::from([
        ("Cargo.toml".into(), MANIFEST.into()),
        ("src/main.rs".into(), MAIN.into()),
    ]);
    for path in files::walk(folder) {
        let inside = path.strip_prefix(folder).unwrap_or(&path);
        let is_made_by_cargo = inside.starts_with("target") || inside == "Cargo.lock";
        if !is_made_by_cargo && !of_other_languages.contains(&path) {
            let content = files::read_limited(&path, LARGEST_FILE)?;
            tree.insert(place_in_crate(inside, name), content);
        }
    }
    for (path, content) in &mut tree {
        fill_in(path, content, name);
    }

    if package_name(&tree[Path::new("Cargo.toml")]).as_deref() != Some(name) {
        let manifest = folder.join("Cargo.toml");
        return Err(Error::bad_file(
            &manifest,
            message!("AuthorError-TemplateLacksName"),
        ));
    }
    Ok(tree)
}

fn place_in_crate(inside_template: &Path, name: &str) -> PathBuf {
    if inside_template == "main.rs" {
        return "src/main.rs".into();
    }
    let path = inside_template.to_string_lossy();
    path.replace(PLACEHOLDER, name).into()
}

/// Text also becomes UTF-8, which Cargo needs. Any other file stays byte for byte.
fn fill_in(path: &Path, content: &mut Vec<u8>, name: &str) {
    let Some(text) = text::decode(content) else {
        return;
    };
    let is_text = TEXT_EXTENSIONS.contains(&files::extension(path).as_str());
    if is_text || text.contains(PLACEHOLDER) {
        *content = text.replace(PLACEHOLDER, name).into_bytes();
    }
}

fn package_name(manifest: &[u8]) -> Option<String> {
    let manifest: toml::Table = toml::from_slice(manifest).ok()?;
    let name = manifest.get("package")?.get("name")?.as_str()?;
    Some(name.to_owned())
}
