//! The files of a problem, with the promise that no link leads out of its repository.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use judge_model::{Error, Flaw, Problem, ProgramRef, Result, Trouble, message, text};
use judge_os::{files, sys};
use walkdir::{DirEntry, WalkDir};

use super::file_names::{is_case_file, relative_path};

const MOST_FILES: usize = 2_000_000;
/// Links to folders can multiply a tree without making a loop.
const MOST_FOLDER_LINKS: usize = 1000;

pub struct Package {
    pub root: PathBuf,
    pub files: Vec<PathBuf>,
    /// Each before those within it.
    pub folders: Vec<PathBuf>,
    pub is_unpacked: bool,
    /// Links and paths must stay within this folder, if there is one.
    fence: Option<PathBuf>,
    /// Links that cannot be followed, but that judging a solution does not need.
    pub bad_links: Vec<BadLink>,
}

#[derive(Clone)]
pub struct BadLink {
    pub path: PathBuf,
    pub error: Error,
}

impl Package {
    /// A folder whose files are not needed, only its bounds.
    pub fn unlisted(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            files: Vec::new(),
            folders: Vec::new(),
            is_unpacked: false,
            fence: Some(fence_around(root)),
            bad_links: Vec::new(),
        }
    }

    /// Lists everything below `root`. Only a `trusted` package may link to files elsewhere.
    pub fn scan(root: &Path, trusted: bool) -> Result<Self> {
        let mut package = Self::unlisted(root);
        if trusted {
            package.trust();
        }
        package.listed()
    }

    /// Lets its links lead anywhere.
    pub fn trust(&mut self) {
        self.fence = None;
    }

    /// Lists what a zip was unpacked to. Its links stay inside, wherever the scratch folder lies.
    pub fn scan_unpacked(root: &Path) -> Result<Self> {
        let mut package = Self::unlisted(root);
        package.fence = Some(root.to_owned());
        package.is_unpacked = true;
        Ok(package.listed()?.unwrapped())
    }

    fn listed(self) -> Result<Self> {
        let (root, mut package) = (&self.root.clone(), self);
        let mut folder_links = 0;
        let walk = WalkDir::new(root).follow_links(true).into_iter();
        let mut walk = walk.filter_entry(keep_or_clear);
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                // Editors lock files with dangling links.
                Err(error) if is_about_litter(&error) => continue,
                Err(error) => {
                    package.pass_over(error.path().unwrap_or(root), walk_error(root, &error))?;
                    continue;
                }
            };
            if entry.path_is_symlink() {
                if let Err(error) = package.check_inside(entry.path()) {
                    package.pass_over(entry.path(), error)?;
                    if entry.file_type().is_dir() {
                        walk.skip_current_dir();
                    }
                    continue;
                }
                folder_links += usize::from(entry.file_type().is_dir());
            }
            package.add(entry)?;

            let most_listed = package.files.len().max(package.folders.len());
            if most_listed > MOST_FILES || folder_links > MOST_FOLDER_LINKS {
                let error = message!(
                    "PackageError-TooManyFiles",
                    most_files = MOST_FILES,
                    most_links = MOST_FOLDER_LINKS
                );
                return Err(Error::bad_file(root, error));
            }
        }
        package.folders.sort();
        Ok(package)
    }

    fn pass_over(&mut self, path: &Path, error: Error) -> Result<()> {
        let below = path.strip_prefix(&self.root).unwrap_or(path);
        if self.is_unpacked || !path.is_symlink() || !is_dispensable(below) {
            return Err(error);
        }
        let path = path.to_owned();
        self.bad_links.push(BadLink { path, error });
        Ok(())
    }

    /// The folder that its links may lead to anywhere in, unless it is the user's own.
    pub fn fence(&self) -> Option<&Path> {
        self.fence.as_deref()
    }

    fn add(&mut self, entry: DirEntry) -> Result<()> {
        if entry.file_type().is_file() {
            self.files.push(entry.into_path());
        } else if entry.file_type().is_dir() {
            if entry.depth() > 0 {
                self.folders.push(entry.into_path());
            }
        } else if is_case_file(entry.path()) {
            return Err(Error::bad_file(
                entry.path(),
                message!("PackageError-NotAPlainFile"),
            ));
        }
        Ok(())
    }

    fn check_inside(&self, path: &Path) -> Result<()> {
        let target = files::resolve(path)?;
        if let Some(fence) = &self.fence
            && !is_within(&target, fence)
        {
            return Err(Error::bad_file(path, Trouble::LinkLeaves { target }));
        }
        Ok(())
    }

    /// Steps into the folders that an archiver wrapped around the files.
    fn unwrapped(mut self) -> Self {
        while let Some(wrapper) = self.wrapper() {
            self = self.within(wrapper);
        }
        self
    }

    fn wrapper(&self) -> Option<&Path> {
        let first = self.folders.first()?;
        let holds_all = self.files.iter().all(|file| file.starts_with(first));
        let names_cases = first.ends_with("sample") || first.ends_with("secret");
        (holds_all && !names_cases).then_some(first)
    }

    /// The part of it that lies in one of its folders.
    pub fn within(&self, folder: &Path) -> Self {
        let is_inside = |path: &&PathBuf| path.starts_with(folder) && *path != folder;
        Self {
            root: folder.to_owned(),
            files: self.files.iter().filter(is_inside).cloned().collect(),
            folders: self.folders.iter().filter(is_inside).cloned().collect(),
            is_unpacked: self.is_unpacked,
            fence: self.fence.clone(),
            bad_links: self.bad_links.clone(),
        }
    }

    /// A path that `named_in` gives. It need not exist, but it may not lead out.
    pub fn place(&self, name: &str, named_in: &Path) -> Result<PathBuf> {
        let Some(relative) = relative_path(name) else {
            let error = Trouble::NamesOutside { name: name.into() };
            return Err(Error::bad_file(named_in, error));
        };
        let path = self.root.join(relative);
        let exists = |path: &&Path| path.symlink_metadata().is_ok();
        if let Some(existing) = path.ancestors().find(exists) {
            self.check_inside(existing)?;
        }
        Ok(path)
    }

    /// [`Package::place`], except that the user's own problem may name any path.
    pub fn place_or_own(&self, name: &str, named_in: &Path) -> Result<PathBuf> {
        match self.fence {
            Some(_) => self.place(name, named_in),
            None => Ok(self.root.join(name)),
        }
    }

    /// The first of these files that it has.
    pub fn first_of(&self, names: &[&str]) -> Option<PathBuf> {
        let mut paths = names.iter().map(|name| self.root.join(name));
        paths.find(|path| path.is_file())
    }

    /// A path below the root, as text.
    pub fn name_of(&self, path: &Path) -> String {
        text::printable(text::name_of(path.strip_prefix(&self.root).unwrap_or(path)))
    }
}

