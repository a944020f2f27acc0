//! Turns bytes, paths and amounts into text that is safe and short enough to show.

mod columns;
mod encoding;
mod escape;
mod order;
mod paths;
mod points;
mod real_names;
mod shell;
mod streams;

pub use columns::{clip, pad, pad_left, widest, width};
pub use encoding::{decode, encoding_of, from_gbk};
pub use escape::{printable, visible, visible_lines};
pub use order::natural_order;
pub use paths::{absolute, from_here, name_of, show_as, shown};
pub use points::{Points, duration, milliseconds, number};
pub use real_names::{distinct, first_name, with_real_names, without_dots};
pub use shell::{program_and_arguments, quoted, shell_command, shell_path, shell_word};
pub use streams::{Pieces, printable_output};
