//! Exits with 0 if stdin is a valid input of `tromino`, and otherwise says what is wrong.

use std::process::ExitCode;

use tromino::Puzzle;
use typed_input::Program;

const HELP: &str = "Checks an input of tromino, given on stdin. Exit code 0 means valid.";

fn main() -> ExitCode {
    let program = Program {
        name: "tromino-validator",
        help: HELP,
        flags: &[],
    };
    let read = |words| Puzzle::read(words, 0).map(drop);
    program.validate(read, "one line, with k at most 10", is_laid_out)
}

fn is_laid_out(lines: &[Vec<&str>]) -> bool {
    lines.len() == 1 && lines[0][0].parse().is_ok_and(|k: u32| k <= 10)
}
