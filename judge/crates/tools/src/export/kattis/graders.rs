//! The package's `include/`, whose files are compiled together with each submission.

use judge_model::{Grader, GraderKind, Part, Result};

use crate::export::{Writer, with_slashes, yaml};

/// Returns the line of `problem.yaml` that keeps out the languages without a grader.
pub fn add(writer: &mut Writer) -> Result<String> {
    let mut languages = Vec::new();
    for grader in &writer.problem.assembly.graders {
        let folders = folders_for(writer, grader);
        let folders = folders.ok_or_else(|| writer.cannot_express(Part::Grader))?;
        // DOMjudge does not read `include/`.
        if writer.is_legacy() {
            return Err(writer.lacks(Part::Grader));
        }
        for folder in folders {
            add_files(writer, grader, &folder);
            if grader.kind == GraderKind::Calls {
                languages.push(folder);
            }
        }
    }
    if languages.is_empty() {
        return Ok(String::new());
    }
    Ok(format!("languages: {}\n", yaml(languages)))
}

/// Only in C and C++ does a grader start the program without being told so by its name.
fn folders_for(writer: &Writer, grader: &Grader) -> Option<Vec<String>> {
    if !grader.only_for.is_empty() {
        return None;
    }
    if grader.kind == GraderKind::Overlays {
        let key = grader.language.as_deref().unwrap_or("default");
        return Some(vec![key.replace("python", "python3")]);
    }
    let settings = &writer.session.builder.settings;
    let sources = grader.files.iter().map(|file| &file.path);
    let known = sources.filter_map(|path| settings.language_of(path));
    let mut keys: Vec<String> = known.map(|(key, _)| key.clone()).collect();
    keys.sort();
    keys.dedup();
    let are_linked = !keys.is_empty() && keys.iter().all(|key| key == "c" || key == "cpp");
    (grader.kind == GraderKind::Calls && are_linked).then_some(keys)
}

fn add_files(writer: &mut Writer, grader: &Grader, folder: &str) {
    for file in &grader.files {
        let known = writer.session.builder.settings.language_of(&file.path);
        let is_for_another = known.is_some_and(|(key, _)| key != folder);
        if grader.kind == GraderKind::Overlays || !is_for_another {
            let name = format!("include/{folder}/{}", with_slashes(&file.name));
            writer.draft.add_copy(&name, &file.path);
        }
    }
}
