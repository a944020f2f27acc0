//! Who owns a file.

use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::ptr::null_mut;

use windows_sys::Win32::Security::*;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

use super::calls::own;
use super::paths::for_system;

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
