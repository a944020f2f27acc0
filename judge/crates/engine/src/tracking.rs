//! The user's files that a verdict can depend on. Reused results and `--watch` both go by these.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use judge_model::{Case, Checker, Problem, ProgramRef};
use judge_os::files;
use judge_os::sys::RealPath;

use crate::build::Settings;
use crate::snapshot::{Reach, Scope};

const DATA_EXTENSIONS: [&str; 7] = ["log", "txt", "err", "csv", "json", "dat", "tmp"];

/// Those of every language's sources, headers and modules.
pub fn source_extensions(settings: &Settings) -> Vec<String> {
    let languages = settings.language.values();
    languages
        .flat_map(|language| language.extensions.iter().chain(&language.companions))
        .cloned()
        .collect()
}

/// A case's input, its expected output, and the files that are laid beside the program.
pub fn of_case(case: &Case) -> Vec<Scope> {
    let mut scopes = vec![
        Scope::new(case.input.path(), Reach::Itself),
        Scope::new(&case.answer, Reach::Itself),
    ];
    if let Some(folder) = &case.rules.extra_files {
        scopes.push(Scope::new(folder, Reach::Everything));
    }
    scopes
}

/// What a checker's `args` may name, alone or as in `--table=FILE`. A checker starts in a scratch
/// folder, so it can only mean a relative path from the problem's folder or from its own.
pub fn named_in_args(problem: &Problem, checker: &Checker) -> Vec<Scope> {
    let mut bases = vec![problem.root.as_path()];
    if let ProgramRef::Path(path) = &checker.program {
        bases.push(files::parent(path));
    }

    let mut names = Vec::new();
    for argument in &checker.args {
        if let Some((_, value)) = argument.split_once('=') {
            names.push(value);
        }
        names.push(argument);
    }
    // A lone `/` is a separator, and not the whole disk.
    names.retain(|name| name.contains(char::is_alphanumeric));

    let mut scopes = Vec::new();
    for name in names {
        for base in &bases {
            scopes.push(Scope::new(base.join(name), Reach::Everything));
        }
    }
    scopes
}

/// The modules that a program which we do not build may import: the sources in its script's folder.
pub fn beside_scripts(program: &ProgramRef, settings: &Settings) -> Vec<Scope> {
    let scripts = match program {
        ProgramRef::Path(path) if settings.language_of(path).is_none() => vec![path.clone()],
        ProgramRef::Command(words) => files_among(words),
        _ => Vec::new(),
    };

    let mut scopes = Vec::new();
    for script in scripts {
        if !is_text_file(&script) {
            continue;
        }
        let sources = Reach::Sources(importable_extensions(&script, settings));
        // Python looks beside a link's target, and a shell script beside the link.
        if let Ok(target) = script.real_path() {
            scopes.push(Scope::new(files::parent(&target), sources.clone()));
        }
        scopes.push(Scope::new(files::parent(&script), sources));
    }
    scopes
}

/// A compiled program has a zero byte near its start.
fn is_text_file(path: &Path) -> bool {
    const BYTES_LOOKED_AT: u64 = 64;
    path.is_file() && !files::head(path, BYTES_LOOKED_AT).contains(&0)
}

/// A script in a language that we do not know may use any source, and files like itself.
fn importable_extensions(script: &Path, settings: &Settings) -> Vec<String> {
    if let Some((_, language)) = settings.language_of(script) {
        return [&language.extensions[..], &language.companions].concat();
    }

    let mut extensions = source_extensions(settings);
    extensions.push("sh".into());
    if script.extension().is_some() && !is_data(script) {
        extensions.push(files::extension(script));
    }
    extensions
}

/// The words of a command that name files, by their absolute paths.
pub fn files_among(words: &[OsString]) -> Vec<PathBuf> {
    let paths = words.iter().flat_map(std::path::absolute);
    paths.filter(|path| path.is_file()).collect()
}

/// Whether a file's name says that it is no program.
pub fn is_data(path: &Path) -> bool {
    DATA_EXTENSIONS.contains(&files::extension(path).as_str())
}
