//! Guesses at why a case failed. Each is checked before it is given.

mod output;
mod run;

pub use output::about_output;
pub use run::about_run;
