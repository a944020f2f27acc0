//! A local online judge.
//!
//! The interface is the `judge` command, its exit codes and its JSON report. This crate reads the command line and
//! calls the crates in `crates/`; `docs/development.md` describes them.

mod cli;
mod command;
mod request;

/// Runs the `judge` command with this process's arguments, and returns its exit code.
///
/// Call it first thing in `main`: the judge starts copies of its own executable as helpers.
pub fn main() -> std::process::ExitCode {
    let served =
        judge_os::sys::serve_if_helper().or_else(judge_engine::build::serve_if_precompiler);
    served.unwrap_or_else(|| (cli::main() as u8).into())
}
