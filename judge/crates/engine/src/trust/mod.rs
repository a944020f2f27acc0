//! Which folders may make the judge run commands with the user's rights.
//!
//! People `cd` into downloads and submissions, so lying in or above the current folder gives a file
//! no rights. Trust is recorded outside the folder, by its path and the content of its `judge.toml`.

mod harmless;

use std::env;
use std::path::{Path, PathBuf};

pub use harmless::risky_entries;
use judge_formats::toml_file;
use judge_model::{Action, Error, IoContext, MIB, Message, Result, TrustError, text};
use judge_os::digest::Digest;
use judge_os::files::{self, Existing};
use judge_os::sys::{self, RealPath};

pub const SETTINGS_FILE: &str = "judge.toml";

/// `1` trusts what `judge trust` would, for one run. A folder's path trusts that folder alone.
const VARIABLE: &str = "JUDGE_TRUST";

/// Such as `~/.config/judge`, whether or not it exists.
pub fn users_folder() -> Option<PathBuf> {
    // An empty or relative value would make a file of the current folder the user's own.
    let candidates = [
        env::var_os("XDG_CONFIG_HOME").map(PathBuf::from),
        sys::users_settings(),
    ];
    let config = candidates
        .into_iter()
        .flatten()
        .find(|path| path.is_absolute())?;
    Some(config.join("judge"))
}

/// For the folder that the judge works in: the workspace, or that of the settings in force.
pub fn covers_surroundings(folder: &Path) -> bool {
    is_lent_for_this_run() || covers(folder)
}

/// Whether the user has trusted this very folder. That does not extend to the folders within it.
pub fn covers(folder: &Path) -> bool {
    match standing(folder) {
        Standing::Trusted => true,
        // Setting a standard or `-DLOCAL` must not lead to a question.
        Standing::SettingsChanged => risky_entries_of(folder).is_ok_and(|risky| risky.is_empty()),
        Standing::Unknown => false,
    }
}

/// Fails unless the settings in force, which lie in `folder`, are trusted just as they are.
pub fn require_for_settings(folder: &Path, privilege: Message) -> Result<()> {
    let has_changed = match standing(folder) {
        _ if is_lent_for_this_run() => return Ok(()),
        Standing::Trusted => return Ok(()),
        Standing::SettingsChanged => true,
        Standing::Unknown => false,
    };
    Err(refusal_after(has_changed, folder, privilege))
}

/// The error that asks the user to trust a folder.
pub fn refusal(folder: &Path, privilege: Message) -> Error {
    refusal_after(false, folder, privilege)
}

fn refusal_after(has_changed: bool, folder: &Path, privilege: Message) -> Error {
    Error::usage(TrustError::Needed {
        privilege,
        changed: has_changed.then(|| folder.join(SETTINGS_FILE)),
        folder: folder.to_owned(),
        typed: text::shell_path(text::from_here(folder)),
    })
}

pub fn grant(folder: &Path) -> Result<()> {
    let real = files::resolve(folder)?;
    if !real.is_dir() {
        return Err(Error::bad_file(folder, TrustError::NotAFolder));
    }
    let record = record_of(&real).ok_or_else(|| Error::usage(TrustError::NoPlace))?;
    // The path is there for whoever reads the record.
    let content = format!("{}\n{}\n", fingerprint(&real), real.display());
    files::write_atomically(&record, Existing::ReplaceLink, |file| {
        file.write_all(content.as_bytes())
    })
}

/// Returns whether the folder had been trusted. It need not exist any more.
pub fn revoke(folder: &Path) -> Result<bool> {
    let real = folder
        .real_path()
        .unwrap_or_else(|_| files::with_real_folder(folder));
    match record_of(&real) {
        Some(record) if record.exists() => {
            std::fs::remove_file(&record).during(Action::Clear, &record)?;
            Ok(true)
        }
        _ => Ok(false),
    }
}

/// Keeps a folder trusted through an edit that the judge itself makes to its settings.
pub fn keeping(folder: &Path, edit: impl FnOnce() -> Result<()>) -> Result<()> {
    let was_recorded = recorded(folder) == Standing::Trusted;
    edit()?;
    if was_recorded { grant(folder) } else { Ok(()) }
}

/// What needs trust in a folder's settings, if it has any.
pub fn risky_entries_of(folder: &Path) -> Result<Vec<String>> {
    let file = folder.join(SETTINGS_FILE);
    if !file.is_file() {
        return Ok(Vec::new());
    }
    Ok(risky_entries(&toml_file::read(&file)?.0))
}

#[derive(PartialEq)]
enum Standing {
    Trusted,
    SettingsChanged,
    Unknown,
}

fn is_lent_for_this_run() -> bool {
    env::var_os(VARIABLE).is_some_and(|value| value == "1")
}

fn standing(folder: &Path) -> Standing {
    let lent = env::var_os(VARIABLE).map(PathBuf::from);
    let lent = lent.filter(|path| path.is_absolute());
    match lent.and_then(|path| path.real_path().ok()) {
        Some(lent) if folder.real_path().is_ok_and(|real| real == lent) => Standing::Trusted,
        _ => recorded(folder),
    }
}

fn recorded(folder: &Path) -> Standing {
    let record = folder.real_path().ok().and_then(|real| record_of(&real));
    let stored = record.map(|record| files::head(&record, Digest::DIGITS as u64));
    match stored.unwrap_or_default() {
        stored if stored.is_empty() => Standing::Unknown,
        stored if stored == fingerprint(folder).as_bytes() => Standing::Trusted,
        _ => Standing::SettingsChanged,
    }
}

fn record_of(real: &Path) -> Option<PathBuf> {
    let path = real.as_os_str().as_encoded_bytes();
    let name = Digest::default().add(path).finish();
    Some(users_folder()?.join("trusted").join(name))
}

/// A larger settings file is refused anyway.
fn fingerprint(folder: &Path) -> String {
    let content = files::head(&folder.join(SETTINGS_FILE), MIB + 1);
    Digest::default().add(content).finish()
}
