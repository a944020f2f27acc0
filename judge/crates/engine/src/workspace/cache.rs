//! Where builds, saved outputs and grading results are kept.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use judge_model::{Action, Error, IoContext, Result, message};
use judge_os::digest::Digest;
use judge_os::files::{self, Existing, drafts};
use judge_os::sys;

use super::Workspace;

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
        is_marked(folder)
    }

    /// The name of each entry must start with a digest, or it is never pruned.
    pub fn builds(&self) -> PathBuf {
        claim_folder(&self.root_of_builds, BUILDS)
    }

    /// Tells why the folder cannot be made, such as a full disk.
    pub fn writable_builds(&self) -> Result<PathBuf> {
        let folder = place_mark(&self.root_of_builds, BUILDS);
        let created = create_marked_folder(&self.root_of_builds, &folder);
        created
            .during(Action::Create, &folder)
            .map_err(as_trouble_with_cache)?;
        Ok(folder)
    }

    /// For the files that generator commands make. Their names start with a digest too.
    pub fn generated(&self) -> PathBuf {
        claim_folder(&self.root, CASES)
    }

    /// For the outputs of failed cases, and for counterexamples.
    pub fn failures(&self) -> PathBuf {
        claim_folder(&self.root, FAILURES)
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
        let mut path = claim_folder(&self.failures(), problem);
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
        prune_digests(&place_mark(&self.root_of_builds, BUILDS));
        prune_digests(&place_mark(&self.root, CASES));
        prune_failures(&place_mark(&self.root, FAILURES));
        prune_digests(&place_mark(&self.root, RESULTS));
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

/// Backup tools, and our own search for cases, pass over a folder with this name and first line in it.
const MARK: &str = "CACHEDIR.TAG";
const MARK_TEXT: &str = "Signature: 8a477f597d28d172789f06886806bc55\n\
                         # `judge` made this folder, and removes old files from it.\n";

pub fn mark_in(folder: &Path) -> PathBuf {
    folder.join(MARK)
}

/// A link to such a folder is not one: the user made the link.
pub fn is_marked(folder: &Path) -> bool {
    // One byte more shows whether the file goes on.
    let start = files::head(&mark_in(folder), MARK_TEXT.len() as u64 + 1);
    start == MARK_TEXT.as_bytes() && !folder.is_symlink()
}

/// Marks a folder that is known to be ours.
pub fn mark(folder: &Path) -> io::Result<()> {
    fs::File::create_new(mark_in(folder))?.write_all(MARK_TEXT.as_bytes())
}

/// Where our folder called `name` is or belongs: at `NAME`, or at `NAME.judge` if that is the user's.
pub fn place_mark(parent: &Path, name: &str) -> PathBuf {
    let mut folder = parent.join(name);
    let mut taken = 0;
    while files::is_taken(&folder) && !is_marked(&folder) {
        taken += 1;
        folder = match taken {
            1 => parent.join(format!("{name}.judge")),
            _ => parent.join(format!("{name}.judge{taken}")),
        };
    }
    folder
}

/// [`place`], with the folder created. If it cannot be, whoever writes there finds out why.
pub fn claim_folder(parent: &Path, name: &str) -> PathBuf {
    let folder = place_mark(parent, name);
    let _ = create_marked_folder(parent, &folder);
    folder
}

/// The folder appears together with its mark, so that another judge never takes it for the user's.
pub fn create_marked_folder(parent: &Path, folder: &Path) -> io::Result<()> {
    if folder.exists() {
        return Ok(());
    }
    fs::create_dir_all(parent)?;
    let draft = tempfile::Builder::new()
        .prefix(drafts::HIDDEN)
        .tempdir_in(parent)?;
    mark(draft.path())?;
    fs::rename(draft.path(), folder).or_else(|cause| is_marked(folder).then_some(()).ok_or(cause))
}

const DAY: Duration = Duration::from_secs(24 * 3600);
const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 3600);
const COUNTEREXAMPLE_DIGITS: usize = 8;
const OLD_DRAFT_CHARACTERS: usize = 6;

/// Prunes a folder whose entries are named by digests.
pub fn prune_digests(folder: &Path) {
    for path in entries_if_due(folder) {
        let name = files::file_name(&path);
        let is_unused = leading_hex_digits(&name) == Digest::DIGITS && age(&path) > KEPT_UNUSED;
        if is_unused || is_old_unlocked_draft(&path) {
            remove(&path);
        } else {
            drafts::clear_if_abandoned(&path);
        }
    }
}

/// Prunes the folder of saved outputs and counterexamples.
pub fn prune_failures(folder: &Path) {
    for path in entries_if_due(folder) {
        if age(&path) <= KEPT_UNUSED {
            continue;
        }
        if is_marked(&path) {
            remove_outputs(&path);
        } else if is_counterexample(&path) {
            remove(&path);
        }
    }
}

/// A marked folder's entries, at most once a day. The mark's date tells the last time.
fn entries_if_due(folder: &Path) -> Vec<PathBuf> {
    let mark = mark_in(folder);
    if age(&mark) < DAY {
        return Vec::new();
    }
    Cache::mark_used(&mark);

    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    entries.flatten().map(|entry| entry.path()).collect()
}

/// Zero for what is missing or dated in the future.
fn age(path: &Path) -> Duration {
    match path.symlink_metadata().and_then(|found| found.modified()) {
        Ok(modified) => modified.elapsed().unwrap_or_default(),
        Err(_) => Duration::ZERO,
    }
}

fn leading_hex_digits(name: &str) -> usize {
    name.bytes().take_while(u8::is_ascii_hexdigit).count()
}

/// `stress-DIGEST.in` or `try-DIGEST.in`
fn is_counterexample(path: &Path) -> bool {
    let name = files::file_name(path);
    let Some(rest) = name.strip_prefix("stress-").or(name.strip_prefix("try-")) else {
        return false;
    };
    let (digest, extension) = rest.split_at(leading_hex_digits(rest));
    digest.len() == COUNTEREXAMPLE_DIGITS && extension == ".in" && path.is_file()
}

/// The first release took no locks on its drafts, but no build lasts a day.
fn is_old_unlocked_draft(path: &Path) -> bool {
    let name = files::file_name(path);
    let Some(random) = name.trim_start_matches('.').strip_prefix("judge-") else {
        return false;
    };
    random.len() == OLD_DRAFT_CHARACTERS
        && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && age(path) > DAY
}

/// We make no links here, so one is the user's.
fn remove(path: &Path) {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => _ = sys::remove_tree(path),
        Ok(found) if found.is_file() => _ = fs::remove_file(path),
        _ => {}
    }
}

/// Removes a problem's saved outputs, and its folder unless something else is in it.
fn remove_outputs(folder: &Path) {
    let below = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .contents_first(true);
    for entry in below.into_iter().flatten() {
        if entry.file_type().is_dir() {
            let _ = fs::remove_dir(entry.path());
        } else if files::extension(entry.path()) == "out" {
            remove(entry.path());
        }
    }

    let holds_only_mark = fs::read_dir(folder).is_ok_and(|entries| entries.count() == 1);
    if holds_only_mark && fs::remove_file(mark_in(folder)).is_ok() {
        let _ = fs::remove_dir(folder);
    }
}
