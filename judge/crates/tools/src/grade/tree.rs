//! Lists all that was handed in, with each zip as one more folder.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use judge_formats::load::{self, Allowance};
use judge_model::{
    Action, Error, IoContext, NoFile, Result, Trouble, UnclearSubmission, message, text,
};
use judge_os::files;
use judge_os::sys::Cancel;
use tempfile::TempDir;

use super::Class;

const MOST_ITEMS: usize = 200_000;
const MOST_DEPTH: usize = 32;
const MOST_NESTED_ZIPS: usize = 3;
const OTHER_ARCHIVES: [&str; 6] = ["rar", "7z", "tar", "gz", "tgz", "xz"];
/// They hold sources that no student wrote.
const TOOL_FOLDERS: [&str; 4] = ["CMakeFiles", "node_modules", "site-packages", "venv"];

pub struct Item {
    pub path: PathBuf,
    /// The way to it from the class's folder.
    pub steps: Vec<Step>,
    pub kind: Kind,
}

#[derive(Clone)]
pub struct Step {
    /// A zip's is without the extension, so it equals that of the folder beside it.
    pub spelling: OsString,
    pub is_zip: bool,
}

impl Step {
    pub fn name(&self) -> String {
        text::name_of(&self.spelling)
    }
}

pub enum Kind {
    Source,
    OtherFile,
    /// Or a zip. What it holds follows it.
    Folder,
    LinkToFolder,
    /// A folder or an archive that cannot be looked into.
    Closed(Box<NoFile>),
}

impl Item {
    pub fn is_source(&self) -> bool {
        matches!(self.kind, Kind::Source)
    }

    pub fn is_file(&self) -> bool {
        matches!(self.kind, Kind::Source | Kind::OtherFile)
    }

    pub fn names(&self) -> Vec<String> {
        self.steps.iter().map(Step::name).collect()
    }

    /// The real folder of one of its steps, or that of a later zip. None for its own step.
    pub fn folder_at(&self, step: usize) -> Option<&Path> {
        let above = &self.steps[..self.steps.len() - 1];
        let last_zip = above.iter().rposition(|step| step.is_zip);
        let climbs = above.len() - last_zip.map_or(step, |zip| zip.max(step));
        if climbs == 0 {
            return None;
        }
        self.path.ancestors().nth(climbs)
    }
}

/// Each folder's entries come in natural order.
pub fn list(class: &Class, root: &Path, scratch: &mut Scratch) -> Result<Vec<Item>> {
    let mut walk = Walk {
        class,
        scratch,
        items: Vec::new(),
    };
    for path in files::list(root)? {
        walk.visit(path, &[])?;
    }
    Ok(walk.items)
}

struct Walk<'a> {
    class: &'a Class<'a>,
    scratch: &'a mut Scratch,
    items: Vec<Item>,
}

