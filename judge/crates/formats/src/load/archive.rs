//! Unpacks a zip into a scratch folder, and nowhere else.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use judge_model::{Action, Error, IoContext, MIB, Message, Result, Size, Trouble, message, text};
use judge_os::files;
use judge_os::sys::{self, Cancel};

use super::file_names::{is_case_file, relative_path};

const MOST_ENTRIES: usize = 200_000;
const MOST_BYTES: u64 = 4096 * MIB;
const MOST_DEPTH: usize = 32;
const LONGEST_NAME: usize = 255;
const LONGEST_LINK: u64 = 1024;

type Zip = zip::ZipArchive<BufReader<File>>;

/// How much of the limits some archives have used, which share them.
#[derive(Default)]
pub struct Allowance {
    entries: usize,
    bytes: u64,
}

pub fn unpack(archive: &Path, into: &Path, cancel: &Cancel) -> Result<()> {
    unpack_within(&mut Allowance::default(), archive, into, cancel)
}

pub fn unpack_within(
    used: &mut Allowance,
    archive: &Path,
    into: &Path,
    cancel: &Cancel,
) -> Result<()> {
    let unpacker = Unpacker {
        archive,
        into,
        cancel,
    };
    let (file, _) =
        sys::open_regular(archive).map_err(|cause| Error::unreadable(archive, &cause))?;
    let mut zip = Zip::new(BufReader::new(file)).map_err(|cause| unpacker.damaged(cause))?;

    // Everything is checked before anything is written.
    let entries = unpacker.list(&mut zip, used)?;

    // With all folders made first, no link can become part of a path that we write to.
    for entry in &entries {
        unpacker.placed(fs::create_dir_all(entry.folder()), &entry.path)?;
    }

    let mut buffer = vec![0; 256 * 1024];
    for entry in entries.iter().filter(|entry| !entry.is_folder) {
        unpacker.extract(&mut zip, entry, &mut buffer)?;
    }
    Ok(())
}

struct Entry {
    index: usize,
    is_folder: bool,
    /// Where it goes.
    path: PathBuf,
}

impl Entry {
    /// The deepest folder that it needs.
    fn folder(&self) -> &Path {
        if self.is_folder {
            &self.path
        } else {
            files::parent(&self.path)
        }
    }
}

struct Unpacker<'a> {
    archive: &'a Path,
    into: &'a Path,
    cancel: &'a Cancel,
}

