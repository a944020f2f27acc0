//! Our own format: a folder of cases, with or without `problem.toml`.

mod inputs;
mod intent;
mod recipes;
mod rules;
mod settings;
mod subtasks;
mod task;

use std::path::Path;

use judge_model::{Error, Format, Problem, ProgramRef, Result, Rules, Size, Validator, message};
use judge_os::files;
pub use rules::with_layout;
use settings::Settings;
pub use settings::parse_layout;
use toml::Spanned;

use super::package::Package;
use super::{Loader, claims, pairing};
use crate::toml_file::{self, Source};

pub const FILE: &str = "problem.toml";

/// Settings in a file that we would not read must not be lost in silence.
pub fn refuse_misnamed(folder: &Path) -> Result<()> {
    for name in [
        "Problem.toml",
        "problem.TOML",
        "PROBLEM.TOML",
        "problem.toml.txt",
    ] {
        let path = folder.join(name);
        if path.is_file() {
            return Err(Error::bad_file(&path, message!("NativeError-Misnamed")));
        }
    }
    Ok(())
}

pub fn read(package: &Package, _: &mut Loader) -> Result<Problem> {
    let path = package.root.join(FILE);
    if path.exists() {
        return read_with_settings(package, &path);
    }
    let mut problem = pairing::problem(package, Format::FolderOfCases, Rules::default())?;
    problem.submissions = claims::submissions(&package.root, false)?;
    Ok(problem)
}

fn read_with_settings(package: &Package, path: &Path) -> Result<Problem> {
    if path
        .metadata()
        .is_ok_and(|file| file.len() > toml_file::LARGEST)
    {
        let limit = Size(toml_file::LARGEST);
        return Err(Error::bad_file(
            path,
            message!("NativeError-TooLarge", limit),
        ));
    }
    let (settings, source) = toml_file::read::<Settings>(path)?;
    let reader = Reader { package, source };
    let validator = reader.optional_program(&settings.validator)?;
    let reference = reader.optional_program(&settings.reference)?;
    let visualizer = reader.optional_program(&settings.visualizer)?;

    let rules = rules::read(&reader, &settings)?;
    let mut problem = pairing::problem(package, Format::ProblemToml, rules)?;
    inputs::add(&reader, &settings, &mut problem)?;
    problem.reference = reference;
    problem.visualizer = visualizer;
    if let Some(program) = validator {
        // testlib's code for a valid input, and Kattis's.
        let accepts = &[0, 42];
        problem.validators.push(Validator { program, accepts });
    }
    problem.submissions = claims::submissions(&package.root, false)?;
    recipes::add(&reader, &settings.generate, &mut problem)?;
    task::add(&reader, &settings, &mut problem)?;
    subtasks::add(&reader.source, &settings.subtask, &mut problem)?;
    intent::add(&reader, &settings, &mut problem)?;
    Ok(problem)
}

/// Finds the programs that `problem.toml` names.
struct Reader<'a> {
    package: &'a Package,
    source: Source<'a>,
}

impl Reader<'_> {
    fn optional_program(&self, name: &Option<Spanned<String>>) -> Result<Option<ProgramRef>> {
        let Some(name) = name else {
            return Ok(None);
        };
        self.program(name.get_ref(), name.span().start).map(Some)
    }

    /// A file if there is one, and otherwise a workspace binary. The name stands at `offset`.
    fn program(&self, name: &str, offset: usize) -> Result<ProgramRef> {
        if name.is_empty() {
            return Err(self
                .source
                .error_at(offset, message!("NativeError-NoProgramName")));
        }
        let path = if self.package.is_unpacked {
            self.package.place(name, self.source.path)?
        } else {
            self.package.root.join(name)
        };

        // A compiler looks for headers beside the link, not beside what it leads to.
        if path.is_file() {
            return Ok(ProgramRef::Path(files::with_real_folder(&path)));
        }
        if path.exists() {
            return Ok(ProgramRef::Path(files::resolve(&path)?));
        }
        if name.contains(['.', '/']) {
            return Err(self
                .source
                .error_at(offset, message!("NativeError-NoSuchProgram", path)));
        }
        Ok(ProgramRef::Binary(name.to_owned()))
    }
}
