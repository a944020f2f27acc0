//! Joins a program's files with what its problem adds: a grader, constants, and a standard.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use judge_model::{Grader, GraderKind, Listing, PlacedFile, Rejection, Role, Unbuilt, text};
use judge_os::files;
use regex::bytes::{Captures, Regex};

use super::language::Language;
use super::sources::Sources;
use super::{BuildRequest, java, pattern};

/// What a grader imports a solution as.
const SOLUTION_STEM: &str = "solution";
const MOST_GRADERS_NAMED: usize = 6;

static CONSTANT: LazyLock<Regex> = LazyLock::new(|| pattern::built_in(r"\{\{([\w.]+)\}\}"));

/// The language with the standard that the problem states for one of its own programs.
pub(super) fn in_stated_standard(
    language: &Language,
    path: &Path,
    request: &BuildRequest,
) -> Option<Language> {
    let standard = request.assembly.standards.get(path)?;
    let option = language.std_option.as_ref()?;
    if !language.has_standard(standard) {
        return None;
    }
    let mut stated = language.clone();
    stated.compile.retain(|word| !word.starts_with(option));
    stated.insert_word(format!("{option}{standard}"));
    Some(stated)
}

/// One program's build, as far as its problem has a say in it.
pub(super) struct Assembler<'a> {
    pub path: &'a Path,
    pub key: Option<&'a String>,
    pub language: &'a Language,
    pub request: &'a BuildRequest,
}

