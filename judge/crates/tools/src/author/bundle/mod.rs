//! Makes one file of a solution and all that it uses, and proves it by building that alone.

mod c;
mod python;
mod rust;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_engine::build::{BuildRequest, Builder};
use judge_model::{
    Action, Error, IoContext, MIB, Program, ProgramRef, Result, Trouble, Unbuilt, message, text,
};
use judge_os::files;
use judge_run::run::Pool;

const LARGEST_SOURCE: u64 = 16 * MIB;

pub struct Bundler<'a> {
    pub builder: &'a Builder,
    pub pool: &'a mut Pool,
    /// The crates, headers and modules that the other judge provides.
    pub keep: &'a [String],
    /// The standard that the other judge builds it in, if that is known.
    pub standard: Option<&'a str>,
}

/// One file, and the program that it gives by itself. A crate's is only checked, and gives none.
pub struct Bundle {
    pub text: String,
    pub program: Option<Arc<Program>>,
}

impl Bundler<'_> {
    pub fn bundle(&mut self, solution: &BuildRequest) -> Result<Bundle> {
        match &solution.program {
            ProgramRef::Binary(name) => Ok(Bundle {
                text: rust::of_binary(self.builder, name, self.keep)?,
                program: None,
            }),
            ProgramRef::Path(path) => self.of_source(path, solution),
            ProgramRef::Command(_) => Err(Error::usage(message!("BundleError-NoWorkspace"))),
        }
    }

    fn of_source(&mut self, path: &Path, solution: &BuildRequest) -> Result<Bundle> {
        let tree = self.builder.source_tree(path, solution);
        let tree = tree.map_err(|cause| unbuilt(path, cause))?;

        let mut lent = Vec::new();
        let text = match files::extension(path).as_str() {
            "rs" => rust::of_file(path)?,
            "py" | "py3" => {
                let parts = self.other_parts(path, solution)?;
                let modules = python::modules(path, &parts, &tree, self.keep);
                for module in &modules {
                    self.prove(module.path, &read(module.path)?, &[])?;
                }
                python::join(path, modules)?
            }
            _ if tree.is_preprocessed => {
                let joined = c::join(path, &tree, solution, self.keep)?;
                lent = joined.kept;
                joined.text
            }
            _ => read(path)?,
        };
        let program = self.prove(path, &text, &lent);
        if !tree.is_preprocessed && !["rs", "py", "py3"].contains(&&*files::extension(path)) {
            self.refuse_other_parts(path, solution, program.is_ok())?;
        }
        Ok(Bundle {
            text,
            program: Some(program?),
        })
    }

    /// The files that the compiler used beside the source.
    fn other_parts(&mut self, path: &Path, solution: &BuildRequest) -> Result<Vec<PathBuf>> {
        let built = self.builder.prepare(self.pool, &[solution])?.remove(0);
        let mut parts = built.map_err(|cause| unbuilt(path, cause))?.parts.clone();
        parts.retain(|part| files::destination(part) != files::destination(path));
        Ok(parts)
    }

    /// For a language whose files we cannot join. Only an interpreter fails to miss them before it runs.
    fn refuse_other_parts(
        &self,
        path: &Path,
        solution: &BuildRequest,
        builds_alone: bool,
    ) -> Result<()> {
        let language = self.builder.settings.language_of(path);
        let mut files = self.builder.ingredients(solution)?;
        files.retain(|part| files::destination(part) != files::destination(path));
        if files.is_empty() || builds_alone && !language.is_some_and(|(_, it)| it.is_interpreted())
        {
            return Ok(());
        }
        Err(Error::bad_file(
            path,
            message!("BundleError-CannotJoin", files),
        ))
    }

    /// It is better to hear of an error here than from the online judge. That one has the headers in the `lent` folders.
    pub fn prove(&mut self, source: &Path, text: &str, lent: &[PathBuf]) -> Result<Arc<Program>> {
        let scratch = files::scratch_folder()?;
        let mut bundle = scratch.path().join("bundle");
        bundle.set_extension(source.extension().unwrap_or_default());
        std::fs::write(&bundle, text).during(Action::Write, &bundle)?;
        text::show_as(scratch.path(), Path::new(""));

        let request = self.builder.bundle(&bundle, lent, self.standard);
        let built = self.builder.prepare(self.pool, &[&request])?.remove(0);
        built.map_err(|cause| unbuilt(source, cause))
    }
}

fn read(path: &Path) -> Result<String> {
    files::read_text(path, LARGEST_SOURCE)
}

fn unbuilt(source: &Path, cause: Unbuilt) -> Error {
    match cause {
        Unbuilt::Rejected(_) | Unbuilt::Foreign(_) => {
            Error::bad_file(source, Trouble::DoesNotBuildAlone { cause })
        }
        Unbuilt::Unavailable(_) | Unbuilt::Missing(_) => {
            Error::judge(message!("BundleError-NotProven", cause))
        }
    }
}