impl Unpacker<'_> {
    /// The entries worth unpacking, if the whole archive is safe and within the limits.
    fn list(&self, zip: &mut Zip, used: &mut Allowance) -> Result<Vec<Entry>> {
        if zip.len() > MOST_ENTRIES {
            return Err(self.refuse(message!(
                "ArchiveError-TooManyEntries",
                count = zip.len(),
                limit = MOST_ENTRIES
            )));
        }

        let mut entries = Vec::new();
        let mut total_bytes = 0u64;
        for index in 0..zip.len() {
            let stored = zip
                .by_index_raw(index)
                .map_err(|cause| self.damaged(cause))?;
            let name = decode_name(stored.name_raw());
            let is_folder = name.ends_with(['/', '\\']);
            let path = checked_path(&name, is_folder).map_err(|error| self.refuse(error))?;

            total_bytes = total_bytes.saturating_add(stored.size());
            if total_bytes > MOST_BYTES {
                let limit = Size(MOST_BYTES);
                return Err(self.refuse(message!("ArchiveError-TooLarge", limit)));
            }

            let is_litter = path
                .iter()
                .any(|part| part != ".timelimit" && files::is_litter(&part.to_string_lossy()));
            if !is_litter && path.file_name().is_some() {
                let path = self.into.join(path);
                entries.push(Entry {
                    index,
                    is_folder,
                    path,
                });
            }
        }

        if used.entries + zip.len() > MOST_ENTRIES || used.bytes + total_bytes > MOST_BYTES {
            return Err(Error::bad_file(
                self.archive,
                Trouble::OverSharedLimit {
                    entries: MOST_ENTRIES,
                    size: Size(MOST_BYTES),
                },
            ));
        }
        used.entries += zip.len();
        used.bytes += total_bytes;
        Ok(entries)
    }

    fn extract(&self, zip: &mut Zip, entry: &Entry, buffer: &mut [u8]) -> Result<()> {
        let path = &entry.path;
        let mut stored = zip
            .by_index(entry.index)
            .map_err(|cause| self.damaged(cause))?;
        if stored.is_symlink() {
            return self.write_link(stored, path);
        }

        let size = stored.size();
        self.write_file(&mut stored, size, path, buffer)?;
        if is_program(path, stored.unix_mode()) {
            sys::make_executable(path).during(Action::Unpack, path)?;
        }
        Ok(())
    }

    fn write_link(&self, content: impl Read, link: &Path) -> Result<()> {
        let mut target = String::new();
        let read = content.take(LONGEST_LINK).read_to_string(&mut target);
        read.map_err(|cause| self.damaged(cause))?;

        if !self.stays_inside(link, &target) {
            return Err(self.refuse(message!("ArchiveError-LinkLeaves", link)));
        }
        self.placed(sys::make_link(Path::new(&target), link), link)
    }

    /// By the target's text alone. A way out through other links is found when the package is scanned.
    fn stays_inside(&self, link: &Path, target: &str) -> bool {
        if target.is_empty() || target.starts_with('/') || target.contains('\0') {
            return false;
        }
        let climbs = target.split('/').filter(|part| *part == "..").count();
        let highest = link.ancestors().nth(climbs + 1);
        highest.is_some_and(|folder| folder.starts_with(self.into))
    }

    /// Writes no more than `stated_size`, since that is what the limit was checked against.
    fn write_file(
        &self,
        content: &mut impl Read,
        stated_size: u64,
        path: &Path,
        buffer: &mut [u8],
    ) -> Result<()> {
        let mut file = self.placed(File::create_new(path), path)?;
        let mut total = 0;
        loop {
            let length = content.read(buffer).map_err(|cause| self.damaged(cause))?;
            if length == 0 {
                return Ok(());
            }
            total += length as u64;
            if total > stated_size {
                return Err(self.refuse(message!("ArchiveError-EntryLargerThanStated")));
            }
            file.write_all(&buffer[..length])
                .during(Action::Unpack, path)?;
            if self.cancel.is_set() {
                return Err(Error::Interrupted);
            }
        }
    }

    /// The scratch folder began empty, so whatever is in the way of `path` is the archive's own.
    fn placed<T>(&self, result: io::Result<T>, path: &Path) -> Result<T> {
        if let Err(cause) = &result
            && matches!(
                cause.kind(),
                ErrorKind::AlreadyExists | ErrorKind::NotADirectory
            )
        {
            return Err(self.refuse(message!("ArchiveError-RepeatedEntry", path)));
        }
        result.during(Action::Unpack, path)
    }

    fn refuse(&self, error: Message) -> Error {
        Error::bad_file(self.archive, Trouble::BadArchive(error))
    }

    fn damaged(&self, cause: impl Display) -> Error {
        let said = cause.to_string();
        self.refuse(message!("ArchiveError-Damaged", said))
    }
}

/// Names that are not UTF-8 usually come from a Chinese Windows.
fn decode_name(raw: &[u8]) -> String {
    if let Ok(name) = str::from_utf8(raw) {
        return name.to_owned();
    }
    // The backslashes of escapes must not become separators.
    text::from_gbk(raw).unwrap_or_else(|| text::visible(raw).replace('\\', "_"))
}

fn checked_path(name: &str, is_folder: bool) -> Result<PathBuf, Message> {
    let Some(path) = relative_path(name) else {
        return Err(message!("ArchiveError-EntryLeaves", name));
    };
    let parts = path.iter().count();
    let depth = if is_folder {
        parts
    } else {
        parts.saturating_sub(1)
    };
    if depth > MOST_DEPTH || path.iter().any(|part| part.len() > LONGEST_NAME) {
        return Err(message!("ArchiveError-TooDeep", limit = MOST_DEPTH));
    }
    Ok(path)
}

/// Archives from Windows have no modes, so a checker is known by its first bytes too.
fn is_program(path: &Path, mode: Option<u32>) -> bool {
    const OWNER_MAY_RUN: u32 = 0o100;
    let is_marked = mode.is_some_and(|mode| mode & OWNER_MAY_RUN != 0);
    if is_marked && !is_case_file(path) {
        return true;
    }
    let start = files::head(path, 4);
    start.starts_with(b"#!") || start.starts_with(b"\x7fELF")
}
