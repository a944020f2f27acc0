//! Tells when a run failed because of the machine. Such a run has no result, only an error.

use std::path::Path;

use judge_model::{Error, FailedProgram, Program, Refusal, Result, RunError};
use judge_os::sys::{self, Cause, Ending};

use super::{Execution, Invocation, Output, Tail, WorkFolder, Worker, ulimit};

impl Worker {
    /// Fails if there is evidence that a run's bad end was not the program's doing.
    pub(super) fn rule_out_machine(
        &mut self,
        run: &Invocation,
        execution: &Execution,
        stdout: Option<&Output>,
    ) -> Result<()> {
        let usage = &execution.usage;
        if usage.ending.is_exit_with(run.good_exits) {
            return Ok(());
        }

        self.require_files(run.program)?;
        // Only an unconfined program can remove its own folder.
        if run.program.sandboxed {
            let work_folder = self.work_folder(run.work_folder)?;
            self.require(run.folder.unwrap_or(&work_folder))?;
        }

        // No trouble of the machine's makes a program use more memory.
        if usage.memory > run.limits.memory {
            return Ok(());
        }
        if let Some(trouble) = self.passing_trouble(run, execution) {
            return Err(self.disturbance(trouble));
        }
        if let Some(limit) = ulimit::culprit(run, execution, stdout) {
            return Err(Error::judge(RunError::UnderHardLimit {
                who: failed_program(run),
                limit: limit.into(),
            }));
        }
        Ok(())
    }

    /// Fails if one of a program's files, or the worker's own folder, is gone.
    pub fn require_files(&mut self, program: &Program) -> Result<()> {
        let root = self.scratch()?.root().to_owned();
        self.require(&root)?;
        for file in &program.own_files {
            self.require(file)?;
        }
        Ok(())
    }

    /// Fails if something that the run needed is gone.
    pub fn require(&mut self, path: &Path) -> Result<()> {
        if path.symlink_metadata().is_ok() {
            return Ok(());
        }
        let path = path.to_owned();
        Err(self.disturbance(RunError::Deleted { path }))
    }

    fn disturbance(&mut self, trouble: RunError) -> Error {
        self.disturbed = true;
        trouble.into()
    }

    /// A trouble that a second run may not meet.
    fn passing_trouble(&mut self, run: &Invocation, execution: &Execution) -> Option<RunError> {
        let usage = &execution.usage;
        if usage.lost_access {
            return Some(RunError::FilesReplaced);
        }
        if usage.ending == Ending::Killed(Cause::Starved) {
            return Some(RunError::MachineBusy {
                wall: usage.wall,
                cpu: usage.cpu,
            });
        }

        // A runner that excuses no time cannot tell how long the judge stood still.
        let has_uncounted_pause = usage.excused.is_none() && sys::resumptions() != self.resumptions;
        if usage.ending == Ending::Killed(Cause::Wall) && has_uncounted_pause {
            return Some(RunError::JudgeStopped);
        }

        if !was_killed(run, execution) {
            return None;
        }
        if self.has_new_memory_kills() {
            return Some(RunError::MachineOutOfMemory);
        }
        if run.is_build() && ulimit::culprit(run, execution, None).is_none() {
            return Some(RunError::CompilerKilled);
        }
        None
    }

    fn has_new_memory_kills(&mut self) -> bool {
        let before = self.memory_kills;
        self.memory_kills = sys::memory_kills();
        self.memory_kills > before
    }
}

fn failed_program(run: &Invocation) -> FailedProgram {
    if run.is_build() {
        return FailedProgram::Compiler;
    }
    match run.work_folder {
        WorkFolder::Solution => FailedProgram::Solution,
        WorkFolder::Tool => FailedProgram::Tool,
    }
}

/// Whether the program, or a child that it reports on, got a SIGKILL that we did not send.
fn was_killed(run: &Invocation, execution: &Execution) -> bool {
    if execution.usage.ending.is_foreign_kill() {
        return true;
    }
    if !run.is_build() {
        return false;
    }
    let last_errors = execution.stderr.end();
    let last_errors = String::from_utf8_lossy(&last_errors);
    last_errors.lines().any(is_gcc_reporting_a_kill)
}

fn is_gcc_reporting_a_kill(line: &str) -> bool {
    const REPORT: &str = ": fatal error: Killed signal terminated program";
    let Some((driver, _)) = line.split_once(REPORT) else {
        return false;
    };
    // The driver starts the line with its own name. A line about the source has blanks before these words.
    !driver.contains([' ', ':'])
}

pub(super) fn find_refusal(stderr: &Tail) -> Option<Refusal> {
    let said = [stderr.start(), &stderr.end()].join(&b'\n');
    let said = String::from_utf8_lossy(&said).to_lowercase();

    if let Some(line) = line_with(&said, &["permission denied", "accessdeniedexception"]) {
        if mentions(&said, &["semlock", "shm_open", "sem_open", "/dev/shm"]) {
            return Some(Refusal::SharedMemory);
        }
        if line.contains("/proc/") {
            return Some(Refusal::Proc);
        }
        return Some(Refusal::File);
    }

    if line_with(&said, &["operation not permitted"]).is_some() {
        if said.contains("socket") {
            return Some(Refusal::Socket);
        }
        return Some(Refusal::Change);
    }

    if line_with(&said, &["function not implemented"]).is_some() {
        return Some(Refusal::UnknownCall);
    }
    None
}

fn mentions(text: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| text.contains(sign))
}

fn line_with<'a>(text: &'a str, signs: &[&str]) -> Option<&'a str> {
    // A compiler quotes lines of the source behind a bar.
    let mut own_lines = text.lines().filter(|line| !line.contains(" | "));
    own_lines.find(|line| mentions(line, signs))
}
