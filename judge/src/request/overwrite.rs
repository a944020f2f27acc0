//! The one rule for whether an output file may be replaced.
//!
//! It may if it is empty, or if the judge wrote it, nobody has changed it, and the new one covers the same students.

use std::collections::HashSet;
use std::path::Path;

use judge_engine::engine::Entry;
use judge_engine::workspace::{Cache, MemoKey};
use judge_formats::load;
use judge_model::{Error, MIB, Problem, ProgramRef, Result, message};
use judge_os::digest::Digest;
use judge_os::files;
use judge_os::sys::FileId;
use judge_report::{self as report, Earlier, Outputs};

use super::destinations::plain_files;

const LARGEST_REPORT: u64 = 1024 * MIB;

/// What a new report will be about.
#[derive(Default)]
pub struct Coverage<'a> {
    pub students: HashSet<&'a str>,
    pub problems: HashSet<&'a str>,
    /// They are all that the class's folder has.
    pub is_whole_class: bool,
}

impl<'a> Coverage<'a> {
    pub fn of(entries: &'a [Entry]) -> Self {
        Self {
            students: entries
                .iter()
                .flat_map(|it| it.student.as_deref())
                .collect(),
            problems: entries.iter().map(|it| &*it.problem.name).collect(),
            is_whole_class: false,
        }
    }
}

/// Refuses before the judging, which may take long.
pub fn check_reports(outputs: &Outputs, coverage: &Coverage) -> Result<()> {
    let mut reports = plain_files(outputs).into_iter();
    reports.try_for_each(|report| check_replaceable(report.flag, report.path, coverage))
}

pub fn check_replaceable(flag: &str, path: &Path, coverage: &Coverage) -> Result<()> {
    let refuse = |error| Err(Error::bad_file(path, error));
    let lost = match earlier_report(path) {
        None if path.exists() && load::is_case_file(&files::destination(path)) => {
            return refuse(message!("CommandError-NotOurReport", flag));
        }
        None => 0,
        Some(Earlier::Foreign) => return refuse(message!("CommandError-NotOurReport", flag)),
        Some(Earlier::Changed) => return refuse(message!("CommandError-ReportWasChanged", flag)),
        Some(Earlier::Report { students: None }) => usize::from(!coverage.is_whole_class),
        Some(Earlier::Report {
            students: Some(old),
        }) => {
            let new: HashSet<String> = coverage
                .students
                .iter()
                .map(|it| report::student_key(it))
                .collect();
            old.iter().filter(|key| !new.contains(*key)).count()
        }
        Some(Earlier::Sheet(sheet)) => {
            let is_as_written = match Cache::locate(None)?.recall(&record_of(path)) {
                Some(checksum) => checksum == sheet.checksum,
                // A further column of scores may be the teacher's own.
                None => {
                    sheet.looks_unedited
                        && sheet
                            .problems
                            .iter()
                            .all(|it| coverage.problems.contains(&**it))
                }
            };
            if !is_as_written {
                return refuse(message!("CommandError-ReportWasChanged", flag));
            }
            sheet
                .students
                .iter()
                .filter(|it| !coverage.students.contains(&***it))
                .count()
        }
    };
    match lost {
        0 => Ok(()),
        _ => refuse(message!("CommandError-ReportOfOtherStudents", flag)),
    }
}

/// None, if there is nothing to lose.
pub fn earlier_report(path: &Path) -> Option<Earlier> {
    let path = &files::destination(path);
    if !path
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() > 0)
    {
        return None;
    }
    let text = files::read_text(path, LARGEST_REPORT);
    Some(
        match text.map_or(Earlier::Foreign, |text| report::examine(&text)) {
            Earlier::Foreign => remembered_file(path),
            known => known,
        },
    )
}

/// For a workbook, a zip or a platform's sheet, in which nothing tells who wrote it.
pub(super) fn remember_file(path: &Path, students: &Vec<String>) {
    if let Ok(cache) = Cache::locate(None) {
        cache.remember(&record_of_content(path), students);
        cache.remember(&record_of_place(path), &true);
    }
}

fn remembered_file(path: &Path) -> Earlier {
    let Ok(cache) = Cache::locate(None) else {
        return Earlier::Foreign;
    };
    match cache.recall(&record_of_content(path)) {
        Some(students) => Earlier::Report {
            students: Some(students),
        },
        None if cache.recall(&record_of_place(path)).is_some() => Earlier::Changed,
        None => Earlier::Foreign,
    }
}

fn record_of_content(file: &Path) -> MemoKey<Vec<String>> {
    MemoKey::new(Digest::default().add_file(file), "written")
}

fn record_of_place(file: &Path) -> MemoKey<bool> {
    MemoKey::new(
        Digest::default().add_value(files::destination(file)),
        "place",
    )
}

/// A sheet in which a score and its total were both changed looks like one of ours.
pub(super) fn remember_sheet(path: &Path) {
    if files::head(path, 1) != b"<"
        && let Some(Earlier::Sheet(sheet)) = earlier_report(path)
        && let Ok(cache) = Cache::locate(None)
    {
        cache.remember(&record_of(path), &sheet.checksum);
    }
}

fn record_of(sheet: &Path) -> MemoKey<String> {
    MemoKey::new(
        Digest::default().add_value(files::destination(sheet)),
        "sheet",
    )
}

/// A case's file or a source may be empty or missing, and is no place for a report all the same.
pub fn refuse_to_replace_inputs<'a>(
    outputs: &Outputs,
    problems: impl IntoIterator<Item = &'a Problem>,
    entries: &'a [Entry],
) -> Result<()> {
    let reports = plain_files(outputs);
    if reports.is_empty() {
        return Ok(());
    }
    let mut seen = HashSet::new();
    let problems = problems
        .into_iter()
        .chain(entries.iter().map(|entry| &*entry.problem));
    let problems = problems.filter(|problem| seen.insert(std::ptr::from_ref(*problem)));
    let cases = problems.flat_map(|problem| problem.cases.iter().chain(&problem.left_out));
    let sources = entries
        .iter()
        .filter_map(|entry| match &entry.program.as_ref().ok()?.program {
            ProgramRef::Path(path) => Some(path.as_path()),
            _ => None,
        });
    let inputs = Vec::from_iter(
        cases
            .flat_map(|case| [case.input.path(), &case.answer])
            .chain(sources),
    );

    for report in reports {
        let (destination, existing) = (
            files::destination(report.path),
            FileId::at(&files::destination(report.path)),
        );
        let is_it = |input: &&&Path| match existing {
            Some(_) => FileId::at(input) == existing,
            None => {
                input.file_name() == destination.file_name()
                    && files::destination(input) == destination
            }
        };
        if let Some(input) = inputs.iter().find(is_it) {
            return Err(Error::usage(message!(
                "CommandError-ReportReplacesInput",
                flag = report.flag,
                report = report.path,
                input
            )));
        }
    }
    Ok(())
}