/// Build and package folders that tools keep beside a user's cases.
pub fn is_tool_folder(path: &Path) -> bool {
    const MARKS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];
    path.ends_with("node_modules") || MARKS.iter().any(|mark| path.join(mark).exists())
}

/// Whether an entry belongs to the package. A draft that a killed judge left is removed on the way.
fn keep_or_clear(entry: &DirEntry) -> bool {
    if entry.depth() == 0 {
        return true;
    }
    if files::is_litter(&entry.file_name().to_string_lossy()) {
        if entry.file_type().is_file() {
            files::drafts::clear_if_abandoned(entry.path());
        }
        return false;
    }
    !(entry.file_type().is_dir() && is_tool_folder(entry.path()))
}

fn is_about_litter(error: &walkdir::Error) -> bool {
    let Some(path) = error.path() else {
        return false;
    };
    error.depth() > 0 && files::is_litter(&files::file_name(path))
}

fn walk_error(root: &Path, error: &walkdir::Error) -> Error {
    let path = error.path().unwrap_or(root);
    match error.io_error() {
        Some(cause) if cause.kind() == ErrorKind::NotFound && path.is_symlink() => {
            Error::bad_file(path, message!("PackageError-LinkToNothing"))
        }
        Some(cause) if !sys::is_link_loop(cause) => Error::unreadable(path, cause),
        _ => Error::bad_file(path, message!("PackageError-LinkLoop")),
    }
}

/// They hold the user's credentials and history, and nothing of a problem's.
const VERSION_FOLDERS: [&str; 3] = [".git", ".hg", ".svn"];
/// These mark the top of a contest that was downloaded without its history.
const CONTEST_FILES: [&str; 2] = ["contest.yaml", "problems.yaml"];

const DISPENSABLE_FOLDERS: [&str; 17] = [
    "statement",
    "statements",
    "problem_statement",
    "problem_slide",
    "solution",
    "testo",
    "attachments",
    "att",
    "generators",
    "testdata_tools",
    "input_visualizer",
    "output_visualizer",
    "visualizers",
    "answer_validators",
    "input_validators",
    "input_format_validators",
    "submissions",
];
const DOCUMENTS: [&str; 7] = ["md", "tex", "pdf", "png", "jpg", "svg", "html"];

/// The repository that holds a folder, or else the folder itself. A home folder under version control is none.
pub fn fence_around(folder: &Path) -> PathBuf {
    let home = std::env::home_dir().and_then(|home| files::resolve(&home).ok());
    let holds_home = |above: &Path| home.as_ref().is_some_and(|home| home.starts_with(above));
    let nearest = |marks: &[&str]| {
        let mut above = folder.ancestors().take_while(|above| !holds_home(above));
        above.find(|above| marks.iter().any(|mark| above.join(mark).exists()))
    };
    let top = nearest(&VERSION_FOLDERS).or_else(|| nearest(&CONTEST_FILES));
    top.unwrap_or(folder).to_owned()
}

pub fn is_within(target: &Path, fence: &Path) -> bool {
    let is_version_folder =
        |part: &std::ffi::OsStr| VERSION_FOLDERS.iter().any(|name| part == *name);
    let below = target.strip_prefix(fence);
    below.is_ok_and(|below| !below.iter().any(is_version_folder))
}

/// Takes a path below the package.
pub fn is_dispensable(link: &Path) -> bool {
    let is_at_top = link.iter().count() == 1;
    if is_at_top && DOCUMENTS.contains(&&*files::extension(link)) {
        return true;
    }
    // A reader would open these, or list them.
    let is_read = is_at_top || files::extension(link) == "yaml";
    let is_listed = link.starts_with("submissions") && link.iter().count() == 2;
    let is_tools = link == Path::new("testdata_tools");
    let is_aside = DISPENSABLE_FOLDERS
        .iter()
        .any(|name| link.starts_with(name));
    is_tools || (is_aside && !is_read && !is_listed)
}

/// Makes a flaw of each link that was passed over, and leaves out the programs that hold one.
pub fn apply_links(package: &Package, problem: &mut Problem) {
    for link in &package.bad_links {
        let holds_link = |path: &Path| link.path.starts_with(path);
        problem.submissions.retain(|one| !holds_link(&one.path));
        problem
            .validators
            .retain(|one| !matches!(&one.program, ProgramRef::Path(path) if holds_link(path)));
        problem.flaws.push(Flaw::Error(link.error.clone()));
    }
    problem.assembly_mut().repository = package.fence().map(Path::to_owned);
}
