//! `--collect`: the chosen files as `PROBLEM/STUDENT.ext`, for a tool that compares them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_model::{Error, MIB, Problem, Result, message};
use judge_os::files;

use super::{Student, names};

/// No larger source is built.
const LARGEST_SOURCE: u64 = 16 * MIB;

pub struct Copies<'a> {
    /// Each source, with the path of its copy.
    files: Vec<(&'a Path, PathBuf)>,
    /// One for each problem.
    folders: Vec<PathBuf>,
}

impl<'a> Copies<'a> {
    pub fn plan(folder: &Path, students: &'a [Student], problems: &[Arc<Problem>]) -> Self {
        let names = names::for_files(problems.iter().map(|problem| problem.name.as_str()));
        let folders = Vec::from_iter(names.iter().map(|name| folder.join(name)));
        let mut files = Vec::new();
        for student in students {
            for (folder, submission) in folders.iter().zip(&student.submissions) {
                // Judging tells of a file that cannot be read or is too large, which must stop nothing.
                if let Ok(source) = &submission.file
                    && read(&source.path).is_some()
                {
                    let name = format!("{}.{}", student.file_name, files::extension(&source.path));
                    files.push((source.path.as_path(), folder.join(name)));
                }
            }
        }
        Self { files, folders }
    }

    /// What the problems' folders hold beside these copies.
    pub fn leftovers(&self) -> Result<Vec<PathBuf>> {
        let copies: HashSet<&PathBuf> = self.files.iter().map(|(_, copy)| copy).collect();
        let mut others = Vec::new();
        for folder in &self.folders {
            others.extend(files::list_if_present(folder)?);
        }
        others.retain(|path| path.is_file() && !copies.contains(path));
        Ok(others)
    }

    /// Returns how many there are. None is ever replaced.
    pub fn write(&self) -> Result<usize> {
        for (source, copy) in &self.files {
            if files::is_taken(copy) && read(copy) != read(source) {
                return Err(Error::bad_file(
                    copy,
                    message!("ClassError-CollectedDiffers"),
                ));
            }
        }
        for (source, copy) in &self.files {
            if !files::is_taken(copy) {
                files::write_new(copy, &files::read_limited(source, LARGEST_SOURCE)?)?;
            }
        }
        Ok(self.files.len())
    }
}

fn read(path: &Path) -> Option<Vec<u8>> {
    files::read_limited(path, LARGEST_SOURCE).ok()
}
