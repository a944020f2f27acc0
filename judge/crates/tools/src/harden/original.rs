//! The right solution of which the mutants are made, as a single source.

use std::path::{Path, PathBuf};

use judge_engine::build::{BuildRequest, Builder};
use judge_engine::edits::Editable;
use judge_engine::engine::Session;
use judge_engine::lexing::Syntax;
use judge_model::{MIB, Problem, ProgramRef, Result, text};
use judge_os::files;

use crate::author::Bundler;

pub struct Original {
    pub label: String,
    pub source: Editable,
    extension: String,
    /// A crate's sources, of which `source` is the bundle.
    parts: Vec<PathBuf>,
}

impl Original {
    /// None, for a program in a language that we cannot change.
    pub fn of(
        session: &mut Session,
        request: &BuildRequest,
        label: String,
    ) -> Result<Option<Self>> {
        let builder = &session.builder;
        let (language, extension, mut parts) = match &request.program {
            ProgramRef::Binary(name) => ("rust", "rs".into(), sources_of(builder, name)?),
            ProgramRef::Path(path) if path.is_file() => {
                let language = builder.settings.language_of(path);
                let key = language.map_or("", |(key, _)| key);
                (key, files::extension(path), Vec::new())
            }
            _ => return Ok(None),
        };
        if ![Syntax::C, Syntax::Rust, Syntax::Python].contains(&Syntax::of_language(language)) {
            return Ok(None);
        }

        let text = match &request.program {
            ProgramRef::Path(path) if !request.is_users_own() => files::read_text(path, MIB)?,
            program => {
                if let ProgramRef::Path(path) = program {
                    parts.push(path.clone());
                }
                let (pool, keep) = (&mut session.pool, &[]);
                Bundler {
                    builder,
                    pool,
                    keep,
                    standard: None,
                }
                .bundle(request)?
                .text
            }
        };
        Ok(Editable::new(text, language).map(|source| Self {
            label,
            source,
            extension,
            parts,
        }))
    }

    /// Writes the source to the folder `scratch`.
    pub fn request(
        &self,
        builder: &Builder,
        problem: &Problem,
        scratch: &Path,
    ) -> Result<BuildRequest> {
        let path = scratch.join("main").with_extension(&self.extension);
        files::write_new(&path, self.source.text.as_bytes())?;
        Ok(builder.solution(&ProgramRef::Path(path), problem))
    }

    /// The user's file and line for a line of `source`, which is known by its words and those before it.
    pub fn place_of(&self, index: usize) -> (String, Option<usize>) {
        if self.parts.is_empty() {
            return (self.label.clone(), Some(index + 1));
        }
        let lines: Vec<&str> = self.source.text.lines().map(str::trim).collect();
        let mut matches = Vec::new();
        for path in &self.parts {
            let content = files::read_text(path, MIB).unwrap_or_default();
            let own: Vec<&str> = content.lines().map(str::trim).collect();
            for at in 0..own.len() {
                let pairs = own[..=at].iter().rev().zip(lines[..=index].iter().rev());
                matches.push((pairs.take_while(|(a, b)| a == b).count(), path, at));
            }
        }
        matches.sort();
        match matches[..] {
            [.., (second, ..), (best, path, at)] if best > second => {
                (text::shown(path), Some(at + 1))
            }
            _ => (self.label.clone(), None),
        }
    }
}

fn sources_of(builder: &Builder, binary: &str) -> Result<Vec<PathBuf>> {
    let folders = builder.packages()?.map(|all| all.folders_behind(binary));
    let paths = folders
        .into_iter()
        .flatten()
        .flat_map(|it| files::walk(&it));
    Ok(paths.filter(|it| files::extension(it) == "rs").collect())
}
