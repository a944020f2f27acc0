//! Runs a solution on one input, through streams or named files.

use std::fs::{self, File, FileTimes};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use judge_model::{
    Action, Case, Error, IoContext, Outputs, Reason, Result, Rules, Verdict, message,
};
use judge_os::{files, sys};
use judge_run::compare::FileBytes;
use judge_run::run::{Execution, Invocation, Output, Show, Typing, WorkFolder, Worker};

use super::{Job, Ruling, ending};

/// How to start the job's program, with the files that it needs already in its folder.
pub fn invocation<'a>(worker: &mut Worker, job: &Job<'a>) -> Result<Invocation<'a>> {
    let rules = &job.case.rules;
    let mut run = Invocation::new(job.program, WorkFolder::Solution, job.limits());
    run.cpu_cutoff = job.cpu_cutoff(worker);
    run.args = rules.program_args.iter().map(Into::into).collect();

    let input_name = rules.task.input_file();
    if input_name.is_some() || rules.task.output_file().is_some() || rules.extra_files.is_some() {
        let folder = lay_out(worker, &mut run, rules)?;
        if let Some(name) = input_name {
            let copy = folder.join(name);
            preload(&mut run, job.case.input.path(), &copy)?;
            mark_unread(&copy);
        }
    }
    Ok(run)
}

/// Gives a run a folder that holds only the case's extra files, and returns it.
pub fn lay_out(worker: &mut Worker, run: &mut Invocation, rules: &Rules) -> Result<PathBuf> {
    run.needs_work_folder = true;
    let folder = worker.clear(run.work_folder)?;
    if let Some(extras) = &rules.extra_files {
        for file in files::walk(extras) {
            if let Ok(name) = file.strip_prefix(extras) {
                preload(run, &file, &folder.join(name))?;
            }
        }
    }
    Ok(folder)
}

/// Copies a file for a run, whose limit on written files it does not count against.
pub fn preload(run: &mut Invocation, original: &Path, copy: &Path) -> Result<()> {
    files::create_folder(files::parent(copy))?;
    run.preloaded += fs::copy(original, copy).during(Action::CopyInputTo, copy)?;
    Ok(())
}

/// A program's run on one input.
pub struct Attempt {
    pub execution: Execution,
    /// It is there if the program failed before its output mattered.
    pub failure: Option<Ruling>,
}

/// A user who follows a run as it happens.
#[derive(Default)]
pub struct Audience<'a> {
    pub show: Option<Show<'a>>,
    /// It takes the place of the case's input.
    pub typing: Option<&'a mut Typing>,
}

/// Runs the program and fills `output`.
pub fn solve(
    worker: &mut Worker,
    job: &Job,
    output: &mut Output,
    audience: Audience,
) -> Result<Attempt> {
    if let Some(outputs) = &job.program.outputs {
        return handed_in_attempt(job, outputs, output);
    }
    let rules = &job.case.rules;
    let output_file = rules.task.output_file();
    let mut run = invocation(worker, job)?;
    run.show = audience.show;
    let stdin = match rules.task.input_file() {
        Some(_) => None,
        None => Some(job.case.input.path()),
    };
    let stdout = match output_file {
        Some(_) => None,
        None => Some(&mut *output),
    };
    let execution = match audience.typing {
        Some(typing) => worker.run_typed(&mut run, typing, stdout)?,
        None => worker.run(&run, stdin, stdout)?,
    };

    let mut failure = ending::failure(&execution, &run.limits, job.program, rules.one_output_limit);
    if let Some(name) = output_file
        && failure.is_none()
    {
        let path = worker.work_folder(WorkFolder::Solution)?.join(name);
        if !collect(&path, output)? {
            let reason = Reason::NoOutputFile {
                name: name.into(),
                used_stdout: execution.stdout_size > 0,
            };
            failure = Some(Ruling::because(Verdict::WrongAnswer, reason));
        }
    }

    // A full disk crashes a program or cuts its file short, through no fault of its own.
    let has_crashed = matches!(&failure, Some(ruling) if ruling.verdict == Verdict::RuntimeError);
    if has_crashed || output_file.is_some() {
        require_disk_space(worker)?;
    }
    Ok(Attempt { execution, failure })
}