impl Walk<'_> {
    fn visit(&mut self, path: PathBuf, above: &[Step]) -> Result<()> {
        if self.items.len() >= MOST_ITEMS {
            let error = message!("ClassError-TooManyFiles", limit = MOST_ITEMS);
            return Err(Error::bad_file(self.class.folder, error));
        }
        let is_folder = path.is_dir();
        if is_folder && !above.is_empty() && self.is_of_tool(&path) {
            return Ok(());
        }

        let extension = files::extension(&path);
        let is_archive = extension == "zip" || OTHER_ARCHIVES.contains(&extension.as_str());
        let is_zip = is_archive && path.is_file() && !path.is_symlink();
        let spelling = if is_zip {
            path.file_stem()
        } else {
            path.file_name()
        };
        let spelling = spelling.unwrap_or_default().to_owned();
        let steps = [above, &[Step { spelling, is_zip }]].concat();

        let mut entries = Vec::new();
        let kind = if is_folder && path.is_symlink() {
            Kind::LinkToFolder
        } else if is_folder || is_zip {
            match self.open(&path, &steps) {
                Ok(found) => {
                    entries = found;
                    Kind::Folder
                }
                Err(NoFile::Unreadable(Error::Interrupted)) => return Err(Error::Interrupted),
                Err(why) => Kind::Closed(why.into()),
            }
        } else if path.is_file() && self.class.is_source(&path) {
            Kind::Source
        } else {
            Kind::OtherFile
        };

        self.items.push(Item {
            path,
            steps: steps.clone(),
            kind,
        });
        for entry in entries {
            self.visit(entry, &steps)?;
        }
        Ok(())
    }

    fn is_of_tool(&self, folder: &Path) -> bool {
        let name = files::file_name(folder);
        let is_known = TOOL_FOLDERS.contains(&name.as_str())
            || name.starts_with("cmake-build-")
            || name.ends_with(".dSYM");
        (is_known || load::is_tool_folder(folder)) && self.class.problem_called(&name).is_none()
    }

    fn open(&mut self, path: &Path, steps: &[Step]) -> Result<Vec<PathBuf>, NoFile> {
        let zips = steps.iter().filter(|step| step.is_zip).count();
        let too_deep = |limit| {
            let path = path.to_owned();
            Err(UnclearSubmission::NestedTooDeep { path, limit }.into())
        };
        if zips > MOST_NESTED_ZIPS {
            return too_deep(MOST_NESTED_ZIPS);
        }
        if steps.len() > MOST_DEPTH {
            return too_deep(MOST_DEPTH);
        }

        let folder = if path.is_dir() {
            path.to_owned()
        } else if files::extension(path) == "zip" {
            self.scratch.unpack(path).map_err(blame_for_zip)?
        } else {
            let path = path.to_owned();
            return Err(UnclearSubmission::OtherArchive { path }.into());
        };
        let entries = files::list(&folder).map_err(NoFile::Unreadable)?;
        // A folder can let us list its names and nothing more.
        if let Some(Err(cause)) = entries.first().map(|entry| entry.symlink_metadata()) {
            return Err(NoFile::Unreadable(Error::unreadable(&folder, &cause)));
        }
        Ok(entries)
    }
}

/// A full disk is not the student's fault, and nor is a limit that others' zips have used up.
fn blame_for_zip(cause: Error) -> NoFile {
    if matches!(cause.in_file(), Some(Trouble::BadArchive(_))) {
        return UnclearSubmission::BadZip { cause }.into();
    }
    NoFile::Unreadable(cause)
}

pub struct Scratch {
    cancel: Cancel,
    /// Made on first use.
    root: Option<TempDir>,
    folder_count: usize,
    /// All zips of a class share it, however they are nested.
    allowance: Allowance,
}

impl Scratch {
    pub fn new(cancel: &Cancel) -> Self {
        Self {
            cancel: cancel.clone(),
            root: None,
            folder_count: 0,
            allowance: Allowance::default(),
        }
    }

    fn new_folder(&mut self) -> Result<PathBuf> {
        let root = match self.root.take() {
            Some(root) => root,
            None => files::scratch_folder()?,
        };
        self.folder_count += 1;
        let folder = root.path().join(self.folder_count.to_string());
        self.root = Some(root);
        files::create_folder(&folder)?;
        Ok(folder)
    }

    /// Returns the folder with its content, which reports call by the zip's name.
    pub fn unpack(&mut self, zip: &Path) -> Result<PathBuf> {
        let folder = self.new_folder()?;
        text::show_as(&folder, Path::new(&text::shown(zip)));
        load::unpack_within(&mut self.allowance, zip, &folder, &self.cancel)?;
        Ok(folder)
    }

    /// Copies files into one new folder, each under the name beside it. Reports keep their own names.
    pub fn gather(&mut self, named: &[(&Path, &str)]) -> Result<PathBuf> {
        let folder = self.new_folder()?;
        for &(original, name) in named {
            let copy = folder.join(name);
            fs::copy(original, &copy).during(Action::Read, original)?;
            text::show_as(&copy, Path::new(&text::shown(original)));
        }
        Ok(folder)
    }
}
