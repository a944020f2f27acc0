//! The types that all parts of the judge share: problems, results, events, and the facts that become messages.
//!
//! It touches no file and starts no process.

mod assembly;
mod authoring;
mod comparison;
mod event;
mod facts;
mod harden;
mod limits;
mod problem;
mod program;
mod report;
mod results;
mod scoring;
mod setting;
mod shape;
mod submission;
mod task;
pub mod text;
mod verdict;

pub use assembly::*;
pub use authoring::*;
pub use comparison::*;
pub use event::*;
pub use facts::*;
pub use harden::*;
pub use limits::*;
pub use problem::*;
pub use program::*;
pub use report::*;
pub use results::*;
pub use scoring::*;
#[doc(hidden)]
pub use serde;
pub use setting::*;
pub use shape::*;
pub use submission::*;
pub use task::*;
pub use verdict::*;
