//! Precompiled headers in the cache. Each may have 150 MB, so only a few are kept.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use judge_model::MIB;
use judge_os::digest::Digest;
use judge_os::files;
use judge_os::sys::{self, FileStamp};
use judge_run::run::Worker;
use serde::{Deserialize, Serialize};

use super::HEADER;
use crate::build::contents::{Content, Contents, Input};
use crate::build::plan::BuildPlan;
use crate::build::store::FILES;
use crate::workspace::{Cache, Compact, Encoding};

/// GCC reads this in place of [`HEADER`].
pub(super) const COMPILED: &str = "precompiled.h.gch";
const EXTENSION: &str = "pch";
const RECORD: &str = "record";
/// Beside the newest.
const MOST_BYTES_KEPT: u64 = 448 * MIB;
/// None is made on a disk with less room.
const LEAST_FREE_SPACE: u64 = 1024 * MIB;

pub struct Precompiled {
    folder: PathBuf,
    made: Made,
}

#[derive(Serialize, Deserialize)]
struct Made {
    /// What the compiler read or looked for.
    inputs: Vec<Input>,
    /// Of the header and its compiled form. No program can write to either and keep these.
    stamps: Option<[FileStamp; 2]>,
}

type MadeEncoding = Compact<1>;

fn place(cache: &Cache, key: &str) -> PathBuf {
    cache.builds().join(key).with_extension(EXTENSION)
}

fn stamps_in(folder: &Path) -> Option<[FileStamp; 2]> {
    let stamp = |name| {
        let path = folder.join(name);
        Some(FileStamp::of(&path, &path.symlink_metadata().ok()?))
    };
    Some([stamp(HEADER)?, stamp(COMPILED)?])
}

impl Precompiled {
    pub fn find(cache: &Cache, key: &str, contents: &Contents) -> Option<Self> {
        let place = place(cache, key);
        let header = Self {
            made: MadeEncoding::read(&place.join(RECORD))?,
            folder: place.join(FILES),
        };
        let mut inputs = header.made.inputs.iter();
        if !header.is_intact() || !inputs.all(|input| contents.is_current(input)) {
            return None;
        }
        Cache::mark_used(&place);
        Some(header)
    }

    /// None if it cannot be made, or if another judge is making one. Sources are then built without it.
    pub fn make(
        plan: &BuildPlan,
        worker: &mut Worker,
        cache: &Cache,
        contents: &Contents,
    ) -> Option<Self> {
        let lock = File::open(cache.builds()).ok()?;
        lock.try_lock().ok()?;
        let key = plan.key(&[], contents);
        if let Some(header) = Self::find(cache, &key, contents) {
            return Some(header);
        }
        if sys::free_space(&cache.builds()).is_some_and(|free| free < LEAST_FREE_SPACE) {
            return None;
        }

        let compiled = plan.compile_draft(worker, cache, contents, &[]).ok()?;
        if compiled.complaint.is_some()
            || !compiled.is_repeatable
            || compiled.inputs.outside.is_empty()
        {
            return None;
        }
        let folder = compiled.draft.folder();
        for name in [HEADER, COMPILED] {
            make_read_only(&folder.join(name)).ok()?;
        }
        let made = Made {
            inputs: compiled.inputs.outside,
            stamps: stamps_in(&folder),
        };
        MadeEncoding::write(&files::parent(&folder).join(RECORD), &made);

        let place = place(cache, &key);
        let _ = sys::remove_tree(&place);
        make_room(cache);
        compiled.draft.keep_as(&place).ok()?;
        Self::find(cache, &key, contents)
    }

    pub fn is_intact(&self) -> bool {
        self.made.stamps.is_some() && stamps_in(&self.folder) == self.made.stamps
    }

    /// A compiler needs to read it.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What `-include` names.
    pub fn path(&self) -> PathBuf {
        self.folder.join(HEADER)
    }

    pub fn inputs(&self) -> &[Input] {
        &self.made.inputs
    }

    pub(super) fn files_read(&self) -> impl Iterator<Item = &Path> {
        let is_file = |input: &&Input| matches!(input.content, Content::File(_));
        self.made.inputs.iter().filter(is_file).map(Input::path)
    }
}

fn make_read_only(path: &Path) -> std::io::Result<()> {
    let mut permissions = path.metadata()?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions)
}

/// Removes those that were used longest ago, to leave room for one more.
fn make_room(cache: &Cache) {
    let mut kept = files::list(&cache.builds()).unwrap_or_default();
    kept.retain(|path| {
        let is_named_by_us =
            files::extension(path) == EXTENSION && files::stem(path).len() == Digest::DIGITS;
        is_named_by_us && !path.is_symlink() && path.join(RECORD).is_file()
    });
    kept.sort_by_key(|path| path.metadata().and_then(|found| found.modified()).ok());
    let mut bytes = 0;
    for path in kept.iter().rev() {
        bytes += path
            .join(FILES)
            .join(COMPILED)
            .metadata()
            .map_or(0, |file| file.len());
        if bytes > MOST_BYTES_KEPT {
            let _ = sys::remove_tree(path);
        }
    }
}
