//! Where builds, saved outputs and grading results are kept.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use judge_model::{Action, Error, IoContext, Result, message};
use judge_os::digest::Digest;
use judge_os::files::{self, Existing};
use judge_os::sys;

use super::{Workspace, marked, prune};

const BUILDS: &str = "builds";
const CASES: &str = "generated";
const FAILURES: &str = "failed";
const RESULTS: &str = "results";

/// All of it can be deleted at any time. Its root may hold the user's own files, so we write and
/// delete only in [`marked`] folders.
#[derive(Clone)]
pub struct Cache {
    root: PathBuf,
    /// A program knows its own path, which must not lead it to the workspace's cases.
    root_of_builds: PathBuf,
}

impl Cache {
    /// Finds the root, and creates it if need be.
    pub fn locate(workspace: Option<&Workspace>) -> Result<Self> {
        if let Some(root) = variable("JUDGE_CACHE") {
            files::create_folder(&root).map_err(as_trouble_with_cache)?;
            return Ok(Self::at(files::resolve(&root)?));
        }
        let users = Self::at(files::resolve(&users_root()?)?);
        // A download could bring results of its own making.
        let own = workspace.filter(|it| it.manifest().is_file() && it.is_trusted());
        match own.and_then(|workspace| writable_root(&workspace.root.join("target"))) {
            Some(root) => Ok(Self {
                root: files::resolve(&root)?,
                ..users
            }),
            None => Ok(users),
        }
    }

    fn at(root: PathBuf) -> Self {
        let root_of_builds = root.clone();
        Self {
            root,
            root_of_builds,
        }
    }

    /// The cache that holds another judge's builds, unless it has been removed since.
    pub fn around_builds(builds: &Path) -> Option<Self> {
        builds
            .is_dir()
            .then(|| Self::at(files::parent(builds).to_owned()))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Whether the judge made this folder for a cache, whichever that is.
    pub fn is_own_folder(folder: &Path) -> bool {
        marked::is_marked(folder)
    }

    /// The name of each entry must start with a digest, or it is never pruned.
    pub fn builds(&self) -> PathBuf {
        marked::claim(&self.root_of_builds, BUILDS)
    }

    /// Tells why the folder cannot be made, such as a full disk.
    pub fn writable_builds(&self) -> Result<PathBuf> {
        let folder = marked::place(&self.root_of_builds, BUILDS);
        let created = marked::create(&self.root_of_builds, &folder);
        created
            .during(Action::Create, &folder)
            .map_err(as_trouble_with_cache)?;
        Ok(folder)
    }

    /// For the files that generator commands make. Their names start with a digest too.
    pub fn generated(&self) -> PathBuf {
        marked::claim(&self.root, CASES)
    }

    /// For the outputs of failed cases, and for counterexamples.
    pub fn failures(&self) -> PathBuf {
        marked::claim(&self.root, FAILURES)
    }

    /// Keeps an input where the user can find it once `command` has ended.
    pub fn keep_input(&self, command: &str, input: &[u8]) -> Result<PathBuf> {
        let hash = Digest::default().add(input).finish();
        let path = self.failures().join(format!("{command}-{}.in", &hash[..8]));
        files::write_atomically(&path, Existing::Replace, |file| file.write_all(input))?;
        Ok(path)
    }

    /// The parent and the name of the folder for a record.
    pub(super) fn shelf(&self, is_beside_builds: bool) -> (&Path, &'static str) {
        if is_beside_builds {
            (&self.root_of_builds, BUILDS)
        } else {
            (&self.root, RESULTS)
        }
    }

    /// The free path `failed/PROBLEM/FOLDERS/NAME.out`, which no link leads elsewhere.
    pub fn make_room_for_output(
        &self,
        problem: &str,
        folders: &[String],
        name: &str,
    ) -> Result<PathBuf> {
        let mut path = marked::claim(&self.failures(), problem);
        Self::mark_used(&path);
        for folder in folders {
            path.push(folder);
            match fs::create_dir(&path) {
                Err(_) if path.is_symlink() => {
                    return Err(Error::judge(message!("FileError-NotOurs", path)));
                }
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                created => created.during(Action::Create, &path)?,
            }
        }

        path.push(format!("{name}.out"));
        if !is_free_or_plain_file(&path) {
            return Err(Error::judge(message!("FileError-NotOurs", path)));
        }
        // Renaming over a file makes ext4 write the new one to disk first.
        let _ = fs::remove_file(&path);
        Ok(path)
    }

    /// Keeps an entry from being pruned.
    pub fn mark_used(entry: &Path) {
        let _ = sys::touch(entry);
    }

    /// Removes our own entries that nothing has used for a long time.
    pub fn prune(&self) {
        prune::digests(&marked::place(&self.root_of_builds, BUILDS));
        prune::digests(&marked::place(&self.root, CASES));
        prune::failures(&marked::place(&self.root, FAILURES));
        prune::digests(&marked::place(&self.root, RESULTS));
    }
}

fn as_trouble_with_cache(error: Error) -> Error {
    Error::judge(message!("FileError-CacheUnusable", error))
}

pub(super) fn is_free_or_plain_file(path: &Path) -> bool {
    match path.symlink_metadata() {
        Ok(found) => found.is_file(),
        Err(_) => true,
    }
}

/// The path in an environment variable, unless that is empty.
fn variable(name: &str) -> Option<PathBuf> {
    let value = env::var_os(name)?;
    if value.is_empty() {
        return None;
    }
    Some(value.into())
}

fn writable_root(base: &Path) -> Option<PathBuf> {
    let root = base.join("judge");
    (fs::create_dir_all(&root).is_ok() && sys::is_writable(&root)).then_some(root)
}

/// `judge` among the user's caches, or a temporary folder if that cannot be written.
fn users_root() -> Result<PathBuf> {
    let bases = [variable("XDG_CACHE_HOME"), sys::users_caches()];
    let base = bases.into_iter().flatten().find(|path| path.is_absolute());
    if let Some(root) = base.and_then(|base| writable_root(&base)) {
        return Ok(root);
    }
    let root = env::temp_dir().join(format!("judge-cache-{}", sys::user_id()));
    sys::private_folder(&root).during(Action::Create, &root)?;
    Ok(root)
}
