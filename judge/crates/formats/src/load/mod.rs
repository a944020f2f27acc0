//! Reads problems. There is one reader per format, and nothing after this stage knows the format.

mod archive;
mod beside;
mod cases;
mod claims;
mod cms;
mod compete;
mod contest;
mod detect;
mod file_names;
mod filter;
mod hustoj;
mod hydro;
mod kattis;
mod lemon;
mod library_checker;
mod luogu;
mod markup;
mod native;
mod package;
mod pairing;
mod polygon;
mod settings_file;
mod stock;
mod subtasks;
mod task;
mod unused;
mod uoj;

use std::path::{Path, PathBuf};

use judge_model::{Error, Feature, Flaw, Listing, Problem, Result, Trouble, message, text};
use judge_os::files;
use judge_os::sys::Cancel;

pub use archive::{Allowance, unpack, unpack_within};
pub use beside::{CPH_FOLDER, Surroundings, case_folders_of, is_editors_file};
pub use contest::{ContestProblem, problems_of_contest};
pub use detect::is_problems_folder;
pub use file_names::{is_answer, is_case_file, plain_file_name};
pub use filter::CaseFilter;
pub use lemon::contest_of_task;
pub use library_checker::stated_hashes;
pub use native::{parse_layout, with_layout};
use package::Package;
pub use package::is_tool_folder;
pub use stock::comparison as stock_comparison;

/// Keeps unpacked files for as long as their problems are in use.
pub struct Loader {
    cancel: Cancel,
    scratch: Vec<tempfile::TempDir>,
}

impl Loader {
    pub fn new(cancel: Cancel) -> Self {
        Self {
            cancel,
            scratch: Vec::new(),
        }
    }

    /// Reads a folder, a zip or a cargo-compete suite. `trusted` problems may link to files elsewhere.
    pub fn load(&mut self, name: &str, path: &Path, trusted: bool) -> Result<Problem> {
        if let Some(task) = lemon::task_at(path) {
            return completed(task.read(trusted)?, name);
        }
        let real = files::resolve(path)?;
        let is_folder = real.is_dir();
        let mut problem = match files::extension(&real).as_str() {
            _ if is_folder => self.read_folder(Package::scan(&real, trusted)?)?,
            "cdf" => lemon::read_file(&real, &Package::unlisted(files::parent(&real)))?,
            "zip" | "kpp" => self.read_archive(&real, path)?,
            "yml" | "yaml" if compete::is_suite(&real) => compete::read_suite(&real, self)?,
            _ => return Err(Error::bad_file(path, message!("LoadError-NotAProblem"))),
        };

        problem.trusted = trusted && is_folder && problem.format.is_own();
        problem.origin = real.clone();
        completed(problem, name)
    }

    /// Reads the cases that lie beside a source.
    pub fn load_beside(
        &mut self,
        name: &str,
        surroundings: &Surroundings,
        trusted: bool,
    ) -> Result<Problem> {
        let mut problem = if is_problems_folder(surroundings.folder()) {
            self.load(name, surroundings.folder(), trusted)?
        } else {
            completed(surroundings.read_case_files()?, name)?
        };
        surroundings.add_editors_cases(&mut problem, self)?;
        // Subtasks could not be scored around a case that has no verdict.
        if problem.scoring.is_none() {
            problem.edit_rules(|rules| rules.runs_unanswered = true);
        }
        Ok(problem)
    }

    fn read_archive(&mut self, archive: &Path, shown_as: &Path) -> Result<Problem> {
        let folder = self.scratch_folder(shown_as)?;
        archive::unpack(archive, &folder, &self.cancel)?;

        let package = Package::scan_unpacked(&folder)?;
        let mut problem = self.read_folder(package)?;
        problem.unpacked = true;
        Ok(problem)
    }

    fn read_folder(&mut self, package: Package) -> Result<Problem> {
        let mut problem = self.read_by_format(&package)?;
        package::apply_links(&package, &mut problem);
        unused::note(&package, &mut problem)?;
        Ok(problem)
    }

    fn read_by_format(&mut self, package: &Package) -> Result<Problem> {
        if let Some(read) = detect::reader_of(&package.root)? {
            return read(package, self);
        }
        let inner = detect::problems_within(package)?;
        match &inner[..] {
            [] => self.read_plain_cases(package),
            [only] if only.holds_all_cases_of(package) => {
                (only.read)(&package.within(&only.folder), self)
            }
            several => {
                let folders = listing(several.iter().map(|problem| &problem.folder));
                let error = if package.is_unpacked {
                    message!("LoadError-SeveralProblemsInArchive", folders)
                } else {
                    message!("LoadError-SeveralProblems", folders)
                };
                Err(Error::bad_file(&package.root, error))
            }
        }
    }

    fn read_plain_cases(&mut self, package: &Package) -> Result<Problem> {
        let mut problem = native::read(package, self)?;
        if let Some(outer) = detect::problem_around(&package.root) {
            let warning = message!("LoadWarning-PartOfProblem", problem = outer);
            problem.warnings.push(warning.into());
        }
        Ok(problem)
    }

    fn scratch_folder(&mut self, shown_as: &Path) -> Result<PathBuf> {
        // What a killed judge unpacked can be large, so it is worth a search of the whole folder.
        files::drafts::clear_once(&std::env::temp_dir(), usize::MAX);
        let folder = files::scratch_folder()?;
        let path = folder.path().to_owned();
        text::show_as(&path, shown_as);
        self.scratch.push(folder);
        Ok(path)
    }
}

fn completed(mut problem: Problem, name: &str) -> Result<Problem> {
    problem.name = text::printable(name);
    cases::mark_samples(&mut problem);
    for orphan in &problem.orphans {
        let answer = orphan.clone();
        problem.flaws.push(Flaw::AnswerWithoutInput { answer });
    }
    task::check(&problem).map_err(|error| Error::bad_file(&problem.root, error))?;
    subtasks::check(&problem).map_err(|error| Error::bad_file(&problem.root, error))?;
    Ok(problem)
}

/// Whether [`Loader::load`] would look into what lies at a path.
pub fn may_be_problem(path: &Path) -> bool {
    let is_packed = ["zip", "kpp", "yml", "yaml", "cdf"].contains(&files::extension(path).as_str());
    path.is_dir() || is_packed || contest_of_task(path).is_some()
}

/// Refuses a problem because of what `path` asks for.
fn unsupported(path: &Path, feature: Feature) -> Error {
    Error::bad_file(path, Trouble::Unsupported { feature })
}

/// Paths for the user to choose from.
fn listing<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Listing {
    const MOST_SHOWN: usize = 9;
    let names: Vec<String> = paths.map(|path| text::shown(path)).collect();
    Listing::of(&names, MOST_SHOWN)
}
