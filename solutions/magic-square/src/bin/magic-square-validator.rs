//! Exits with 0 if stdin is a valid input of `magic-square`, and otherwise says what is wrong.

use std::process::ExitCode;

use magic_square::{completions, read_clues};
use typed_input::Program;

const HELP: &str = "Checks an input of magic-square, given on stdin. Exit code 0 means valid.";

fn main() -> ExitCode {
    let program = Program {
        name: "magic-square-validator",
        help: HELP,
        flags: &[],
    };
    let read = |words| completions(&read_clues(words)?).map(drop);
    program.validate(read, "three lines of three cells", is_laid_out)
}

fn is_laid_out(lines: &[Vec<&str>]) -> bool {
    lines.len() == 3 && lines.iter().all(|cells| cells.len() == 3)
}
