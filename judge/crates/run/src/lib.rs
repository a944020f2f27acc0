//! Runs programs and compares their output. Every case passes through here, so this crate is always optimised.
//!
//! It records how a program ended and what it used, and gives no verdict.

pub mod compare;
pub mod run;
