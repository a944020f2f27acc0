//! Whether reading the header before a source leaves that source's meaning as it is.

use std::path::{Path, PathBuf};

use judge_os::sys;

use super::Precompiled;
use super::header::Header;
use crate::build::endings::Endings;
use crate::build::listed::Lister;
use crate::build::options::{FORCED_INCLUDE, SearchPath};
use crate::build::paths;
use crate::build::plan::BuildPlan;

/// What may be compiled ahead for a build, the best first.
pub fn headers_for(plan: &BuildPlan) -> Vec<Header> {
    let (language, sources) = (plan.language, &plan.sources);
    let is_single = !language.precompile.is_empty() && sources.units.len() == 1;
    let Some(source) = sources.files.get(&sources.main).filter(|_| is_single) else {
        return Vec::new();
    };

    let mut search_paths = sources.search_paths.iter();
    let is_plain = plan.lister() == Some(Lister::Gcc)
        && language.env.is_empty()
        && !search_paths.any(|search| search.option == FORCED_INCLUDE)
        && !language.compile.iter().any(|word| reads_users_files(word));
    match is_plain {
        true => Header::candidates(&String::from_utf8_lossy(source), &language.precompile),
        false => Vec::new(),
    }
}

/// Whether a word of the command may bring in headers that are not the system's.
fn reads_users_files(word: &str) -> bool {
    if let Some(folder) = word.strip_prefix("-I").or(word.strip_prefix("-isystem")) {
        return !paths::is_below_system_folder(Path::new(folder));
    }
    let other_ways = [
        "-i",
        "-x",
        "--include",
        "--imacros",
        "-Wp,",
        "-Xpreprocessor",
        "@",
    ];
    word != "-idirafter" && other_ways.iter().any(|start| word.starts_with(start))
}

/// Whether one of the user's headers could stand in for one that was compiled ahead.
pub fn is_shadowed(header: &Header, compiled: &Precompiled, plan: &BuildPlan) -> bool {
    let names = Endings::of(compiled.files_read());

    let sources = &plan.sources;
    let mut searched = vec![
        Path::new(""),
        sources.main.parent().unwrap_or(Path::new("")),
    ];
    searched.retain(|folder| folder.is_relative());
    for place in sources.files.keys().filter(|place| place.is_relative()) {
        let mut own_names = searched
            .iter()
            .flat_map(|folder| place.strip_prefix(folder));
        if own_names.any(|name| names.contains(name)) {
            return true;
        }
    }

    let is_early = |search: &&SearchPath| search.option != "-idirafter";
    let named = sources
        .search_paths
        .iter()
        .filter(is_early)
        .map(|search| &search.path);
    let is_beside_source =
        |name: &str| names.contains(Path::new(name)) && sources.main.with_file_name(name).exists();
    (sources.is_in_place() && header.quoted_names().any(is_beside_source))
        || named
            .chain(plan.includes)
            .any(|folder| holds_any(folder, &names))
}

fn holds_any(folder: &Path, names: &Endings) -> bool {
    let is_there = |path: &PathBuf| sys::open_regular(path).is_ok();
    let paths = names.below(folder).ok();
    paths.is_none_or(|paths| paths.iter().any(is_there))
}
