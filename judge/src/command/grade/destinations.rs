//! Keeps what `grade` writes from replacing anything of the teacher's or the students'.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use judge_engine::engine::Entry;
use judge_model::{Error, Listing, Result, message, text};
use judge_os::files;
use judge_os::sys::FileId;
use judge_report::{Earlier, SheetMark};
use judge_tools::grade::{ClassSubmissions, Pages};

use super::Request;
use crate::request::{self, Context, Coverage};

const MOST_NAMED: usize = 4;

/// It comes before the judging, which may take long.
pub fn check(
    request: &Request,
    context: &Context,
    arrivals: &ClassSubmissions,
    entries: &[Entry],
    pages: Option<&Pages>,
) -> Result<()> {
    let coverage = Coverage {
        is_whole_class: request.is_for_whole_class(),
        ..Coverage::of(entries)
    };
    request::refuse_to_replace_inputs(context.outputs, [], entries)?;
    check_own_tables(request, context)?;
    request::check_reports(context.outputs, &coverage)?;

    for (flag, folder) in [
        ("--feedback", &request.feedback),
        ("--collect", &request.collect),
    ] {
        if let Some(folder) = folder {
            check_folder(flag, folder, &arrivals.root)?;
        }
    }
    if let Some(pages) = pages {
        check_pages(context, pages, coverage.is_whole_class)?;
    }
    Ok(())
}

/// An earlier output may have become the class list or the gradebook.
fn check_own_tables(request: &Request, context: &Context) -> Result<()> {
    for input in [&request.roster, &request.gradebook, &request.adjust]
        .into_iter()
        .flatten()
    {
        let is_it = |(_, report): &(&str, &PathBuf)| {
            FileId::at(&files::destination(report)) == FileId::at(&files::destination(input))
        };
        if let Some((flag, report)) = context.outputs.files().find(is_it) {
            return Err(Error::usage(message!(
                "CommandError-ReportReplacesInput",
                flag,
                report,
                input
            )));
        }
    }
    Ok(())
}

fn check_folder(flag: &str, folder: &Path, class: &Path) -> Result<()> {
    let real = files::resolve(folder).unwrap_or_else(|_| files::destination(folder));
    if real.starts_with(class) {
        return Err(Error::bad_file(
            folder,
            message!("ClassError-FolderInClass", flag),
        ));
    }
    let existing = real.ancestors().find(|path| files::is_taken(path));
    if !existing.is_some_and(|path| path.is_dir() && judge_os::sys::is_writable(path)) {
        return Err(Error::bad_file(
            folder,
            message!("ClassError-NotAFolder", flag),
        ));
    }
    Ok(())
}

fn check_pages(context: &Context, pages: &Pages, is_whole_class: bool) -> Result<()> {
    let reports = Vec::from_iter(context.outputs.paths().map(|path| files::destination(path)));
    let paths: HashSet<PathBuf> = pages.students.iter().map(|it| pages.path_of(it)).collect();
    for path in &paths {
        request::check_replaceable("--feedback", path, &Coverage::default())?;
        // The teacher's page shows the secret cases, so it must not pass for a student's.
        if reports.contains(&files::destination(path)) {
            return Err(Error::usage(message!(
                "CommandError-ReportsShareFile",
                first_flag = "--html",
                second_flag = "--feedback",
                path
            )));
        }
    }

    let is_page = |path: &PathBuf| {
        let start = files::head(path, 1024);
        String::from_utf8_lossy(&start).contains("content=\"judge feedback\"")
    };
    let mut others = files::list_if_present(pages.folder)?;
    others.retain(|path| is_whole_class && !paths.contains(path) && is_page(path));
    refuse_leftovers("--feedback", pages.folder, &others)
}

pub fn refuse_leftovers(flag: &str, folder: &Path, leftovers: &[PathBuf]) -> Result<()> {
    if leftovers.is_empty() {
        return Ok(());
    }
    let names = Vec::from_iter(leftovers.iter().map(|path| text::shown(path)));
    Err(Error::bad_file(
        folder,
        message!(
            "ClassError-LeftFromEarlierRun",
            flag,
            files = Listing::of(&names, MOST_NAMED)
        ),
    ))
}

/// The marks in the spreadsheet that this run will replace.
pub fn earlier_sheet(context: &Context) -> Vec<SheetMark> {
    match context
        .outputs
        .csv
        .as_deref()
        .and_then(request::earlier_report)
    {
        Some(Earlier::Sheet(sheet)) => sheet.marks,
        _ => Vec::new(),
    }
}
