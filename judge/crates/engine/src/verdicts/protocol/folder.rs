//! What a checker or a validator finds in its working folder and its environment.

use std::path::{Path, PathBuf};

use judge_model::{Checker, Dialect, PlacedFile, ProgramRef, Protocol, Result};
use judge_os::files;
use judge_os::sys::Usage;
use judge_run::run::{Invocation, WorkFolder, Worker};

use super::Files;
use crate::verdicts::solve::preload;

/// A program does not open these while it runs, so to copy them for each case would be a waste.
const CODE: [&str; 12] = [
    "c", "cc", "cpp", "cxx", "h", "hpp", "py", "pyc", "java", "kt", "rs", "go",
];

/// What is known of the solution whose output is judged.
#[derive(Default)]
pub struct Author {
    pub source: Option<PathBuf>,
    pub usage: Option<Usage>,
}

pub fn furnish(
    worker: &mut Worker,
    run: &mut Invocation,
    checker: &Checker,
    files: &Files,
    author: &Author,
) -> Result<()> {
    for (name, value) in &checker.env {
        run.env.push((name.into(), value.into()));
    }
    let mut placed = Vec::new();
    match checker.protocol {
        Protocol::Kattis(_) => placed = own_data(&checker.program),
        Protocol::Syzoj => placed = named(worker, ["input", "code"], files, author)?,
        Protocol::Worded(Dialect::Hydro) => {
            if let Some(usage) = &author.usage {
                let time = usage.cpu.as_millis().to_string();
                run.env.push(("HYDRO_TIME_USAGE".into(), time.into()));
                let memory = (usage.memory >> 20).to_string();
                run.env.push(("HYDRO_MEMORY_USAGE".into(), memory.into()));
            }
            placed = named(worker, ["in", "user_code"], files, author)?;
        }
        _ => {}
    }
    placed.extend(checker.files.iter().cloned());
    if placed.is_empty() {
        return Ok(());
    }
    run.needs_work_folder = true;
    let folder = worker.clear(run.work_folder)?;
    lay_out(run, &placed, &folder)
}

pub fn lay_out(run: &mut Invocation, placed: &[PlacedFile], folder: &Path) -> Result<()> {
    for (index, file) in placed.iter().enumerate() {
        // A copy of a read-only file could not be replaced.
        if placed[index + 1..]
            .iter()
            .all(|later| later.name != file.name)
        {
            preload(run, &file.path, &folder.join(&file.name))?;
        }
    }
    Ok(())
}

/// The files of data in a program that is a folder. Kattis runs a validator among its own files.
pub fn own_data(program: &ProgramRef) -> Vec<PlacedFile> {
    let ProgramRef::Path(folder) = program else {
        return Vec::new();
    };
    if !folder.is_dir() {
        return Vec::new();
    }
    let data = files::walk(folder).filter(|file| !CODE.contains(&&*files::extension(file)));
    data.map(|file| PlacedFile::below(folder, &file)).collect()
}

/// The case's files and the solution's source, under the names that Hydro gives them.
fn named(
    worker: &mut Worker,
    [input_name, source_name]: [&str; 2],
    files: &Files,
    author: &Author,
) -> Result<Vec<PlacedFile>> {
    let source = match &author.source {
        Some(source) if source.is_file() => source.clone(),
        _ => worker.write_private("no-source", b"")?,
    };
    let mut paths = vec![
        (input_name, &files.input),
        ("answer", &files.answer),
        (source_name, &source),
    ];
    // An interactor has no output to read.
    if !files
        .output
        .starts_with(worker.work_folder(WorkFolder::Tool)?)
    {
        paths.push(("user_out", &files.output));
    }
    let place = |(name, path): (&str, &PathBuf)| PlacedFile {
        name: name.into(),
        path: path.clone(),
    };
    Ok(paths.into_iter().map(place).collect())
}
