//! Writes files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use judge_model::{Action, Error, IoContext, Result, message};
use tempfile::NamedTempFile;

use super::{drafts, is_stream, parent};
use crate::sys::{self, RealPath};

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
