//! What a package adds to programs: the files of `include/`, and its constants.

use std::collections::BTreeMap;
use std::path::Path;

use judge_model::{Grader, GraderKind, PlacedFile, Result};
use judge_os::files;

use super::submissions::language_key;
use crate::load::markup::{Value, scalar};

/// `default` comes last, since it is for the languages that have no folder.
pub fn includes(root: &Path) -> Result<Vec<Grader>> {
    let mut graders = Vec::new();
    for folder in files::list_if_present(&root.join("include"))? {
        if !folder.is_dir() {
            continue;
        }
        let placed = files::walk(&folder).map(|file| PlacedFile::below(&folder, &file));
        let grader = Grader {
            kind: GraderKind::Overlays,
            files: placed.collect(),
            ..Grader::default()
        };
        let languages = match &*language_key(&files::file_name(&folder)) {
            "default" => vec![None],
            "python" => vec![Some("python".into()), Some("pypy".into())],
            key => vec![Some(key.to_owned())],
        };
        for language in languages {
            graders.push(Grader {
                language,
                ..grader.clone()
            });
        }
    }
    graders.sort_by_key(|grader| grader.language.is_none());
    Ok(graders)
}

/// A constant may have variants: `{{N}}` is its `value`, and `{{N.tex}}` another of its keys.
pub fn constants(stated: &Value) -> BTreeMap<String, String> {
    let mut constants = BTreeMap::new();
    for (name, value) in stated.as_object().into_iter().flatten() {
        let usual = scalar(value.get("value").unwrap_or(value));
        constants.insert(format!("{name}.value"), usual.clone());
        constants.insert(name.clone(), usual);
        for (variant, value) in value.as_object().into_iter().flatten() {
            constants.insert(format!("{name}.{variant}"), scalar(value));
        }
    }
    constants
}

pub fn with_constants(word: &str, constants: &BTreeMap<String, String>) -> String {
    let mut word = word.to_owned();
    if word.contains("{{") {
        for (name, value) in constants {
            word = word.replace(&format!("{{{{{name}}}}}"), value);
        }
    }
    word
}
