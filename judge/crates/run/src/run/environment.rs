//! The small, fixed world that a program starts in.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use judge_model::{Limits, MIB, Program};
use judge_os::sys;

/// `NAME=value` for every variable. The program's replace the fixed ones, and `extra` replaces both.
pub fn variables(
    program: &Program,
    extra: &[(OsString, OsString)],
    scratch: &Path,
) -> Vec<OsString> {
    let fixed = [
        ("PATH", sys::SYSTEM_PATH.as_os_str()),
        ("LANG", OsStr::new("C.UTF-8")),
        ("TZ", OsStr::new("UTC0")),
        ("HOME", scratch.as_os_str()),
    ];
    let of_system = sys::system_variables(scratch);

    let mut all = BTreeMap::new();
    for (name, value) in fixed {
        all.insert(OsStr::new(name), value);
    }
    for (name, value) in &of_system {
        all.insert(OsStr::new(name), value);
    }
    for (name, value) in program.env.iter().chain(extra) {
        all.insert(name.as_os_str(), value.as_os_str());
    }

    let assignment = |(name, value): (&OsStr, &OsStr)| [name, value].join(OsStr::new("="));
    all.into_iter().map(assignment).collect()
}

/// Fills in the limits for runtimes that size their own heap and stack.
pub fn with_limits(argument: &OsString, limits: &Limits) -> OsString {
    let text = match argument.to_str() {
        Some(text) if text.contains('{') => text,
        _ => return argument.clone(),
    };

    let memory_mib = limits.memory.div_ceil(MIB);
    // A collector splits its heap, so one the size of the limit could not hold that much.
    let heap_mib = (2 * memory_mib).max(128);
    let stack_mib = memory_mib.min(1024);
    // A little under the real stack, so that a runtime notices an overflow before the kernel does.
    let stack_kib = stack_mib * 960;

    text.replace("{memory_mib}", &memory_mib.to_string())
        .replace("{heap_mib}", &heap_mib.to_string())
        .replace("{stack_mib}", &stack_mib.to_string())
        .replace("{stack_kib}", &stack_kib.to_string())
        .into()
}
