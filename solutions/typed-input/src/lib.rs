//! Reads a problem's input as people type and save it, and reports what is wrong with it.
//!
//! ```
//! use typed_input::Words;
//!
//! let mut words = Words::read("\u{feff}３，4\r\n".as_bytes())?;
//! assert_eq!(words.number("the width", 1..=9)?, 3);
//! assert_eq!(words.number("the height", 1..=9)?, 4);
//! words.finish("a width and a height, from 1 to 9")?;
//! # Ok::<(), typed_input::Invalid>(())
//! ```

mod decode;
mod generator;
mod program;
mod words;

pub use self::generator::{run_generator, Random, Size};
pub use self::program::{has_flag, Failure, Program};
pub use self::words::{quote, Invalid, Words};
