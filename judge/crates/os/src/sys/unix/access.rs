//! Who owns a file, and who may use it.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;
use std::time::SystemTime;

use judge_model::Objection;

use crate::sys::{FileId, native};

/// Creates a file that nobody else can open yet, or one with the permissions of any new file.
pub fn create_draft(path: &Path, is_private: bool) -> io::Result<File> {
    File::options()
        .write(true)
        .create_new(true)
        .mode(if is_private { 0o600 } else { 0o666 })
        .open(path)
}

/// Gives a draft the owner, group and permissions of the file that it is to replace.
pub fn copy_access(original: &Path, draft: &File) -> io::Result<()> {
    let old = fs::metadata(original)?;
    let new = draft.metadata()?;

    // Only root may give a file away, and only a member may give it to a group.
    if old.uid() != new.uid() {
        let _ = fchown(draft, Some(old.uid()), None);
    }
    let keeps_group = old.gid() == new.gid() || fchown(draft, None, Some(old.gid())).is_ok();

    let mut mode = old.mode() & 0o777;
    if keeps_group {
        native::copy_access_list(original, draft);
    } else {
        // The new group gets no more than everyone had.
        let everyones = mode & 0o007;
        mode &= !0o070 | everyones << 3;
    }

    match draft.set_permissions(Permissions::from_mode(mode)) {
        Err(cause) if has_fixed_modes(&cause) => Ok(()),
        other => other,
    }
}

/// FAT and some network shares have one mode for all files, and refuse any other.
fn has_fixed_modes(cause: &io::Error) -> bool {
    use io::ErrorKind::{PermissionDenied, Unsupported};
    matches!(cause.kind(), PermissionDenied | Unsupported)
}

/// Opens a new folder for [`hold`].
pub fn open_to_hold(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Marks a draft as in use for as long as it is open. It fails if another judge is clearing it.
pub fn hold(draft: &File) -> bool {
    // Where files cannot be locked, nobody can clear them either.
    !matches!(draft.try_lock(), Err(fs::TryLockError::WouldBlock))
}

/// Opens a draft of this user's unless it is held. Nobody can come to hold it while it is open.
pub fn open_abandoned(path: &Path) -> Option<File> {
    let draft = open_own(path).ok()?;
    // NFS grants an exclusive lock only on a file that is open for writing.
    draft.try_lock_shared().ok()?;
    let is_still_there = FileId::at(path) == Some(FileId::of(&draft.metadata().ok()?));
    is_still_there.then_some(draft)
}

pub fn touch(path: &Path) -> io::Result<()> {
    File::open(path)?.set_modified(SystemTime::now())
}

/// Opens a plain file or a folder of this user's, and never what a link leads to.
fn open_own(path: &Path) -> io::Result<File> {
    let file = File::options()
        .read(true)
        .custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK)
        .open(path)?;
    let found = file.metadata()?;
    if found.uid() != user_id() || !(found.is_file() || found.is_dir()) {
        return Err(Objection::NotOwnFile.into());
    }
    Ok(file)
}

/// Makes a folder that only this user can enter, under exactly this name.
pub fn named_private_folder(parent: &Path, name: &str) -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new()
        .prefix(name)
        .rand_bytes(0)
        .permissions(Permissions::from_mode(0o700))
        .tempdir_in(parent)
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

/// Creates a folder, or accepts one that only this user can change.
pub fn private_folder(path: &Path) -> io::Result<()> {
    fs::DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(path)?;
    let found = fs::symlink_metadata(path)?;
    if !found.is_dir() || found.uid() != user_id() || found.mode() & 0o022 != 0 {
        return Err(Objection::ControlledByOther.into());
    }
    Ok(())
}

pub fn user_id() -> u32 {
    rustix::process::geteuid().as_raw()
}

pub fn is_writable(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::WRITE_OK).is_ok()
}

/// Whether this user or root owns a file.
pub fn is_ours(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| [0, user_id()].contains(&found.uid()))
}
