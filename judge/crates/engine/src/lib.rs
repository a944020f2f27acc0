//! Judges programs on problems: builds them, schedules their cases, gives verdicts, and finds the cause of a failure.

pub mod build;
pub mod check;
pub mod diagnose;
pub mod engine;
pub mod explain;
pub mod inputs;
pub mod trust;
pub mod workspace;
