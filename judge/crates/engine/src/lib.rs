//! Judges programs on problems: builds them, schedules their cases, gives verdicts, and finds the cause of a failure.

pub mod build;
pub mod diagnose;
pub mod edits;
pub mod engine;
pub mod excerpts;
pub mod forking;
pub mod lexing;
pub mod snapshot;
pub mod tracking;
pub mod trust;
pub mod verdicts;
pub mod workspace;
