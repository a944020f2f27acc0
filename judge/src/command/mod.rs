//! What each command does once its arguments are parsed. All that it has to say goes out as events.

pub mod answer;
pub mod bundle;
pub mod doctor;
pub mod export;
pub mod generate;
pub mod grade;
pub mod harden;
pub mod init;
mod judging;
pub mod listen;
pub mod merge;
pub mod new;
pub mod run;
pub mod stress;
pub mod trust;
pub mod try_once;
pub mod verify;
