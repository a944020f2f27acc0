//! Whether reading the header before a source leaves that source's meaning as it is.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use judge_os::{files, sys};

use super::Precompiled;
use crate::build::listed::Lister;
use crate::build::options::{FORCED_INCLUDE, SearchPath};
use crate::build::paths;
use crate::build::plan::BuildPlan;
use crate::lexing::directives::Directive;
use crate::lexing::{self, Syntax};

/// The line on which the source includes the header, if that is the first thing that the compiler reads.
pub fn line_of_include(plan: &BuildPlan) -> Option<usize> {
    let (language, sources) = (plan.language, &plan.sources);
    if language.precompile.is_empty() || sources.units.len() != 1 {
        return None;
    }
    let line = leading_include(sources.files.get(&sources.main)?, &language.precompile)?;

    let mut search_paths = sources.search_paths.iter();
    let is_plain = plan.lister() == Some(Lister::Gcc)
        && language.env.is_empty()
        && !search_paths.any(|search| search.option == FORCED_INCLUDE)
        && !language.compile.iter().any(|word| reads_users_files(word));
    is_plain.then_some(line)
}

/// Only blanks and comments may stand above it. A macro or a pragma there would have to act on the header.
fn leading_include(source: &[u8], header: &str) -> Option<usize> {
    let source = String::from_utf8_lossy(source);
    let first = lexing::scan(&source, Syntax::C).find(|token| token.is_code())?;
    let directive = Directive::at_start_of(&source[first.start..])?;
    let spellings = [format!("<{header}>"), format!("\"{header}\"")];
    let names_header = spellings
        .iter()
        .any(|it| directive.argument.starts_with(it));

    // Compilers and standards disagree on what joins two lines, and so on where a comment ends.
    let mut lines = source[..first.start + directive.written.len()].split(['\r', '\n']);
    let may_splice = lines.any(|line| ["\\", "??/"].iter().any(|it| line.trim_end().ends_with(it)));
    (directive.name == "include" && names_header && !may_splice)
        .then(|| source[..first.start].matches('\n').count() + 1)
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
pub fn is_shadowed(header: &Precompiled, plan: &BuildPlan) -> bool {
    let names = possible_names(header);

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
    let beside_source = sources.main.with_file_name(&plan.language.precompile);
    (sources.is_in_place() && beside_source.exists())
        || named
            .chain(plan.includes)
            .any(|folder| holds_any(folder, &names))
}

/// Every ending of the path of each file that went into the header.
fn possible_names(header: &Precompiled) -> HashSet<PathBuf> {
    let mut names = HashSet::new();
    for path in header.files_read() {
        let mut parts = path.iter();
        while parts.next().is_some() {
            names.insert(parts.as_path().to_owned());
        }
    }
    names
}

fn holds_any(folder: &Path, names: &HashSet<PathBuf>) -> bool {
    let Ok(entries) = files::list(folder) else {
        return true;
    };
    let entries: HashSet<_> = entries.iter().flat_map(|path| path.file_name()).collect();
    names.iter().any(|name| {
        let may_be_there = name.iter().next().is_some_and(|top| entries.contains(top));
        may_be_there && sys::open_regular(&folder.join(name)).is_ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_blanks_and_comments_may_stand_above_the_include() {
        let line = |above: &str| leading_include(format!("{above}#include<a.h>").as_bytes(), "a.h");
        assert_eq!(line(""), Some(1));
        assert_eq!(line("// 题目\r\n/* a\n * b **/\n\n"), Some(5));
        for above in [
            "#define int long long\n",
            "#pragma GCC optimize(3)\n",
            "#include <b.h>\n",
            "int x;\n",
            "// ",
            "// a \\\n",
            "// a ??/ \r\n",
            "// a\r#define b\n",
            "/* a */ #if 0 /* b */\n",
            "/* a *\\\n/ #define b /* */\n",
        ] {
            assert_eq!(line(above), None, "{above}");
        }
    }
}
