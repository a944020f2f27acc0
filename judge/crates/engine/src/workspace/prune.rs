//! Removes what the cache no longer needs. The user may have put files into a folder of ours, so an
//! entry goes only if it also has a name that we give.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use judge_os::digest::Digest;
use judge_os::files::{self, drafts};
use judge_os::sys;

use super::{Cache, marked};

const DAY: Duration = Duration::from_secs(24 * 3600);
const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 3600);
const COUNTEREXAMPLE_DIGITS: usize = 8;
const OLD_DRAFT_CHARACTERS: usize = 6;

/// Prunes a folder whose entries are named by digests.
pub fn digests(folder: &Path) {
    for path in entries_if_due(folder) {
        let name = files::file_name(&path);
        let is_unused = leading_hex_digits(&name) == Digest::DIGITS && age(&path) > KEPT_UNUSED;
        if is_unused || is_old_unlocked_draft(&path) {
            remove(&path);
        } else {
            drafts::clear_if_abandoned(&path);
        }
    }
}

/// Prunes the folder of saved outputs and counterexamples.
pub fn failures(folder: &Path) {
    for path in entries_if_due(folder) {
        if age(&path) <= KEPT_UNUSED {
            continue;
        }
        if marked::is_marked(&path) {
            remove_outputs(&path);
        } else if is_counterexample(&path) {
            remove(&path);
        }
    }
}

/// A marked folder's entries, at most once a day. The mark's date tells the last time.
fn entries_if_due(folder: &Path) -> Vec<PathBuf> {
    let mark = marked::mark_in(folder);
    if age(&mark) < DAY {
        return Vec::new();
    }
    Cache::mark_used(&mark);

    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    entries.flatten().map(|entry| entry.path()).collect()
}

/// Zero for what is missing or dated in the future.
fn age(path: &Path) -> Duration {
    match path.symlink_metadata().and_then(|found| found.modified()) {
        Ok(modified) => modified.elapsed().unwrap_or_default(),
        Err(_) => Duration::ZERO,
    }
}

fn leading_hex_digits(name: &str) -> usize {
    name.bytes().take_while(u8::is_ascii_hexdigit).count()
}

/// `stress-DIGEST.in` or `try-DIGEST.in`
fn is_counterexample(path: &Path) -> bool {
    let name = files::file_name(path);
    let Some(rest) = name.strip_prefix("stress-").or(name.strip_prefix("try-")) else {
        return false;
    };
    let (digest, extension) = rest.split_at(leading_hex_digits(rest));
    digest.len() == COUNTEREXAMPLE_DIGITS && extension == ".in" && path.is_file()
}

/// The first release took no locks on its drafts, but no build lasts a day.
fn is_old_unlocked_draft(path: &Path) -> bool {
    let name = files::file_name(path);
    let Some(random) = name.trim_start_matches('.').strip_prefix("judge-") else {
        return false;
    };
    random.len() == OLD_DRAFT_CHARACTERS
        && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && age(path) > DAY
}

/// We make no links here, so one is the user's.
fn remove(path: &Path) {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => _ = sys::remove_tree(path),
        Ok(found) if found.is_file() => _ = fs::remove_file(path),
        _ => {}
    }
}

/// Removes a problem's saved outputs, and its folder unless something else is in it.
fn remove_outputs(folder: &Path) {
    let below = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .contents_first(true);
    for entry in below.into_iter().flatten() {
        if entry.file_type().is_dir() {
            let _ = fs::remove_dir(entry.path());
        } else if files::extension(entry.path()) == "out" {
            remove(entry.path());
        }
    }

    let holds_only_mark = fs::read_dir(folder).is_ok_and(|entries| entries.count() == 1);
    if holds_only_mark && fs::remove_file(marked::mark_in(folder)).is_ok() {
        let _ = fs::remove_dir(folder);
    }
}
