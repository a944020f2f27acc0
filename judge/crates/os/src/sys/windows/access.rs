//! Who may use a file, and who is using it.
//!
//! A new file takes its permissions from its folder, and the user's cache and temporary folders are
//! private already. So little is left to set.

use std::fs::{self, File};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::ptr::null_mut;
use std::time::SystemTime;

use judge_model::Objection;
use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION, GetFileSecurityW, SetKernelObjectSecurity,
};
use windows_sys::Win32::Storage::FileSystem::*;

use super::calls::check;
use super::errors::code_of;
use super::paths::for_system;

/// Opens a file or a folder for the given access alone, without getting in anybody's way.
pub(super) fn open_for(path: &Path, access: u32, flags: u32) -> io::Result<File> {
    File::options()
        .access_mode(access)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS | flags)
        .open(path)
}

/// Creates a file, which is still empty when [`copy_access`] makes it private.
pub fn create_draft(path: &Path, is_private: bool) -> io::Result<File> {
    let sets_permissions = if is_private { WRITE_DAC } else { 0 };
    let create = |access| {
        File::options()
            .write(true)
            .create_new(true)
            .access_mode(access)
            .open(path)
    };
    let usual = FILE_GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    // A network share may let a user write, but not set permissions.
    create(usual | sets_permissions).or_else(|_| create(usual))
}

/// Gives a draft the permissions of the file that it is to replace, where the disk has any.
pub fn copy_access(original: &Path, draft: &File) -> io::Result<()> {
    let (name, part, mut size) = (for_system(original)?, DACL_SECURITY_INFORMATION, 0);
    // SAFETY: the name ends in a NUL, and the descriptor has the size that the first call asks for.
    unsafe {
        GetFileSecurityW(name.as_ptr(), part, null_mut(), 0, &mut size);
        let mut descriptor = vec![0_u64; (size as usize).div_ceil(size_of::<u64>())];
        let descriptor = descriptor.as_mut_ptr().cast();
        if size > 0
            && check(GetFileSecurityW(
                name.as_ptr(),
                part,
                descriptor,
                size,
                &mut size,
            ))
            .is_ok()
        {
            SetKernelObjectSecurity(draft.as_raw_handle(), part, descriptor);
        }
    }
    Ok(())
}

/// Opens a new folder for [`hold`]. It is as good as taken if another judge is clearing it.
pub fn open_to_hold(folder: &Path) -> io::Result<File> {
    match open_for(folder, FILE_ADD_FILE, 0) {
        Err(cause) if code_of(&cause) == ERROR_SHARING_VIOLATION => {
            Err(io::ErrorKind::AlreadyExists.into())
        }
        opened => opened,
    }
}

/// To have a draft open for writing is to hold it. Locks would keep readers out, and folders have none.
pub fn hold(_draft: &File) -> bool {
    true
}

/// Opens a draft unless it is held, or is a link. Nobody can come to hold it while it is open.
pub fn open_abandoned(path: &Path) -> Option<File> {
    let draft = File::options()
        .read(true)
        .share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT)
        .open(path)
        .ok()?;
    (!draft.metadata().ok()?.is_symlink()).then_some(draft)
}

pub fn touch(path: &Path) -> io::Result<()> {
    open_for(path, FILE_WRITE_ATTRIBUTES, 0)?.set_modified(SystemTime::now())
}

/// Makes a folder under exactly this name.
pub fn named_private_folder(parent: &Path, name: &str) -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new()
        .prefix(name)
        .rand_bytes(0)
        .tempdir_in(parent)
}

/// A file's name and content decide that.
pub fn make_executable(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// Creates a folder, or accepts one that is no link.
pub fn private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)?;
    if !fs::symlink_metadata(path)?.is_dir() {
        return Err(Objection::ControlledByOther.into());
    }
    Ok(())
}

/// Each user has a temporary folder of their own, so names in it need not tell users apart.
pub fn user_id() -> u32 {
    0
}

pub fn is_writable(path: &Path) -> bool {
    open_for(path, FILE_ADD_FILE, 0).is_ok()
}

/// Whether no stranger can have put a file there. Anyone may write to `C:\Temp` or a second disk.
pub fn is_ours(path: &Path) -> bool {
    super::owner::is_user_or_administrators(path)
}
