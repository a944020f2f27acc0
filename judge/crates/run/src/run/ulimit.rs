//! Matches the way that a program failed against the hard limits that the judge inherited.

use judge_model::Limits;
use judge_os::sys::{self, Cause, Ending, InheritedLimit, LimitedResource, Usage};

use super::{Execution, Invocation, Output};
use crate::compare::Bytes;

/// What C libraries, compilers and runtimes say of each shortage, in lower case.
const NO_MEMORY: &[&str] = &[
    "bad_alloc",
    "memoryerror",
    "out of memory",
    "cannot allocate",
    "memory exhausted",
    "memory allocation",
    "failed to allocate",
    "failed to map segment",
    "segmentation fault",
    "sigsegv",
    // rustc, when it cannot map a library.
    "only metadata stub found",
];
/// Runtimes reserve far more than they use, so this can happen under a roomy limit too.
const NO_RESERVATION: &[&str] = &[
    "could not reserve",
    "failed to reserve",
    "could not allocate",
    "insufficient memory",
    "fatal process oom",
    "fatal process out of memory",
];
const NO_THREAD: &[&str] = &[
    "resource temporarily unavailable",
    "can't start new thread",
    "native thread",
    "failed to spawn thread",
    "failed to create new os thread",
    "pthread_create",
    "uv_thread_create",
    "cannot fork",
];
const NO_STACK: &[&str] = &[
    "overflowed its stack",
    "stack overflow",
    "segmentation fault",
];
const NO_DESCRIPTOR: &[&str] = &["too many open files", "error 24"];
const FILE_TOO_LARGE: &[&str] = &["file too large", "file size limit exceeded"];

/// The inherited limits that give a program less than its own limits promise.
pub fn tight_limits(limits: &Limits) -> Vec<InheritedLimit> {
    let mut inherited = sys::inherited_limits();
    inherited.retain(|limit| is_tight(limit, limits));
    inherited
}

fn is_tight(limit: &InheritedLimit, limits: &Limits) -> bool {
    match limit.resource {
        LimitedResource::Stack => limit.value < limits.memory,
        // A growing array holds its old and its new room at once, and uses only part of the new.
        LimitedResource::AddressSpace | LimitedResource::Data => limit.value / 3 < limits.memory,
        LimitedResource::CpuTime => (limit.value as f64) < limits.time.as_secs_f64(),
        LimitedResource::FileSize => limit.value < limits.output,
        LimitedResource::Processes | LimitedResource::OpenFiles => true,
    }
}

/// The inherited limit that explains a failure, if one does.
pub(super) fn culprit(
    run: &Invocation,
    execution: &Execution,
    stdout: Option<&Output>,
) -> Option<InheritedLimit> {
    let inherited = sys::inherited_limits();
    if inherited.is_empty() || broke_own_limit(&execution.usage, &run.limits) {
        return None;
    }
    let words = last_words(execution, stdout);
    let explains = |limit: &InheritedLimit| fits(limit, &run.limits, execution, &words);
    inherited.into_iter().find(explains)
}

fn broke_own_limit(usage: &Usage, limits: &Limits) -> bool {
    match usage.ending {
        Ending::Killed(Cause::Memory | Cause::Processes | Cause::Stop) => true,
        _ => usage.cpu > limits.time,
    }
}

/// What it printed, in lower case and without the lines of source that a compiler quotes.
fn last_words(execution: &Execution, stdout: Option<&Output>) -> String {
    // Java tells on stdout why it cannot start.
    let printed = stdout.and_then(|output| output.slice(0..1024).ok());
    let streams = [
        execution.stderr.start().to_vec(),
        execution.stderr.end(),
        printed.unwrap_or_default(),
    ];
    let text = String::from_utf8_lossy(&streams.join(&b'\n')).to_lowercase();
    let lines = text.split_inclusive('\n');
    lines.filter(|line| !line.contains(" | ")).collect()
}

/// Whether a run ended as one does that meets this limit.
fn fits(limit: &InheritedLimit, limits: &Limits, execution: &Execution, words: &str) -> bool {
    let usage = &execution.usage;
    let says = |signs: &[&str]| signs.iter().any(|sign| words.contains(sign));
    let tight = is_tight(limit, limits);
    let faulted = usage.ending.is_memory_fault();

    match limit.resource {
        LimitedResource::Stack => {
            // A stack that was filled is resident, which tells it from a stray pointer.
            let was_filled = usage.memory >= limit.value / 4 * 3;
            tight && was_filled && (faulted || says(NO_STACK))
        }
        LimitedResource::AddressSpace | LimitedResource::Data => {
            let ran_out = tight && (faulted || says(NO_MEMORY));
            ran_out || says(NO_RESERVATION) || says(NO_THREAD)
        }
        LimitedResource::CpuTime => {
            // The kernel charges this limit by whole ticks, so on a busy machine it strikes early.
            let struck =
                usage.ending.is_foreign_kill() || usage.ending == Ending::Killed(Cause::Cpu);
            let least_share = if struck { 0.25 } else { 0.9 };
            tight && usage.cpu.as_secs_f64() >= least_share * limit.value as f64
        }
        LimitedResource::FileSize => {
            let refused = usage.ending == Ending::Killed(Cause::Files) || says(FILE_TOO_LARGE);
            tight && refused && execution.written <= limits.output
        }
        LimitedResource::Processes => says(NO_THREAD),
        LimitedResource::OpenFiles => says(NO_DESCRIPTOR),
    }
}
