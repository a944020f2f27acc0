//! The verdicts that follow from how a program ended, whatever it printed.

use judge_model::{BadEnding, Crash, Limits, Program, Size, Verdict};
use judge_os::sys::{self, Cause, Ending, MOST_PROCESSES, MOST_THREADS};
use judge_run::run::{Execution, Tail};

use super::Ruling;

/// The ruling on a solution that broke a limit or crashed.
pub fn failure(
    execution: &Execution,
    limits: &Limits,
    program: &Program,
    one_output_limit: bool,
) -> Option<Ruling> {
    let ending = match broken_limit(execution, limits, one_output_limit) {
        Some(ending) => ending,
        None => crash(execution, limits, program)?,
    };
    Some(Ruling::because(verdict_for(&ending), ending))
}

/// Why a checker, generator or the like did not end with an exit code of its own choosing.
pub fn tool_failure(execution: &Execution, limits: &Limits) -> Option<BadEnding> {
    let has_exited = matches!(execution.usage.ending, Ending::Exit(_));
    match broken_limit(execution, limits, false) {
        None if !has_exited => crash(execution, limits, &Program::default()),
        broken => broken,
    }
}

/// Whether AddressSanitizer gave up before the program began, as under `ulimit -v`.
pub fn checks_did_not_start(stderr: &Tail) -> bool {
    let signs = [
        "ReserveShadowMemoryRange failed",
        "Shadow memory range interleaves",
        "ASan runtime does not come first",
        "error while loading shared libraries",
    ];
    signs.iter().any(|sign| stderr.contains(sign))
}

fn verdict_for(ending: &BadEnding) -> Verdict {
    use BadEnding::*;
    match ending {
        TooMuchMemory { .. } | OutOfMemory { .. } => Verdict::MemoryLimit,
        TooMuchStdout { .. } | TooMuchInFiles { .. } | TooMuchOutputInAll { .. } => {
            Verdict::OutputLimit
        }
        TooSlow { .. } | StoppedAsTooSlow { .. } | Idle { .. } => Verdict::TimeLimit,
        TooManyProcesses { .. } | Crash(_) => Verdict::RuntimeError,
    }
}

/// Limits come before crashes, which they cause. Memory comes first, because touching it costs time.
fn broken_limit(
    execution: &Execution,
    limits: &Limits,
    one_output_limit: bool,
) -> Option<BadEnding> {
    let usage = &execution.usage;
    if usage.memory > limits.memory {
        return Some(BadEnding::TooMuchMemory {
            used: Size(usage.memory),
            limit: Size(limits.memory),
        });
    }
    if let Some(ending) = broken_output_limit(execution, limits, one_output_limit) {
        return Some(ending);
    }
    if usage.ending == Ending::Killed(Cause::Processes) {
        return Some(BadEnding::TooManyProcesses {
            processes: MOST_PROCESSES,
            threads: MOST_THREADS,
        });
    }
    broken_time_limit(execution, limits)
}

fn broken_output_limit(
    execution: &Execution,
    limits: &Limits,
    one_output_limit: bool,
) -> Option<BadEnding> {
    let limit = Size(limits.output);
    if execution.stdout_size > limits.output {
        return Some(BadEnding::TooMuchStdout { limit });
    }
    if execution.written > limits.output || execution.usage.ending == Ending::Killed(Cause::Files) {
        return Some(BadEnding::TooMuchInFiles { limit });
    }

    let all_output = execution
        .stdout_size
        .saturating_add(execution.written)
        .saturating_add(execution.stderr.size);
    if one_output_limit && all_output > limits.output {
        return Some(BadEnding::TooMuchOutputInAll { limit });
    }
    None
}

fn broken_time_limit(execution: &Execution, limits: &Limits) -> Option<BadEnding> {
    let usage = &execution.usage;
    let (used, limit) = (usage.cpu, limits.time);
    match usage.ending {
        Ending::Killed(cause) if used > limit || cause == Cause::Cpu => {
            Some(BadEnding::StoppedAsTooSlow { used, limit })
        }
        _ if used > limit => Some(BadEnding::TooSlow { used, limit }),
        Ending::Killed(Cause::Wall) => Some(BadEnding::Idle {
            wall: usage.wall,
            cpu: usage.cpu,
        }),
        _ => None,
    }
}

fn crash(execution: &Execution, limits: &Limits, program: &Program) -> Option<BadEnding> {
    let crash = match execution.usage.ending {
        Ending::Exit(0) | Ending::Killed(_) => return None,
        Ending::Exit(code) => Crash::ExitCode { code },
        Ending::Signal(signal) => Crash::Signal {
            signal: sys::signal_name(signal),
        },
    };
    if let Some(sign) = &program.out_of_memory
        && execution.stderr.contains(sign)
    {
        let limit = Size(limits.memory);
        return Some(BadEnding::OutOfMemory { crash, limit });
    }
    Some(crash.into())
}