fn require_disk_space(worker: &mut Worker) -> Result<()> {
    if sys::is_disk_full(&worker.work_folder(WorkFolder::Solution)?) {
        let folder = std::env::temp_dir();
        return Err(Error::judge(message!("CheckError-DiskFull", folder)));
    }
    Ok(())
}

/// Takes in a file that a program was to write, if it did.
pub fn collect(path: &Path, output: &mut Output) -> Result<bool> {
    let Ok((file, size)) = sys::open_untrusted(path) else {
        return Ok(false);
    };
    output.push_all(&FileBytes { file, size })?;
    Ok(true)
}

const EXTENSIONS: [&str; 3] = ["out", "ans", "txt"];

/// Fills `output` as a run would.
pub fn handed_in_attempt(job: &Job, outputs: &Outputs, output: &mut Output) -> Result<Attempt> {
    let mut failure = None;
    let found = find(job, outputs);
    if let Some(path) = found
        && !path.is_symlink()
    {
        sys::open_regular(path).map_err(|cause| Error::unreadable(path, &cause))?;
        collect(path, output)?;
    } else {
        let name = names(job.case).swap_remove(0);
        let reason = Reason::NotHandedIn { name };
        failure = Some(Ruling::because(Verdict::WrongAnswer, reason));
    }
    Ok(Attempt {
        execution: Execution::of_nothing(),
        failure,
    })
}

/// What a case's output may be called, the likeliest first.
fn names(case: &Case) -> Vec<String> {
    let mut names = Vec::from_iter(case.rules.output_name.clone());
    names.extend(EXTENSIONS.map(|extension| format!("{}.{extension}", case.name)));
    names.push(files::file_name(&case.answer));
    names
}

fn find<'a>(job: &Job, outputs: &'a Outputs) -> Option<&'a PathBuf> {
    let problem = job.problem;
    let cases = || problem.cases.iter().chain(&problem.left_out);
    if outputs.is_single && cases().count() == 1 {
        return outputs.files.values().next();
    }

    let own = names(job.case);
    // The folders may be left out, unless `sample/1` and `secret/1` would then share a file.
    let has_namesake = cases().any(|other| {
        other.name != job.case.name && last_part(&other.name) == last_part(&job.case.name)
    });
    let mut wanted: Vec<&str> = own.iter().map(String::as_str).collect();
    if has_namesake {
        wanted.pop();
    } else {
        wanted.extend(own.iter().map(|name| last_part(name)));
    }
    wanted.iter().find_map(|name| called(name, outputs))
}

fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The file with that name which lies in the fewest folders, since a zip may wrap them all in one.
fn called<'a>(name: &str, outputs: &'a Outputs) -> Option<&'a PathBuf> {
    let name = name.to_lowercase();
    let files = outputs.files.iter();
    let fitting = files.filter(|(own, _)| Path::new(own).ends_with(&name));
    let (_, path) = fitting.min_by_key(|(own, _)| own.matches('/').count())?;
    Some(path)
}

/// A time that every file system can hold, in 2001.
fn long_ago() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)
}

/// If this fails, the file only counts as read.
pub fn mark_unread(path: &Path) {
    let times = FileTimes::new().set_accessed(long_ago());
    let _ = File::open(path).and_then(|file| file.set_times(times));
}

pub fn is_surely_unread(path: &Path) -> bool {
    let Ok((mut file, _)) = sys::open_untrusted(path) else {
        return false;
    };
    if !is_marked_unread(&file) {
        return false;
    }
    // Reading it ourselves shows whether this file system records reads at all.
    file.read_exact(&mut [0]).is_ok() && !is_marked_unread(&file)
}

fn is_marked_unread(file: &File) -> bool {
    let accessed = file.metadata().and_then(|metadata| metadata.accessed());
    accessed.is_ok_and(|accessed| accessed == long_ago())
}
