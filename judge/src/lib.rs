//! A local online judge.
//!
//! The interface is the `judge` command, its exit codes and its JSON report. The library exports
//! only that command's entry point; `docs/development.md` describes what lies behind it.

mod author;
mod build;
mod check;
mod cli;
mod command;
mod compare;
mod diagnose;
mod digest;
mod engine;
mod explain;
mod export;
mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
mod generate;
mod grade;
mod harden;
mod inputs;
mod load;
mod model;
mod report;
mod request;
mod run;
mod shape;
mod stress;
mod sys;
mod text;
mod toml_file;
mod trust;
mod verify;
mod watch;
mod workspace;

/// Runs the `judge` command with this process's arguments, and returns its exit code.
///
/// Call it first thing in `main`: the judge starts copies of its own executable as helpers.
pub fn main() -> std::process::ExitCode {
    let served = sys::serve_if_helper().or_else(build::serve_if_precompiler);
    served.unwrap_or_else(|| (cli::main() as u8).into())
}
