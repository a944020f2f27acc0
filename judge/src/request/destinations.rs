//! The files that reports go to.

use std::io::{self, Write};
use std::path::Path;

use judge_model::{Error, Result, message};
use judge_os::files::{self, Existing};
use judge_os::sys::{self, FileId};
use judge_report::Outputs;

/// A report that was asked for.
pub struct ReportFile<'a> {
    pub flag: &'static str,
    pub path: &'a Path,
}

/// The reports that make or replace a file, and so go to no device or pipe.
pub fn plain_files(outputs: &Outputs) -> Vec<ReportFile<'_>> {
    let plain = outputs.files().filter(|(_, path)| !files::is_stream(path));
    plain
        .map(|(flag, path)| ReportFile { flag, path })
        .collect()
}

/// Finds a path that cannot work before a long run, not after it.
pub fn check_report_paths(outputs: &Outputs) -> Result<()> {
    let reports = plain_files(outputs);
    for (index, report) in reports.iter().enumerate() {
        check_writable(report.path)?;
        let mut earlier = reports[..index].iter();
        if let Some(other) = earlier.find(|other| is_same(other.path, report.path)) {
            return Err(Error::usage(message!(
                "CommandError-ReportsShareFile",
                first_flag = other.flag,
                second_flag = report.flag,
                path = report.path
            )));
        }
    }
    Ok(())
}

pub fn save_report(
    path: &Path,
    students: Option<Vec<String>>,
    write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    files::write_atomically(path, Existing::Replace, write)?;
    match students {
        _ if !path.is_file() => {}
        Some(students) => super::overwrite::remember_file(path, &students),
        None => super::overwrite::remember_sheet(path),
    }
    Ok(())
}

fn check_writable(path: &Path) -> Result<()> {
    let existing = files::parent(path)
        .ancestors()
        .find(|folder| folder.exists());
    let folder = existing.unwrap_or(Path::new("."));
    if path.is_dir() || !folder.is_dir() || !sys::is_writable(folder) {
        return Err(Error::bad_file(
            path,
            message!("CommandError-ReportUnwritable"),
        ));
    }
    Ok(())
}

fn is_same(one: &Path, other: &Path) -> bool {
    let (one, other) = (files::destination(one), files::destination(other));
    one == other || FileId::at(&one).is_some_and(|id| FileId::at(&other) == Some(id))
}
