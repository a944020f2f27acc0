//! What surrounds every solution: `--help`, the standard streams and the exit code.

use std::env;
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::process::ExitCode;

use super::words::{quote, Invalid, Words};

const LONGEST_CASE: u64 = 1024;

/// Why a program stopped early.
#[derive(Debug)]
pub enum Failure {
    /// The input or an argument is at fault: exit code 2.
    Input(Invalid),
    /// The answer could not be written: exit code 1, unless the reader simply left.
    Output(io::Error),
}

impl From<Invalid> for Failure {
    fn from(invalid: Invalid) -> Self {
        Self::Input(invalid)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// A program that reads stdin and writes stdout.
pub struct Program {
    /// The name that starts its error messages.
    pub name: &'static str,
    /// What `--help` prints.
    pub help: &'static str,
    /// The other flags that it accepts; [`has_flag`] tells which were given.
    pub flags: &'static [&'static str],
}

impl Program {
    /// Gives `solve` the words of stdin and the means to write to stdout.
    pub fn run(
        &self,
        solve: impl FnOnce(Words, &mut dyn Write) -> Result<(), Failure>,
    ) -> ExitCode {
        self.run_without_input(|out| {
            self.check_arguments()?;
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) {
                    "Ctrl-Z and Enter"
                } else {
                    "Ctrl-D"
                };
                self.tell(&format!("type the input, then {end} on a new line"));
            }
            solve(Words::read(io::stdin().lock())?, out)
        })
    }

    /// Runs a validator. A case must be plain enough for any solution, so `072` and `1,2` are refused.
    ///
    /// `fits` gets the words of each line, and `format` says in words what it asks for.
    pub fn validate(
        &self,
        read: impl FnOnce(Words) -> Result<(), Invalid>,
        format: &str,
        fits: impl FnOnce(&[Vec<&str>]) -> bool,
    ) -> ExitCode {
        self.run_without_input(|_| {
            self.check_arguments()?;
            let mut bytes = Vec::new();
            let mut start = io::stdin().lock().take(LONGEST_CASE);
            start.read_to_end(&mut bytes)?;
            read(Words::read(bytes.as_slice().chain(start.into_inner()))?)?;
            match plain_lines(&bytes) {
                Some(lines) if fits(&lines) => Ok(()),
                _ => Err(Invalid(format!(
                    "a case must be {format}, in plain ASCII with single spaces and LF line ends"
                ))
                .into()),
            }
        })
    }

    /// Runs `work`, unless help was asked for, and turns its result into an exit code.
    pub fn run_without_input(
        &self,
        work: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> ExitCode {
        let mut out = io::stdout().lock();
        let mut result = if has_flag("--help") || has_flag("-h") {
            writeln!(out, "{}", self.help).map_err(Failure::Output)
        } else {
            work(&mut out)
        };
        if result.is_ok() {
            result = out.flush().map_err(Failure::Output);
        }
        self.report(result)
    }

    /// Says what went wrong, if anything, and picks the exit code.
    fn report(&self, result: Result<(), Failure>) -> ExitCode {
        match result {
            Ok(()) => ExitCode::SUCCESS,
            Err(Failure::Input(invalid)) => {
                self.tell(&invalid.0);
                ExitCode::from(2)
            }
            // `| head` closes the pipe once it has seen enough.
            Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {
                ExitCode::SUCCESS
            }
            Err(Failure::Output(error)) => {
                self.tell(&format!("cannot write the output: {error}"));
                ExitCode::FAILURE
            }
        }
    }

    fn check_arguments(&self) -> Result<(), Invalid> {
        for given in env::args_os().skip(1) {
            let given = given.to_string_lossy();
            if !self.flags.contains(&given.as_ref()) {
                return Err(Invalid(format!(
                    "unknown argument {}; the input is read from stdin, see --help",
                    quote(&given)
                )));
            }
        }
        Ok(())
    }

    fn tell(&self, message: &str) {
        // `eprintln!` would panic if stderr is broken too.
        let _ = writeln!(io::stderr(), "{}: {message}", self.name);
    }
}

/// The words of each line, unless the text is in one of the forms that only our solutions forgive.
fn plain_lines(bytes: &[u8]) -> Option<Vec<Vec<&str>>> {
    let text = std::str::from_utf8(bytes).ok()?.strip_suffix('\n')?;
    let lines = text.split('\n').map(|line| line.split(' ').collect());
    let lines: Vec<Vec<&str>> = lines.collect();
    let is_plain = |word: &&str| match word.parse::<u64>() {
        Ok(number) => number.to_string() == *word,
        Err(_) => !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()),
    };
    lines.iter().flatten().all(is_plain).then_some(lines)
}

/// Whether `flag` is on the command line.
pub fn has_flag(flag: &str) -> bool {
    env::args_os().skip(1).any(|given| given == flag)
}
