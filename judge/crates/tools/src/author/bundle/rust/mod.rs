//! Joins a Rust solution, its modules and the workspace libraries that it uses into one file.
//!
//! Each library becomes `crate::bundled::NAME`, and the paths that lead to it are rewritten.

mod inline;
mod libraries;
mod paths;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use judge_engine::build::{Builder, Packages};
use judge_model::{Action, Error, IoContext, Result, Suggestion, message, text};
use judge_os::{files, sys};

use inline::Crate;
use libraries::{Kept, KnownLibraries, LIBRARIES_MODULE, UsedLibraries};

const MOST_COMPILER_LINES: usize = 20;

/// The source of the binary called `name`, as one file that compiles.
pub fn of_binary(builder: &Builder, name: &str, keep: &[String]) -> Result<String> {
    let Some(packages) = builder.packages()? else {
        return Err(Error::usage(message!("BundleError-NoWorkspace")));
    };
    let Some((package, binary)) = packages.binary(name) else {
        return Err(unknown_binary(packages, builder.source_solutions()?, name));
    };
    let main = binary.src_path.as_std_path();

    let mut kept = Kept::named(keep);
    let known = kept.take_from(libraries::known_to_binary(packages, package));
    let mut solution = Crate::solution(known);
    let main_text = solution.inline(main)?;
    let modules = inline_libraries(packages, solution.used, &mut kept)?;

    let bundle = join(main_text, &modules);
    let externs = kept.rustc_options(packages, name, builder.cancel())?;
    check_compiles(builder, &bundle, main, &externs)?;
    Ok(bundle)
}

/// A source that is no crate, with its modules.
pub fn of_file(source: &Path) -> Result<String> {
    Crate::solution(KnownLibraries::new()).inline(source)
}

fn unknown_binary(packages: &Packages, other_solutions: Vec<String>, name: &str) -> Error {
    let mut names = other_solutions;
    names.extend(packages.binaries().map(|(_, target)| target.name.clone()));
    Error::usage(message!(
        "BundleError-UnknownBinary",
        name,
        suggestion = Suggestion::for_typo(name, &names)
    ))
}

/// The text of these libraries and of all that they use in turn, by their modules' names.
fn inline_libraries<'a>(
    packages: &'a Packages,
    mut wanted: UsedLibraries<'a>,
    kept: &mut Kept,
) -> Result<BTreeMap<String, String>> {
    let mut modules = BTreeMap::new();
    while let Some((module, library)) = wanted.pop_first() {
        if modules.contains_key(&module) {
            continue;
        }
        let known = kept.take_from(libraries::dependencies(packages, library.package));
        let mut inlined = Crate::library(module.clone(), known);
        modules.insert(module, inlined.inline(library.root_file)?);
        wanted.extend(inlined.used);
    }
    Ok(modules)
}

fn join(main_text: String, modules: &BTreeMap<String, String>) -> String {
    if modules.is_empty() {
        return main_text;
    }
    let mut bundle = main_text.trim_end().to_owned();
    bundle += "\n\n#[allow(dead_code, unused_imports, unused_macros)]\n";
    bundle += &format!("mod {LIBRARIES_MODULE} {{\n");
    for (module, text) in modules {
        bundle += &format!("pub mod {module} {{\n{}\n}}\n", text.trim_end());
    }
    bundle + "}\n"
}

/// It is better to hear this here than from the online judge.
fn check_compiles(
    builder: &Builder,
    bundle: &str,
    main: &Path,
    externs: &[OsString],
) -> Result<()> {
    let cancel = builder.cancel();
    let rustc = builder.tool("rustc").map_err(Error::judge)?;
    let scratch = files::scratch_folder()?;
    let path = scratch.path().join("bundle.rs");
    std::fs::write(&path, bundle).during(Action::Write, &path)?;

    let mut command = Command::new(&rustc.executable);
    command
        .args(["--edition=2021", "--emit=metadata"])
        .args(["--color=never", "-Awarnings", "bundle.rs"])
        .args(externs)
        .current_dir(scratch.path());
    let captured = sys::capture(&mut command, cancel, None);
    if cancel.is_set() {
        return Err(Error::Interrupted);
    }

    let output = captured.during(Action::Run, &rustc.executable)?;
    if !output.status.success() {
        let mut lines = text::visible_lines(&output.stderr);
        lines.truncate(MOST_COMPILER_LINES);
        let said = lines.join("\n");
        return Err(Error::bad_file(
            main,
            message!("BundleError-DoesNotCompile", said),
        ));
    }
    Ok(())
}
