//! What building must know about a problem's cases. They are read only if a source is not in UTF-8.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use judge_model::{Format, Problem, ProgramRef, Role, text};
use judge_os::files;
use judge_os::sys::RealPath;

use super::paths::real_path;

const MOST_SAMPLED: usize = 500;
const SAMPLE_BYTES: u64 = 64 * 1024;

#[derive(Debug)]
pub struct CaseFiles {
    pub root: PathBuf,
    name: String,
    /// Expected outputs and then inputs, which show the problem's encoding.
    sampled: Vec<PathBuf>,
    /// Those whose names do not show that they belong to a case.
    disguised: Vec<PathBuf>,
    /// Those that hold cases, as the problem spells them.
    folders: HashSet<PathBuf>,
    real: OnceLock<RealPlaces>,
    programs: HashSet<PathBuf>,
    submissions: HashSet<PathBuf>,
    /// The start of the first of the sampled files that is not all ASCII.
    first_text: OnceLock<Option<Vec<u8>>>,
}

#[derive(Debug)]
struct RealPlaces {
    disguised: HashSet<PathBuf>,
    folders: HashSet<PathBuf>,
}

impl CaseFiles {
    pub fn of(problem: &Problem) -> Self {
        let first = || problem.cases.iter().take(MOST_SAMPLED);
        let answers = first().map(|case| case.answer.clone());
        let inputs = first().map(|case| case.input.path().to_owned());

        let mut disguised = Vec::new();
        if problem.format != Format::BesideSource {
            disguised.push(problem.origin.clone());
        }
        let mut folders: HashSet<&Path> = HashSet::new();
        for case in problem.cases.iter().chain(&problem.left_out) {
            for path in [case.input.path(), &case.answer] {
                folders.insert(files::parent(path));
                let extension = path.extension().unwrap_or_default();
                if !["in", "out", "ans"].iter().any(|usual| extension == *usual) {
                    disguised.push(path.to_owned());
                }
            }
        }
        let programs = problem.programs(Role::TOOLS).into_iter();
        let programs = programs.filter_map(|(_, program)| match program {
            ProgramRef::Path(path) => Some(real_path(path)),
            _ => None,
        });
        Self {
            folders: folders.into_iter().map(Path::to_owned).collect(),
            programs: programs.collect(),
            submissions: problem
                .submissions
                .iter()
                .map(|it| real_path(&it.path))
                .collect(),
            root: problem.root.clone(),
            name: problem.name.clone(),
            sampled: answers.chain(inputs).collect(),
            disguised,
            real: OnceLock::new(),
            first_text: OnceLock::new(),
        }
    }

    pub fn belong_to(&self, problem: &Problem) -> bool {
        self.root == problem.root && self.name == problem.name
    }

    /// Whether a file holds an input or an expected output, although its name does not say so.
    pub fn include(&self, real: &Path) -> bool {
        self.real().disguised.contains(real)
    }

    /// The real folders that hold a case's file.
    pub fn folders(&self) -> &HashSet<PathBuf> {
        &self.real().folders
    }

    pub fn lie_in(&self, real_folder: &Path) -> bool {
        self.folders().contains(real_folder)
    }

    pub fn has_program(&self, real: &Path) -> bool {
        self.programs.contains(real) || self.has_submission(real)
    }

    pub fn has_submission(&self, real: &Path) -> bool {
        self.submissions.contains(real)
    }

    fn real(&self) -> &RealPlaces {
        self.real.get_or_init(|| {
            let entries = self
                .folders
                .iter()
                .flat_map(std::fs::read_dir)
                .flatten()
                .flatten();
            let links = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_symlink()));
            let mut paths = Vec::from_iter(links.map(|link| link.path()));
            paths.retain(|link| judge_formats::load::is_case_file(link));
            let paths = paths.iter().chain(&self.disguised);
            let disguised: HashSet<PathBuf> = paths.flat_map(|path| path.real_path()).collect();

            let mut folders: HashSet<PathBuf> =
                self.folders.iter().map(|it| real_path(it)).collect();
            let of_files = disguised.iter().filter(|path| path.is_file());
            folders.extend(of_files.map(|file| files::parent(file).to_owned()));
            RealPlaces { disguised, folders }
        })
    }

    /// Whether a source in GBK must stay so, because the cases are in GBK too.
    pub fn match_gbk_source(&self, source: &[u8]) -> bool {
        let found = self.first_text.get_or_init(|| {
            let mut texts = self.sampled.iter();
            texts.find_map(|path| text_beyond_ascii(path))
        });
        let Some(sample) = found else {
            return false;
        };
        match str::from_utf8(sample) {
            Err(_) => text::from_gbk(sample).is_some(),
            // A few words, such as 谢谢, are valid as UTF-8 too. The source then holds the same bytes.
            Ok(text) => {
                let mut words = text.split(|c: char| c.is_ascii());
                let Some(word) = words.find(|word| !word.is_empty()) else {
                    return false;
                };
                memchr::memmem::find(source, word.as_bytes()).is_some()
            }
        }
    }
}

/// The start of a file, if not all of that is ASCII.
fn text_beyond_ascii(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = files::head(path, SAMPLE_BYTES);
    if bytes.len() as u64 == SAMPLE_BYTES {
        // The last character may be cut in two. In neither encoding does a part of one look like a space.
        let end = bytes.iter().rposition(u8::is_ascii_whitespace)?;
        bytes.truncate(end);
    }

    let has_mark = encoding_rs::Encoding::for_bom(&bytes).is_some();
    if bytes.is_ascii() {
        None
    } else if has_mark {
        // A byte-order mark settles that the cases are not in GBK, as an empty sample does.
        Some(Vec::new())
    } else {
        Some(bytes)
    }
}

impl PartialEq for CaseFiles {
    fn eq(&self, other: &Self) -> bool {
        self.root == other.root && self.name == other.name
    }
}

impl Eq for CaseFiles {}

impl Hash for CaseFiles {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.root.hash(state);
    }
}