impl Assembler<'_> {
    pub fn complete(&self, sources: &mut Sources) -> Result<(), Unbuilt> {
        if self.request.is_packaged {
            for bytes in sources.files.values_mut() {
                self.fill_in_constants(bytes);
            }
        }
        let Some(grader) = self.grader() else {
            return Ok(());
        };
        match grader.kind {
            GraderKind::Calls => self.add_caller(grader, sources),
            GraderKind::Overlays => self.overlay(grader, sources),
            GraderKind::Accompanies => self.place(&grader.files, sources).map(drop),
            GraderKind::Encloses => self.enclose(grader, sources),
        }
    }

    fn grader(&self) -> Option<&Grader> {
        if !matches!(self.request.role, Role::Solution | Role::Reference) {
            return None;
        }
        self.request.assembly.graders.iter().find(|grader| {
            let suits_language = grader.language.is_none() || grader.language.as_ref() == self.key;
            let is_named = grader.only_for.iter().any(|only| only == self.path);
            suits_language && (grader.only_for.is_empty() || is_named)
        })
    }

    fn fill_in_constants(&self, bytes: &mut Vec<u8>) {
        let constants = &self.request.assembly.constants;
        if constants.is_empty() {
            return;
        }
        let value_of = |found: &Captures| match constants.get(&*String::from_utf8_lossy(&found[1]))
        {
            Some(value) => value.as_bytes().to_vec(),
            None => found[0].to_vec(),
        };
        if let Cow::Owned(filled) = CONSTANT.replace_all(bytes, value_of) {
            *bytes = filled;
        }
    }

    fn is_unit(&self, name: &Path) -> bool {
        self.language.extensions.contains(&files::extension(name))
    }

    fn read(&self, file: &PlacedFile, sources: &mut Sources) -> Result<Vec<u8>, Unbuilt> {
        let mut bytes = sources.read(&file.path, self.language)?;
        self.fill_in_constants(&mut bytes);
        Ok(bytes)
    }

    /// Puts files beside the main source, and returns the places of those in its language.
    fn place(&self, added: &[PlacedFile], sources: &mut Sources) -> Result<Vec<PathBuf>, Unbuilt> {
        let mut units = Vec::new();
        for file in added {
            let place = sources.main.with_file_name(&file.name);
            if place == sources.main && !self.path.is_dir() {
                rename_main(sources, SOLUTION_STEM);
            }
            let bytes = self.read(file, sources)?;
            sources.add(place.clone(), &file.path, bytes);
            if self.is_unit(&place) {
                units.push(place);
            }
        }
        Ok(units)
    }

    fn add_caller(&self, grader: &Grader, sources: &mut Sources) -> Result<(), Unbuilt> {
        let units = self.place(&grader.files, sources)?;
        if units.is_empty() {
            return self.without_caller(grader);
        }
        self.link(&units, sources);
        let is_start =
            |unit: &&PathBuf| ["grader", "main", "implementer"].contains(&&*files::stem(unit));
        let start = units.iter().find(is_start).unwrap_or(&units[0]);
        self.start_in(start, grader.solution_stem.as_deref(), sources);
        Ok(())
    }

    /// A solution that ran by itself could read all that the grader keeps from it.
    fn without_caller(&self, grader: &Grader) -> Result<(), Unbuilt> {
        const NO_SOURCES: [&str; 5] = ["h", "hh", "hpp", "inc", "txt"];
        let names = grader.files.iter().map(|file| &file.name);
        let sources = names.filter(|name| !NO_SOURCES.contains(&&*files::extension(name)));
        let names: Vec<String> = sources.map(text::name_of).collect();
        if names.is_empty() {
            return Ok(());
        }
        Err(Unbuilt::Rejected(Rejection::NoGrader {
            language: self.language.name.clone(),
            graders: Listing::of(&names, MOST_GRADERS_NAMED),
        }))
    }

    fn overlay(&self, grader: &Grader, sources: &mut Sources) -> Result<(), Unbuilt> {
        let units = self.place(&grader.files, sources)?;
        self.link(&units, sources);
        let is_start =
            |unit: &&PathBuf| ["main", "__main__"].contains(&&*files::stem(unit).to_lowercase());
        if let Some(start) = units.iter().find(is_start) {
            self.start_in(start, Some(&files::stem(self.path)), sources);
        }
        Ok(())
    }

    fn link(&self, units: &[PathBuf], sources: &mut Sources) {
        for unit in units {
            if !sources.units.contains(unit) {
                sources.units.push(unit.clone());
            }
        }
    }

    /// Where a language has no linker, the program starts in `start`, which imports the solution.
    fn start_in(&self, start: &Path, other_stem: Option<&str>, sources: &mut Sources) {
        if self.language.named_by_class {
            let classes = java::classes(&sources.files[start], &files::stem(start));
            sources.class = classes.main.unwrap_or_else(|| files::stem(start));
        }
        if self.language.compiles_with("{sources}") {
            return;
        }
        let (solution, known_as) = (
            &sources.files[&sources.main],
            &sources.known_as[&sources.main],
        );
        let (solution, known_as) = (solution.clone(), known_as.clone());
        for stem in other_stem.into_iter().chain([SOLUTION_STEM]) {
            let place = with_stem(&sources.main, stem);
            if !sources.files.contains_key(&place) || sources.neighbours.contains(&place) {
                sources.add(place, &known_as, solution.clone());
            }
        }
        sources.solution = Some(std::mem::replace(&mut sources.main, start.to_owned()));
    }

    fn enclose(&self, grader: &Grader, sources: &mut Sources) -> Result<(), Unbuilt> {
        let mut part = |stem: &str| {
            let mut files = grader.files.iter();
            match files.find(|file| files::stem(&file.name) == stem && self.is_unit(&file.name)) {
                Some(file) => self.read(file, sources),
                None => Ok(Vec::new()),
            }
        };
        let (mut text, after) = (part("prepend")?, part("append")?);
        if !text.is_empty() {
            text.push(b'\n');
            if self.language.preprocessed {
                // The compiler's messages then count the solution's own lines.
                text.extend(b"#line 1\n");
            }
        }
        text.extend(&sources.files[&sources.main]);
        text.push(b'\n');
        text.extend(after);

        if self.language.named_by_class {
            let classes = java::classes(&text, "Main");
            rename_main(sources, classes.public.as_deref().unwrap_or("Main"));
            sources.class = classes.main.unwrap_or_else(|| "Main".into());
        }
        sources.files.insert(sources.main.clone(), text);
        Ok(())
    }
}

fn with_stem(place: &Path, stem: &str) -> PathBuf {
    place.with_file_name(format!("{stem}.{}", files::extension(place)))
}

fn rename_main(sources: &mut Sources, stem: &str) {
    let (old, new) = (sources.main.clone(), with_stem(&sources.main, stem));
    if new != old {
        sources.files.remove(&new);
        sources.known_as.remove(&new);
    }
    sources.move_files(|place| {
        if place == old {
            new.clone()
        } else {
            place.to_owned()
        }
    });
}
