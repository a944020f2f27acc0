//! Everything that the judge may have to tell, as enums with their data.
//!
//! Each file here has its messages in the catalogue of `judge-report`, under the same name.

mod author;
mod build;
mod causes;
mod check;
mod cli;
mod command;
mod common;
mod define;
mod doctor;
mod engine;
mod error;
mod export;
mod files;
mod findings;
mod formats;
mod hints;
mod load;
mod markup;
mod packages;
mod problem;
mod reasons;
mod run;
mod setting;
mod shape;
mod stored;
mod tools;
mod trust;
mod value;
mod verify;

pub use author::*;
pub use build::*;
pub use causes::*;
pub use check::*;
pub use cli::*;
pub use command::*;
pub use common::*;
pub use define::*;
pub use doctor::*;
pub use engine::*;
pub use error::*;
pub use export::*;
pub use files::*;
pub use findings::*;
pub use formats::*;
pub use hints::*;
pub use load::*;
pub use markup::*;
pub use packages::*;
pub use problem::*;
pub use reasons::*;
pub use run::*;
pub use setting::*;
pub use shape::*;
pub(crate) use stored::stored_as_its_field;
pub use stored::{Storable, Stored};
pub use tools::*;
pub use trust::*;
pub use value::*;
pub use verify::*;

use crate::{facts, wrapped_through};
