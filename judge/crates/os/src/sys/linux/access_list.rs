//! POSIX access control lists.

use std::fs::File;
use std::path::Path;

use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};

/// With an ACL, the mode's group bits are only a mask, and alone would open the file to its group.
pub fn copy_access_list(original: &Path, draft: &File) {
    const NAME: &str = "system.posix_acl_access";
    let mut list = [0u8; 8192];
    let _ = match getxattr(original, NAME, &mut list[..]) {
        Ok(length) => fsetxattr(draft, NAME, &list[..length], XattrFlags::empty()),
        // The draft may have inherited one from its folder.
        Err(_) => fremovexattr(draft, NAME),
    };
}
