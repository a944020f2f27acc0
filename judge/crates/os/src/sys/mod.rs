//! All platform code and all `unsafe`. The names exported here are what a new platform must supply.
//!
//! | Folder     | What it holds |
//! |------------|---------------|
//! | `unix`     | What every Unix shares: files, pipes, signals, and the helper process |
//! | `linux`    | The runner that watches a whole process tree, and the sandbox |
//! | `portable` | The runner for any POSIX system, and stand-ins for what only Linux can tell |
//! | `windows`  | The same files as in `unix`, and the runner on job objects |
//!
//! The files beside this one are the same on every platform.
//!
//! On Unix, programs are started by a helper: a fresh, small, single-threaded copy of this
//! executable. A child inherits its parent's peak memory in `ru_maxrss`, and forking a large process
//! is slow, so the judge itself never starts one.

mod inherited;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod portable;
mod space;
mod stamp;
#[cfg(unix)]
mod unix;
mod wait;
#[cfg(windows)]
mod windows;

use std::io;
use std::path::{Path, PathBuf};

// The machine and its user.
pub use inherited::{InheritedLimit, LimitedResource};
use judge_model::{Protected, ProtectionGap, ProtectionMeans};
// Running a program under limits.
pub use launch::{Cause, Ending, Launch, MOST_PROCESSES, MOST_THREADS, Usage};
#[cfg(target_os = "linux")]
use linux as native;
pub use native::{free_memory, memory_kills, thread_id};
// Files and folders.
pub use os::access::{
    copy_access, create_draft, hold, is_ours, is_writable, make_executable, named_private_folder,
    open_abandoned, open_to_hold, private_folder, touch, user_id,
};
// Leaving work to a process of its own.
pub use os::background::start_own_copy_in_background;
// Interruption and signals.
pub use os::cancel::{Cancel, resumptions};
pub use os::client::Helper;
// Finding and running one of the user's own tools.
pub use os::command::capture;
pub use os::files::{
    await_replaceable, free_space, is_link_loop, make_link, move_folder, open_regular,
    open_untrusted, read_exact_at, write_all_at,
};
pub use os::folders::{clear_folder, remove_tree};
// Talking to it.
pub use os::keyboard::Keyboard;
pub use os::paths::{is_possible_name, path_from_bytes, text_from_tool, within_code_page};
pub use os::pipes::{
    InputPipe, OutputPipe, OutputPipes, Stdin, Stdout, has_stdout_lost_its_reader,
};
pub use os::programs::{is_executable, tool_candidates, with_program_extension};
pub use os::signals::signal_name;
pub use os::system::{
    PATH_SEPARATOR, SYSTEM_PATH, display_language, system_folders, system_variables, users_caches,
    users_settings,
};
#[cfg(all(unix, not(target_os = "linux")))]
use portable::stand_ins as native;
pub use space::{is_disk_full, tree_size};
pub use stamp::{FileId, FileStamp};
#[cfg(unix)]
use unix as os;
#[cfg(unix)]
pub use unix::helper::serve_if_helper;
#[cfg(unix)]
pub use unix::limits::inherited_limits;
pub use wait::{Awaited, Ready, wait_for_dialogue, wait_for_program, wait_for_typing};
#[cfg(windows)]
pub use windows::client::serve_if_helper;
#[cfg(windows)]
pub use windows::machine::inherited_limits;
#[cfg(windows)]
use {windows as os, windows::machine as native};

/// For what people type and read there: drive letters, keys, installers.
pub const IS_WINDOWS: bool = cfg!(windows);
/// Whether the judge has a sandbox for this kind of system. A given kernel may still lack its parts.
pub const HAS_SANDBOX: bool = cfg!(target_os = "linux");
/// Whether `LD_PRELOAD` puts a library of ours into a program.
pub const CAN_PRELOAD: bool = cfg!(target_os = "linux");
/// Whether an interpreter can have a signal interrupt it as it uses CPU time.
pub const CAN_SAMPLE_INTERPRETERS: bool = cfg!(unix);
/// Whether a program's stack is set by its file, so that one which we build needs [`deepen_stack`].
pub const HAS_STACK_IN_FILE: bool = cfg!(windows);
/// What this system replaces in the text of the built-in table of languages.
pub const LANGUAGE_CHANGES: &[(&str, &str)] = if cfg!(windows) {
    // The oldest MinGW has no pthread library, and the others link it unasked.
    // Rust may link with Microsoft's tools.
    &[
        (r#", "-pthread""#, ""),
        (r#"needs = ["cc"]"#, ""),
        (r#""/dev/null""#, r#""NUL""#),
    ]
} else if cfg!(target_os = "macos") {
    // No limit gives the main thread more than 64 MiB. This is the most that the linker allows on ARM.
    &[(r#""-pthread""#, r#""-Wl,-stack_size,0x20000000""#)]
} else {
    &[]
};

/// [`Path::canonicalize`], in a spelling that people and other programs understand. Use it instead.
pub trait RealPath {
    fn real_path(&self) -> io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real_path(&self) -> io::Result<PathBuf> {
        os::paths::real_path(self)
    }
}

#[cfg(windows)]
pub use windows::stack::deepen_stack;

/// The runner sets the stack's size.
#[cfg(unix)]
pub fn deepen_stack(_executable: &Path) -> io::Result<()> {
    Ok(())
}

/// One thing that the runner or the sandbox can do for the user, if the system allows.
pub struct Protection {
    pub name: Protected,
    pub state: Result<ProtectionMeans, ProtectionGap>,
    /// A sandboxed program is refused without it.
    pub sandbox_needs_it: bool,
}

impl Protection {
    fn without_sandbox() -> Vec<Self> {
        let missing = |name| Self {
            name,
            state: Err(if HAS_SANDBOX {
                ProtectionGap::PortableRunner
            } else {
                ProtectionGap::OnlyOnLinux
            }),
            sandbox_needs_it: true,
        };
        [Protected::Files, Protected::Sockets, Protected::Processes]
            .map(missing)
            .into()
    }
}

pub fn protections() -> Vec<Protection> {
    #[cfg(unix)]
    if forced_portable() {
        return portable::protections();
    }
    native::protections()
}

/// `JUDGE_PORTABLE=1` chooses the plain POSIX runner even on Linux.
pub fn forced_portable() -> bool {
    std::env::var_os("JUDGE_PORTABLE").is_some_and(|value| value == "1")
}

/// Cores, not hardware threads: two programs on one core slow each other's CPU time.
pub fn cores() -> usize {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    match native::physical_cores() {
        Some(cores) => cores.clamp(1, threads),
        None => threads,
    }
}
