//! A problem's helpers, each as one source that builds without the workspace.

use std::path::{Path, PathBuf};

use judge_model::*;
use judge_model::{Trouble, message};
use judge_os::files;

use super::Writer;
use crate::author::Bundler;

const TESTLIB: &str = "testlib.h";
const LARGEST_SCRIPT: u64 = 16 * MIB;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    C,
    Cpp,
    Python,
    Rust,
    /// It names its interpreter in its first line.
    Script,
}

impl Language {
    pub fn extension(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Python => "py",
            Self::Rust => "rs",
            Self::Script => "script",
        }
    }

    /// None, where a script of ours builds it as we do.
    fn standard_on(self, target: ExportTarget) -> Option<&'static str> {
        match (self, target) {
            (Self::Cpp, ExportTarget::Hydro | ExportTarget::Luogu) => Some("c++14"),
            (Self::C, ExportTarget::Hydro) => Some("c99"),
            _ => None,
        }
    }
}

pub struct Source {
    pub language: Language,
    pub text: String,
}

/// What becomes of `#include "testlib.h"`.
#[derive(Clone, Copy, PartialEq)]
pub enum Testlib {
    Inlined,
    /// The target has a version of its own.
    Provided,
}

impl Writer<'_> {
    pub(super) fn source_of(
        &mut self,
        role: Role,
        program: &ProgramRef,
        testlib: Testlib,
    ) -> Result<Source> {
        let problem = self.problem;
        let refusal =
            |path: &Path| Error::bad_file(path, message!("ExportError-NoSingleSource", role));
        let (program, language) = match program {
            ProgramRef::Binary(_) => (program.clone(), Language::Rust),
            ProgramRef::Command(_) => return Err(refusal(&problem.origin)),
            ProgramRef::Path(path) => {
                let (file, language) = self.main_file(path).ok_or_else(|| refusal(path))?;
                if language == Language::Script {
                    let text = files::read_text(&file, LARGEST_SCRIPT)?;
                    return Ok(Source { language, text });
                }
                (ProgramRef::Path(file), language)
            }
        };

        let builder = &self.session.builder;
        let request = builder.tool_of(role, &program, problem);
        let mut keep = Vec::new();
        if testlib == Testlib::Provided
            && let ProgramRef::Path(path) = &program
        {
            keep.push(TESTLIB.to_owned());
            let folders = [files::parent(path).to_owned()].into_iter();
            let folders = folders.chain(problem.includes.iter().cloned());
            let has_testlib = |folder: &PathBuf| folder.join(TESTLIB).is_file();
            self.draft.lent_headers.extend(folders.filter(has_testlib));
        }
        let standard = language.standard_on(self.target);
        let mut bundler = Bundler {
            builder,
            pool: &mut self.session.pool,
            keep: &keep,
            standard,
        };
        let bundled = bundler.bundle(&request).map(|bundle| bundle.text);
        let text = bundled.map_err(|error| self.in_standard(error, standard))?;
        Ok(Source { language, text })
    }

    /// Luogu builds a C source as C++.
    pub(super) fn prove_as_cpp(&mut self, text: &str) -> Result<()> {
        let standard = Language::Cpp.standard_on(self.target);
        let mut bundler = Bundler {
            builder: &self.session.builder,
            pool: &mut self.session.pool,
            keep: &[],
            standard,
        };
        let proven = bundler.prove(Path::new("checker.cpp"), text, &self.draft.lent_headers);
        proven
            .map(drop)
            .map_err(|error| self.in_standard(error, standard))
    }

    /// The program may well build here, so the error must tell why it does not there.
    fn in_standard(&self, error: Error, standard: Option<&str>) -> Error {
        match (&error, standard) {
            (Error::BadFile { path, trouble, .. }, Some(standard)) => match &**trouble {
                Trouble::DoesNotBuildAlone { cause } => Error::bad_file(
                    path,
                    message!(
                        "ExportError-DoesNotBuildThere",
                        target = self.target,
                        standard,
                        cause
                    ),
                ),
                _ => error,
            },
            _ => error,
        }
    }

    /// Whether the judge's own words suggest partial scores. Those of testlib.h always would.
    pub(super) fn gives_partial_scores(&self, judge: &Checker, bundled: &str) -> bool {
        let signs: &[&str] = match judge.protocol {
            Protocol::Hustoj => &[],
            Protocol::Kattis(_) => &["score.txt", "score_multiplier"],
            _ => &[
                "quitp",
                "_pc(",
                "_points",
                "\"points",
                "'points",
                "partially correct",
            ],
        };
        let mentions = |text: &str| signs.iter().any(|sign| text.contains(sign));
        let ProgramRef::Path(path) = &judge.program else {
            return mentions(bundled);
        };
        let mut own = files::walk(path).filter(|file| !file.ends_with(TESTLIB));
        own.any(|file| mentions(&files::read_text(&file, LARGEST_SCRIPT).unwrap_or_default()))
            || !bundled.contains("_TESTLIB_H_") && mentions(bundled)
    }

    /// The file itself, or a folder's only source.
    fn main_file(&self, path: &Path) -> Option<(PathBuf, Language)> {
        let mut sources = Vec::new();
        for file in files::walk(path) {
            let known = self.session.builder.settings.language_of(&file);
            let language = match known.map(|(key, _)| key.as_str()) {
                Some("c") => Language::C,
                Some("cpp") => Language::Cpp,
                Some("python" | "pypy") => Language::Python,
                Some("rust") => Language::Rust,
                None if files::head(&file, 2) == b"#!" => Language::Script,
                _ => continue,
            };
            sources.push((file, language));
        }
        sources.pop().filter(|_| sources.is_empty())
    }
}
