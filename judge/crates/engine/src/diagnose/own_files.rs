//! The user's own sources, and the places in them that reports name.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use judge_model::{Cause, MIB, Mistake, Program, ProgramRef, text};
use judge_os::digest::Digest;
use judge_os::files;

use crate::build::{BuildRequest, Builder};
use crate::lexing::{self, Syntax};

const WIDEST_LINE: usize = 200;
/// A mistake is in the call of such a library, not in the library.
const LIBRARY_FOLDERS: [&str; 1] = ["atcoder"];

pub struct OwnFiles {
    files: Vec<OwnFile>,
    /// Each way that a report may spell a file, with the user's name for it.
    spellings: Vec<(PathBuf, String)>,
    /// Every build's folder lies in this one.
    builds: String,
}

struct OwnFile {
    name: String,
    content: String,
    syntax: Syntax,
    without_comments: OnceLock<String>,
}

impl OwnFile {
    fn code(&self) -> &str {
        self.without_comments
            .get_or_init(|| lexing::without_comments(&self.content, self.syntax))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    file: usize,
    /// From 1.
    pub line: u32,
}

impl OwnFiles {
    pub fn of(builder: &Builder, request: &BuildRequest, program: &Program) -> Self {
        let mut own = Self {
            files: Vec::new(),
            spellings: Vec::new(),
            builds: builder.cache.builds().display().to_string(),
        };
        if let Some(folder) = &program.folder {
            for (copy, name) in &program.real_names {
                if program.parts.iter().any(|part| text::shown(part) == *name) {
                    // A header has no language of its own.
                    let language = builder.settings.language_of(copy);
                    let syntax = language.map_or(Syntax::C, |(key, _)| Syntax::of_language(key));
                    own.add(&folder.join(copy), syntax, name.clone(), [copy.clone()]);
                }
            }
        } else if let ProgramRef::Binary(binary) = &request.program {
            own.add_crates(builder, binary);
        }
        own
    }

    fn add_crates(&mut self, builder: &Builder, binary: &str) {
        let (Ok(Some(packages)), Some(workspace)) = (builder.packages(), &builder.workspace) else {
            return;
        };
        for folder in packages.folders_behind(binary) {
            for path in files::walk(&folder) {
                if files::extension(&path) == "rs" {
                    let relative = path.strip_prefix(&workspace.root).unwrap_or(&path);
                    let spellings = [path.clone(), relative.to_owned()];
                    self.add(&path, Syntax::Rust, text::shown(&path), spellings);
                }
            }
        }
    }

    fn add(
        &mut self,
        path: &Path,
        syntax: Syntax,
        name: String,
        spellings: impl IntoIterator<Item = PathBuf>,
    ) {
        let mut parts = Path::new(&name).iter();
        if parts.any(|part| LIBRARY_FOLDERS.iter().any(|library| part == *library)) {
            return;
        }
        let bytes = files::head(path, 16 * MIB);
        let content = text::decode(&bytes).map(|decoded| decoded.to_string());
        for spelling in spellings {
            self.spellings.push((spelling, name.clone()));
        }
        let content = content.unwrap_or_else(|| String::from_utf8_lossy(&bytes).into_owned());
        self.files.push(OwnFile {
            name,
            content,
            syntax,
            without_comments: OnceLock::new(),
        });
    }

    /// How the reports of its build spell a file.
    pub fn spelling_of(&self, place: Place) -> Option<&Path> {
        let name = &self.files[place.file].name;
        let (spelling, _) = self.spellings.iter().find(|(_, its)| its == name)?;
        Some(spelling)
    }

    pub fn add_to(&self, digest: &mut Digest) {
        for file in &self.files {
            digest.add(&file.name).add(&file.content);
        }
    }

    pub fn mention(&self, words: &str) -> bool {
        self.files.iter().any(|file| file.content.contains(words))
    }

    /// Without their comments.
    pub fn lines(&self) -> impl Iterator<Item = (Place, &str)> {
        self.files.iter().enumerate().flat_map(|(file, own)| {
            let numbered = (1..).zip(own.code().lines());
            numbered.map(move |(line, text)| (Place { file, line }, text))
        })
    }

    /// What stands between the quotes of each literal, line by line. The name of a header is none.
    pub fn literals(&self) -> Vec<(Place, &str)> {
        let mut literals = Vec::new();
        for (file, own) in self.files.iter().enumerate() {
            let (mut line, mut follows_include) = (1, false);
            for token in lexing::scan(&own.content, own.syntax) {
                if let Some(inside) = token.between_quotes().filter(|_| !follows_include) {
                    let numbered = (line..).zip(own.content[inside].lines());
                    literals.extend(numbered.map(|(line, text)| (Place { file, line }, text)));
                }
                if token.is_code() {
                    follows_include = token.text == "include";
                }
                line += token.text.matches('\n').count() as u32;
            }
        }
        literals
    }

    /// The first line whose code fits.
    pub fn find(&self, fits: impl Fn(&str) -> bool) -> Option<Place> {
        self.lines()
            .find(|(_, code)| fits(code))
            .map(|(place, _)| place)
    }

    pub fn place_of(&self, name: &str, index: usize) -> Option<Place> {
        let only = (self.files.len() == 1).then_some(0);
        let file = self.files.iter().position(|it| it.name == name).or(only)?;
        let line = u32::try_from(index + 1).ok()?;
        Some(Place { file, line })
    }

    pub fn text(&self, place: Place) -> &str {
        let mut lines = self.files[place.file].content.lines();
        lines.nth(place.line as usize - 1).unwrap_or_default()
    }

    /// The place that a line of a report names, as `a.cpp:3` or `"a.py", line 3`.
    pub fn place_in(&self, reported: &str) -> Option<Place> {
        self.place_and_column_in(reported).map(|(place, _)| place)
    }

    pub fn place_and_column_in(&self, reported: &str) -> Option<(Place, Option<usize>)> {
        let reported = self.without_build_folders(reported);
        let found = text::first_name(&reported, &self.spellings)?;
        let file = self.files.iter().position(|it| it.name == found.shown)?;

        let rest = &reported[found.end..];
        let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
        let (line, rest) = leading_number(rest)?;
        let column = rest.strip_prefix(':').and_then(leading_number);
        let line = u32::try_from(line).ok().filter(|&line| line > 0)?;
        let place = Place { file, line };
        // A program can print a report of its own making.
        let code = self.files[file].code().lines().nth(line as usize - 1)?;
        let is_code = !code.trim().is_empty();
        is_code.then_some((place, column.map(|(column, _)| column)))
    }

    /// A compiler records the folder that it ran in, which had another name than the build has now.
    fn without_build_folders(&self, reported: &str) -> String {
        let reported = reported
            .replace("file://", "")
            .replace("command-line-arguments/", "");
        if let Some((before, below)) = reported.split_once(&self.builds)
            && let Some((_, after)) = below.split_once("/files/")
        {
            return format!("{before}{after}");
        }
        reported
    }

    pub fn cause_at(&self, place: Place, mistake: Mistake) -> Cause {
        let line = text::visible(self.text(place).trim().replace('\t', " "));
        Cause {
            mistake,
            file: self.files[place.file].name.clone(),
            line: Some(place.line),
            text: Some(text::clip(&line, WIDEST_LINE)),
            sighting: None,
        }
    }
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}
