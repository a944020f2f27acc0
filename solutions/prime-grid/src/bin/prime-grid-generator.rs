//! Picks a mode, and an `n` that plain backtracking still answers quickly in that mode.

use std::process::ExitCode;

use prime_grid::MAX_N;
use typed_input::run_generator;

/// Each way to end the input, with its largest `n`.
const MODES: [(&str, usize); 4] = [("", 16), (" all", 16), (" first", MAX_N), (" count", 22)];

fn main() -> ExitCode {
    run_generator("prime-grid-generator", |random, size| {
        let (mode, largest) = MODES[random.within(0..=MODES.len() - 1)];
        let limit = size.scale(10..=largest);
        // Every n below 10 has the same answer, so the larger of two draws is more telling.
        let n = random.within(1..=limit).max(random.within(1..=limit));
        format!("{n}{mode}\n")
    })
}
