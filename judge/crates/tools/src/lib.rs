//! What builds on judging: stress tests, grading a class, and setting, checking and exporting a problem.

pub mod author;
pub mod export;
pub mod generate;
pub mod grade;
pub mod harden;
pub mod stress;
pub mod suggest;
pub mod thorough;
pub mod verify;
pub mod watch;
