//! The spellings of a path that the system, people and old programs understand.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::{Component, Path, PathBuf, Prefix};
use std::ptr::{null, null_mut};

use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar, WideCharToMultiByte};
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;

use super::calls::wide;

/// Most programs take no path over 259 characters, and they add names of their own to a folder's.
const LONGEST_PLAIN_PATH: usize = 220;

/// Without the `\\?\` that the system puts first, which compilers and shells do not understand.
/// The standard library puts it back where a path is too long without.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    Ok(without_verbatim_prefix(&verbatim(path)?))
}

/// A RAM disk or a virtual machine's shared folder may be unable to tell a file's final name.
fn verbatim(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|cause| {
        let absolute = std::path::absolute(path)?;
        if !absolute.exists() {
            return Err(cause);
        }
        match absolute.components().next() {
            Some(Component::Prefix(prefix)) if matches!(prefix.kind(), Prefix::Disk(_)) => {
                Ok([OsStr::new(r"\\?\"), absolute.as_os_str()]
                    .join(OsStr::new(""))
                    .into())
            }
            _ => Ok(absolute),
        }
    })
}

fn without_verbatim_prefix(path: &Path) -> PathBuf {
    let mut parts = path.components();
    let Some(Component::Prefix(prefix)) = parts.next() else {
        return path.to_owned();
    };
    let mut plain = match prefix.kind() {
        Prefix::VerbatimDisk(letter) => PathBuf::from(format!("{}:", char::from(letter))),
        Prefix::VerbatimUNC(server, share) => {
            let start = [OsStr::new(r"\"), server, share];
            start.join(OsStr::new(r"\")).into()
        }
        _ => return path.to_owned(),
    };
    plain.extend(parts);
    plain
}

/// A path of any length, for a call that takes wide characters.
pub(super) fn for_system(path: &Path) -> io::Result<Vec<u16>> {
    Ok(wide(verbatim(path)?))
}

pub(super) fn is_too_long(path: &Path) -> bool {
    path.as_os_str().encode_wide().count() > LONGEST_PLAIN_PATH
}

/// With names such as `PROGRA~1`, if the disk keeps them.
pub(super) fn short_path(path: &Path) -> PathBuf {
    let Ok(long) = for_system(path) else {
        // A file that is still to be written has no short name, but its folder has.
        return match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) => short_path(folder).join(name),
            _ => path.to_owned(),
        };
    };
    // A short name may be the longer one, but not by more than this.
    let mut short = vec![0; long.len() * 12];
    // SAFETY: the name ends in a NUL, and the buffer has that size.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    match short.get(..length as usize) {
        None | Some([]) => path.to_owned(),
        Some(units) => without_verbatim_prefix(Path::new(&OsString::from_wide(units))),
    }
}

/// An argument as a C program can take it: `main` gets only the characters of the system's code page.
pub fn within_code_page(argument: &OsStr) -> OsString {
    let path = Path::new(argument);
    if !path.is_absolute() || (fits_code_page(argument) && !is_too_long(path)) {
        return argument.to_owned();
    }
    let mut short = short_path(path).into_os_string();
    if argument.as_encoded_bytes().ends_with(b"/") || argument.as_encoded_bytes().ends_with(br"\") {
        short.push(r"\");
    }
    short
}

fn fits_code_page(text: &OsStr) -> bool {
    if text.is_ascii() {
        return true;
    }
    let units: Vec<u16> = text.encode_wide().collect();
    let mut bytes = vec![0; 4 * units.len()];
    let (count, room) = (units.len() as i32, bytes.len() as i32);
    // SAFETY: both buffers have the sizes that are given.
    let length = unsafe {
        WideCharToMultiByte(
            CP_ACP,
            0,
            units.as_ptr(),
            count,
            bytes.as_mut_ptr(),
            room,
            null(),
            null_mut(),
        )
    };
    from_code_page(&bytes[..length as usize]) == text
}

fn from_code_page(bytes: &[u8]) -> OsString {
    let mut units = vec![0; bytes.len()];
    let size = bytes.len() as i32;
    // SAFETY: both buffers have that many elements.
    let length =
        unsafe { MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), size, units.as_mut_ptr(), size) };
    OsString::from_wide(&units[..length as usize])
}

/// A path as a compiler printed it: in UTF-8, or else in the system's code page.
pub fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    match String::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(error) => from_code_page(error.as_bytes()).into(),
    }
}

/// What a tool printed, in which each line is in UTF-8 or else in the system's code page.
pub fn text_from_tool(bytes: &[u8]) -> String {
    let mut text = String::new();
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        text += &path_from_bytes(line.to_vec()).to_string_lossy();
    }
    text.replace("\r\n", "\n")
}

/// Whether a file can have this name. `aux.in` is a device, `a:b` a drive, and `a.` is `a`.
pub fn is_possible_name(name: &str) -> bool {
    let stem = name
        .split('.')
        .next()
        .unwrap_or(name)
        .trim_end()
        .to_ascii_lowercase();
    let is_port = matches!(
        stem.as_bytes(),
        [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
    );
    let is_device =
        is_port || ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&stem.as_str());
    let is_forbidden = |character: char| character < ' ' || r#"<>:"/\|?*"#.contains(character);
    !is_device && !name.contains(is_forbidden) && !name.ends_with(['.', ' '])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drives_and_shares_are_spelt_as_people_spell_them() {
        let plain = |path: &str| without_verbatim_prefix(Path::new(path)).into_os_string();
        assert_eq!(plain(r"\\?\C:\a\b"), r"C:\a\b");
        assert_eq!(plain(r"\\?\D:\"), r"D:\");
        assert_eq!(plain(r"\\?\UNC\lab\home\a"), r"\\lab\home\a");
    }

    #[test]
    fn devices_and_drives_are_no_names() {
        for name in ["aux", "NUL.in", "com1.txt", "C:", "a:b", "a.", "a?"] {
            assert!(!is_possible_name(name), "{name}");
        }
        for name in ["auxiliary", "com10", "1.in", "求和"] {
            assert!(is_possible_name(name), "{name}");
        }
    }
}
