//! What the judge may have to tell, as data.
//!
//! A fact that code matches on is a variant of an enum here. Any other is a [`Message`]. The words of both are in the
//! catalogue of `judge-report`.

mod build;
mod causes;
mod class;
mod commands;
mod common;
mod define;
mod doctor;
mod error;
mod findings;
mod hints;
mod loading;
mod message;
mod problem;
mod reasons;
mod run;
mod stored;
mod tools;
mod trust;

pub use build::*;
pub use causes::*;
pub use class::*;
pub use commands::*;
pub use common::*;
pub use doctor::*;
pub use error::*;
pub use findings::*;
pub use hints::*;
pub use loading::*;
pub use message::*;
pub use problem::*;
pub use reasons::*;
pub use run::*;
pub(crate) use stored::stored_as_its_field;
pub use stored::{Storable, Stored};
pub use tools::*;
pub use trust::*;

use crate::facts;
