//! Keeps a failed case's output in the cache.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use judge_model::{Action, Error, IoContext, MIB, Result, Size, message};
use judge_os::digest::Digest;
use judge_os::{files, sys};
use judge_run::compare::Bytes;
use judge_run::run::Output;

use crate::workspace::Cache;

/// For each command. Outputs of up to [`SMALL_OUTPUT`] do not count, and are always saved.
const MOST_SAVED_BYTES: u64 = 2048 * MIB;
const SMALL_OUTPUT: u64 = MIB;
const LONGEST_NAME: usize = 48;

/// Moves an output to where the user can look at it.
pub fn save_output(
    cache: &Cache,
    [problem, program, case]: [&str; 3],
    output: &mut Output,
) -> Result<PathBuf> {
    static SAVED: AtomicU64 = AtomicU64::new(0);
    if output.size() > SMALL_OUTPUT && SAVED.fetch_add(output.size(), Relaxed) > MOST_SAVED_BYTES {
        let most = Size(MOST_SAVED_BYTES);
        return Err(Error::judge(message!("EngineError-TooMuchSaved", most)));
    }

    let mut folders = Vec::new();
    if program != problem {
        folders.push(as_file_name(program));
    }
    folders.extend(case.split('/').map(as_file_name));
    let name = folders.pop().unwrap_or_default();
    let path = cache.make_room_for_output(&as_file_name(problem), &folders, &name)?;

    let outcome_file = output.materialize()?;
    // The cache may be on another disk.
    if fs::rename(outcome_file, &path).is_err() {
        let mut original = fs::File::open(outcome_file).during(Action::Read, outcome_file)?;
        files::write_atomically(&path, files::Existing::Replace, |copy| {
            std::io::copy(&mut original, copy).map(drop)
        })?;
    }
    Ok(path)
}

/// A name as one harmless part of a path. Names that had to change get a hash, so that they stay apart.
fn as_file_name(name: &str) -> String {
    let last_part = name.rsplit('/').next().unwrap_or(name);
    let mut plain = String::new();
    for character in last_part.chars().take(LONGEST_NAME) {
        let is_harmless = character.is_alphanumeric() || "-_.".contains(character);
        plain.push(if is_harmless { character } else { '_' });
    }
    if plain == name && !name.starts_with('.') && !name.is_empty() && sys::is_possible_name(name) {
        return plain;
    }

    let hash = Digest::default().add(name).finish();
    format!("{}-{}", plain.trim_matches(['.', '_']), &hash[..6])
}
