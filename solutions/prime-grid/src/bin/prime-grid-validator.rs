//! Exits with 0 if stdin is a valid input of `prime-grid`, and otherwise says what is wrong.

use std::process::ExitCode;

use prime_grid::Query;
use typed_input::Program;

const HELP: &str = "Checks an input of prime-grid, given on stdin. Exit code 0 means valid.";

fn main() -> ExitCode {
    let program = Program {
        name: "prime-grid-validator",
        help: HELP,
        flags: &[],
    };
    let read = |words| Query::read(words).map(drop);
    program.validate(read, "one line, with n at most 20 for `all`", is_laid_out)
}

fn is_laid_out(lines: &[Vec<&str>]) -> bool {
    match lines {
        [words] if words.len() == 1 || words[1] == "all" => {
            words[0].parse().is_ok_and(|n: u32| n <= 20)
        }
        _ => lines.len() == 1,
    }
}
