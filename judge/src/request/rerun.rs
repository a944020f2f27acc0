//! The words that run a command again.

use judge_engine::build::{self, Sandbox};
use judge_model::text;
use judge_os::sys::RealPath;

use super::{Context, ProgramChoice};

/// A problem with one of these names needs `run` before it.
pub const COMMAND_NAMES: [&str; 17] = [
    "run",
    "try",
    "verify",
    "stress",
    "harden",
    "answer",
    "generate",
    "export",
    "grade",
    "merge",
    "init",
    "new",
    "listen",
    "bundle",
    "trust",
    "doctor",
    "completions",
];

/// How the user would start the judge again.
pub fn invoked_as() -> String {
    if let Ok(stated) = std::env::var("JUDGE_INVOKED_AS")
        && text::printable(&stated) == stated
    {
        return stated;
    }
    let on_path = build::which("judge".as_ref()).and_then(|found| found.real_path().ok());
    if on_path.is_some() && on_path == std::env::current_exe().and_then(|own| own.real_path()).ok()
    {
        return "judge".into();
    }
    text::shell_command(std::env::args_os().next().unwrap_or_default())
}

impl Context<'_> {
    /// The flags that a rerun must repeat. The program goes last, since `--` takes all that follows.
    pub fn flags_as_typed(&self, program: &ProgramChoice) -> String {
        let sandbox = match self.sandbox {
            Sandbox::Always => " --sandbox",
            Sandbox::Never => " --no-sandbox",
            Sandbox::Usual => "",
        };
        let (rules, options) = (self.rules.as_typed(), self.compile_options.as_typed());
        format!("{rules}{options}{sandbox}{}", program.as_typed())
    }
}
