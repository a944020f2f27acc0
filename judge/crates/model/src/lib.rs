//! The types that all parts of the judge share: problems, results, events, and the facts that become messages.
//!
//! It touches no file and starts no process.

mod authoring;
mod class;
mod comparison;
mod editor;
mod event;
mod facts;
mod limits;
mod problem;
mod program;
mod report;
mod results;
mod scoring;
mod shape;
mod submission;
pub mod text;
mod verdict;

#[doc(hidden)]
pub use serde;

pub use crate::authoring::*;
pub use crate::class::*;
pub use crate::comparison::*;
pub use crate::editor::*;
pub use crate::event::*;
pub use crate::facts::*;
pub use crate::limits::*;
pub use crate::problem::*;
pub use crate::program::*;
pub use crate::report::*;
pub use crate::results::*;
pub use crate::scoring::*;
pub use crate::shape::*;
pub use crate::submission::*;
pub use crate::verdict::*;
