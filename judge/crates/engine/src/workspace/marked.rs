//! Folders that the judge made, told from the user's by a file inside them.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use judge_os::files::{self, drafts};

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
pub fn place(parent: &Path, name: &str) -> PathBuf {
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
pub fn claim(parent: &Path, name: &str) -> PathBuf {
    let folder = place(parent, name);
    let _ = create(parent, &folder);
    folder
}

/// The folder appears together with its mark, so that another judge never takes it for the user's.
pub fn create(parent: &Path, folder: &Path) -> io::Result<()> {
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
