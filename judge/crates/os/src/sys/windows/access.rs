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
    DACL_SECURITY_INFORMATION, GetFileSecurityW, SetKernelObjectSecurity, *,
};
use windows_sys::Win32::Storage::FileSystem::*;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

use super::calls::{check, own};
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
    is_user_or_administrators(path)
}

/// Room for one security identifier, and the structure around it.
type Buffer = [u64; 32];
const SIZE: u32 = size_of::<Buffer>() as u32;

/// A disk such as a FAT stick knows no owners, and counts as the user's.
pub fn is_user_or_administrators(path: &Path) -> bool {
    let (Ok(name), Some(user)) = (for_system(path), this_user()) else {
        return false;
    };
    let (mut descriptor, mut owner) = (Buffer::default(), null_mut());
    let (descriptor, part) = (descriptor.as_mut_ptr().cast(), OWNER_SECURITY_INFORMATION);
    // SAFETY: the name ends in a NUL, and the identifiers point into buffers that outlive them.
    unsafe {
        if GetFileSecurityW(name.as_ptr(), part, descriptor, SIZE, &mut 0) == 0
            || GetSecurityDescriptorOwner(descriptor, &mut owner, &mut 0) == 0
        {
            return false;
        }
        let user = (*user.as_ptr().cast::<TOKEN_USER>()).User.Sid;
        let trusted = [WinBuiltinAdministratorsSid, WinLocalSystemSid, WinWorldSid];
        owner.is_null()
            || EqualSid(owner, user) != 0
            || trusted
                .into_iter()
                .any(|kind| IsWellKnownSid(owner, kind) != 0)
    }
}

/// A `TOKEN_USER`. It points into itself, so it must not move.
fn this_user() -> Option<Box<Buffer>> {
    let (mut token, mut user) = (null_mut(), Box::<Buffer>::default());
    // SAFETY: the handle is new, and the buffer has that size.
    let succeeded = unsafe {
        OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &mut token);
        let token = own(token).ok()?;
        let buffer = user.as_mut_ptr().cast();
        GetTokenInformation(token.as_raw_handle(), TokenUser, buffer, SIZE, &mut 0)
    };
    (succeeded != 0).then_some(user)
}
