//! Runs a solution on one input, through streams or named files.

use std::fs;
use std::path::{Path, PathBuf};

use judge_model::{Action, Error, IoContext, Reason, Result, Rules, Verdict, message};
use judge_os::{files, sys};
use judge_run::compare::FileBytes;
use judge_run::run::{Execution, Invocation, Output, Show, Typing, WorkFolder, Worker};

use super::{Job, Ruling, ending, handed_in, input_file};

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
            input_file::mark_unread(&copy);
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
        return handed_in::attempt(job, outputs, output);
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
