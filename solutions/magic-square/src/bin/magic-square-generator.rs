//! Erases cells of a random magic square. A larger size leaves more clues.

use std::process::ExitCode;

use magic_square::{format_square, magic_squares, ERASED};
use typed_input::run_generator;

fn main() -> ExitCode {
    run_generator("magic-square-generator", |random, size| {
        let squares = magic_squares();
        let mut square = squares[random.within(0..=squares.len() - 1)];
        let clues = random.within(0..=size.scale(1..=9));
        let mut filled: Vec<usize> = (0..9).collect();
        while filled.len() > clues {
            let cell = filled.swap_remove(random.within(0..=filled.len() - 1));
            square[cell / 3][cell % 3] = ERASED;
        }
        format_square(&square)
    })
}
