//! Reading and writing users' files without losing or misreading any.

pub mod drafts;

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Component, Path, PathBuf};

use judge_model::{Action, Error, IoContext, Result, Size, message, text};
use tempfile::NamedTempFile;
use walkdir::{DirEntry, WalkDir};

use crate::sys::{self, RealPath};
pub use drafts::scratch_folder;

/// Reads a whole file of at most `limit` bytes.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    read_start(path, limit + 1, &mut bytes).map_err(|cause| Error::unreadable(path, &cause))?;
    if bytes.len() as u64 > limit {
        let limit = Size(limit);
        return Err(Error::bad_file(path, message!("FileError-TooLarge", limit)));
    }
    Ok(bytes)
}

/// Reads a text file in any encoding that editors save, with plain line ends.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    match text::decode(&read_limited(path, limit)?) {
        Some(text) if !text.contains('\0') => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        _ => Err(Error::bad_file(path, message!("FileError-NotText"))),
    }
}

/// The first bytes of a file, or none if it cannot be read.
pub fn head(path: &Path, length: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = read_start(path, length, &mut bytes);
    bytes
}

fn read_start(path: &Path, length: u64, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let (file, _) = sys::open_regular(path)?;
    file.take(length).read_to_end(bytes)
}

const LITTER_NAMES: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];

/// A folder's entries in natural order.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = all_entries(folder).map_err(|cause| Error::unreadable(folder, &cause))?;
    paths.retain(|path| !is_litter(&file_name(path)));
    paths.sort_by(|a, b| text::natural_order(&file_name(a), &file_name(b)));
    Ok(paths)
}

fn all_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    Ok(paths)
}

/// [`list`], where a folder that is not there has no entries.
pub fn list_if_present(folder: &Path) -> Result<Vec<PathBuf>> {
    if folder.is_dir() {
        list(folder)
    } else {
        Ok(Vec::new())
    }
}

/// Every file below a folder, in a fixed order. Links are listed, not followed.
pub fn walk(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_wanted =
        |entry: &DirEntry| entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy());
    WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
        .flatten()
        .filter(|entry| !entry.file_type().is_dir())
        .map(DirEntry::into_path)
}

pub fn is_litter(name: &str) -> bool {
    let is_hidden = name.starts_with('.');
    let is_autosave = name.starts_with('#') && name.ends_with('#');
    let is_backup = name.ends_with('~');
    let has_name = |known: &&str| name.eq_ignore_ascii_case(known);
    is_hidden || is_autosave || is_backup || LITTER_NAMES.iter().any(has_name)
}

/// Linux gives up on a path after as many.
const MOST_LINKS_FOLLOWED: usize = 40;

pub fn file_name(path: &Path) -> String {
    text::name_of(path.file_name().unwrap_or_default())
}

pub fn stem(path: &Path) -> String {
    text::name_of(path.file_stem().unwrap_or_default())
}

/// The extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// The folder that holds a path, which for a bare name is `.`.
pub fn parent(path: &Path) -> &Path {
    match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    }
}

/// The absolute path, with links resolved, of a file that the user named.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    path.real_path()
        .map_err(|cause| Error::unreadable(path, &cause))
}

/// [`resolve`] for a file that is still to be written, in folders that may not exist yet either.
pub fn destination(path: &Path) -> PathBuf {
    let mut real = with_real_folder(path);
    for _ in 0..MOST_LINKS_FOLLOWED {
        match fs::read_link(&real) {
            Ok(target) => real = with_real_folder(&parent(&real).join(target)),
            Err(_) => break,
        }
    }
    real
}

/// The absolute path with every link resolved but its last part.
pub fn with_real_folder(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    if let Ok(folder) = parent(path).real_path() {
        return folder.join(name);
    }

    // The folder does not exist yet, so resolve as much of it as does.
    let mut folder = Path::new(".").real_path().unwrap_or_default();
    for part in parent(path).components() {
        if part == Component::ParentDir {
            folder.pop();
        } else {
            folder.push(part);
            folder = folder.real_path().unwrap_or(folder);
        }
    }
    folder.join(name)
}

/// Whether anything has this path, be it a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether a path leads to a device or a pipe.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// What to do about a file that is there already.
#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    /// It stays, and the writing fails.
    Keep,
    /// Through a symbolic link, this replaces the file that it leads to.
    Replace,
    /// A symbolic link becomes a file, and what it led to stays as it is.
    ReplaceLink,
}

/// Writes a file so that readers see all of it or none of it. A replaced file keeps its mode.
pub fn write_atomically(
    path: &Path,
    existing: Existing,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    // Renaming over /dev/stdout or a named pipe would replace the thing itself.
    if existing == Existing::Replace && is_stream(path) {
        let stream = File::options().append(true).open(path);
        let stream = stream.during(Action::Write, path)?;
        return write_buffered(&stream, write).during(Action::Write, path);
    }

    let target = match existing {
        Existing::ReplaceLink => path.to_owned(),
        _ => path.real_path().unwrap_or_else(|_| path.to_owned()),
    };
    create_folder(parent(&target))?;
    let draft = draft_for(&target, existing).during(Action::Write, path)?;
    write_buffered(draft.as_file(), write).during(Action::Write, path)?;

    if existing != Existing::Keep {
        sys::await_replaceable(&target).during(Action::Write, path)?;
    }
    let placed = match existing {
        Existing::Keep => draft.persist_noclobber(&target),
        Existing::Replace | Existing::ReplaceLink => draft.persist(&target),
    };
    match placed.map_err(|failure| failure.error) {
        Ok(_) => Ok(()),
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => Err(already_exists(path)),
        Err(cause) => Err(Error::io(Action::Write, path, &cause)),
    }
}

/// [`write_atomically`] for a file that must not exist yet.
pub fn write_new(path: &Path, content: &[u8]) -> Result<()> {
    write_atomically(path, Existing::Keep, |file| file.write_all(content))
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).during(Action::Create, path)
}

pub fn already_exists(path: &Path) -> Error {
    Error::bad_file(path, message!("FileError-AlreadyExists"))
}

/// An empty file beside the target, which nobody can read who cannot read what it replaces.
fn draft_for(target: &Path, existing: Existing) -> io::Result<NamedTempFile> {
    let replaces = existing != Existing::Keep && target.is_file();
    let draft = drafts::file(parent(target), replaces)?;
    // The target may have been removed since we looked.
    if replaces
        && let Err(cause) = sys::copy_access(target, draft.as_file())
        && cause.kind() != io::ErrorKind::NotFound
    {
        return Err(cause);
    }
    Ok(draft)
}

fn write_buffered(
    file: &File,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    write(&mut writer)?;
    writer.flush()
}
