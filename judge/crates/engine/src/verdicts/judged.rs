//! A case's result, with what is left of its run to explain it by.

use std::io;
use std::time::Duration;

use judge_model::{
    Case, CaseResult, Comparison, Credit, Error, Layout, Limits, MIB, Note, Reason, Refusal,
    Result, Verdict, text,
};
use judge_os::sys::{Cause, Ending, Usage};
use judge_run::compare::Pair;
use judge_run::run::{Execution, Output, Speaker, Tail, Worker};

use super::{CROWD_ALLOWANCE, Job, Mismatch};

/// What is left of a run, until its worker starts another.
#[derive(Default)]
pub struct Evidence {
    pub output: Option<Output>,
    pub mismatch: Option<Mismatch>,
    pub stdout_size: u64,
    pub stderr: Tail,
    pub transcript: Vec<(Speaker, Vec<u8>)>,
    pub ending: Option<Ending>,
    pub refusal: Option<Refusal>,
    /// The input was in a named file, which the program did not read.
    pub input_file_unread: bool,
}

pub struct Judged {
    pub result: CaseResult,
    pub evidence: Evidence,
    /// A failure that the machine, and not the program, could have caused.
    pub(super) doubtful: bool,
}

impl Judged {
    pub(super) fn new(
        worker: &Worker,
        job: &Job,
        ruling: Ruling,
        execution: Execution,
        output: Option<Output>,
    ) -> Self {
        let usage = execution.usage;
        let limits = job.limits();
        let mut result = CaseResult {
            cpu_ms: milliseconds(usage.cpu),
            wall_ms: milliseconds(usage.wall),
            memory_kib: usage.memory / 1024,
            time_limit_ms: milliseconds(limits.time),
            memory_limit_kib: limits.memory / 1024,
            credit: ruling.credit,
            ..CaseResult::unrun(&job.case.name, ruling.verdict, ruling.reason)
        };

        let mut refusal = None;
        if ruling.verdict == Verdict::Accepted {
            result.notes.extend(ruling.note);
            result.notes.extend(note_on_stderr(&execution.stderr));
        } else {
            refusal = execution.refusal();
        }

        let evidence = Evidence {
            output,
            mismatch: ruling.mismatch,
            stdout_size: execution.stdout_size,
            stderr: execution.stderr,
            ending: Some(usage.ending),
            refusal,
            ..Evidence::default()
        };
        Self {
            result,
            evidence,
            doubtful: is_doubtful(ruling.verdict, &usage, &limits, worker.crowded),
        }
    }

    /// A case that we could not judge.
    pub fn failed(case: &Case, error: &Error) -> Self {
        let verdict = match error {
            Error::Interrupted => Verdict::Skipped,
            _ => Verdict::JudgeError,
        };
        Self {
            result: CaseResult::unrun(&case.name, verdict, Some(error.clone().into())),
            evidence: Evidence::default(),
            doubtful: false,
        }
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn is_doubtful(verdict: Verdict, usage: &Usage, limits: &Limits, was_crowded: bool) -> bool {
    match verdict {
        // Nothing tells who sent a SIGKILL, but a program that kills itself does so again.
        Verdict::RuntimeError => usage.ending.is_foreign_kill(),
        Verdict::TimeLimit => {
            let is_close = usage.ending == Ending::Killed(Cause::Wall)
                || usage.cpu <= limits.time.mul_f64(CROWD_ALLOWANCE);
            // A virtual machine's first touch of a page can cost five times as much as its second.
            let had_cold_memory = usage.memory > 32 * MIB && usage.kernel_cpu > usage.cpu / 2;
            (is_close && was_crowded) || had_cold_memory
        }
        _ => false,
    }
}

const STDERR_COLUMNS: usize = 80;

/// `pair` must be one that `rule` accepts.
pub fn forgiven_whitespace(pair: &Pair, rule: &Comparison) -> io::Result<Option<Note>> {
    if pair.agrees(&Comparison::by(Layout::Exact))? {
        return Ok(None);
    }
    let forgives_more = rule.tolerance.is_some() || rule.ignore_case || rule.layout.is_unordered();
    if forgives_more && !pair.agrees(&Comparison::by(Layout::Tokens))? {
        return Ok(None);
    }
    Ok(Some(Note::WhitespaceForgiven))
}

pub fn note_on_stderr(tail: &Tail) -> Option<Note> {
    if tail.size == 0 {
        return None;
    }
    let mut lines = tail.start().trim_ascii().split(|&byte| byte == b'\n');
    let first_line = text::visible(lines.next().unwrap_or_default().trim_ascii_end());
    Some(Note::WroteToStderr {
        bytes: tail.size,
        first_line: text::clip(&first_line, STDERR_COLUMNS),
    })
}

pub struct Ruling {
    pub verdict: Verdict,
    /// Only an accepted output may have none.
    pub reason: Option<Reason>,
    pub credit: Option<Credit>,
    pub mismatch: Option<Mismatch>,
    /// What the comparison forgave.
    pub(super) note: Option<Note>,
}

impl Ruling {
    pub(super) fn accepted() -> Self {
        Self {
            verdict: Verdict::Accepted,
            reason: None,
            credit: None,
            mismatch: None,
            note: None,
        }
    }

    pub fn because(verdict: Verdict, reason: impl Into<Reason>) -> Self {
        Self {
            verdict,
            reason: Some(reason.into()),
            credit: None,
            mismatch: None,
            note: None,
        }
    }
}

/// Keeps the solution's time and output in the result when its checker fails.
pub fn or_judge_error(ruling: Result<Ruling>) -> Result<Ruling> {
    match ruling {
        Err(error @ Error::Judge { .. }) => Ok(Ruling::because(Verdict::JudgeError, error)),
        other => other,
    }
}
